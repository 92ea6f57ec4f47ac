"""Columns of text as numbers, truth values or text, however a spreadsheet spelled them."""

import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from askwell.errors import InputError

_MISSING = re.compile(r"|NA|N/A|n/a|NaN|nan|NULL|null|<NA>|#N/A|#[A-Z/0]+[!?]")
_NO_NUMBER = {"-", "–", "—", "?", ".", "None"}
_TRUTHS = {"true": True, "false": False}
_TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
_UNIT = re.compile(r"|[(\[].*[)\]]")


def _notation(point: str, groups: str) -> re.Pattern[str]:
    whole = rf"(0|[1-9]\d*|[1-9]\d{{0,2}}([{groups} ']\d{{3}})+)"  # 007 is a name, not a number
    return re.compile(rf"[-+]?(({whole}([{point}]\d*)?|[{point}]\d+)([eE][-+]?\d+)?|(?i:inf|infinity))", re.ASCII)


_NOTATIONS = {".": _notation(".", ","), ",": _notation(",", ".")}


def typed_frame(names: list[str], rows: list[list[str]], source: str, separator: str) -> pd.DataFrame:
    if len(rows) > 1 and any(rows[0]) and all(map(_UNIT.fullmatch, rows[0])):
        rows = rows[1:]
    cells = np.array(rows, object).reshape(len(rows), len(names))
    columns = {name: _Column(cells[:, place]) for place, name in enumerate(names)}
    # A column whose numbers can be read in one way only shows how to read 1,234 in the others.
    marks = {column.marks[0] for column in columns.values() if len(column.marks) == 1}
    mark = marks.pop() if len(marks) == 1 else "." if separator in ",\t " else None
    frame = pd.DataFrame({name: column.typed(mark, f"{source}, column {name}") for name, column in columns.items()})
    if len(rows) > 2 and _is_total(rows[-1], frame):
        return typed_frame(names, rows[:-1], source, separator)
    return frame


class _Column:
    """Works on the distinct cells only, which in most columns are few."""

    def __init__(self, cells: Any) -> None:
        self.codes, distinct = pd.factorize(cells)
        self.texts: list[str | None] = [None if _MISSING.fullmatch(text) else text for text in distinct]
        self.figures = [None if text is None or text in _NO_NUMBER else _plain(text) for text in self.texts]
        present = [figure for figure in self.figures if figure is not None]
        self.marks = [
            mark for mark, notation in _NOTATIONS.items() if present and all(map(notation.fullmatch, present))
        ]
        """The decimal marks under which every cell is a number."""

    def typed(self, mark: str | None, place: str) -> Any:
        if not self.marks:
            if self.texts and all(text and text.lower() in _TRUTHS for text in self.texts):
                return np.array([_TRUTHS[str(text).lower()] for text in self.texts])[self.codes]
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


def _is_total(last: list[str], frame: pd.DataFrame) -> bool:
    """Whether the last row says that it is a total, and one of its numbers is the sum of those above."""
    if not any(map(_TOTAL.fullmatch, last)):
        return False
    numbers = frame.select_dtypes("number")
    return numbers.empty or bool(np.isclose(numbers.iloc[:-1].sum(), numbers.iloc[-1], rtol=1e-3).any())
