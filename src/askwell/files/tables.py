"""The one way from a file to named columns: CSV in any dialect, Excel, Parquet or JSON."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from askwell.errors import InputError, did_you_mean
from askwell.files.cells import (
    PARQUET,
    RECORDS,
    SAMPLE,
    WORKBOOKS,
    Cells,
    first_lines,
    is_furniture,
    names_found,
    read_cells,
    read_parquet,
    split,
)
from askwell.files.header import Header
from askwell.files.text import Source, ending_of, name_of

if TYPE_CHECKING:
    from pandas import DataFrame

_NAMES = re.compile(r'("?[\w.]*"?[,;\t] ?)+"?[\w.]+"?')


def read_rows(path: Source, expect: Sequence[str] = ()) -> Iterator[dict[str, str]]:
    """Rows as they are read. Names in `expect` mark the header, and its columns take their spelling."""
    return Header(read_cells(path, expect), expect).records()


def read_frame(path: Source, expect: Sequence[str] = ()) -> DataFrame:
    """A whole table, with numbers as numbers and missing values as NaN."""
    from askwell.files.columns import typed_frame

    if ending_of(path) in PARQUET:
        frame: DataFrame = read_parquet(path)
        return frame
    return typed_frame(Header(read_cells(path, expect), expect))


def read_questions(path: Source, column: str = "question") -> Iterator[dict[str, str]]:
    """The rows of a table that has this column, or else each line that is not blank as `{column: line}`."""
    name, ending = name_of(path), ending_of(path)
    if ending in (*WORKBOOKS, *RECORDS, ".xls", ".ods"):
        return _question_rows(read_cells(path, [column]), column)
    first, others = first_lines(path)
    sample = [line.strip() for line in first[:SAMPLE] if line.strip() and not is_furniture(line)]
    if not sample:
        raise InputError(f"{name} is empty")
    named = re.compile(rf'(^|[,;\t|]|" )\s*"?{re.escape(column.strip())}\s*"?\s*($|[,;\t|]| ")', re.IGNORECASE)
    header = next(filter(named.search, sample), None)
    alone = header is not None and header.strip('" ').casefold() == column.strip().casefold()
    if not alone and (header or column != "question" or _NAMES.fullmatch(sample[0][:1000]) or _is_grid(sample, ending)):
        return _question_rows(split(first, others, name, [column]), column)
    lines = filter(None, map(str.strip, chain(first, others)))
    if alone:
        next(line for line in lines if line == header)
    # Under a header, "" is how pandas and R write a row with no question.
    return ({column: line} for line in _unquoted(lines) if line or alone)


def _is_grid(lines: list[str], ending: str) -> bool:
    """Whether a spreadsheet's file has several columns, rather than questions that hold commas."""
    if ending not in (".csv", ".tsv") or lines[0].endswith(("?", ")", '"')):
        return False
    return any(all(separator in line for line in lines) for separator in ",;\t")


def _unquoted(lines: Iterator[str]) -> Iterator[str]:
    """Lines without the quotes that a spreadsheet puts round a cell, which may run over several of them."""
    for line in lines:
        if line[:1] not in '"`':
            yield line
        elif not is_furniture(line):
            cell = [line]
            while cell[0][:1] == '"' and sum(part.count('"') for part in cell) % 2 and len(cell) < 20:
                cell.append(next(lines, ""))
            inner = " ".join(cell).strip()
            whole = inner[:1] == inner[-1:] == '"' and '"' not in inner[1:-1].replace('""', "")
            yield from [inner[1:-1].replace('""', '"').strip()] if whole else cell


def _question_rows(cells: Cells, column: str) -> Iterator[dict[str, str]]:
    filled = [row for _, row in cells.head if any(row)]
    listed = column == "question" and not cells.separator and all(not any(row[1:]) for row in filled)
    if filled and listed and not names_found(filled, [column]) and " " in filled[0][0]:
        return ({column: row[0]} for _, row in chain(cells.head, cells.rest) if row and row[0])
    header = Header(cells, [column])
    names = [*header.names.values()]
    if column not in names:
        hint = did_you_mean(column, names) or f"it has {', '.join(names[:20])}"
        raise InputError(f"{cells.name} has no column named {column} (--question-column names another); {hint}")
    return header.records(column)
