"""What a column's cells mean: yes or no, a category, a number or a date."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from askwell.domains.table.columns import BLANK, EPOCH, NO_AND_YES, TRUTH, Column, Kind, folded
from askwell.engine.worlds import Floats
from askwell.errors import InputError

_UNKNOWN = {"", "?", "??", "na", "n/a", "n.a.", "#n/a", "nan", "nat", "null", "<na>", "unknown"}
_NO_VALUE = {"-", "--", "–", "—", ".", "none", "missing"}
"""Blank among numbers, dates and truth values; among categories, "none" is one of them."""
_CODE = re.compile(r"(.* )?(id|code|zip|zipcode|postcode)")
"""Under such a title, numbers have no order."""
_MARKS = TRUTH | {"✓": 1, "✔": 1, "✗": 0, "✘": 0}
_UNIT = r"[^\d\s<>=+~-]{1,8}"
_ACCOUNTED = re.compile(r"^\(([$€£¥]?[\d.,]+)\)$|^([\d.,]+)-$")
"""A negative number as (2) or 2-."""
_TIME = r"([ T]\d\d?:\d\d.*)?"
_YEAR_FIRST = re.compile(rf"\d{{4}}([-/.])\d\d?\1\d\d?{_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}|(?<![.])\d\d){_TIME}")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_MONTH_NAMED = re.compile(rf"(\d\d?[- ]{_MONTH}|{_MONTH} \d\d?),?[- ](\d\d){{1,2}}{_TIME}", re.IGNORECASE)


def read_column(name: str, cells: pd.Series[Any]) -> Column:
    if pd.api.types.is_datetime64_any_dtype(cells):
        return _ordered(name, "date", _seconds(cells))
    is_code = _CODE.fullmatch(title_of(name)) is not None
    if cells.dtype.kind == "b" or (pd.api.types.is_any_real_numeric_dtype(cells) and not is_code):
        numbers = cells.to_numpy(float, na_value=np.nan)
        if str(cells.dtype).lower().startswith("float32"):
            # Widened as it is, 0.1 would be 0.10000000149.
            numbers = numbers.astype(np.float32).astype(str).astype(float)
        return _ordered(name, "number", numbers)
    codes, texts = distinct_texts(cells)
    kind, meanings = _meanings(name, texts)
    column = (
        _categories(name, texts)
        if meanings is None or (is_code and kind == "number")
        else _ordered(name, kind, meanings)
    )
    return Column(name, column.kind, column.values, np.append(column.codes, np.int32(BLANK))[codes])


def title_of(name: str) -> str:
    """A column's name as plain words: "shop id" for shopId or SHOP_ID."""
    return folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))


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
        raise InputError(f"the column {name} holds {kind}, but also {odd[0]}; correct that cell, or ignore the column")
    return True


def _quantities(name: str, texts: Sequence[str]) -> Floats | None:
    """Numbers that are text to a spreadsheet, such as $1,200, 45% or 12 kg, if they share one unit."""
    texts = [_ACCOUNTED.sub(r"-\1\2", text.replace("−", "-")) for text in texts]
    sample = [match.groups("") for match in map(_quantity("[$€£¥]", _UNIT).fullmatch, texts[:1000]) if match]
    if not sample or any(re.match(r"0\d", figure) for _, _, figure, _ in sample):  # 007 is a name
        return None
    units = Counter((currency, unit) for _, currency, _, unit in sample if currency or unit).most_common(1)
    currency, unit = units[0][0] if units and 2 * units[0][1] >= len(sample) else ("", "")
    pattern = _quantity(re.escape(currency), re.escape(unit))
    if not _all_match(name, texts, "numbers", pattern):
        return None
    figures = pd.Series([match[1] + match[3] for match in map(pattern.fullmatch, texts) if match])
    if figures.str.contains(r",(?!\d{3}(?!\d))|\.\d{3},|(?<!\d)0,").any():
        figures = figures.str.replace(".", "").str.replace(",", ".")
    try:
        return np.array([*map(float, figures.str.replace(",", ""))])
    except ValueError:
        return None


def _quantity(currency: str, unit: str) -> re.Pattern[str]:
    return re.compile(rf"([-+]?)({currency})? ?([-+]?(?:\d[\d.,]*|\.\d+)(?:[eE][-+]?\d+)?) ?({unit})?")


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
    # Told that days come first, pandas would also turn 2024-03-04 round.
    series = pd.Series(texts)
    month_led = series.str.replace(r"^(\d\d?)[-/.](\d\d?)[-/.]", r"\2/\1/", regex=True) if day_first else series
    dates = pd.to_datetime(month_led, format="mixed", errors="coerce", utc=True)
    if dates.isna().any():
        raise InputError(f"the column {name} holds dates, but {texts[int(dates.isna().argmax())]} is not one")
    return _seconds(dates)


def _seconds(dates: pd.Series[Any]) -> Floats:
    since = dates.dt.tz_localize(None).to_numpy("datetime64[us]") - np.datetime64(EPOCH)
    seconds: Floats = since / np.timedelta64(1, "s")
    return seconds
