"""The prior weight of worlds. `sizes` weighs a world by one over the number of all worlds with its ships' lengths."""

from functools import cache
from itertools import product
from math import prod

import numpy as np
from numpy.typing import NDArray

from askwell.domains.battleship.arrangements import Columns, Lengths
from askwell.domains.battleship.drawing import place
from askwell.domains.battleship.placements import placements
from askwell.domains.battleship.rules import Rules
from askwell.engine.worlds import Floats, Integers
from askwell.native import kernel

PRIORS = ("sizes", "uniform")

_SMALL_TABLE = 81
_MOST_PRODUCTS = 2 * 10**9
_MOST_DRAWS = 600_000


def prior_weights(rules: Rules, prior: str, columns: Columns, lengths: Lengths) -> Floats:
    """Up to a factor that is the same for all worlds of a board."""
    kinds = prod(map(len, rules.lengths))
    if prior == "uniform" or lengths is not None or kinds == 1:
        return np.ones(columns.shape[1])
    kind = np.zeros(columns.shape[1], np.int64)
    _add_up(_terms(rules), columns, kind)
    if kinds <= _SMALL_TABLE:
        return _table(rules).take(kind)
    _, first, kind = np.unique(kind, return_index=True, return_inverse=True)
    fleets = np.sort(placements(rules).length[columns[:, first]], axis=0).T.tolist()
    weights: Floats = np.array([_weight(rules, tuple(fleet)) for fleet in fleets])[kind]
    return weights


def rough_prior(rules: Rules, prior: str) -> Floats:
    """Each placement's prior weight, were its ship alone on the board."""
    length = placements(rules).length
    return 1 / np.bincount(length)[length] if prior == "sizes" else np.ones(len(length))


@cache
def _terms(rules: Rules) -> Integers:
    """[ship, placement]: its term in the number of a world's combination of lengths."""
    steps = [prod(map(len, rules.lengths[ship + 1 :])) for ship in range(len(rules.ships))]
    length = placements(rules).length
    return np.array([np.searchsorted(own, length) * step for own, step in zip(rules.lengths, steps, strict=True)])


@cache
def _table(rules: Rules) -> Floats:
    return np.array([_weight(rules, tuple(sorted(fleet))) for fleet in product(*rules.lengths)])


@cache
def _weight(rules: Rules, fleet: tuple[int, ...]) -> float:
    return 1 / max(worlds_with(rules, fleet), 1.0)


def worlds_with(rules: Rules, fleet: tuple[int, ...]) -> float:
    """The worlds whose ships have these lengths: counted for four ships or so, and estimated for more."""
    ships = [np.flatnonzero(placements(rules).length == length) for length in reversed(fleet)]
    if len(ships) == 1 or not all(map(len, ships)):
        return prod(map(len, ships))
    if prod(map(len, ships)) > _MOST_PRODUCTS / (1 if len(ships) <= 4 else 20):
        return _estimate(rules, fleet)
    # A row for each arrangement of all ships but two: the placements that it leaves free for each later ship.
    apart, free = _apart(rules), [np.ones((1, len(ship)), bool) for ship in ships]
    while len(ships) > 2:
        rows, laid = np.nonzero(free.pop(0))
        first = ships.pop(0)
        free = [left[rows] & apart[np.ix_(first, ship)][laid] for left, ship in zip(free, ships, strict=True)]
    pairs = free[0].astype(np.float32) @ apart[np.ix_(*ships)].astype(np.float32)
    return float(np.einsum("ij,ij->i", pairs, free[1].astype(np.float32)).sum(dtype=float))


@cache
def _apart(rules: Rules) -> NDArray[np.bool_]:
    """[placement, placement]: whether they share no tile."""
    covers = placements(rules).covers.astype(np.float32)
    return ~(covers @ covers.T).astype(bool)


def _estimate(rules: Rules, fleet: tuple[int, ...]) -> float:
    """From the same random numbers for every fleet, since only ratios matter and their errors then partly cancel."""
    length = placements(rules).length
    sizes = np.unique(length)
    fleets = prod(range(len(sizes), len(sizes) + len(fleet))) // prod(range(1, len(fleet) + 1))
    ranks = np.searchsorted(sizes, fleet[::-1])[:, None]
    odds = np.ones((len(fleet), len(length)), np.int64)
    for draws in min(max(_MOST_DRAWS // fleets, 200), 20_000), 200_000:
        weights = place(rules, odds, ranks.repeat(draws, axis=1), np.ones(draws), np.random.default_rng(0))[1]
        if len(weights) >= 30:
            break
    return float(weights.sum()) / draws


@kernel
def _add_up(terms: Integers, columns: Columns, kind: Integers) -> int:
    for ship in range(len(columns)):
        for world in range(len(kind)):
            kind[world] += terms[ship, columns[ship, world]]
    return 0
