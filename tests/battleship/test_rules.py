import json

import pytest

import askwell
from askwell.domains.battleship import PAPER, PRESETS, battleship, read_rules
from askwell.errors import InputError, LimitError

# Red lies across the top, Green down the right, and nothing is symmetric.
ASYMMETRIC = [
    [0, 1, 1, 1, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 2],
    [0, 0, 0, 0, 0, 0, 0, 2],
    [3, 0, 0, 0, 0, 0, 0, 0],
    [3, 0, 0, 0, 0, 0, 0, 0],
    [3, 0, 4, 4, 4, 4, 4, 0],
    [3, 0, 0, 0, 0, 0, 0, 0],
]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("(color A2)", "Red"),
        ("(color B1)", "Water"),
        ("(color C8)", "Green"),
        ("(color H1)", "Purple"),
        ("(color 7-3)", "Orange"),
        ("(topleft (coloredTiles Green))", "C8"),
        ("(rowL (topleft (coloredTiles Orange)))", 7),
        ("(orient Red)", "H"),
        ("(size Purple)", 4),
    ],
)
def test_collaborative_letters_are_rows_and_codes_are_its_users(question, answer):
    assert askwell.answer(ASYMMETRIC, question, domain=battleship(read_rules("collaborative"))) == answer


def test_presets():
    classic = read_rules("Classic")
    assert (classic.rows, classic.columns, classic.lengths) == (10, 10, ((5,), (4,), (3,), (3,), (2,)))
    assert (PRESETS["collaborative"].shots, PRESETS["collaborative"].questions) == (40, 15)
    assert read_rules() == read_rules("paper") == PAPER
    assert not battleship().may_sample
    assert battleship(classic).may_sample


@pytest.mark.parametrize(
    ("settings", "ships", "lengths"),
    [
        ({"lengths": "2-3"}, ("Blue", "Red", "Purple"), ((2, 3),) * 3),
        ({"lengths": "5, 4"}, ("Blue", "Red"), ((5,), (4,))),
        ({"lengths": [4, "2/4", [1, 2], "2 - 3"]}, ("Blue", "Red", "Purple", "Green"), ((4,), (2, 4), (1, 2), (2, 3))),
        ({"ships": "teal, Gold"}, ("Teal", "Gold"), ((2, 3, 4),) * 2),
        ({"ships": "2", "lengths": 3}, ("Blue", "Red"), ((3,), (3,))),
        ({"ships": {"Carrier": 5, "Tug": "1-2"}}, ("Carrier", "Tug"), ((5,), (1, 2))),
    ],
)
def test_ships_and_lengths_follow_each_other(settings, ships, lengths):
    rules = read_rules(**settings)
    assert (rules.ships, rules.lengths) == (ships, lengths)


def test_every_ship_has_a_letter_of_its_own():
    assert read_rules(ships="Blue,Black,White,Hazel").symbols == ("B", "K", "E", "L")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_toml_or_json_and_options_change_it(tmp_path, encoding):
    toml, as_json = tmp_path / "rules.toml", tmp_path / "rules.json"
    toml.write_text('preset = "classic"\r\nshape = "7x9"\r\nshots = 30\r\n[ships]\r\nTug = 2\r\n', encoding)
    as_json.write_text(json.dumps({"preset": "classic", "Shape": [7, 9], "shots": 30, "ships": {"Tug": 2}}), encoding)
    assert read_rules(toml) == read_rules(as_json) == read_rules("classic", shape="7×9", shots=30, ships={"Tug": 2})
    assert read_rules(str(toml), shape="5").rows == 5


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"source": "clasic"}, InputError, "did you mean classic"),
        ({"shape": "12x12"}, LimitError, "128 tiles"),
        ({"ships": "999999999"}, LimitError, "8 ships"),
        ({"lengths": "2," * 9}, LimitError, "8 ships"),
        ({"shape": "wide"}, InputError, "such as 8x8"),
        ({"shape": "0x4"}, InputError, "at least one row"),
        ({"lengths": "4-2"}, InputError, "such as 2-4"),
        ({"lengths": "7"}, InputError, "cannot be 7 tiles long on a 6x6"),
        ({"ships": "Red,red"}, InputError, "two ships are called Red"),
        ({"ships": "Water"}, InputError, "another meaning"),
        ({"ships": "<b>"}, InputError, "one word"),
        ({"ships": "Red,Blue", "lengths": "2,3,4"}, InputError, "for 2 ships, found them for 3"),
        ({"shape": "2x2"}, InputError, "at least 6 tiles"),
        ({"shots": "many"}, InputError, "a whole number"),
        ({"lenghts": "2"}, InputError, "did you mean lengths"),
    ],
)
def test_bad_rules_are_explained(settings, error, message):
    with pytest.raises(error, match=message):
        read_rules(**settings)


@pytest.mark.parametrize(("text", "message"), [("shape: 8x8", "line 1"), ("# nothing", "found none"), ("a = 1", "a;")])
def test_a_bad_file_is_named(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=f"mine.toml.*{message}"):
        read_rules(tmp_path / "mine.toml")


@pytest.mark.parametrize(
    "settings",
    [{"source": "classic"}, {"shape": "1x9", "ships": 2}, {"shape": "3x3"}, {"shape": "4x5", "lengths": "2," * 8}],
)
def test_any_rules_have_an_example(settings):
    assert len(askwell.belief(domain=battleship(read_rules(**settings)))) >= 1


def test_a_lettered_line_is_answered_with_its_letter():
    column, row = "(colL (topleft (coloredTiles Purple)))", "(rowL (topleft (coloredTiles Purple)))"
    assert len(askwell.belief(given={column: "c"})) == len(askwell.belief(given={column: 3}))
    by_rows = askwell.belief(domain=battleship(read_rules(letters="rows")))
    assert by_rows.given(row, "B").history == ((row, 2),)
    with pytest.raises(InputError):
        by_rows.given(column, "B")
