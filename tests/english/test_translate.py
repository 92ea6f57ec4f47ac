"""`askwell.translate`, its command, and English wherever a program goes."""

import csv
import io
import json

import pandas as pd
import pytest
from positions import FULL, MIDDLE

import askwell


def test_one_question_translates_or_raises():
    for given in ("is red verticle", "(= (orient red) v)"):
        read = askwell.translate(given)
        assert (read.program, read.english) == ("(== (orient Red) V)", "Is the red ship vertical?")
        assert (read.question, read.type, read.size) == (given, "boolean", 2)
    with pytest.raises(askwell.AskwellError, match="diagonal"):
        askwell.translate("is red diagonal")


def test_rows_keep_their_columns_and_their_failures():
    frame = pd.DataFrame({"question": ["red size", None, "is red diagonal"], "program": ["a", "b", "c"]})
    rows = askwell.translate(frame).rows()
    assert [row["program"] for row in rows] == ["(size Red)", None, None]
    assert [row["input_program"] for row in rows] == ["a", "b", "c"]
    assert [bool(row["error"]) for row in rows] == [False, False, True]


def test_the_command_translates_a_file_as_a_spreadsheet_saves_it(cli, tmp_path):
    file = tmp_path / "typed.csv"
    file.write_text("who;Text\r\n1;What’s red’s size?\r\n2;where is red\r\n", encoding="utf-8-sig")
    status, out, _ = cli("translate", "--file", file, "--question-column", "text", "--csv")
    first, second = csv.DictReader(io.StringIO(out))
    assert (status, first["who"], first["program"], second["program"]) == (1, "1", "(size Red)", "")
    assert "one-word" in second["error"]


def test_the_command_follows_the_domain_and_reports_its_status(cli):
    status, out, _ = cli("translate", "--domain", "monsters", "does red have two legs", "--json")
    assert (status, json.loads(out)[0]["program"]) == (0, "(== (legs r) 2)")
    assert "Is the red ship 3 tiles long?" in cli("translate", "red have 3 tiles")[1]
    assert cli("translate", "gibberish")[0] == cli("translate")[0] == 2


def test_answers_mean_what_the_words_say(cli):
    belief = askwell.belief(MIDDLE, given={"Is red vertical?": "yes"})
    assert belief.distribution("(orient Red)") == {"V": pytest.approx(1)}
    assert askwell.answer(FULL, "is red not horizontal") is True
    assert askwell.answer(FULL, "is blue longer than red") is False
    row = json.loads(cli("score", MIDDLE, "how big is blue", "--json")[1])[0]
    assert (row["program"], row["english"]) == ("(size Blue)", "How many tiles long is the blue ship?")
