"""Columns of text as numbers, truth values or text, however a spreadsheet spelled them."""

import csv
import re
import unicodedata
from io import BytesIO, StringIO
from typing import Any

import numpy as np
import pandas as pd

from askwell.errors import InputError
from askwell.files.cells import SAMPLE
from askwell.files.header import Header

_MISSING = re.compile(r"|NA|N/A|n/a|NaN|nan|NULL|null|<NA>|#N/A|#[A-Z/0]+[!?]")
_NO_NUMBER = {"-", "–", "—", "?", ".", "None"}
_TRUTHS = {"true": True, "false": False}
_TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
_UNIT = re.compile(r"|[(\[].*[)\]]")


def _notation(point: str, groups: str) -> re.Pattern[str]:
    whole = rf"(0|[1-9]\d*|[1-9]\d{{0,2}}([{groups} ']\d{{3}})+)"  # 007 is a name, not a number
    return re.compile(rf"[-+]?(({whole}([{point}]\d*)?|[{point}]\d+)([eE][-+]?\d+)?|(?i:inf|infinity))", re.ASCII)


_NOTATIONS = {".": _notation(".", ","), ",": _notation(",", ".")}


def typed_frame(header: Header) -> pd.DataFrame:
    cells = header.cells
    rows = list(header.fitted(header.first_rows if cells.separator else [*header.first_rows, *cells.rest]))
    if len(rows) > 1 and all(map(_UNIT.fullmatch, rows[0])):
        del rows[0]
    # A column whose numbers can be read in one way only shows how to read 1,234 in the others.
    samples = (_Column(np.array(column, object)) for column in zip(*rows[:SAMPLE], strict=True))
    marks = {column.marks[0] for column in samples if len(column.marks) == 1}
    mark = marks.pop() if len(marks) == 1 else None if cells.separator in (";", "|") else "."
    parsed = _parsed(header, rows, mark if mark and mark != (cells.separator or ",") else ".", mark)
    frame = _typed(parsed, cells.name, mark)
    if len(frame) > 2 and _is_total(frame):
        frame = _typed(parsed.drop(frame.index[-1]), cells.name, mark)
    frame = frame.reset_index(drop=True)
    frame.attrs["delimiter"] = cells.separator
    return frame


def _parsed(header: Header, rows: list[list[str]], point: str, mark: str | None) -> pd.DataFrame:
    """These first rows and the rest of the file, by pandas, which types only long columns of plain numbers."""
    cells, text = header.cells, StringIO()
    text.write("\n" * (cells.head[-1][0] - len(rows)))  # so that a message has the file's own line number
    csv.writer(text, delimiter=cells.separator or ",", lineterminator="\n").writerows(rows)
    text.write("\n".join(cells.unsplit))
    places = range(len(header.row))
    decimals = rf"([{point}]\d+)?" if mark in (point, None) else ""
    number = re.compile(rf"|NA|-?(0|[1-9]\d{{0,15}}){decimals}([eE][-+]?\d+)?", re.ASCII)
    plain = {place for place in places if len(rows) > 50 and all(number.fullmatch(r[place]) for r in rows[:SAMPLE])}
    try:
        frame = pd.read_csv(
            BytesIO(text.getvalue().encode(errors="replace")),
            sep=cells.separator or ",",
            decimal=point,
            names=list(places),
            dtype={place: object for place in places if place not in plain},
            keep_default_na=False,
            na_values=["", "NA"],
            skipinitialspace=True,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        raise InputError(f"{cells.name}: {str(error).rpartition('error: ')[2].strip()}") from error
    return frame[list(header.names)].rename(columns=header.names)


def _typed(parsed: pd.DataFrame, source: str, mark: str | None) -> pd.DataFrame:
    columns = {name: _Column(cells) for name, cells in parsed.items() if cells.dtype.kind not in "ifb"}
    typed = {
        name: columns[name].typed(mark, f"{source}, column {name}") if name in columns else cells
        for name, cells in parsed.items()
    }
    return pd.DataFrame(typed, parsed.index).dropna(how="all")


class _Column:
    """Works on the distinct cells only, which in most columns are few."""

    def __init__(self, cells: Any) -> None:
        self.codes, distinct = pd.factorize(np.asarray(cells, object))
        texts = [str(cell).strip() for cell in distinct.tolist()] + [""] * bool((self.codes < 0).any())
        self.texts: list[str | None] = [None if _MISSING.fullmatch(text) else text for text in texts]
        self.figures = [None if text is None or text in _NO_NUMBER else _plain(text) for text in self.texts]
        present = [figure for figure in self.figures if figure is not None]
        self.marks = [
            mark for mark, notation in _NOTATIONS.items() if present and all(map(notation.fullmatch, present))
        ]
        """The decimal marks under which every cell is a number."""

    def typed(self, mark: str | None, place: str) -> Any:
        if not self.marks:
            if any(self.texts) and all(text is None or text.lower() in _TRUTHS for text in self.texts):
                return np.array([text and _TRUTHS[text.lower()] for text in self.texts])[self.codes]
            return np.array(self.texts, object)[self.codes]
        unclear = next((figure for figure in self.figures if figure and "," in figure), None)
        if len(self.marks) == 2 and mark is None and unclear:
            raise InputError(f"{place}: the comma in {unclear} may mark decimals or thousands; write it without one")
        mark = mark if mark in self.marks else self.marks[0]
        bare = str.maketrans({**dict.fromkeys(".,' "), str(mark): "."})
        figures = ["nan" if figure is None else figure.translate(bare) for figure in self.figures]
        if all(figure.lstrip("+-").isdecimal() for figure in figures):
            fits = max(map(len, figures)) < 19
            return np.array([*map(int, figures)] if fits else self.texts, np.int64 if fits else object)[self.codes]
        return np.array([*map(float, figures)])[self.codes]


def _plain(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'")


def _is_total(frame: pd.DataFrame) -> bool:
    """Whether the last row says that it is a total, and one of its numbers is the sum of those above."""
    if not any(_TOTAL.fullmatch(str(cell)) for cell in frame.iloc[-1]):
        return False
    numbers = frame.select_dtypes("number")
    return numbers.empty or bool(np.isclose(numbers.iloc[:-1].sum(), numbers.iloc[-1], rtol=1e-3).any())
