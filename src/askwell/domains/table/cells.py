"""What a column's cells mean: yes or no, a category, a number or a date."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from askwell.domains.table.columns import BLANK, EPOCH, NO_AND_YES, TRUTH, Column, Kind
from askwell.engine.worlds import Floats
from askwell.errors import InputError

_UNKNOWN = {"", "?", "??", "na", "n/a", "n.a.", "#n/a", "nan", "nat", "null", "<na>", "unknown"}
_NO_VALUE = {"-", "--", "–", "—", ".", "none", "missing"}
"""Blank among numbers, dates and truth values; among categories, "none" is one of them."""
_MARKS = TRUTH | {"✓": 1, "✔": 1, "✗": 0, "✘": 0}
_QUANTITY = re.compile(r"([-+]?)([$€£¥]?) ?([-+]?(?:\d[\d.,]*|\.\d+)(?:e[-+]?\d+)?) ?([^\d\s<>=+~-]{0,8})")
_TIME = r"([ T]\d\d?:\d\d.*)?"
_YEAR_FIRST = re.compile(rf"\d{{4}}([-/.])\d\d?\1\d\d?{_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}|(?<![.])\d\d){_TIME}")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_MONTH_NAMED = re.compile(rf"(\d\d?[- ]{_MONTH}|{_MONTH} \d\d?),?[- ](\d\d){{1,2}}{_TIME}", re.IGNORECASE)


def read_column(name: str, cells: pd.Series[Any]) -> Column:
    if pd.api.types.is_datetime64_any_dtype(cells):
        return _ordered(name, "date", _seconds(cells))
    if pd.api.types.is_any_real_numeric_dtype(cells) or pd.api.types.is_bool_dtype(cells):
        numbers = cells.to_numpy(float, na_value=np.nan)
        if str(cells.dtype).lower().startswith("float32"):
            # Widened as it is, 0.1 would be 0.10000000149.
            numbers = numbers.astype(np.float32).astype(str).astype(float)
        return _ordered(name, "number", numbers)
    codes, texts = distinct_texts(cells)
    kind, meanings = _meanings(name, texts)
    column = _categories(name, texts) if meanings is None else _ordered(name, kind, meanings)
    return Column(name, column.kind, column.values, np.append(column.codes, np.int32(BLANK))[codes])


def distinct_texts(cells: pd.Series[Any]) -> tuple[NDArray[np.intp], list[str]]:
    """Each cell's place among the distinct texts, which is -1 for an empty one."""
    try:
        codes, distinct = pd.factorize(cells)
    except (TypeError, NotImplementedError):
        codes, distinct = pd.factorize(cells.map(str, na_action="ignore"))
    texts = (str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell) for cell in distinct.tolist())
    return codes, [unicodedata.normalize("NFC", " ".join(text.split())) for text in texts]


def _ordered(name: str, kind: Kind, numbers: Floats) -> Column:
    if np.isinf(numbers).any():
        raise InputError(f"the column {name} holds an infinite number; write a finite one, or leave the cell blank")
    values, codes = np.unique(numbers, return_inverse=True)
    values = values[~np.isnan(values)]
    if kind != "date" and len(values) and set(values[:3].tolist()) <= {0, 1}:
        return Column(name, "yes/no", np.array(NO_AND_YES, object), np.nan_to_num(numbers, nan=BLANK).astype(np.int32))
    return Column(name, kind, values, np.where(codes < len(values), codes, BLANK).astype(np.int32))


def _categories(name: str, texts: Sequence[str]) -> Column:
    """Red and red are one, spelled as they first appear; in codes as short as Aa and aa, case counts."""
    first: dict[str, str] = {}
    spelled = [
        None if text.lower() in _UNKNOWN else first.setdefault(_loosely(text) if len(text) > 2 else text, text)
        for text in texts
    ]
    values = sorted(first.values())
    places = {None: BLANK} | {text: place for place, text in enumerate(values)}
    return Column(name, "category", np.array(values, object), np.array([places[text] for text in spelled], np.int32))


