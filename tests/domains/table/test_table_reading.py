import pickle

import numpy as np
import pandas as pd
import pytest

import askwell
from askwell import AskwellError, Table


def column_of(cells):
    """The kind that a column is read as, and each row's value."""
    frame = pd.DataFrame({"name": [f"n{row}" for row in range(len(cells))], "x": cells})
    (column,) = Table(frame).columns
    return column.kind, [None if code < 0 else column.spell(column.values[code]) for code in column.codes]


@pytest.mark.parametrize(
    ("cells", "kind", "values"),
    [
        (["Yes", "no", "Y", "N/A", "-"], "yes/no", ["yes", "no", "yes", None, None]),
        ([True, False, None], "yes/no", ["yes", "no", None]),
        ([1, 0, np.nan], "yes/no", ["yes", "no", None]),
        (pd.array([True, None, False], "boolean"), "yes/no", ["yes", None, "no"]),
        (["F", "F"], "category", ["F", "F"]),
        (["Red", " red ", "RED.", "none", "?", "unknown"], "category", ["Red", "Red", "Red", "none", None, None]),
        (["AA", "Aa", "aa"], "category", ["AA", "Aa", "aa"]),
        (["007", "010", "007"], "category", ["007", "010", "007"]),
        (["1.2.3", "1.10.0"], "category", ["1.2.3", "1.10.0"]),
        (["S", 2, 3.0], "category", ["S", "2", "3"]),
        (pd.Categorical(["a", None, "b"]), "category", ["a", None, "b"]),
        ([-1.5, 0.0, 1e-7], "number", ["-1.5", "0", "1e-07"]),
        (np.array([0.1, 2.7], np.float32), "number", ["0.1", "2.7"]),
        (["1,5", "−2,25", "1.000,5"], "number", ["1.5", "-2.25", "1000.5"]),
        (["$1,200", "-$3.50", "n/a"], "number", ["1200", "-3.5", None]),
        (["12 kg", "3kg", "4"], "number", ["12", "3", "4"]),
        (["(2.5)", "3-", "4"], "number", ["-2.5", "-3", "4"]),
        (["45%", "2.5 %"], "number", ["45", "2.5"]),
        (["12 kg", "3 g"], "category", ["12 kg", "3 g"]),
        (["2024-01-02", "2023-12-31 08:30", ""], "date", ["2024-01-02", "2023-12-31T08:30:00", None]),
        (["01/02/2024", "13/02/2024"], "date", ["2024-02-01", "2024-02-13"]),
        (["01/02/2024", "02/13/2024"], "date", ["2024-01-02", "2024-02-13"]),
        (["01.02.2024", "2024-03-04"], "date", ["2024-02-01", "2024-03-04"]),
        (["3 Feb 2024", "March 4, 1950"], "date", ["2024-02-03", "1950-03-04"]),
        (pd.to_datetime(["2024-01-02", None]).tz_localize("Asia/Tokyo"), "date", ["2024-01-02", None]),
    ],
)
def test_cells_mean_what_they_say(cells, kind, values):
    assert column_of(cells) == (kind, values)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["01/02/2024", "03/04/2024"], "day or with the month"),
        (["2024-02-30", "2024-01-01"], "2024-02-30 is not one"),
        ([*map(str, range(20)), "about 5"], "also about 5"),
        ([*(f"{n} kg" for n in range(20)), "5 g"], "also 5 g"),
        ([1.0, np.inf], "infinite"),
        ([None, None], "no column to ask about"),
    ],
)
def test_doubtful_cells_are_named(cells, message):
    with pytest.raises(AskwellError, match=message):
        column_of(cells)


@pytest.mark.parametrize(
    ("columns", "asked", "label"),
    [
        ({"ID": [7, 3, 9], "x": [1, 2, 3], "Name": list("abc")}, ["x"], "a"),
        ({"productId": [7, 3, 9], "x": [1, 2, 3]}, ["x"], "7"),
        ({"species": list("abc"), "colour": list("rgb")}, ["colour"], "a"),
        ({"species": list("abb"), "x": [1, 2, 2], "y": [4, 5, 5]}, ["x", "y"], "a"),
        ({"legs": [1, 2, 3], "x": [1, 2, 2]}, ["legs", "x"], "row 1"),
        ({"colour": list("rrg"), "x": [1, 2, 3], "y": [4, 5, 5]}, ["colour", "x", "y"], "row 1"),
        ({"n": range(30), "x": np.arange(30) / 7, "note": [f"seen {n}x" for n in range(30)]}, ["x"], "seen 0x"),
    ],
)
def test_names_and_ids_label_the_rows_and_are_not_asked(columns, asked, label):
    table = Table(pd.DataFrame(columns))
    assert [column.name for column in table.columns] == asked
    assert table.candidates.labels[0] == label


def test_an_index_or_a_chosen_column_labels_the_rows():
    assert Table(pd.DataFrame({"x": [1, 2]}, index=["p", "q"])).candidates.labels.tolist() == ["p", "q"]
    assert Table(pd.DataFrame({"x": [1, 2], "y": [5, 6]}), label="Y").candidates.labels.tolist() == ["5", "6"]


def test_an_id_that_rows_share_is_a_category():
    table = Table(pd.DataFrame({"name": list("abcd"), "shop id": [10, 10, 30, 20]}))
    assert table.columns[0].kind == "category"


def test_a_word_among_a_few_numbers_is_pointed_out():
    assert Table(pd.DataFrame({"name": list("abcd"), "doors": ["2", "3", "4", "5+"]})).notes == [
        "doors is read as categories, because of 5+"
    ]


FRAME = pd.DataFrame(
    {"name": list("abcd"), "Größe (m)": [-1.5, 2.25, None, 40], "kind": list("ppqr"), "w": [1, 2, 0, 1]}
)


def test_every_format_gives_the_same_questions(tmp_path):
    FRAME.to_csv(tmp_path / "a.csv", index=False)
    FRAME.to_csv(tmp_path / "b.csv", sep=";", decimal=",", na_rep="n/a", encoding="cp1252")
    FRAME.to_excel(tmp_path / "c.xlsx", index=False)
    FRAME.to_parquet(tmp_path / "d.parquet")
    tables = [*map(Table, [FRAME, *tmp_path.iterdir()]), pickle.loads(pickle.dumps(Table(FRAME)))]
    asked = {tuple((s.program, s.eig) for s in askwell.ask(askwell.belief(domain=table))) for table in tables}
    assert len(asked) == 1
    assert asked.pop()[0][1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"about": "knd"}, "did you mean kind"),
        ({"weight": "kind"}, "expected numbers in the weight column kind"),
        ({"weight": "größe m"}, "for a, found -1.5"),
        ({"weight": "w", "about": "w"}, "both"),
        ({"costs": {"kind": 0}}, "cost above 0"),
        ({"costs": {"kind": "dear"}}, "found dear"),
        ({"costs": {"": "kind"}}, "COLUMN=COST"),
        ({"ignore": ["kind", "w", "Größe (m)"]}, "no column to ask about"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(AskwellError, match=message):
        Table(FRAME, **options)


def test_rows_without_weight_or_target_are_left_out():
    assert askwell.belief(domain=Table(FRAME, weight="w")).weights.tolist() == [0.25, 0.5, 0.25]
    table = Table(FRAME, about="Größe (m)")
    assert askwell.belief(domain=table).worlds.tolist() == [0, 1, 3]
    assert "blank: 1" in table.notes[0]
