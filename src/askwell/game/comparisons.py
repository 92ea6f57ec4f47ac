"""The agent's yes/no questions: is there a ship among some tiles, or more ship tiles there than among others?

A hit tells its colour for nothing, so these spend no part of their one bit on colours.
"""

from math import log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askwell.domains.battleship import Battleship
from askwell.engine.worlds import Floats, Integers
from askwell.language import Term
from askwell.native import kernel
from askwell.native.bits import count_bits

MOST_TILES = 14
"""Keeps a question to 25 words."""
_COST_OF_A_TILE = 0.002
_ONE = 1 << 14


class Comparison(NamedTuple):
    """True where `more` holds more ship tiles than `fewer`, which may be empty. Tiles count from 0."""

    more: tuple[int, ...]
    fewer: tuple[int, ...]

    def program(self, domain: Battleship) -> Term:
        def count(tiles: tuple[int, ...]) -> str:
            names = " ".join(map(domain.rules.tile_name, tiles))
            return f"(setSize (setDifference (set {names}) (coloredTiles Water)))" if tiles else "0"

        return domain.language.read(f"(> {count(self.more)} {count(self.fewer)})")


class Aim(NamedTuple):
    """What a question is worth beyond its bits, by the chances of a ship that its answer leaves on each tile."""

    best: float
    """For the best tile's chance."""
    enough: float
    """A chance above this earns no more: a sure hit teaches nothing, so making it sure wastes the question."""
    sharpness: float
    """For the sum of the squared chances."""


def best_comparison(occupied: NDArray[np.uint8], noise: float, aim: Aim, starts: int) -> Comparison | None:
    """Climbs by adding, removing or moving one tile at a time; None if the particles agree on every tile.

    `occupied` is [tile, particle], with a multiple of 64 particles.
    """
    counts = occupied.sum(axis=1, dtype=np.int32)
    open_tiles = np.flatnonzero((counts > 0) & (counts < occupied.shape[1]))
    rows = occupied[open_tiles].view(np.int8)
    likeliest = np.argsort(-counts[open_tiles], kind="stable")[:starts].tolist()
    climbs = [_climb(rows, first, noise, aim) for first in likeliest]
    if not climbs:
        return None
    _, signs = max(climbs, key=lambda climb: climb[0])
    return Comparison(tuple(open_tiles[signs > 0].tolist()), tuple(open_tiles[signs < 0].tolist()))


def _climb(rows: NDArray[np.int8], first: int, noise: float, aim: Aim) -> tuple[float, Integers]:
    ships, signs, lead = _bits(rows), np.zeros(len(rows), np.int64), rows[first].copy()
    counts, scratch = np.bitwise_count(ships.view(np.uint64)).sum(axis=1, dtype=np.int64), np.empty(len(rows), np.int64)

    def worth(splits: Integers) -> Floats:
        values = np.empty(len(splits))
        _worth(splits, ships, counts, float(noise), aim.best, aim.enough, aim.sharpness, scratch, values)
        return values

    signs[first] = 1
    best = worth(ships[first : first + 1])[0] - _COST_OF_A_TILE
    while True:
        # One more tile on either side changes the answer only in particles where the sides differ by 0 or 1.
        level, ahead, far_ahead = _bits(lead > np.array([[-1], [0], [1]], np.int8))
        values = worth(np.concatenate([ahead | (level & ships), far_ahead | (ahead & ~ships)]))
        changed = np.concatenate([signs + 1, signs - 1])
        sizes = np.count_nonzero(signs) + np.where(changed, 1, -1)
        values = np.where((abs(changed) > 1) | (sizes > MOST_TILES), -np.inf, values - _COST_OF_A_TILE * sizes)
        move = int(values.argmax())
        if values[move] <= best:
            return best, signs
        side, tile = divmod(move, len(rows))
        best, signs[tile] = values[move], changed[move]
        lead += -rows[tile] if side else rows[tile]


def _bits(rows: NDArray[np.int8] | NDArray[np.bool_]) -> Integers:
    return np.packbits(rows, axis=1).view(np.int64)


@kernel
def _worth(
    splits: Integers,
    ships: Integers,
    counts: Integers,
    noise: float,
    best: float,
    enough: float,
    sharpness: float,
    with_yes: Integers,
    values: Floats,
) -> int:
    """A split is the particles that answer yes, and a row of `ships` those with a ship on a tile, a bit each."""
    particles = 64 * splits.shape[1]
    for split in range(len(splits)):
        yes = _shared(splits[split], splits[split])
        if yes == 0 or yes == particles:
            values[split] = -np.inf
            continue
        for tile in range(len(ships)):
            with_yes[tile] = _shared(splits[split], ships[tile])
        values[split] = 0.0
        for if_yes, if_no in (1 - noise, noise), (noise, 1 - noise):
            heard = if_yes * yes + if_no * (particles - yes)
            # In fixed point, since sums of floats do not vectorise.
            scale, squares, highest = _ONE / heard, 0, 0
            for tile in range(len(ships)):
                chance = int((if_yes * with_yes[tile] + if_no * (counts[tile] - with_yes[tile])) * scale)
                squares += chance * chance
                highest = max(highest, chance)
            left = best * min(highest / _ONE, enough) + sharpness * squares / _ONE**2
            values[split] += heard / particles * (left - log2(heard / particles))
    return 0


def _shared(one: Integers, other: Integers) -> int:
    total = 0
    for word in range(len(one)):
        total += count_bits(one[word] & other[word])
    return total
