import csv

import numpy as np
import pandas as pd
import pytest

from askwell import AskwellError
from askwell.api.studying import load_study

ONE = "HHWHHH/HHHHRH/WHHHHH/HBHWHH/HHHHHW/HHWHHH"
OTHER = "WWWWWW/HHHHRH/WHHHHH/HBHWHH/HHHHHW/WWWWWW"


def as_file(board):
    return "\n".join(",".join(row) for row in board.split("/"))


def rows(*pairs, **columns):
    return [
        {"board": board, "question": question} | {name: cells[number] for name, cells in columns.items()}
        for number, (board, question) in enumerate(pairs)
    ]


def test_every_spelling_of_a_board_is_one_board(tmp_path):
    (tmp_path / "boards").mkdir()
    (tmp_path / "boards" / "board_2.txt").write_text(as_file(ONE))
    (tmp_path / "board_10.txt").write_text(as_file(OTHER))
    spellings = ["board_10", "2", "Board_2", "board_2.txt", "boards/board_2.txt"]
    (tmp_path / "q.csv").write_text("Board,Question\n" + "".join(f"{name},(size Red)\n" for name in spellings))
    study = load_study(tmp_path / "q.csv")
    assert list(study.situations) == ["board_2", "board_10"]
    assert [row.board for row in study.rows] == ["board_10"] + ["board_2"] * 4


def test_inline_boards_are_told_apart_by_their_tiles():
    array = np.array([["HWBRP".index(tile) - 1 for tile in row] for row in ONE.split("/")])
    study = load_study(rows((ONE, "1"), (OTHER, "2"), (as_file(ONE), "3"), (array, "4")))
    assert [row.board for row in study.rows] == ["board_1", "board_2", "board_1", "board_1"]


@pytest.mark.parametrize(("encoding", "separator"), [("utf-8-sig", ","), ("utf-16", "\t"), ("cp1252", ";")])
def test_a_file_as_a_spreadsheet_saves_it_is_the_same_study(tmp_path, encoding, separator):
    frame = pd.DataFrame(rows((ONE, "(size Red)"), (OTHER, "(– 3 (size Blue))"), who=["Zoë", "José"]))
    frame.to_csv(tmp_path / "q.csv", index=False, encoding=encoding, sep=separator, lineterminator="\r\n")
    study = load_study(tmp_path / "q.csv")
    assert (study.digest(), study.column("who")) == (load_study(frame).digest(), ["Zoë", "José"])


def test_a_question_that_cannot_be_read_keeps_its_row():
    study = load_study(rows((ONE, "(size Red)"), (None, None), (ONE, "(sise Red)"), (ONE, float("nan"))))
    assert [(row.row, row.program) for row in study.rows] == [(1, "(size Red)"), (3, None), (4, None)]
    assert "did you mean size" in study.rows[1].error
    assert "no question" in study.rows[2].error


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "no questions"),
        (["(size Red)"], "a board and a question"),
        ([{"board": ONE, "questoin": "1"}], "no column named question; did you mean questoin"),
        (rows((ONE, "1"), ("", "1")), "row 2: this row has no board"),
        (rows(("nowhere", "1")), "row 1: cannot find the board nowhere"),
    ],
)
def test_unusable_data_is_refused_with_its_place(data, message):
    with pytest.raises(AskwellError, match=message):
        load_study(data)


def test_groups_share_out_the_rows():
    study = load_study(rows((ONE, "1"), (OTHER, "2"), (ONE, "3"), age=[10, 9.0, "10.0"]))
    groups = study.groups("Age")
    assert {age: [row.row for row in group.rows] for age, group in groups.items()} == {"9": [2], "10": [1, 3]}
    assert list(groups["9"].situations) == ["board_2"]


def test_the_digest_follows_what_was_asked_where_and_nothing_else():
    def digest(*pairs):
        return load_study(rows(*pairs)).digest()

    asked = digest((ONE, "(size Red)"), (OTHER, "1"))
    assert asked == digest((OTHER, "1"), (ONE, "(SIZE red)"))
    assert asked != digest((OTHER, "(size Red)"), (ONE, "1"))


def test_boards_are_picked_by_number_range_or_name(shared):
    study = load_study(shared / "data/rothe")
    assert (len(study), len(study.situations), len(study.groups("subj"))) == (605, 18, 40)
    assert len(study.select("3-18")) == 542
    assert list(study.select("10, 1-2,board_4").situations) == ["board_1", "board_2", "board_4", "board_10"]
    for boards, message in [("3-19", "no board 19"), ("5-3", "rising"), (",", "found none"), ("x", "no board x")]:
        with pytest.raises(AskwellError, match=message):
            study.select(boards)


def test_each_code_stands_for_the_published_program(shared):
    study = load_study(shared / "data/rothe")
    with open(shared / "cases/human_eig.csv", newline="") as file:
        expected = {(row["board"], row["bin"]): study.domain.read(row["question"]) for row in csv.DictReader(file)}
    assert {(row.board, row.question): row.program for row in study.rows} == expected
