import json
from enum import Enum
from itertools import product
from math import log2
from pathlib import Path
from typing import Annotated

import pytest

import askwell
from askwell.domains import load_domain

ROOT = Path(__file__).parents[2]
Die = Enum("Die", "first second")
Cell = Enum("Cell", [f"c{number}" for number in range(70)])
ROLLS = list(product(range(1, 7), repeat=2))


def pips(world, die: Die) -> int:
    return world[die.value - 1]


def total(world, dice: set[Die]) -> int:
    return sum(pips(world, die) for die in dice)


def showing(world, number: int) -> set[Die]:
    return {die for die in Die if pips(world, die) == number}


def higher(world) -> Die | None:
    return None if world[0] == world[1] else max(Die, key=lambda die: pips(world, die))


def is_even(number: int) -> bool:
    """{number} is even."""
    return number % 2 == 0


def sign(number: Annotated[int, range(-1, 2)]) -> int:
    return number


def either(condition: bool, one: Die, other: Die) -> Die:
    return one if condition else other


def lit(world) -> set[Cell]:
    return {cell for cell in Cell if cell.value % world[0] == 0}


DICE = askwell.define("dice", ROLLS, [pips, total, showing, higher, is_even, sign, either, lit])


@pytest.mark.parametrize(
    ("program", "function"),
    [
        ("(pips second)", lambda a, b: b),
        ("higher", lambda a, b: None if a == b else "first" if a > b else "second"),
        ("(higher)", lambda a, b: None if a == b else "first" if a > b else "second"),
        ("(pips higher)", lambda a, b: None if a == b else max(a, b)),
        ("(total (showing (pips first)))", lambda a, b: a + b * (a == b)),
        ("(total (set second))", lambda a, b: b),
        ("(is_even (+ (pips first) (pips second)))", lambda a, b: (a + b) % 2 == 0),
        ("(is_even (- (pips first) (pips second)))", lambda a, b: None if a < b else (a - b) % 2 == 0),
        ("(sign (- (pips first) (pips second)))", lambda a, b: (a > b) - (a < b)),
        ("(pips (either (> (pips first) 3) first second))", lambda a, b: a if a > 3 else b),
        ("(setSize lit)", lambda a, b: 70 // a),
        ("(isSubset (set c66) lit)", lambda a, b: a == 1),
        ("(++ (map (lambda x (is_even (pips x))) (set AllDies)))", lambda a, b: 2 - a % 2 - b % 2),
    ],
)
def test_the_engine_answers_as_the_python_functions_do(program, function):
    belief = askwell.belief(domain=DICE)
    for said in belief.distribution(program):
        assert belief.given(program, said).worlds.tolist() == [roll for roll in ROLLS if function(*roll) == said]


def test_a_docstring_is_the_english():
    belief = askwell.belief(domain=DICE)
    assert belief.score("(is_even (pips first))").english == "Is the pips of first even?"
    assert belief.score("Is the pips of second even?").eig == pytest.approx(1)


def test_weights_are_the_prior_and_about_is_the_target():
    loaded = askwell.define("dice", ROLLS, [pips], weight=lambda roll: {6: 3, 5: 1}.get(roll[0], 0), about=max)
    belief = askwell.belief(domain=loaded)
    assert belief.distribution("(pips first)") == pytest.approx({5: 0.25, 6: 0.75})
    assert belief.entropy == pytest.approx(-sum(p * log2(p) for p in (5 / 24, 19 / 24)))
    assert askwell.best(belief, 8)[-1].eig == pytest.approx(belief.entropy)


def test_a_format_of_ones_own_for_situations():
    def read(text):
        least = int(text)
        return lambda roll: sum(roll) >= least

    domain = askwell.define("dice", ROLLS, [pips], read=read, example="11")
    assert [len(askwell.belief(board, domain=domain)) for board in (None, "10")] == [3, 6]
    with pytest.raises(askwell.AskwellError, match="no world of dice agrees"):
        askwell.belief("13", domain=domain)
    with pytest.raises(askwell.AskwellError, match="ValueError"):
        askwell.belief("many", domain=domain)


def bare(world, die) -> int: ...
def mean(world) -> float: ...
def count(roll) -> int: ...
def first(world) -> int: ...
def union(world) -> int: ...
def subset(world, cells: set[Cell]) -> int: ...


def ratio(world) -> int:
    return world[0] // (world[1] - 1)


def half(world) -> int:
    return world[0] / 2


def worded(world, die: Die) -> int:
    """the pips of {dice}"""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"primitives": [bare]}, "the parameter die of bare to be annotated"),
        ({"primitives": [mean]}, "the result of mean .* found float"),
        ({"primitives": [count]}, "or to be called world"),
        ({"primitives": [lambda world: 1]}, "made with def"),
        ({"primitives": [is_even]}, "first parameter is called world"),
        ({"primitives": [ratio]}, r"ratio\(\(1, 1\)\) raised ZeroDivisionError.*return None"),
        ({"primitives": [half]}, r"half\(\(1, 1\)\) to return int or None, found 0.5"),
        ({"primitives": [worded]}, r"expected \{die\} in the docstring"),
        ({"primitives": [pips, first]}, "first is used twice"),
        ({"primitives": [showing, union]}, "union is used twice or is built in"),
        ({"primitives": [subset]}, "past the limit of 5,000,000"),
        ({"worlds": []}, "some worlds"),
        ({"weight": [1, 2]}, "a weight for each of 36 worlds"),
        ({"weight": lambda roll: -1}, "not negative"),
        ({"numbers": [0.5]}, "integers"),
    ],
)
def test_a_mistake_in_a_definition_is_named(options, message):
    with pytest.raises(askwell.AskwellError, match=message):
        askwell.define(**{"name": "dice", "worlds": ROLLS, "primitives": [pips]} | options)


def test_the_tutorial_is_the_example_file_and_is_under_50_lines():
    source = (ROOT / "examples/race.py").read_text(encoding="utf-8")
    assert len(source.splitlines()) < 50
    assert source.partition("\n\n")[2] in (ROOT / "docs/domains.md").read_text(encoding="utf-8")


def test_a_built_in_domain_is_a_file_like_any_other(cli):
    by_name, by_file = (
        json.loads(cli("score", "r,?,?/b,?,2/p,?,?", "(legs r)", "--domain", domain, "--json")[1])
        for domain in ("monsters", ROOT / "src/askwell/domains/monsters.py")
    )
    assert by_name == by_file != []


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\n\ny = x / 0", "mine.py, line 3: ZeroDivisionError"),
        ("def f(:", "mine.py: SyntaxError"),
        ("x = 1", "to make one domain, found none"),
        ("import askwell\ndef f(world) -> int:\n    return world.x\nd = askwell.define('d', [1], [f])", "line 3: f(1)"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(cli, tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    status, _, err = cli("ask", "--domain", tmp_path / "mine.py")
    assert status == 2
    assert message in err


def test_an_unknown_domain_gets_a_hint():
    with pytest.raises(askwell.AskwellError, match="did you mean monsters"):
        load_domain("monster")
    with pytest.raises(askwell.AskwellError, match="no such file"):
        load_domain("nowhere.py")
