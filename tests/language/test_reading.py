import random

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askwell.domains.battleship import battleship
from askwell.errors import AskwellError, LimitError, QuestionError

language = battleship().language
SIZES = "(map (lambda x (size x)) (set AllColors))"


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("(= (size blue) 3)", "(== (size Blue) 3)"),
        ("(= (map (λ x (size x)) (set Blue Red Purple)))", f"(=== {SIZES})"),
        ("(+ (map (LAMBDA X0 (SIZE x0)) (SET allcolors)))", f"(++ {SIZES})"),
        ("(– (row c3) (col 3-c))", "(- (rowL 3C) (colL 3C))"),
        ("(== (color C-3) (color 3-4))", "(== (color 3C) (color 3D))"),
        ("(setsize (set 1A … 6F))", "(setSize (set AllTiles))"),
        ("(setSize (set 1a ... 6f))", "(setSize (set AllTiles))"),
        ("(setSize (set 2B 1A B2))", "(setSize (set 2B 1A))"),
        ("(setSize (set (draw Red) (draw Red)))", "(setSize (set (draw Red) (draw Red)))"),
        (" (\n not\t( not true ))\r\n", "(not (not TRUE))"),
        ("(+ 007 123456789012345678901234567890)", "(+ 7 123456789012345678901234567890)"),
        (
            "(any (map (lambda x7 (all (map (lambda x (touch x x7)) (set Red)))) (set AllColors)))",
            "(any (map (lambda x0 (all (map (lambda x1 (touch x1 x0)) (set Red)))) (set AllColors)))",
        ),
        (
            "(any (map (lambda x0 (all (map (lambda x1 (touch x1 Red)) (set Red)))) (set AllColors)))",
            "(any (map (lambda x (all (map (lambda x (touch x Red)) (set Red)))) (set AllColors)))",
        ),
    ],
)
def test_spellings(text, canonical):
    assert language.read(text) == canonical


@pytest.mark.parametrize(
    ("text", "type", "size"),
    [
        ("Red", "color", 0),
        ("(orient Red)", "orientation", 1),
        (f"(=== {SIZES})", "boolean", 4),
        ("(topleft (set 1A 2B))", "tile", 1),
        ("(setSize (set 1A (topleft (coloredTiles Red))))", "number", 4),
    ],
)
def test_type_and_size(text, type, size):
    program = language.read(text)
    assert (program.type.widest.name, program.size) == (type, size)


@pytest.mark.parametrize(
    ("text", "underlined", "message"),
    [
        ("(topleft (colouredTiles Red))", "(colouredTiles", "did you mean coloredTiles?"),
        ("(size Purpel)", "Purpel", "did you mean Purple?"),
        ("(color 7A)", "7A", "off the board, which runs from 1A to 6F"),
        ("(and TRUE\n  (size Red))", "(size", "line 2, column 3: and expected a boolean, found a number"),
        ("(= (= (size Blue) (size Red)) (size Purple))", "(size", "== expected a boolean, found a number"),
        ("(size (coloredTiles Red))", "(coloredTiles", "did you mean setSize?"),
        ("(orient 3C)", "3C", "did you mean (color …) here?"),
        ("(and TRUE TRUE TRUE)", "(and", "expected 2 arguments, found 3"),
        ("(size x)", "x", "unbound variable x"),
        ("(size Red", "", "expected ), found the end"),
        ("(size Red))", ")", "expected the end of the program"),
        ("(size Red) (size Blue)", "(size", "column 12"),
        ("(coloredTiles Red)", "(coloredTiles", "one-word answer"),
        ("(topleft AllTiles)", "AllTiles", "write (set AllTiles)"),
        ("(topleft (set 1A … 1F))", "…", "the only range is (set 1A … 6F)"),
        ("(any (map (lambda Red TRUE) (set Red)))", "Red", "expected a variable"),
        ("(any (map (lambda x TRUE) (set 1A)))", "(set", "x ranges over ships"),
        ("(Red)", "(Red", "without parentheses"),
    ],
)
def test_a_mistake_is_pointed_at(text, underlined, message):
    with pytest.raises(QuestionError) as error:
        language.read(text)
    _, line, carets, *_ = str(error.value).split("\n")
    assert message in str(error.value)
    assert line[carets.index("^") : len(carets)] == underlined


def test_limits():
    def balanced(size):
        return f"(+ {balanced(size // 2)} {balanced((size - 1) // 2)})" if size else "1"

    assert language.read(balanced(2000)).size == 2000
    assert language.read("(not " * 200 + "TRUE" + ")" * 200).depth == 200
    with pytest.raises(LimitError, match="2,000 applications"):
        language.read(balanced(2001))
    for text in "(not " * 201 + "TRUE" + ")" * 201, "(" * 100_000:
        with pytest.raises(LimitError, match="200 levels"):
            language.read(text)
    with pytest.raises(LimitError, match="digits"):
        language.read("9" * 5000)


def test_printing_is_a_fixed_point():
    rng = random.Random(0)
    for _ in range(500):
        program = language.read(oracle.random_program(language, rng, rng.randint(1, 6), draws=True))
        assert language.read(str(program)) == program


WORDS = [
    "(",
    ")",
    ")",
    "(set",
    "(map",
    "(lambda",
    "(size",
    "(any",
    "(=",
    "x",
    "y1",
    "Red",
    "1A",
    "…",
    "AllTiles",
    "3",
    "\n",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=12).map(" ".join))
def test_any_text_is_read_or_refused(text):
    try:
        program = language.read(text)
    except AskwellError:
        return
    assert language.read(str(program)) == program
