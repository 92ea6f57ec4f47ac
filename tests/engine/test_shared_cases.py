"""Values from an independent evaluator, on the boards of the human study."""

import csv
from collections import defaultdict

import pytest

import askwell


def by_board(shared, name):
    rows = defaultdict(list)
    with (shared / "cases" / name).open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            rows[shared / "data/rothe/contexts" / f"{row['board']}.txt"].append(row)
    assert rows
    return rows.items()


def test_posteriors(shared):
    for board, (row,) in by_board(shared, "contexts.csv"):
        belief = askwell.belief(board)
        assert len(belief) == int(row["worlds"])
        assert belief.entropy == pytest.approx(float(row["entropy_sizes"]), abs=1e-6)


@pytest.mark.parametrize(
    ("name", "prior"),
    [
        ("human_eig.csv", "sizes"),
        ("human_eig.csv", "uniform"),
        ("programs.csv", "sizes"),
        ("programs.csv", "uniform"),
        ("paper_novel.csv", "sizes"),
        ("llm_programs.csv", "uniform"),
    ],
)
def test_eig(shared, name, prior):
    for board, rows in by_board(shared, name):
        scores = askwell.belief(board, prior=prior).score([row["question"] for row in rows])
        for row, score in zip(rows, scores, strict=True):
            if not row[f"eig_{prior}"]:
                assert (score.eig, bool(score.error)) == (None, True), row
                continue
            assert score.eig == pytest.approx(float(row[f"eig_{prior}"]), abs=1e-6), row
            if f"undefined_{prior}" in row:
                assert score.undefined == pytest.approx(float(row[f"undefined_{prior}"]), abs=1e-6), row
