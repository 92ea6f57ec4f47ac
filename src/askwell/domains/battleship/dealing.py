"""Random boards: whole ones to play on, and a partly revealed example for any rules."""

import numpy as np
from numpy.typing import NDArray

from askwell.domains.battleship.board import HIDDEN, WATER, Board
from askwell.domains.battleship.placements import placements
from askwell.domains.battleship.posterior import posterior
from askwell.domains.battleship.rules import Rules

_CANDIDATES = 1000


def hidden_board(rules: Rules, name: str = "an empty board") -> Board:
    return Board(rules, np.full((rules.rows, rules.columns), HIDDEN, np.int8), name)


def random_board(rules: Rules, seed: int = 0, prior: str = "sizes", name: str = "random") -> Board:
    """A revealed board, drawn from the prior."""
    rng = np.random.default_rng([seed, 1])
    worlds = posterior(hidden_board(rules), prior, int(rng.integers(2**62)), _CANDIDATES, _CANDIDATES)
    laid = worlds.columns[:, rng.choice(len(worlds), p=worlds.weights)]
    tiles = np.arange(1, len(laid) + 1) @ placements(rules).covers[laid]
    return Board(rules, tiles.astype(np.int8).reshape(rules.rows, rules.columns), name)


def seen(whole: Board, shown: NDArray[np.bool_]) -> Board:
    """What the rules let a player know of a revealed board, once some tiles [row, column] have been shot."""
    rules, ships = whole.rules, range(1, len(whole.rules.ships) + 1)
    lengths = tuple(sorted(int((whole.tiles == ship).sum()) for ship in ships))
    sunk = tuple(ship for ship in ships if shown[whole.tiles == ship].all())
    tiles = np.where(shown, whole.tiles, HIDDEN).astype(np.int8)
    return Board(
        rules, tiles, whole.name, lengths if rules.tell_lengths else None, sunk if rules.tell_sinkings else None
    )


def example(rules: Rules) -> Board:
    """A fifth of the water showing, and a tile of half of the ships."""
    whole, rng = random_board(rules, name="example"), np.random.default_rng(0)
    shown = (whole.tiles == WATER) & (rng.random(whole.tiles.shape) < 0.2)
    for ship in range(1, len(rules.ships) // 2 + 1):
        shown.flat[rng.choice(np.flatnonzero(whole.tiles == ship))] = True
    return seen(whole, shown)
