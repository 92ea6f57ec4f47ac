import io
import json

import pytest

import askwell

BOARD = "WRRRWWWW/WWWWWWWW/WWWWWWWG/WWWWWWWG/PWWWWWWW/PWWWWWWW/PWOOOOOW/PWWWWWWW"
RULES = "--rules", "collaborative"


@pytest.fixture
def typing(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))


def test_auto_rows_can_be_checked_from_the_board(cli, tmp_path):
    (tmp_path / "mine.txt").write_text(BOARD.replace("/", "\n"))
    (tmp_path / "unfinished.txt").write_text(BOARD.replace("/", "\n").replace("W", "H"))
    status, out, _ = cli("play", "--auto", *RULES, "--boards", tmp_path, "--games", 2, "--json", "--jobs", 2)
    first, second, failed, _ = json.loads(out)
    assert (status, first["board"], failed["board"]) == (1, "mine", "unfinished")
    assert "hidden tiles" in failed["error"]
    assert first["questions"] != second["questions"]
    hits = sum(BOARD.split("/")[row - 1][column - 1] != "W" for row, column in first["shots"])
    assert first["f1"] == 2 * hits / (len(first["shots"]) + 14)
    for asked in first["questions"]:
        assert askwell.answer(BOARD, asked["program"], domain="collaborative") is asked["answer"]
    alone = cli("play", "--auto", *RULES, tmp_path / "mine.txt", "--games", 2, "--json", "--jobs", 1)[1]
    assert json.loads(alone) == [first, second]


def test_a_person_hunts(cli, typing):
    typing("c8", "Z9", "C8", "Is the green ship vertical?", "How long is the red ship?", "hint", "chances", "4,8")
    status, out, _ = cli("play", BOARD, *RULES)
    assert status == 0
    for line in (
        "C8: a hit on Green!",
        "Z9 is off the board",
        "C8 has been shot already",
        "Yes.\nIt was worth",
        "only yes/no questions",
        "askwell would",
        "It sinks, and was 2 tiles long.",
        "You stopped, with 2 hits in 2 shots. F1 0.250.",
    ):
        assert line in out


def test_talk_stays_off_a_programs_output(cli, typing):
    typing("A2", "quit")
    (row,) = json.loads(cli("play", BOARD, *RULES, "--json")[1])
    assert (row["shots"], row["hits"]) == ([[1, 2]], 1)


def test_askwell_hunts_ships_on_paper(cli, typing):
    typing("purple", "water", "undo", "blue", "water", "blue", "yes")
    status, out, _ = cli("play", "--hide", "--shape", "1x2", "--ships", "Blue", "--lengths", "1-2", "--questions", 0)
    assert status == 0
    assert "expected water, or the colour" in out
    typing("3", "2", "water", "red", "red, sunk")
    out = cli("play", "--hide", *RULES, "--shape", "1x2", "--ships", "Red", "--lengths", "1-2")[1]
    assert "do not allow the lengths 3" in out
    assert "That cannot be" in out
    assert "sank every ship, with 2 hits in 2 shots. F1 1.000" in out


def test_askwell_hunts_ships_in_a_file(cli):
    assert "askwell sank every ship, with 14 hits" in cli("play", "--hide", BOARD, *RULES)[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--hide", "--auto"], "choose one"),
        (["--games", "3"], "need --auto"),
        (["--auto", "--games", "0"], "1 game or more"),
        (["--auto", "--boards", "nowhere"], "nowhere"),
        (["--auto", "--noise", "0.5"], "noise"),
        (["--domain", "monsters"], "plays Battleship"),
        (["--table", "example", "--auto"], "for Battleship"),
    ],
)
def test_mistakes_are_named(cli, words, message):
    status, _, err = cli("play", *words)
    assert status == 2
    assert message in err
