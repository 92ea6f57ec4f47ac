import csv
import io
import json
import os
import resource
import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from positions import IMPOSSIBLE, LATE, MIDDLE

import askwell
from askwell.domains.battleship import battleship
from askwell.grammar import Grammar

FIELDS = ["board", "question", "program", "english", "type", "size", "eig", "undefined", "error"]


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """Enough questions for several tasks."""
    path = tmp_path_factory.mktemp("questions") / "many.txt"
    path.write_text("\n".join(program for program, _ in Grammar.of(battleship().language).likeliest(-13.5)))
    return path


def test_the_three_layouts_hold_the_same_rows(cli, boards):
    words = "score", boards, "(size red)", "(sise Red)"
    (status, as_json, _), (_, as_lines, _), (_, as_csv, _) = (cli(*words, f"--{n}") for n in ("json", "jsonl", "csv"))
    rows = json.loads(as_json)
    assert status == 1
    assert [(row["board"], bool(row["error"])) for row in rows] == [
        (board, failed) for failed in (False, True) for board in ("board_2", "board_10", "full")
    ]
    assert list(rows[0]) == FIELDS
    assert [rows[0]["program"], rows[0]["eig"], rows[2]["eig"]] == [
        "(size Red)",
        askwell.score(MIDDLE, words[2]).eig,
        0,
    ]
    assert rows == [*map(json.loads, as_lines.splitlines())] == askwell.score(boards, words[2:]).rows()
    assert rows_of(as_csv) == [{name: "" if v is None else str(v) for name, v in row.items()} for row in rows]


def test_rows_name_their_boards_and_carry_their_columns(cli, boards):
    lines = ["who,Board,question,eig", "=1+1,board_10,(size Red),-1", f"b,{MIDDLE},(size Red),", "c,2,NA,", "d,lost,1,"]
    (boards / "asked.csv").write_text("\n".join(lines))
    for board in [boards], []:
        status, out, _ = cli("score", *board, "--file", boards / "asked.csv", "--csv")
        late, inline, blank, lost = rows_of(out)
        assert status == 1
        assert list(late) == [*FIELDS, "who", "input_eig"]
        assert (late["who"], late["input_eig"]) == ("'=1+1", "-1")
        assert [float(late["eig"]), float(inline["eig"])] == [
            askwell.score(b, "(size Red)").eig for b in (LATE, MIDDLE)
        ]
        assert (blank["board"], blank["eig"], blank["error"]) == ("board_2", "", "")
        assert "cannot find the board lost" in lost["error"]


def test_the_api_takes_frames_lists_and_arrays_of_boards():
    expected = [askwell.score(board, "(size Red)").eig for board in (MIDDLE, LATE)]
    arrays = np.array([askwell.belief(board).situation.tiles for board in (MIDDLE, LATE)])
    for several in [MIDDLE, LATE], {"a": MIDDLE, "b": LATE}, arrays, list(arrays), arrays.tolist():
        assert [score.eig for score in askwell.score(several, "(size Red)")] == expected
    for one in arrays[0], arrays[0].tolist(), MIDDLE.split("/"):
        assert askwell.score(one, "(size Red)").eig == expected[0]
    frame = pd.DataFrame({"board": [MIDDLE, arrays[1]], "question": "(size Red)", "age": [7, 9]})
    assert askwell.score(questions=frame).to_frame()[["eig", "age"]].values.T.tolist() == [expected, [7, 9]]


def test_one_bad_board_among_several_fails_only_its_rows(cli, boards):
    (boards / "odd.txt").write_text(IMPOSSIBLE)
    status, out, _ = cli("score", boards, "(size Red)", "--json")
    assert (status, [bool(row["error"]) for row in json.loads(out)]) == (1, [False, False, False, True])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([IMPOSSIBLE, "(size Red)"], "no world agrees"),
        (["(size Red)"], "expected a board"),
        ([LATE], "expected a board, then questions"),
        (["lost.txt", "(size Red)"], "lost.txt"),
        ([LATE, "--file", "lost.txt"], "lost.txt"),
        ([LATE, "(size Red)", "--given", "(size Red)", "9"], "is impossible"),
        ([LATE, "(size Red)", "--given", "(orient Red)", "9"], "expected an orientation"),
        ([LATE, "(size Red)", "--noise", "0.5"], "noise"),
        (["FOLDER", "(size Red)", "--prior", "flat"], "prior"),
        ([LATE, "(size Red)", "--colour"], "--colour"),
    ],
)
def test_when_nothing_can_run_there_is_a_message_and_no_output(cli, boards, words, message):
    status, out, err = cli("score", *[boards if word == "FOLDER" else word for word in words], "--json")
    assert (status, out) == (2, "")
    assert message in err


def test_people_see_the_board_the_answers_and_the_mistake(cli):
    _, out, _ = cli("score", LATE, "(orient Red)", "(coloredTile Red)", "--details")
    assert all(part in out for part in ("worlds", "(orient _)", "█", "^^^", "did you mean coloredTiles?"))


def test_rows_are_the_same_whatever_runs_them(cli, boards, many):
    distributed = pytest.importorskip("distributed")
    words = "score", boards, "--file", many, "--csv"
    alone = cli(*words, "--jobs", 1)[1]
    assert len(rows_of(alone)) == 3 * len(many.read_text().splitlines())
    assert cli(*words, "--jobs", 2)[1] == alone
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert cli(*words, "--scheduler", cluster.scheduler_address)[1] == alone
        assert cluster.scheduler.n_tasks > 0


def started(*words, **streams):
    command = [sys.executable, "-m", "askwell", *map(str, words)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True, **streams)


@pytest.mark.parametrize("rows_before", [1, 4000])
def test_ctrl_c_leaves_whole_rows(boards, many, rows_before):
    with started("score", boards, "--file", many, "--jsonl", stdout=subprocess.PIPE) as process:
        first = b"".join(process.stdout.readline() for _ in range(rows_before))
        os.killpg(process.pid, signal.SIGINT)
        rest, err = process.stdout.read(), process.stderr.read()
    rows = [*map(json.loads, (first + rest).splitlines())]
    assert (process.returncode, err) == (130, b"")
    assert 0 < len(rows) < 3 * len(many.read_text().splitlines())


def test_a_closed_pipe_ends_quietly(boards, many):
    with started("score", boards, "--file", many, "--csv", stdout=subprocess.PIPE) as process:
        for _ in range(4000):
            process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_output_that_does_not_fit_is_an_error_that_names_the_cause(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    askwell.score(LATE, "(size Red)")  # so that its kernels are already cached
    with (
        open(tmp_path / "out", "w") as out,
        started("score", LATE, "(size Red)", "--csv", stdout=out, preexec_fn=limit) as process,
    ):
        assert (process.stderr.read(), process.wait()) == (b"askwell: cannot write the output: File too large\n", 2)