def _loosely(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".,;")


def _meanings(name: str, texts: Sequence[str]) -> tuple[Kind, Floats | None]:
    """A number for each text, unless they are categories."""
    places = [place for place, text in enumerate(texts) if text.lower() not in _UNKNOWN | _NO_VALUE]
    filled, meanings = [texts[place] for place in places], np.full(len(texts), np.nan)
    if not filled:
        return "category", None
    lowered = {text.lower() for text in filled}
    # F alone is as likely a sex or a grade, and N a direction.
    if lowered <= _MARKS.keys() and not lowered <= {"f", "n"} and not lowered >= {"t", "n"}:
        meanings[places] = [_MARKS[text.lower()] for text in filled]
        return "yes/no", meanings
    for kind, read in ("date", _dates), ("number", _quantities):
        if (numbers := read(name, filled)) is not None:
            meanings[places] = numbers
            return kind, meanings  # type: ignore[return-value]
    return "category", None


def _all_match(name: str, texts: Sequence[str], kind: str, *patterns: re.Pattern[str]) -> bool:
    """A few odd cells among many are a mistake, and not a reason to read the column as categories."""
    odd = []
    for text in texts:
        if not any(pattern.fullmatch(text) for pattern in patterns):
            odd.append(text)
            if len(odd) > len(texts) // 8:
                return False
    if odd:
        raise InputError(f"the column {name} holds {kind}, but also {odd[0]}; correct that cell or leave it blank")
    return True


def _quantities(name: str, texts: Sequence[str]) -> Floats | None:
    """Numbers that are text to a spreadsheet, such as $1,200, 45% or 12 kg, if they share one unit."""
    texts = [text.replace("−", "-") for text in texts]
    parts = [match.groups() for match in map(_QUANTITY.fullmatch, texts[:1000]) if match]
    units = {currency + unit for _, currency, _, unit in parts} - {""}
    is_code = any(re.match(r"0\d", figure) or figure.count(".") > 1 for _, _, figure, _ in parts)
    if len(units) > 1 or is_code or not _all_match(name, texts, "numbers", _QUANTITY):
        return None
    parts = [match.groups() for match in map(_QUANTITY.fullmatch, texts) if match]
    figures = pd.Series([sign + figure for sign, _, figure, _ in parts])
    if figures.str.contains(r",(?!\d{3}(?!\d))|\.\d{3},|(?<!\d)0,").any():
        figures = figures.str.replace(".", "").str.replace(",", ".")
    try:
        return np.array([*map(float, figures.str.replace(",", ""))])
    except ValueError:
        return None


def _dates(name: str, texts: Sequence[str]) -> Floats | None:
    if not _all_match(name, texts, "dates", _YEAR_FIRST, _YEAR_LAST, _MONTH_NAMED):
        return None
    matches = [match for match in map(_YEAR_LAST.fullmatch, texts) if match]
    day_first = any(int(match[1]) > 12 or match[2] == "." for match in matches)
    month_first = any(int(match[3]) > 12 for match in matches)
    if day_first == month_first and (unclear := [match[0] for match in matches if int(match[1]) != int(match[3])]):
        raise InputError(
            f"the column {name} has the date {unclear[0]}, which may start with the day or with the month; "
            "write dates as 2024-01-31, or ignore the column"
        )
    dates = pd.to_datetime(pd.Series(texts), format="mixed", dayfirst=day_first, errors="coerce", utc=True)
    if dates.isna().any():
        raise InputError(f"the column {name} holds dates, but {texts[int(dates.isna().argmax())]} is not one")
    return _seconds(dates)


def _seconds(dates: pd.Series[Any]) -> Floats:
    since = dates.dt.tz_localize(None).to_numpy("datetime64[us]") - np.datetime64(EPOCH)
    seconds: Floats = since / np.timedelta64(1, "s")
    return seconds
