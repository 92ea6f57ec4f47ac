"""A partly revealed board."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from askwell.domains.battleship.rules import Rules

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from rich.text import Text

HIDDEN, WATER = -1, 0


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    rules: Rules
    tiles: NDArray[np.int8]
    """[row, column]: -1 hidden, 0 water, and the ships from 1."""
    name: str = "board"
    lengths: tuple[int, ...] | None = None
    """The ships' lengths, in rising order, where they are known without their colours."""
    sunk: tuple[int, ...] | None = None
    """Where sinkings are announced, the sunk ships' codes: all of their tiles show, and not all of any other's."""

    def __str__(self) -> str:
        """As a board file has it."""
        marks = ["W", *self.rules.symbols, "H"]
        rows = [",".join(marks[tile] for tile in row) for row in self.tiles.tolist()]
        return "\n".join(rows + self.notes())

    def __repr__(self) -> str:
        return f"<Board {self.name}\n{self}>"

    def notes(self) -> list[str]:
        """What is known besides the tiles, as lines of a board file."""
        notes = [] if self.lengths is None else [f"lengths: {', '.join(map(str, self.lengths))}"]
        if self.sunk is not None:
            notes.append(f"sunk: {', '.join(self.rules.ships[code - 1] for code in self.sunk) or 'none'}")
        return notes

    def plot(self, heat: NDArray[np.floating] | None = None, ax: Axes | None = None, title: str | None = None) -> Axes:
        """Draws it with Matplotlib. `heat` is a chance for each [row, column], shown on the hidden tiles."""
        from askwell.domains.battleship.pictures import draw_board

        return draw_board(self, heat, ax, title)

    def __rich__(self) -> Text:
        from askwell.domains.battleship.pictures import board_text

        return board_text(self)

    def _repr_html_(self) -> str:
        from askwell.domains.battleship.pictures import board_html

        return board_html(self)
