"""Finding a board's tiles among separators, titles and the labels of rows and columns."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askwell.domains.battleship.board import HIDDEN, WATER
from askwell.domains.battleship.rules import MAX_TILES, Rules
from askwell.errors import InputError, LimitError

_WRAPPING = str.maketrans(dict.fromkeys("\"'“”‘’[]()`:*", " ") | {"−": "-", "│": "|"})
_RULE = re.compile(r"(?=.*(--|──))[-+|:─┼ ]*|```\w*|.*=.*|\s*#.*")
_WHOLE = re.compile(r"\+?(-?\d{1,3})(\.0*)?(e[-+]?0+)?", re.IGNORECASE)
_COUNTER = re.compile(r"(?:V|X|COL|COLUMN|ROW|R|C|,)?[ _]?(\d{1,3})[.,]?")


@cache
def spellings(rules: Rules) -> dict[str, int]:
    """The code of every way to write a tile, in capitals."""
    codes = {"?": HIDDEN, ".": HIDDEN, "·": HIDDEN, "-1": HIDDEN, "HIDDEN": HIDDEN, "H": HIDDEN, "~": WATER}
    for code, (name, symbol) in enumerate(zip(("Water", *rules.ships), ("W", *rules.symbols), strict=True)):
        codes |= {name.upper(): code, symbol.upper(): code, str(code): code}
    return codes


@dataclass(frozen=True)
class Grid:
    rows: dict[int, list[str]]
    """The cells of each line that has any, by its number."""
    unit: str
    """`line` in a file, which may have prose too; `row` in an array or an inline board."""

    @classmethod
    def of_lines(cls, lines: Iterable[str], unit: str) -> Grid:
        return cls._of((_cells(line) for line in lines), unit)

    @classmethod
    def of_rows(cls, rows: Sequence[Any]) -> Grid:
        def cells(row: Any) -> list[str]:
            if isinstance(row, list | tuple) or (isinstance(row, np.ndarray) and row.ndim):
                return [("[…]" if isinstance(cell, list | dict) else str(cell).strip()) for cell in row]
            return _cells(str(row))

        return cls._of(map(cells, rows), "row")

    @classmethod
    def _of(cls, rows: Iterable[list[str]], unit: str) -> Grid:
        return cls({number: row for number, row in enumerate(rows, 1) if any(row)}, unit)


def tiles_of(grid: Grid, rules: Rules, place: str) -> NDArray[np.int8]:
    codes = spellings(rules)
    if not grid.rows:
        raise InputError(f"{place} is empty")
    rows = {number: _tiles(cells, codes) for number, cells in grid.rows.items()}
    rows = _without_labels(_without_prose(rows, codes) if grid.unit == "line" else rows, rules)
    widths = [len(row) for row in rows.values()]
    width = max(set(widths), key=lambda width: (widths.count(width), width == rules.columns, width))
    for row, (number, cells) in enumerate(rows.items()):
        where = f"{place}, {grid.unit} {number}"
        for column, cell in enumerate(cells):
            if cell not in codes:
                ships = (f"{mark} ({ship})" for mark, ship in zip(rules.symbols, rules.ships, strict=True))
                raise InputError(
                    f"{where}: {f'unknown tile {cell[:20]!r}' if cell else 'there is no tile'} at "
                    f"{rules.row_name(row)}{rules.column_name(column)}; expected H (hidden), W (water), "
                    f"{', '.join(ships)}, or -1 to {len(rules.ships)}"
                )
        if len(cells) != width:
            raise InputError(f"{where}: the board is ragged; other rows have {width} tiles, and this has {len(cells)}")
    if len(rows) * width > MAX_TILES:
        raise LimitError(f"a board may not pass the limit of {MAX_TILES} tiles; {place} has {len(rows) * width:,}")
    if (len(rows), width) != (rules.rows, rules.columns):
        raise InputError(
            f"{place} has {len(rows)} row{'s' * (len(rows) != 1)} of {width} tiles, but the rules have {rules.rows} "
            f"rows of {rules.columns}; for another game, give --rules or --shape {len(rows)}x{width}"
        )
    return np.array([[codes[cell] for cell in cells] for cells in rows.values()], np.int8)


def _cells(line: str) -> list[str]:
    if _RULE.fullmatch(line):
        return []
    line = line.replace("(1)", "-1").translate(_WRAPPING).strip(" ")  # (1) is how accountants write -1
    if not re.search(r"[,;\t|]", line):
        return line.split()
    return [word for cell in re.split(r"[,;\t|]", line) for word in cell.split() or [""]]


def _tiles(cells: list[str], codes: dict[str, int]) -> list[str]:
    """In capitals, with numbers written plainly, margins dropped, and tiles that had no separator taken apart."""
    cells = [cell.upper() for cell in cells]
    filled = [place for place, cell in enumerate(cells) if cell]
    *label, last = cells = cells[filled[0] : filled[-1] + 1]
    if len(label) < 2 and last not in codes and not re.fullmatch(r"-?\d\.\d+", last):
        marks = re.findall(r"-1|^\d+(?=[^\d-]{2})|.", last)
        if 2 * sum(mark in codes for mark in marks) > len(marks) or _counts(marks):
            return label + marks
    return [whole[1] if (whole := _WHOLE.fullmatch(cell)) else cell for cell in cells]


def _without_prose(rows: dict[int, list[str]], codes: dict[str, int]) -> dict[int, list[str]]:
    """Drops the titles above and the remarks below. The size is checked later, so a garbled row is never just lost."""
    width = max(sum(cell in codes for cell in cells) for cells in rows.values())

    def is_row(cells: list[str]) -> bool:
        tiles, words = sum(cell in codes for cell in cells), sum(len(cell) > 2 and cell not in codes for cell in cells)
        return (
            tiles == len(cells) and not _counts(cells) and (tiles > 1 or cells[0].isalpha())
        ) or 2 * words < width < 2 * tiles

    numbers = [number for number, cells in rows.items() if is_row(cells)]
    if not numbers:
        return rows
    above = [number for number in rows if number < numbers[0] and len(rows[number]) >= width - 1]
    first = next((number for number in above[-1:] if _counts(rows[number][1:])), numbers[0])
    return {number: cells for number, cells in rows.items() if first <= number <= numbers[-1]}


def _without_labels(rows: dict[int, list[str]], rules: Rules) -> dict[int, list[str]]:
    """Drops a row and a column that count 1, 2, 3 or A, B, C, unless the board needs them: numbers are tiles too."""
    (top, first), *body = rows.items()
    codes = spellings(rules)
    if body and (_counts(first) or _counts(first[1:])) and (len(rows) != rules.rows or not codes.keys() >= {*first}):
        rows = {number: cells for number, cells in rows.items() if number != top}
    side = [cells[0] for cells in rows.values()]
    needed = codes.keys() >= {*side} and all(len(cells) == rules.columns for cells in rows.values())
    if _counts(side) and not needed and all(cells[1:] for cells in rows.values()):
        return {number: cells[1:] for number, cells in rows.items()}
    return rows


def _counts(labels: list[str]) -> bool:
    """Whether they run A, B, C, or up from 0 or 1, perhaps as R's V1, V2, V3."""
    if len(labels) < 2:
        return False
    if labels == [chr(ord("A") + place) for place in range(len(labels))]:
        return True
    numbers = [int(found[1]) if (found := _COUNTER.fullmatch(label)) else -1 for label in labels]
    return numbers[0] in (0, 1) and numbers == list(range(numbers[0], numbers[0] + len(labels)))
