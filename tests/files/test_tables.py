import gzip
import io
import json
import os
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from askwell.errors import InputError
from askwell.files.tables import read_frame, read_questions, read_rows
from askwell.files.text import decode

ROWS = [
    {"board": "one", "question": "Is the “red” ship long?", "who": "Zoë Muñoz"},
    {"board": "two", "question": 'How long, in tiles; is "blue"?', "who": ""},
    {"board": "three", "question": "(size Red)", "who": "Åse"},
]
FRAME = pd.DataFrame(ROWS)
CSV = FRAME.to_csv(index=False)
FORMS = {
    "clean": CSV,
    **{f"separator {mark!r}": FRAME.to_csv(index=False, sep=mark) for mark in ";\t|"},
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "blank lines": CSV.replace("\n", "\n,,\n  \n"),
    "empty last column": CSV.replace("\n", ",\n"),
    "empty first column": "".join(f",{line}" for line in CSV.splitlines(True)),
    "spaces": CSV.replace("board,question,", " board , question , ").replace("one,", "one , "),
    "title": "My study,,\n,,\n" + CSV,
    "details": "Exported,2024-01-05\nBy,the lab\n\n" + CSV,
    "group names": "Stimulus,Response,\n" + CSV,
    "separator line": "sep=;\n" + FRAME.to_csv(index=False, sep=";"),
    "fence": f"```csv\n{CSV}```\n",
    "two files joined": CSV.replace("three,", "board,question,who\nthree,"),
    "pandas": FRAME.to_csv(),
    "R write.csv": FRAME.set_axis(["1", "2", "3"]).to_csv(quoting=1),
    "R write.table": FRAME.set_axis(["1", "2", "3"]).to_csv(quoting=1, sep=" ", index_label=False),
}
reusing_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize("form", FORMS)
def test_every_reader_gets_the_same_rows_from_every_dialect(form, saved):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"):
        path = saved(FORMS[form].encode(encoding))
        assert list(read_rows(path)) == list(read_questions(path)) == ROWS
    assert read_frame(path).fillna("").to_dict("records") == ROWS


def test_other_formats(saved, tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame(["Exported today"]).to_excel(book, sheet_name="cover", header=False, index=False)
        FRAME.replace("Åse", "A\u030ase").to_excel(book, sheet_name="data", startrow=2, startcol=1, index=False)
    FRAME.to_parquet(tmp_path / "a.parquet")
    saved(json.dumps(ROWS), "a.json")
    saved("\n".join(map(json.dumps, ROWS)), "a.jsonl")
    saved(gzip.compress(CSV.encode()), "a.csv.gz")
    for path in tmp_path.iterdir():
        assert list(read_questions(path)) == read_frame(path).fillna("").to_dict("records") == ROWS


@pytest.mark.parametrize("text", ["λ", "é", "Nië Nävä-Ruçbâgî", "릇늑바", "👨\u200d💻 ✅", "97 ℃"])
def test_short_unicode_is_never_taken_for_another_encoding(text):
    assert decode(text.encode(), "x") == decode(text.encode("utf-16"), "x") == text


@pytest.mark.parametrize(("text", "encoding"), [("Виву", "cp1251"), ("承羔布灸", "gbk"), ("顕哉表クキ", "cp932")])
def test_other_code_pages_are_refused_rather_than_garbled(text, encoding):
    with pytest.raises(InputError, match=r"x, line 2: .* save it as UTF-8"):
        decode(f"name\n{text}".encode(encoding), "x")


@pytest.mark.parametrize("name", ["q.txt", "q.csv"])
@pytest.mark.parametrize("header", ["", "Question\n", '"question"\n'])
def test_a_list_of_questions_keeps_its_commas_and_loses_a_spreadsheets_quotes(name, header, saved):
    path = saved(header + 'Is red, or blue, long?\n\n "Is ""red"" at 1A, or 2B?" \n"Red" or "blue"?\n(size Red)', name)
    questions = ["Is red, or blue, long?", 'Is "red" at 1A, or 2B?', '"Red" or "blue"?', "(size Red)"]
    assert list(read_questions(path)) == [{"question": question} for question in questions]


def test_the_question_column_is_found_in_any_case_and_may_hold_bare_commas(saved):
    rows = read_questions(saved("id,Text\n1,Is red, or blue, long?\n2,NA\n3\n"), "text")
    assert [row["text"] for row in rows] == ["Is red, or blue, long?", "NA", ""]


def test_rows_arrive_before_a_pipe_closes(monkeypatch):
    out, into = os.pipe()
    with open(out, "rb") as reading, open(into, "wb", buffering=0) as writing:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(reading))
        writing.write(b"id,question\n1,a\n")
        rows = read_questions("-")
        assert next(rows) == {"id": "1", "question": "a"}
        writing.write(b"2,b\n")
        assert next(rows) == {"id": "2", "question": "b"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_long_file_is_read_whole(encoding, saved):
    count = 12_000
    path = saved(("n,question\n" + "".join(f'{n},"{"x" * 90}\né"\n' for n in range(count))).encode(encoding))
    assert list(read_questions(path)) == [{"n": str(n), "question": "x" * 90 + "\né"} for n in range(count)]
    assert read_frame(path)["n"].tolist() == list(range(count))


@pytest.mark.parametrize("repeats", [1, 60])
@pytest.mark.parametrize(
    "body",
    [
        "a,1234.5,7,TRUE\nb,NA,1200,FALSE\n",
        'a,"1,234.5",7,True\nb,#N/A,"1,200",False\n',
        "a;1.234,5;7;TRUE\nb;;1.200;FALSE\n",
        "a;1\xa0234,5;７;TRUE\nb;?;1 200;FALSE\n",
        "a,1.2345E+3,7,true\n,,,\nb,n/a,1200,false\n",
    ],
)
def test_numbers_are_read_however_they_are_spelled(body, repeats, saved):
    frame = read_frame(saved("name,x,n,ok\n".replace(",", body[1]) + body * repeats))
    np.testing.assert_array_equal(frame["x"], [1234.5, np.nan] * repeats)
    assert (frame["n"].tolist(), frame["ok"].tolist()) == ([7, 1200] * repeats, [True, False] * repeats)


@pytest.mark.parametrize("dialect", [{}, {"sep": ";", "decimal": ","}, {"decimal": ","}])
@pytest.mark.parametrize("rows", [5, 300])
def test_decimals_keep_every_digit(dialect, rows, saved):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(rows, 2)), columns=["x", "y"]).round({"y": 3})
    assert read_frame(saved(frame.to_csv(index=False, **dialect))).equals(frame)


