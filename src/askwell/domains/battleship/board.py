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

    def __str__(self) -> str:
        letters = ["W", *(ship[0] for ship in self.rules.ships), "H"]
        return "\n".join(",".join(letters[tile] for tile in row) for row in self.tiles.tolist())
