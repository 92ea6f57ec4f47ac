"""How `score` reads its boards, questions and columns."""

import csv
import io
import json

import pandas as pd
from positions import LATE, MIDDLE

import askwell


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_questions_before_a_file_leave_its_boards_and_columns_as_they_are(cli, boards):
    (boards / "asked.csv").write_text("who,board,question\nann,board_10,(size Red)\n")
    status, out, _ = cli("score", boards, "(size Blue)", "--file", boards / "asked.csv", "--csv")
    assert status == 0
    assert [(row["board"], row["program"], row["who"]) for row in rows_of(out)] == [
        *((board, "(size Blue)", "") for board in ("board_2", "board_10", "full")),
        ("board_10", "(size Red)", "ann"),
    ]
    _, out, _ = cli("score", LATE, "(size Blue)", "--file", boards / "asked.csv", "--csv")
    assert [list(row)[-3:] for row in rows_of(out)] == [["error", "who", "input_board"]] * 2


def test_a_board_with_spaces_is_not_taken_for_a_question(cli):
    assert "cannot read my board.txt" in cli("score", "my board.txt", "(size Red)")[2]
    _, out, _ = cli("score", "\n".join(map(" ".join, LATE.split("/"))), "(size Red)", "--json")
    assert [row["eig"] for row in json.loads(out)] == [askwell.score(LATE, "(size Red)").eig]


def test_a_row_finds_the_board_that_it_names_most_exactly(boards):
    (boards / "A.txt").write_text(MIDDLE)
    (boards / "a.csv").write_text(LATE)
    rows = [{"question": "(size Red)", "board": name} for name in ("A", "a", "BOARD_2", "10.0")]
    assert [score.board for score in askwell.score(boards, rows)] == ["A", "a", "board_2", "board_10"]


def test_a_missing_question_keeps_its_row_in_a_table_of_one_column(tmp_path):
    pd.DataFrame({"question": ["(size Red)", None, "(size Blue)"]}).to_csv(tmp_path / "asked.csv", index=False)
    scores = askwell.score(LATE, file=tmp_path / "asked.csv")
    assert [(score.program, score.error) for score in scores] == [
        ("(size Red)", None),
        (None, None),
        ("(size Blue)", None),
    ]


def test_a_column_counts_though_the_first_row_lacks_it(boards):
    scores = askwell.score(boards, [{"question": "(size Red)"}, {"question": "(size Red)", "board": "full"}])
    assert [(score.board, score.error) for score in scores] == [(None, "this row has no board"), ("full", None)]


def test_boards_may_come_as_a_column_or_an_iterator(boards):
    for several in pd.Series([MIDDLE, LATE]), boards.glob("board_*"), ["lost.txt", LATE]:
        assert len(askwell.score(several, "(size Red)")) == 2


def test_a_long_path_in_a_board_cell_starts_beside_the_questions(tmp_path):
    (tmp_path / "a/b/c").mkdir(parents=True)
    (tmp_path / "a/b/c/late.txt").write_text(LATE)
    (tmp_path / "asked.csv").write_text("board,question\na/b/c/late.txt,(size Red)\n")
    (score,) = askwell.score(file=tmp_path / "asked.csv")
    assert (score.board, score.eig) == ("late", askwell.score(LATE, "(size Red)").eig)


def test_no_text_starts_a_formula(cli):
    texts = ["\uff1d1+1", "\n=1+1", "@x", "-2+3"]
    _, out, _ = cli("score", "--csv", "--", LATE, *texts, "-1")
    assert [row["question"] for row in rows_of(out)] == [*(f"'{text}" for text in texts), "-1"]
