import csv
import re

import numpy as np
import pytest
from models.toy import OPTIONS, people

import askwell
from askwell.report import printed
from askwell.report.comparison import interval

HOSTILE = "=<b>$\\x$</b>"


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A report on another domain's data, with a researcher's feature and groups."""
    folder = tmp_path_factory.mktemp("report")
    rows = [*people(60, age=HOSTILE), {"board": "???", "question": f"({HOSTILE})", "age": HOSTILE, "person": 0}]
    feature = askwell.Feature(HOSTILE, lambda program: "third" in program)
    return folder, rows, askwell.reproduce(rows, folder, features=[feature], by="age", hold_out="person", **OPTIONS)


def test_the_page_is_self_contained_and_links_every_file(own):
    folder, _, report = own
    page = (folder / "index.html").read_text(encoding="utf-8")
    assert set(re.findall('href="([^#"]+)"', page)) == {path.name for path in folder.iterdir()} - {"index.html"}
    assert re.findall('src="(.{10})', page) == ["data:image"] * len(report.figures)
    assert "what_reproduces" not in report.tables


def test_users_text_stays_text(own):
    folder, *_ = own
    page = (folder / "index.html").read_text(encoding="utf-8")
    assert HOSTILE not in page
    assert "=&lt;b&gt;" in page
    with (folder / "groups.csv").open() as file:
        assert [row["group"] for row in csv.DictReader(file)] == [f"'{HOSTILE}"]


def test_the_tables_are_those_of_evaluate(own):
    _, rows, report = own
    table = {row["model"]: row for row in report.tables["table_1"]}
    lesion = askwell.evaluate("paper", rows, **OPTIONS)
    assert table[f"without {HOSTILE}"]["per_question"] == pytest.approx(lesion.log_likelihood)
    assert table[f"without {HOSTILE}"]["rho"] == pytest.approx(np.mean([row["rho"] for row in lesion]))
    assert [row["row"] for row in report.tables["left_out"]] == [241]


def test_resampling_moves_only_what_was_sampled(own):
    tables = own[2].tables
    lead = tables["leads"][0]["lead"]
    hybrid, plain = (row for row in tables["bootstrap"] if row["against"] == "without information")
    assert (hybrid["low"], hybrid["high"]) == pytest.approx((lead, lead))
    assert plain["high"] - plain["low"] > 0.1


def test_an_interval_is_students():
    assert interval([1, 2, 3], "mean") == pytest.approx({"mean": 2, "low": -0.4841, "high": 4.4841}, abs=1e-4)


def test_the_papers_findings_on_its_data(shared, monkeypatch):
    for size, smaller in ("paper._MOST_BREADTH", 1), ("paper_training._EXACT", 300):
        monkeypatch.setattr(f"askwell.models.{size}", smaller)
    report = askwell.reproduce(shared / "data/rothe", boards=printed.BOARDS, samples=3000, learned=False)
    verdicts = {row["claim"]: row["reproduces"] for row in report.tables["what_reproduces"]}
    for claim in "Order of the models", "ρ, full", "Questions asked on one board only":
        assert verdicts[claim] == "yes"
    assert verdicts["Log-likelihood a board, full"] == "no"
    assert [verdict for claim, verdict in verdicts.items() if claim.startswith("EIG")] == ["yes"] * 4
    novel = [row["program"] for row in report.tables["novel_questions"] if row["source"] == "model"]
    assert len(novel) == 5 * 16
    assert not set(novel) & {row["program"] for row in report.tables["questions"]}
