"""Independent draws of worlds, each with one over its probability: sequential importance sampling."""

from itertools import permutations

import numpy as np

from askwell.domains.battleship.arrangements import Columns, Lengths
from askwell.domains.battleship.placements import placements
from askwell.domains.battleship.rules import Rules
from askwell.engine.worlds import Floats, Integers
from askwell.native import kernel

_RESOLUTION = 2.0**40


def draw(
    rules: Rules, proposal: Floats, lengths: Lengths, count: int, rng: np.random.Generator
) -> tuple[Columns, Floats]:
    """The worlds that `count` attempts yield; each ship favours its placements as `proposal` [ship, placement] says.

    The sum of weight × f(world), over `count`, is an unbiased estimate of the sum of f over all worlds that the
    proposal allows.
    """
    odds = np.ceil(proposal / proposal.max(axis=1, keepdims=True) * _RESOLUTION).astype(np.int64)
    sizes, starts = np.unique(placements(rules).length, return_index=True)
    ranks, weights = _draw_lengths(np.add.reduceat(odds, starts, axis=1) / _RESOLUTION, sizes, lengths, count, rng)
    return place(rules, odds, ranks, weights, rng)


def place(
    rules: Rules, odds: Integers, ranks: Integers, weights: Floats, rng: np.random.Generator
) -> tuple[Columns, Floats]:
    """Lays the ships one by one on free tiles; `ranks` [ship, draw] picks each one's length among all lengths."""
    laid = placements(rules)
    bounds = np.append(np.unique(laid.length, return_index=True)[1], len(laid.length))
    # Each ship's options are packed to the front of each length's range, so that the others cost nothing.
    packed = np.lexsort((odds == 0, np.broadcast_to(laid.length, odds.shape)))
    ends = bounds[:-1] + np.add.reduceat(odds > 0, bounds[:-1], axis=1, dtype=np.int64)
    order = np.argsort((odds > 0).sum(axis=1), kind="stable")
    low, high, odds = laid.words[0][packed], laid.words[-1][packed], np.take_along_axis(odds, packed, axis=1)
    chosen = np.zeros(ranks.shape, np.int64)
    _place(low, high, odds, bounds, ends, order, ranks, rng.random(ranks.shape), chosen, weights)
    kept = np.flatnonzero(weights)
    return np.take_along_axis(packed.astype(np.int32), chosen.take(kept, axis=1), axis=1), weights[kept]


def _draw_lengths(
    mass: Floats, sizes: Integers, lengths: Lengths, count: int, rng: np.random.Generator
) -> tuple[Integers, Floats]:
    """Each ship's length, in proportion to `mass` [ship, rank], and one over the probability of each draw."""
    if lengths is None:
        chances = mass / mass.sum(axis=1, keepdims=True)
        ranks = np.array([rng.choice(len(sizes), count, p=row) for row in chances])
        return ranks, 1 / np.take_along_axis(chances, ranks, axis=1).prod(axis=0)
    orders = np.searchsorted(sizes, sorted(set(permutations(lengths)))).T
    chances = np.take_along_axis(mass, orders, axis=1).prod(axis=0)
    if not chances.any():
        return orders[:, :0].copy(), np.zeros(0)
    picks = rng.choice(len(chances), count, p=chances / chances.sum())
    return orders.take(picks, axis=1), chances.sum() / chances[picks]


@kernel
def _place(
    low: Integers,
    high: Integers,
    odds: Integers,
    starts: Integers,
    ends: Integers,
    order: Integers,
    ranks: Integers,
    uniforms: Floats,
    chosen: Integers,
    weights: Floats,
) -> int:
    for world in range(len(weights)):
        taken_low = taken_high = 0
        for ship in order:
            start, end = starts[ranks[ship, world]], ends[ship, ranks[ship, world]]
            lows, highs, mine = low[ship, start:end], high[ship, start:end], odds[ship, start:end]
            total = 0
            for option in range(len(mine)):
                total += mine[option] * ((lows[option] & taken_low) | (highs[option] & taken_high) == 0)
            if not total:
                weights[world] = 0.0
                break
            left, option = min(int(uniforms[ship, world] * total), total - 1), -1
            while left >= 0:
                option += 1
                left -= mine[option] * ((lows[option] & taken_low) | (highs[option] & taken_high) == 0)
            weights[world] *= total / mine[option]
            chosen[ship, world] = start + option
            taken_low |= lows[option]
            taken_high |= highs[option]
    return 0
