"""Every way to lay one ship on the board. A world is a placement for each ship: a column of the belief each."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askwell.domains.battleship.rules import Rules


class Placements(NamedTuple):
    """An entry a placement, shortest first."""

    length: NDArray[np.int64]
    horizontal: NDArray[np.bool_]
    covers: NDArray[np.bool_]
    """[placement, tile]"""
    words: NDArray[np.int64]
    """[word, placement]: the tiles that it covers, as bits."""
    halo: NDArray[np.int64]
    """[word, placement]: those tiles and the ones that share an edge with them."""


@cache
def placements(rules: Rules) -> Placements:
    spans = np.array(
        [
            (top, left, height, width)
            for length in sorted({length for lengths in rules.lengths for length in lengths})
            for height, width in dict.fromkeys([(1, length), (length, 1)])
            for top in range(rules.rows - height + 1)
            for left in range(rules.columns - width + 1)
        ]
    )
    top, left, height, width = spans.T[:, :, None]
    row, column = np.divmod(np.arange(rules.tiles), rules.columns)
    distance = np.maximum(np.maximum(top - row, row - top - height + 1), 0)
    distance += np.maximum(np.maximum(left - column, column - left - width + 1), 0)
    covers = distance == 0
    return Placements(covers.sum(axis=1), height[:, 0] == 1, covers, pack(covers), pack(distance <= 1))


def pack(tiles: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Sets of tiles, [set, tile], as bits, [word, set]."""
    padded = np.zeros((len(tiles), -(-tiles.shape[1] // 64) * 64), bool)
    padded[:, : tiles.shape[1]] = tiles
    return np.ascontiguousarray(np.packbits(padded, axis=1, bitorder="little").view("<i8").T, np.int64)
