"""A partly revealed board."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from askwell.domains.battleship.rules import Rules

HIDDEN, WATER = -1, 0


@dataclass(frozen=True, eq=False)
class Board:
    rules: Rules
    tiles: NDArray[np.int8]
    """[row, column]: -1 hidden, 0 water, and the ships from 1."""
    name: str = "board"
    lengths: tuple[int, ...] | None = None
    """The ships' lengths, in rising order, where they are known without their colours."""
    sunk: tuple[int, ...] | None = None
    """Where sinkings are announced, the codes of the sunk ships: all of their tiles show, and not all of any other's."""

    def __str__(self) -> str:
        letters = ["W", *(ship[0] for ship in self.rules.ships), "H"]
        return "\n".join(",".join(letters[tile] for tile in row) for row in self.tiles.tolist())
