"""Finding a table's header among titles and notes, and fitting its rows to it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from askwell.errors import InputError
from askwell.files.cells import Cells, names_found

_NUMBER = re.compile(r"[-+]?[\d.,]+")


class Header:
    def __init__(self, cells: Cells, expect: Sequence[str]) -> None:
        head = [(number, row) for number, row in cells.head if any(row)]
        if not head:
            raise InputError(f"{cells.name} is empty")
        start = _header_row(head, expect)
        self.cells, self.row, self.first_rows = cells, head[start][1], head[start + 1 :]
        self.names = _column_names(self.row, [row for _, row in self.first_rows], expect)
        """By place, of the columns that are kept."""

    def records(self, free_text: str = "question") -> Iterator[dict[str, str]]:
        names = self.names.items()
        for row in self.fitted(chain(self.first_rows, self.cells.rest), free_text):
            yield {name: row[place] for place, name in names}

    def fitted(self, rows: Iterable[tuple[int, list[str]]], free_text: str = "") -> Iterator[list[str]]:
        """The rows that are not blank, each as wide as the header."""
        width = len(self.row)
        unnamed = [place for place in range(1, width) if place not in self.names]
        # A last column of free text that was typed without quotes has been cut at its own commas.
        mendable = self.cells.separator == "," and self.names.get(width - 1) == free_text
        for number, row in rows:
            if not any(row) or (row == self.row and width > 1):
                continue
            if len(row) > width and mendable:
                row[width - 1 :] = [", ".join(filter(None, row[width - 1 :]))]
            row += [""] * (width - len(row))
            if any(row[width:]) or (unnamed and any(row[place] for place in unnamed)):
                raise InputError(
                    f"{self.cells.name}, line {number}: there are more cells than the header has names; "
                    "put quotes round a cell that holds the separator"
                )
            yield row[:width]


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
    copies: Counter[str] = Counter()
    for place, name in enumerate(header):
        if not name:
            values = [row[place] for row in body if place < len(row) and row[place]]
            if not values or (place == 0 and all(map(str.isdecimal, values))):
                continue
        name = base = spelling.get(name.casefold(), " ".join(name.split("\n"))) or f"column_{place + 1}"
        while copies[name]:
            copies[base] += 1
            name = f"{base}_{copies[base]}"
        copies[name] = 1
        names[place] = name
    return names
