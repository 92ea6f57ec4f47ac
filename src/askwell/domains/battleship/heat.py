"""Where the ships probably are."""

import numpy as np
from numpy.typing import NDArray

from askwell.domains.battleship.placements import placements
from askwell.domains.battleship.rules import Rules
from askwell.engine import Worlds


def tile_chances(rules: Rules, worlds: Worlds) -> NDArray[np.float64]:
    """[ship, row, column]: the probability that the ship covers the tile. Summed over ships, that of a hit."""
    covers = placements(rules).covers
    laid = np.array([np.bincount(column, worlds.weights, len(covers)) for column in worlds.columns])
    chances: NDArray[np.float64] = laid @ covers
    return chances.reshape(-1, rules.rows, rules.columns)
