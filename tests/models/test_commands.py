import csv
import json

import pytest

BOARDS = ["BBWWWW/WWWWWW/RRHHHH/WWWWWW/HHHHHH/WWWWWW", "BHHWWW/HWWWWW/WWWRHH/WWWWWW/WPHHWW/WWWWWW"]
QUESTIONS = ["(size Red)", "(size Purple)", "How long is the red ship?", "(color 3C)", "(draw Purple)"]


@pytest.fixture
def data(tmp_path):
    rows = [f"{board},{q},{group}" for board in BOARDS for q in QUESTIONS for group in ("a/b", "A/B")]
    (tmp_path / "questions.csv").write_text("\n".join(["board,question,group", *rows]))
    return "--data", tmp_path / "questions.csv", "--samples", 200, "--sampler", "plain"


def test_fit_writes_a_model_that_other_commands_take(cli, data, tmp_path):
    status, out, _ = cli("fit", *data, "--out", tmp_path / "model.json")
    assert status == 0
    assert "rows 9, 10, 19, 20: outside the grammar, which has no draw" in out
    assert "effective sample size" in out
    status, out, _ = cli("score", BOARDS[0], "(size Red)", "(draw Red)", "--model", tmp_path / "model.json", "--json")
    assert [row["log_prob"] is None for row in json.loads(out)] == [False, True]


def test_equal_seeds_give_equal_files_whatever_the_jobs(cli, data, tmp_path):
    for name, seed, jobs in ("a", 1, 1), ("b", 1, 2), ("c", 2, 1):
        cli("fit", *data, "--with-draw", "--seed", seed, "--jobs", jobs, "--out", tmp_path / name)
    a, b, c = (json.loads((tmp_path / name).read_text())["parameters"] for name in "abc")
    assert a == b != c


def test_each_group_gets_a_file_of_its_own_with_the_users_features(cli, data, tmp_path):
    (tmp_path / "mine.py").write_text('import askwell\nred = askwell.Feature("red", lambda p: "Red" in p)')
    words = "--by", "group", "--features", tmp_path / "mine.py", "--out", tmp_path / "model.json", "--csv"
    status, out, _ = cli("fit", *data, *words)
    assert status == 0
    assert [row["group"] for row in csv.DictReader(out.splitlines()) if row["feature"] == "red"] == ["A/B", "a/b"]
    assert sorted(path.name for path in tmp_path.glob("*.json")) == ["model.A_B.json", "model.a_b_.json"]


def test_evaluate_prints_only_rows_for_programs(cli, data):
    status, out, messages = cli("evaluate", *data, "--json")
    assert status == 0
    assert [list(row)[:5] for row in json.loads(out)] == [
        ["board", "questions", "log_likelihood", "rho", "rho_distinct"]
    ] * 2
    assert "rows 9, 10, 19, 20" in messages
    _, out, _ = cli("evaluate", *data, "--per-question", "--with-draw", "--hold-out", "group", "--jsonl")
    assert [json.loads(line)["log_prob"] is not None for line in out.splitlines()] == [True] * 20


@pytest.mark.parametrize("command", [["fit"], ["evaluate"], ["evaluate", "--per-question"]])
def test_a_mistake_in_a_row_fails_that_row_alone(cli, data, command):
    with data[1].open("a") as file:
        file.write(f"\n{BOARDS[0]},(sise Red),a/b")
    status, out, _ = cli(*command, *data)
    assert status == 1
    assert "row 21" in out
    assert "log-likelihood" in out


def test_what_cannot_work_is_refused_before_any_fit(cli, data, tmp_path):
    (tmp_path / "none.py").write_text("x = 1")
    for words, message in [
        (["fit", "--out", tmp_path / "no/model.json"], "there is no folder"),
        (["fit", "--features", tmp_path / "none.py"], "defines no feature"),
        (["evaluate", "--hold-out", "grop"], "did you mean group"),
        (["reproduce", "--out", data[1]], "cannot make the folder"),
    ]:
        status, _, messages = cli(*words, *data)
        assert (status, message in messages) == (2, True)
