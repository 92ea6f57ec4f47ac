"""The referee of a match: it holds the hidden board, answers shots and questions, and keeps the score."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from askwell.domains.battleship import Board, Rules, battleship, read_rules
from askwell.domains.battleship.board import HIDDEN, WATER
from askwell.domains.battleship.dealing import random_board, seen
from askwell.errors import InputError
from askwell.game.observation import Action, Observation, Tile, Turn
from askwell.language import Term
from askwell.language.language import Answer
from askwell.observer import Belief
from askwell.observer.belief import check_seed, check_settings


class Game:
    """Matches of Battleship under one set of rules, played by `reset` and then `step` until `done`.

    `rules` is a preset's name, a file or `Rules`, and `settings` change it, as in `questions=0`. `noise` is the chance
    that an answer to a question is wrong; what a shot meets is always told truly.
    """

    def __init__(
        self,
        rules: Rules | str | os.PathLike[str] | None = None,
        *,
        noise: float = 0.0,
        prior: str | None = None,
        **settings: Any,
    ) -> None:
        self.rules = read_rules(rules, **settings)
        self.noise, self.prior = noise, check_settings(battleship(self.rules), prior, noise)
        self._observation: Observation | None = None

    def reset(self, board: Any = None, seed: int = 0) -> Observation:
        """Starts a match on a revealed board, or on a random one. `seed` fixes that board and the noise."""
        check_seed(seed)
        domain = battleship(self.rules)
        whole = random_board(self.rules, seed, self.prior) if board is None else domain.situation(board)
        if hidden := int((whole.tiles == HIDDEN).sum()):
            raise InputError(f"expected a revealed board to play on, but {whole.name} has {hidden} hidden tiles")
        self._truth = Belief.of(domain, replace(whole, sunk=None), "uniform")
        self._whole, self._rng = whole, np.random.default_rng([seed, 2])
        lengths = seen(whole, whole.tiles == HIDDEN).lengths
        self._observation = Observation.first(self.rules, lengths, self.noise, self.prior)
        return self._observation

    def step(self, action: Action) -> Observation:
        """Shoots at a tile, as "C3" or (3, 3), or asks a question. A forbidden action raises, and costs nothing."""
        now = self.observation
        move = now.read(action)
        self._observation = now.after_answer(move, self._answer(move)) if isinstance(move, Term) else self._shoot(move)
        return self._observation

    def finish(self, agent: Callable[[Observation], Action]) -> dict[str, Any]:
        """Lets an agent play the match to its end, and returns the `result`."""
        now = self.observation
        while not now.done:
            now = self.step(agent(now))
        return self.result()

    @property
    def observation(self) -> Observation:
        if self._observation is None:
            raise InputError("no match has begun: call reset() first")
        return self._observation

    @property
    def log(self) -> tuple[Turn, ...]:
        return self.observation.turns

    @property
    def f1(self) -> float:
        return self.observation.f1(int((self._whole.tiles > WATER).sum()))

    def reveal(self) -> Board:
        """The hidden board: for after the match, or for whoever hid the ships."""
        return self._whole

    def result(self) -> dict[str, Any]:
        """The match as a row."""
        return {"board": self._whole.name, "f1": self.f1} | self.observation.record()

    def _shoot(self, shot: Tile) -> Observation:
        now, whole = self.observation, self._whole.tiles
        code = int(whole[shot[0] - 1, shot[1] - 1])
        sunk = code != WATER and (now.board.tiles == code).sum() + 1 == (whole == code).sum()
        after = now.after_shot(shot, code, bool(sunk))
        return replace(after, won=after.hits == int((whole > WATER).sum()))

    def _answer(self, program: Term) -> Answer:
        chances = self._truth.distribution(program)
        true = list(chances)[self._rng.choice(len(chances), p=list(chances.values()))]
        if true is None or self._rng.random() >= self.noise:
            return true
        others = sorted(self.observation.answers_to(program) - {true}, key=str)
        return others[self._rng.integers(len(others))] if others else true
