"""Many matches, for measuring an agent."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from multiprocessing.pool import ThreadPool
from typing import Any

from askwell.api.boards import are_several, by_name
from askwell.domains.battleship import Rules
from askwell.engine.evaluation import cores
from askwell.errors import AskwellError, InputError
from askwell.game import Action, Agent, Game, Observation
from askwell.observer import Results
from askwell.observer.belief import check_seed

Player = Callable[[Observation], Action]

_FAILED = dict.fromkeys(("board", "f1", "won", "hits", "shots", "questions"))
_SEEDS_APART = 10**6


def play(
    agent: Player | None = None,
    rules: Rules | str | os.PathLike[str] | None = None,
    *,
    boards: Any = None,
    games: int = 1,
    noise: float = 0.0,
    prior: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
) -> Results[dict[str, Any]]:
    """A row for each match: `games` on each revealed board, or on that many random boards.

    `agent` is a function from an `Observation` to an action; by default, askwell's own. `boards` is a board, or a
    folder, list or mapping of them. Equal seeds give every agent the same boards and the same chances of noise.
    """
    return Results(matches(Game(rules, noise=noise, prior=prior), agent, boards, games, seed, jobs)[1])


def matches(
    game: Game, agent: Player | None, boards: Any, games: int, seed: int, jobs: int | None
) -> tuple[int, Iterator[dict[str, Any]]]:
    """Their number, and their rows as they finish, in order. A board that cannot be played on gets an `error`."""
    if games < 1:
        raise InputError(f"expected 1 game or more, found {games}")
    check_seed(seed)
    named = {"": boards}
    if boards is not None and are_several(boards):
        named = dict(by_name(boards))
    elif boards is not None:
        game.reset(boards)
    names = list(named)

    def match(number: int) -> dict[str, Any]:
        name, own_seed = names[number // games], seed * _SEEDS_APART + number
        referee = Game(game.rules, noise=game.noise, prior=game.prior)
        try:
            referee.reset(named[name], own_seed)
        except AskwellError as error:
            return _FAILED | {"board": name, "seed": own_seed, "error": str(error)}
        row = referee.finish(agent or Agent(own_seed))
        return row | {"board": name or row["board"], "seed": own_seed, "error": None}

    def rows() -> Iterator[dict[str, Any]]:
        # Someone else's agent may keep state, so it plays one match at a time.
        if agent:
            yield from map(match, range(len(names) * games))
        else:
            with ThreadPool(cores(jobs)) as pool:
                yield from pool.imap(match, range(len(names) * games))

    return len(names) * games, rows()
