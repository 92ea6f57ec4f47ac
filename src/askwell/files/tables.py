"""The one way from a file to named columns: CSV in any dialect, Excel, Parquet or JSON."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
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
from askwell.files.text import Source, ending_of, name_of

if TYPE_CHECKING:
    from pandas import DataFrame

_NUMBER = re.compile(r"[-+]?[\d.,]+")
_NAMES = re.compile(r'("?[\w.]*"?[,;\t] ?)+"?[\w.]+"?')


def read_rows(path: Source, expect: Sequence[str] = ()) -> Iterator[dict[str, str]]:
    """Rows as they are read. Names in `expect` mark the header, and its columns take their spelling."""
    names, rows = _table(read_cells(path, expect), expect)
    return (dict(zip(names, row, strict=True)) for row in rows)


def read_frame(path: Source, expect: Sequence[str] = ()) -> DataFrame:
    """A whole table, with numbers as numbers and missing values as NaN."""
    from askwell.files.columns import typed_frame

    if ending_of(path) in PARQUET:
        frame: DataFrame = read_parquet(path)
        return frame
    cells = read_cells(path, expect)
    names, rows = _table(cells, expect)
    return typed_frame(names, list(rows), cells.name, cells.separator)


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
    lines = map(str.strip, chain(first, others))
    if alone:
        next(line for line in lines if line == header)
    return ({column: line} for line in _unquoted(lines) if line)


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
    names, rows = _table(cells, [column], free_text=column)
    if column not in names:
        hint = did_you_mean(column, names) or f"it has {', '.join(names[:20])}"
        raise InputError(f"{cells.name} has no column named {column} (--question-column names another); {hint}")
    return (dict(zip(names, row, strict=True)) for row in rows)


def _table(cells: Cells, expect: Sequence[str], free_text: str = "question") -> tuple[list[str], Iterator[list[str]]]:
    """The columns' names, and the rows below them that are not blank, each with a cell for every name."""
    head = [(number, row) for number, row in cells.head if any(row)]
    if not head:
        raise InputError(f"{cells.name} is empty")
    start = _header_row(head, expect)
    header, body = head[start][1], head[start + 1 :]
    names = _column_names(header, [row for _, row in body], expect)
    width, kept = len(header), list(names)
    unnamed = [place for place, name in enumerate(header) if not name and place not in names and place]
    # A last column of free text that was typed without quotes has been cut at its own commas.
    mendable = cells.separator == "," and names.get(width - 1) == free_text

    def rows() -> Iterator[list[str]]:
        for number, row in chain(body, cells.rest):
            if not any(row) or row == header:
                continue
            if len(row) != width:
                if mendable:
                    row[width - 1 :] = [", ".join(filter(None, row[width - 1 :]))] if len(row) > width else []
                elif any(row[width:]):
                    raise InputError(
                        f"{cells.name}, line {number}: expected {width} cells as in the header, found {len(row)}; "
                        "put quotes round a cell that holds the separator"
                    )
                row = row[:width] + [""] * (width - len(row))
            if unnamed and any(row[place] for place in unnamed):
                raise InputError(f"{cells.name}, line {number}: there is a value in a column that has no name")
            yield row if len(kept) == width else [row[place] for place in kept]

    return list(names.values()), rows()


def _header_row(head: list[tuple[int, list[str]]], expect: Sequence[str]) -> int:
    """The first row with the expected names; or else the first that is not a title, a note or names of groups."""
    found = [names_found([row], expect) for _, row in head]
    if any(found):
        return found.index(max(found))
    filled = [sum(map(bool, row[1:])) + 1 for _, row in head]  # the column of row names needs no name
    full = sorted(filled)[len(filled) * 3 // 4]
    for place, (number, row) in enumerate(head[:-1]):
        below, (next_number, next_row) = head[place + 1 :], head[place + 1]
        names_follow = filled[place + 1] >= full and not any(map(_NUMBER.fullmatch, next_row))
        gap_follows = any(later != number + step for step, (later, _) in enumerate(below[:5], 1))
        is_note = row[0].endswith(":") or row[0].startswith("# ") or (filled[place] <= 2 < full and gap_follows)
        is_title = filled[place] < full and (2 * filled[place] <= full or names_follow)
        if not (is_note or is_title or (filled[place] == 1 and next_number > number + 1 and place == 0)):
            return place
    return 0


def _column_names(header: list[str], body: list[list[str]], expect: Iterable[str]) -> dict[int, str]:
    """By place, and each one different. A column with no name is left out if it is empty or only counts the rows."""
    spelling = {name.strip().casefold(): name for name in expect if name not in header}
    names: dict[int, str] = {}
    for place, name in enumerate(header):
        if not name:
            values = [row[place] for row in body if place < len(row) and row[place]]
            if not values or (place == 0 and all(map(str.isdecimal, values))):
                continue
        name = base = spelling.get(name.casefold(), " ".join(name.split("\n"))) or f"column_{place + 1}"
        copies = 1
        while name in names.values():
            copies += 1
            name = f"{base}_{copies}"
        names[place] = name
    return names
