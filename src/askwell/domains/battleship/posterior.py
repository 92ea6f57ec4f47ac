"""The ideal observer: the worlds that agree with a board, listed where they are few enough and sampled elsewhere."""

from collections.abc import Sequence
from math import prod

import numpy as np

from askwell.domain import Heard
from askwell.domains.battleship.arrangements import Options, count, listed, options_on
from askwell.domains.battleship.board import Board
from askwell.domains.battleship.conflicts import check_facts, conflict, overlapping
from askwell.domains.battleship.priors import prior_weights
from askwell.domains.battleship.rules import Rules
from askwell.domains.battleship.sampling import SAMPLE_SIZE, Sampler
from askwell.engine import Worlds
from askwell.engine.worlds import Integers
from askwell.errors import ImpossibleError, LimitError
from askwell.language import Term

MOST_LISTED = 1_000_000
MOST_EVER_LISTED = 3_000_000
"""Where that lets a set of rules never sample, as with the paper's, or where sampling finds nothing."""

# Steps of the search for arrangements, of a few nanoseconds each.
_QUICK_SEARCH = 3 * 10**7
_LONG_SEARCH = 10**9
_MOST_TRIED_TOGETHER = 200_000


def posterior(
    board: Board, prior: str, seed: int = 0, most_listed: int = MOST_LISTED, size: int = SAMPLE_SIZE
) -> Worlds:
    check_facts(board)
    options, hidden = options_on(board)
    total = count(board.rules, options, board.lengths, most_listed, _QUICK_SEARCH)
    if not total:
        if reason := conflict(board, options):
            raise ImpossibleError(f"no world agrees with {board.name}: {reason}")
        if total is None and (
            sample := Sampler(board, prior, options, hidden, (), np.random.default_rng(seed)).sample(size)
        ):
            return sample
        total = count(board.rules, options, board.lengths, MOST_EVER_LISTED, _LONG_SEARCH)
    if total is None:
        raise LimitError(f"{board.name} is too crowded: no way to place its ships was found within the limit of search")
    if not total:
        raise ImpossibleError(f"no world agrees with {board.name}: {overlapping(board, [*range(len(options))])}")
    return _list(board, prior, options, hidden, total)


def posterior_given(
    board: Board, prior: str, heard: Sequence[Heard], guide: Worlds | None, seed: int, most_listed: int, size: int
) -> Worlds | None:
    """The posterior after some answers, from scratch; None if no world gives them. It is exact where it can be."""
    options, hidden = options_on(board)
    for answer in heard:
        _rule_out(board.rules, options, hidden, answer)
    total = count(board.rules, options, board.lengths, most_listed, _QUICK_SEARCH)
    if total is None:
        if sample := Sampler(board, prior, options, hidden, heard, np.random.default_rng([seed, len(heard)])).sample(
            size, guide
        ):
            return sample
        raise LimitError(
            f"{board.name} leaves too many worlds to list, and none of the millions drawn gives this answer: "
            "if it can be true at all, it is too rare to condition on"
        )
    if not total:
        return None
    worlds = _list(board, prior, options, hidden, total)
    for answer in heard:
        if not (likelihood := answer.likelihood(worlds)).any():
            return None
        worlds = worlds.reweighted(likelihood)
    return worlds


def _list(board: Board, prior: str, options: Options, hidden: Integers, total: int) -> Worlds:
    columns = listed(board.rules, options, board.lengths, total)
    weights = prior_weights(board.rules, prior, columns, board.lengths)
    weights /= weights.sum()
    return Worlds(columns, weights, hidden)


def _rule_out(rules: Rules, options: Options, hidden: Integers, answer: Heard) -> None:
    """Drops the placements that an answer about one or two ships excludes, by trying them all."""
    ships = [] if answer.program is None else _ships_read(rules, answer.program)
    choices = [np.flatnonzero(options[ship]) for ship in ships]
    total = prod(map(len, choices))
    if answer.program is not None and 0 < total <= _MOST_TRIED_TOGETHER:
        columns = np.zeros((len(options), total), np.int32)
        for ship, grid in zip(ships, np.meshgrid(*choices), strict=True):
            columns[ship] = grid.ravel()
        possible = answer.likelihood(Worlds(columns, np.full(total, 1 / total), hidden)) > 0
        options &= possible.any()
        for ship in ships:
            options[ship] = np.bincount(columns[ship, possible], minlength=options.shape[1]) > 0


def _ships_read(rules: Rules, program: Term) -> list[int]:
    """The ships on whose placements a program's answer may depend."""
    named = {arg for term in program.walk() if term.head.reads_world for arg in term.args}
    return [ship for ship, name in enumerate(rules.ships) if name in named or not named <= {*rules.ships}]
