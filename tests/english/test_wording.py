"""Every program has a wording, and that wording reads back."""

import csv
import gzip
import random
import subprocess
import sys

import pytest

from askwell.domains import load_domain
from askwell.domains.battleship import battleship, read_rules
from askwell.grammar import Grammar
from askwell.language import Reader

SHIPS = "(set AllColors)"


@pytest.mark.parametrize(
    ("program", "question"),
    [
        ("(size Red)", "How many tiles long is the red ship?"),
        ("(== H (orient Blue))", "Is the blue ship horizontal?"),
        ("(not (touch Red Blue))", "Does the red ship not touch the blue ship?"),
        ("(< 2 (size Red))", "Is the red ship more than 2 tiles long?"),
        ("(any (map (lambda y (== (colL y) 1)) (coloredTiles Red)))", "Is any part of the red ship in column A?"),
        (f"(all (map (lambda x (== H (orient x))) {SHIPS}))", "Are all the ships horizontal?"),
        (f"(all (map (lambda x (not (== (size x) 2))) {SHIPS}))", "Is it true that no ship is 2 tiles long?"),
        ("(setSize (coloredTiles (color 1E)))", "How many tiles have the same color as 1E?"),
        ("(and (== (color 1A) Red) (== (size Red) 2))", "Is 1A red and the red ship 2 tiles long?"),
        (
            "(and (== (color 1A) Red) (or (== (color 2A) Red) (== (color 1B) Red)))",
            "Is 1A red and (2A red or 1B red)?",
        ),
        ("(topleft (coloredTiles Water))", "Where is the top left water tile?"),
        ("(color (topleft (coloredTiles (color 2A))))", "What color is the top left tile with the same color as 2A?"),
        ("(++ (map (lambda y (rowL y)) (coloredTiles Red)))", "What is the total row number of the red tiles?"),
        (
            "(++ (map (lambda y (size Blue)) (coloredTiles Red)))",
            "What is the size of the blue ship times the number of the red tiles?",
        ),
        (
            "(++ (map (lambda y (touch Blue Red)) (coloredTiles Water)))",
            "For how many of the water tiles is it true that the blue ship touches the red ship?",
        ),
        ("(- 9 (- (size Red) 1))", "What is 9 minus (the size of the red ship minus 1)?"),
        (
            f"(any (map (lambda x (touch x Red)) {SHIPS}))",
            "Is any ship the same as or touching the red ship?",
        ),
        (
            "(any (map (lambda y (== (color y) Red)) (set 2B 2C 3B 3C)))",
            "Is any part of the red ship in the rectangle from 2B to 3C?",
        ),
        ("(> (setSize (setDifference (set 1A 4C) (coloredTiles Water))) 0)", "Is there a ship at 1A or 4C?"),
    ],
)
def test_common_forms_read_as_a_person_would_put_them(english, program, question):
    assert english.word(english.language.read(program)) == question


def test_bulk_wording_is_the_same_as_one_by_one(english):
    programs = Grammar.of(english.language).sample(300, 1)[0]
    assert english.words(programs) == [*map(english.word, programs)]


def test_small_programs_and_the_published_ones_read_back(english, agree, shared):
    reader = Reader(english.language)
    with gzip.open(shared / "cases" / "workload.txt.gz", "rt") as file:
        short = [line for line in file if line.startswith("(") and len(line) < 200]
    programs = random.Random(0).sample([p for p in map(reader.read, short) if p.size <= 6], 2000)
    for name in ("human_eig", "paper_novel"):
        with open(shared / "cases" / f"{name}.csv", encoding="utf-8") as file:
            programs += map(reader.read, {row["question"] for row in csv.DictReader(file)})
    assert [p for p in programs if not agree(p, english.parse(english.word(p)))] == []


def test_large_programs_read_back(english, agree):
    programs = [p for p in Grammar.of(english.language, chance=True).sample(1500, 2)[0] if p.size > 6 and p.chances < 2]
    assert len(programs) > 100
    for program in programs:
        read = english.parse(english.word(program))
        assert agree(program, read) or (program.chances and english.word(read) == english.word(program))


@pytest.mark.parametrize(
    "program",
    [
        f"(++ (map (lambda x0 (any (map (lambda x1 (> (size x0) (size x1))) {SHIPS}))) {SHIPS}))",
        f"(any (map (lambda x (== (orient x) (orient Red))) {SHIPS}))",
        "(++ (map (lambda x (size x)) (set Red Blue)))",
        "(++ (map (lambda y (rowL y)) (intersection (set Unrevealed) (coloredTiles Red))))",
        "(topleft (set (topleft (coloredTiles Red)) 3C (bottomright (coloredTiles Blue))))",
        "(touch (color 1A) (color 2B))",
        "(== (size (color 1A)) 123456789012)",
        "(size Water)",
        "1A",
        "TRUE",
    ],
)
def test_programs_beyond_the_grammar_read_back(english, program):
    term = english.language.read(program)
    assert english.parse(english.word(term)) == term


@pytest.mark.parametrize(
    "domain",
    [
        lambda: battleship(read_rules("collaborative")),
        lambda: battleship(read_rules("classic")),
        lambda: battleship(read_rules(None, shape="3x30", ships="Carrier,Black", lengths="2-3")),
        lambda: load_domain("monsters"),
    ],
)
def test_other_rules_and_domains_read_back(domain):
    english = domain().english
    questions = english.words(p for p in Grammar.of(english.language).sample(400, 3)[0] if p.size <= 10)
    assert english.words(map(english.parse, questions)) == questions


def test_listed_tiles_are_brief_and_read_back():
    english = battleship(read_rules("collaborative")).english
    rows = " ".join(f"{row}{column}" for row in "BC" for column in range(1, 9))

    def count(tiles):
        return f"(setSize (setDifference (set {tiles}) (coloredTiles Water)))"

    for program, question in {
        f"(> {count(rows)} 2)": "Are there more than 2 ship tiles in rows B to C?",
        f"(> {count('H8 A1 C5')} {count('D4')})": "Are there more ship tiles among H8, A1 and C5 than at D4?",
    }.items():
        assert english.word(english.language.read(program)) == question
        assert english.parse(question) == program


def test_the_deepest_programs_have_a_wording(english):
    negated = english.language.read("(not " * 199 + "(touch Red Blue)" + ")" * 199)
    nested = english.language.read("(any (map (lambda x " * 66 + "(touch x Red)" + f") {SHIPS}))" * 66)
    assert english.word(negated).count("false that") == 198
    assert english.word(nested).count("for some ship") == 65


def test_wording_does_not_load_the_parser():
    script = (
        "import sys, askwell; askwell.translate('(size Red)');"
        "assert not [name for name in sys.modules if name.endswith(('.parser', '.phrases')) and 'askwell' in name]"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
