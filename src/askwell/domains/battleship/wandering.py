"""Many Metropolis chains over worlds at once, each step laying one or two ships anew."""

from collections.abc import Callable

import numpy as np

from askwell.domains.battleship.arrangements import Columns
from askwell.domains.battleship.board import Board
from askwell.domains.battleship.placements import placements
from askwell.engine.worlds import Floats

_MOVES_A_SHIP = 4
_MOST_STEPS = 100


def wander(
    board: Board, start: Columns, proposal: Floats, density: Callable[[Columns], Floats], rng: np.random.Generator
) -> Columns:
    """Where chains that keep to `density` end, once the average ship has moved a few times."""
    laid, columns, current = placements(board.rules), start.copy(), density(start)
    ships, chains = columns.shape
    moves = np.zeros(ships)
    # A ship that the evidence all but pins down would never finish moving.
    wanted = _MOVES_A_SHIP * chains * np.array([1 - np.bincount(column).max() / chains for column in start])
    for step in range(_MOST_STEPS):
        movers = [int(np.argmax(wanted - moves)) if step % 2 else step // 2 % ships]
        if step % 4 == 0:
            movers = sorted({*movers, int(rng.integers(ships))})
        proposed, ratio = columns.copy(), np.ones(chains)
        for ship in movers:
            proposed[ship] = rng.choice(proposal.shape[1], chains, p=proposal[ship] / proposal[ship].sum())
            ratio *= proposal[ship, columns[ship]] / proposal[ship, proposed[ship]]
        covered = np.bitwise_count(np.bitwise_or.reduce(laid.words[:, proposed], axis=1).view(np.uint64)).sum(axis=0)
        legal = covered == laid.length[proposed].sum(axis=0)
        if board.lengths is not None:
            legal &= np.equal(np.sort(laid.length[proposed], axis=0).T, sorted(board.lengths)).all(axis=1)
        tried = np.flatnonzero(legal)
        offered = density(proposed.take(tried, axis=1))
        accepted = rng.random(len(tried)) * current[tried] < offered * ratio[tried]
        taken = tried[accepted]
        columns[:, taken], current[taken] = proposed[:, taken], offered[accepted]
        moves[movers] += len(taken)
        if (moves >= wanted).all():
            break
    return columns