def test_a_comma_in_a_column_of_text_says_nothing_about_numbers(saved):
    assert read_frame(saved('rooms,x\n"1,2",1.234\nall,2.345\n'))["x"].tolist() == [1.234, 2.345]


def test_units_and_totals_are_not_rows_but_names_stay_as_written(saved):
    frame = read_frame(saved("name,code,mass\n,,(kg)\nNone,007,1\nTotal,010,2\nc,011,4\nTotal,,7\n"))
    assert frame.to_dict("list") == {"name": ["None", "Total", "c"], "code": ["007", "010", "011"], "mass": [1, 2, 4]}
    assert len(read_frame(saved("firm,size\nShell,5\nBP,4\nTotal,3\n"))) == 3


def test_row_names_and_repeated_names_are_kept(saved):
    assert list(read_rows(saved('"","x","x"\n"Fiat",1,2\n'))) == [{"column_1": "Fiat", "x": "1", "x_2": "2"}]


@pytest.mark.parametrize(
    ("read", "name", "content", "message"),
    [
        (read_questions, "a.txt", "\n\n", "a.txt is empty"),
        (read_rows, "a.csv", ",,\n", "a.csv is empty"),
        (read_questions, "a.csv", "id,questions\n1,x\n", "no column named question .* did you mean questions"),
        (read_questions, "a.csv", "Trial no,What was asked\n1,x\n", "it has Trial no, What was asked"),
        (read_rows, "a.csv", "a,b\n1,2\n3,4\n5,6\n7,8\n1,2,3\n", "line 6: there are more cells than the header"),
        (read_frame, "a.csv", "a,b\n" + "1,2\n" * 200 + "1,2,3\n", "in line 202"),
        (read_rows, "a.csv", 'a,b\n1,"2\n3,4\n', "line 2: a quote is opened and never closed"),
        (read_frame, "a.csv", "a;b\nx;1,234\n", "column b: the comma in 1,234 may mark decimals or thousands"),
        (read_frame, "a.xlsx", "PK", "as an Excel workbook"),
        (read_frame, "a.parquet", "PAR1", "as a Parquet file"),
        (read_frame, "a.xls", "", "save it as .xlsx or CSV"),
        (read_rows, "a.json", "[1]", "an object for each row"),
        (read_rows, "a.csv.gz", gzip.compress(b"a,b", mtime=0)[:-9], "cannot read .* ended"),
    ],
    ids=lambda value: "" if len(str(value)) > 30 else None,
)
def test_a_message_names_the_cause_and_the_place(read, name, content, message, saved):
    with pytest.raises(InputError, match=message):
        list(read(saved(content, name)))


@reusing_folder
@given(st.sampled_from(sorted(FORMS)), st.integers(0, 150), st.integers(0, 20), st.text(',;\t\n "1.a\0é', max_size=5))
def test_a_damaged_table_is_read_or_refused(saved, form, start, cut, added):
    path = saved(FORMS[form][:start] + added + FORMS[form][start + cut :])
    try:
        rows, frame = list(read_rows(path)), read_frame(path)
    except InputError:
        return
    assert all(list(row) == list(frame) for row in rows)
