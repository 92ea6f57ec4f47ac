"""Files as rows of text cells, before anything is known about which row is the header."""

import csv
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, time
from io import BytesIO
from itertools import chain
from typing import Any

from askwell.errors import AskwellError, InputError
from askwell.files.text import Source, ending_of, name_of, opened, read_blocks, read_text, tidied

SAMPLE = 100
"""The rows that are looked at to find the separator and the header."""
WORKBOOKS = (".xlsx", ".xlsm")
PARQUET = (".parquet", ".pq")
RECORDS = (".json", ".jsonl", ".ndjson", *PARQUET)

_FURNITURE = re.compile(r'\s*(```\w*|"?sep=."?|\|?( *:?-{3,}:? *\|)+( *:?-{3,}:? *)?)\s*')
_Numbered = tuple[int, list[str]]

csv.field_size_limit(max(csv.field_size_limit(), 1 << 24))


@dataclass(frozen=True)
class Cells:
    name: str
    head: list[_Numbered]
    """The first rows, each with its line's number."""
    rest: Iterator[_Numbered]
    separator: str = ""
    unsplit: Iterable[str] = ()
    """For a faster parser, the lines that `rest` would be made from. Only one of the two can be used."""


def read_cells(path: Source, expect: Iterable[str] = ()) -> Cells:
    """Of a workbook, they are those of the first sheet that has the expected names, or else is no mere cover."""
    name, ending = name_of(path), ending_of(path)
    if ending in (".xls", ".ods", ".numbers"):
        raise InputError(f"{name} is in a format that askwell does not read; save it as .xlsx or CSV")
    if ending in WORKBOOKS:
        sheets = [(rows, sum(sum(map(bool, row)) for row in rows[:10])) for rows in _sheets(path)]
        fullest = max((size for _, size in sheets), default=0)
        rows, _ = max(sheets, key=lambda s: (names_found(s[0][:SAMPLE], expect), 4 * s[1] > fullest), default=([], 0))
    elif ending in RECORDS:
        records = read_parquet(path).to_dict("records") if ending in PARQUET else _json_records(path)
        names = [*dict.fromkeys(chain.from_iterable(records))]
        rows = [[*map(str, names)], *([_text(record.get(name)) for name in names] for record in records)]
    else:
        return split(*first_lines(path), name, expect)
    numbered = list(enumerate(rows, 1))
    return Cells(name, numbered[:SAMPLE], iter(numbered[SAMPLE:]))


def first_lines(path: Source) -> tuple[list[str], Iterator[str]]:
    """The lines that have arrived once there is any text, and the others."""
    blocks, lines = read_blocks(path), []
    for block in blocks:
        lines += block
        if any(map(str.strip, block)):
            break
    return lines, chain.from_iterable(blocks)


def split(first: list[str], others: Iterable[str], name: str, expect: Iterable[str] = ()) -> Cells:
    """Lines as cells, by the separator that shows the expected names and gives the most rows one width."""
    sample = [line[:10_000] for line in first[:SAMPLE] if line.strip() and not is_furniture(line)]
    quoted = bool(sample) and sample[0].startswith('"')  # as R writes, whose `write.table` parts cells by spaces

    def fit(separator: str) -> tuple[int, int, int]:
        rows = [[*map(str.strip, row)] for row in csv.reader(sample, delimiter=separator, skipinitialspace=True)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        width, count = max(widths.items(), key=lambda pair: pair[::-1], default=(1, 0))
        if 2 * count <= len(rows) and len(rows[0] if rows else ()) < 2 and not names_found(rows, expect):
            width, count = 1, 0
        return names_found(rows, expect), count, width

    separator = max(",;\t|" + " " * (quoted and '" "' in sample[0]), key=fit)
    lines = chain(first, others)
    rows = _rows(lines, separator, name)
    head = []
    for number, cells in rows:
        head.append((number, cells))
        if number >= len(first) or len(head) == SAMPLE:
            break
    widths = [len(cells) for _, cells in head if any(cells)]
    if quoted and widths[1:] and set(widths[1:]) == {widths[0] + 1} and widths[0] > 1:
        head[0][1].insert(0, "")  # R leaves out the name of the row names
    return Cells(name, head, rows, separator, lines)


def names_found(rows: Iterable[list[str]], expect: Iterable[str]) -> int:
    """The most of the expected names that one row has."""
    wanted = {name.strip().casefold() for name in expect}
    return max((len(wanted.intersection(map(str.casefold, row))) for row in rows), default=0) if wanted else 0


def is_furniture(line: str) -> bool:
    """Whether it is a code fence, a Markdown table's rule, or the line that tells Excel the separator."""
    return len(line) < 2000 and bool(_FURNITURE.fullmatch(line))


def _rows(lines: Iterable[str], separator: str, name: str) -> Iterator[_Numbered]:
    ended = False

    def feed() -> Iterator[str]:
        nonlocal ended
        for line in lines:
            yield "\n" if line[:1] in '`s"|-' and is_furniture(line) else line + "\n"
        ended = True

    reader, start = csv.reader(feed(), delimiter=separator, skipinitialspace=True), 1
    try:
        for row in reader:
            if ended:
                raise csv.Error("a quote is opened and never closed")
            yield reader.line_num, [*map(str.strip, row)]
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {start}: {error}") from error


def _sheets(path: Source) -> list[list[list[str]]]:
    from openpyxl import load_workbook

    with _parsing(path, "an Excel workbook") as file, warnings.catch_warnings(action="ignore"):
        sheets = load_workbook(file, read_only=True, data_only=True).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs record a wrong size, which would cut the table short
        shown = (sheet for sheet in sheets if sheet.sheet_state == "visible")
        return [[[*map(_text, row)] for row in sheet.iter_rows(values_only=True)] for sheet in shown]


def read_parquet(path: Source) -> Any:
    import pandas as pd

    with _parsing(path, "a Parquet file") as file:
        frame = pd.read_parquet(file)
    return frame.reset_index(drop=frame.index.name is None and frame.index.dtype.kind == "i")


def _json_records(path: Source) -> list[dict[str, Any]]:
    text = read_text(path).strip()
    try:
        records = json.loads(text) if text[:1] == "[" else [json.loads(s) for s in text.split("\n") if s.strip()]
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name_of(path)} is not valid JSON: {error}") from error
    if not all(isinstance(record, dict) for record in records):
        raise InputError(f"expected {name_of(path)} to hold an object for each row")
    return list(records)


@contextmanager
def _parsing(path: Source, kind: str) -> Iterator[BytesIO]:
    with opened(path) as file:
        data = file.read()
    try:
        yield BytesIO(data)
    except ImportError as error:
        raise InputError(f"reading {kind} needs askwell's parquet extra: pip install pyarrow") from error
    except (AskwellError, MemoryError):
        raise
    except Exception as error:  # a damaged file can fail anywhere inside its library
        raise InputError(f"cannot read {name_of(path)} as {kind}: {error}") from error


def _text(value: Any) -> str:
    """A typed cell, as it would stand in a CSV file."""
    if isinstance(value, datetime) and value == value and value.time() == time():
        value = value.date()
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else str(value)
    return "" if text in ("nan", "NaT", "<NA>") and not isinstance(value, str) else tidied(text).strip()
