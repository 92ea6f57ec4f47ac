"""What people type is read rightly, or refused with a reason."""

import csv
import math
import random
from collections import Counter

import pytest

import askwell
from askwell.domains.battleship import battleship, read_rules
from askwell.domains.battleship.rothe import program_text
from askwell.errors import LimitError, QuestionError
from askwell.grammar import Grammar


def attempt(english, question):
    try:
        return english.parse(question)
    except QuestionError:
        return None


@pytest.fixture(scope="module")
def readable(paraphrases):
    return [question for head, questions in paraphrases.items() if head != "refuse" for question in questions]


def test_paraphrases_give_their_programs_answers(english, agree, paraphrases):
    wrong = [
        (question, read)
        for head, questions in paraphrases.items()
        if head != "refuse"
        for question in questions
        if not (read := attempt(english, question)) or not agree(read, english.language.read(head))
    ]
    assert wrong == []


def test_traps_are_refused(english, paraphrases):
    assert [(question, read) for question in paraphrases["refuse"] if (read := attempt(english, question))] == []


def outcomes(english, answers_to, rows, column):
    def outcome(question, code):
        read, coded = attempt(english, question), english.language.read(program_text(code))
        if read is None or read == coded or read.chances or coded.chances:
            return "refused" if read is None else "right" if read == coded else "misread"
        ours, theirs = (row.tolist() for row in answers_to(read, coded))
        return "right" if len({*zip(ours, theirs, strict=True)}) == len({*ours}) == len({*theirs}) else "misread"

    return Counter(outcome(row[column], row["bin"]) for row in rows if row[column].strip() not in ("", "NA"))


def test_human_questions_split_the_worlds_as_their_authors_coded_them(english, answers_to, shared):
    with open(shared / "data" / "rothe" / "df.allBySubj.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert outcomes(english, answers_to, {row["full"]: row for row in rows}.values(), "full") == {"right": 139}
    typed = outcomes(english, answers_to, rows, "text")
    assert typed["right"] >= 0.96 * typed.total()
    assert typed["misread"] <= 0.03 * typed.total()


def test_human_questions_are_read_as_programs_that_a_model_can_be_fitted_to(english, shared):
    grammar = Grammar.of(english.language, chance=True)
    with open(shared / "data" / "rothe" / "df.allBySubj.csv", encoding="utf-8") as file:
        questions = {row[column] for row in csv.DictReader(file) for column in ("full", "text")}
    read = {question: attempt(english, question) for question in questions}
    assert [q for q, program in read.items() if program and grammar.log_probability(program) == -math.inf] == []


@pytest.mark.parametrize("word", ["not", "no", "never", "diagonally", "except", "without", "almost"])
def test_a_meaningful_word_is_never_dropped(english, agree, readable, word):
    for question in random.Random(word).sample(readable, 40):
        words, before = question.rstrip("?").split(), english.parse(question)
        for at in range(len(words) + 1):
            after = attempt(english, " ".join([*words[:at], word, *words[at:]]))
            assert not after or not agree(before, after), (question, at)


def test_a_typo_is_mended_or_refused_but_not_misread(english, agree, readable):
    generator, results = random.Random(0), Counter()
    real_words = set(" ".join(readable).lower().split())
    for question in generator.sample(readable, 500):
        words = question.split()
        if not (long := [at for at, word in enumerate(words) if len(word) > 3 and word.isalpha()]):
            continue
        at = generator.choice(long)
        word, cut = words[at], generator.randrange(1, len(words[at]) - 1)
        start, letter, rest = word[:cut], word[cut], word[cut + 1 :]
        words[at] = start + generator.choice([rest, letter * 2 + rest, rest[0] + letter + rest[1:]])
        if words[at].lower() in real_words:  # "three" for "there" asks another question
            continue
        read = attempt(english, " ".join(words))
        results["refused" if not read else "right" if agree(read, english.parse(question)) else "misread"] += 1
    assert results["misread"] == 0
    assert results["right"] > 0.9 * results.total()


@pytest.mark.parametrize("rules", ["paper", "classic"])
def test_jumbled_words_never_crash(readable, rules):
    english, generator = battleship(read_rules(rules)).english, random.Random(0)
    for _ in range(700):
        one, other = (generator.choice(readable).split() for _ in range(2))
        read = attempt(english, " ".join(one[: generator.randrange(9)] + other[generator.randrange(6) :]))
        assert read is None or english.language.read(str(read)) == read


def test_a_name_may_reach_over_a_stray_bracket():
    english = askwell.Table("example").english
    assert english.parse("is it a bird (") == "(== group bird)"
    assert attempt(english, "fifteen mollusc greater arthropod (") is None


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("Do red and blue touch diagonally?", ['"diagonally"', "nearest: Does the red ship touch the blue ship?"]),
        ("Where is the red ship?", ["no one-word answer", "nearest: Where is the top left tile of the red ship?"]),
        ("Are all ships not vertical?", ['"none" or "not all"', "nearest: Is it true that no ship is vertical?"]),
        ("Is 1A red and 2A red or 3A red?", ["ambiguous", "(1A red and 2A red) or", "and (2A red or 3A red)"]),
        ("Is there a ship at A9?", ["off the board, which runs from 1A to 6F"]),
        ("Is there a ship in row 9?", ["the rows run from 1 to 6"]),
        ("Is the green ship vertical?", ["no ship has that color"]),
        ("Isn't red vertical?", ['"yes"', "nearest: Is the red ship vertical?"]),
        (" ", ["expected a question"]),
    ],
)
def test_a_refusal_gives_its_reason_and_the_nearest_readings(english, question, parts):
    with pytest.raises(QuestionError) as refusal:
        english.parse(question)
    assert [part for part in parts if part not in str(refusal.value)] == []


@pytest.mark.parametrize("question", ["red " * 5000, "Is " + "1A red and 2B blue or " * 40 + "3C water?"])
def test_a_question_past_the_limits_is_refused(english, question):
    with pytest.raises(LimitError, match="limit"):
        english.parse(question)


@pytest.mark.parametrize(
    ("question", "program"),
    [
        ("is the orange boat 5 long", "(== (size Orange) 5)"),
        ("Is green in row C?", "(any (map (lambda y (== (rowL y) 3)) (coloredTiles Green)))"),
        ("Is green in the last column?", "(any (map (lambda y (== (colL y) 8)) (coloredTiles Green)))"),
        ("Is red in the bottom half?", "(any (map (lambda y (> (rowL y) 4)) (coloredTiles Red)))"),
        ("what colour is row h column 2", "(color H2)"),
        ("is 2h red", "(== (color H2) Red)"),
        ("Does red touch another ship?", "(or (touch Red Green) (or (touch Red Purple) (touch Red Orange)))"),
        ("How many red tiles are hidden?", "(setSize (intersection (coloredTiles Red) (set Unrevealed)))"),
        ("Are the 4 ships the same size?", "(=== (map (lambda x (size x)) (set AllColors)))"),
        ("Is blue vertical?", None),
        ("Is red in column C?", None),
        ("Are all three boats upright?", None),
        ("Does red touch both other ships?", None),
    ],
)
def test_words_follow_the_rules(question, program):
    assert attempt(battleship(read_rules("collaborative")).english, question) == program
