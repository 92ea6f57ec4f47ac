"""askwell's own player. It shoots when a hit is likely enough, and otherwise asks."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from askwell.domains.battleship.arrangements import options_on
from askwell.domains.battleship.board import HIDDEN
from askwell.domains.battleship.placements import placements
from askwell.engine.noise import entropy_of_noise
from askwell.engine.worlds import Floats
from askwell.errors import InputError
from askwell.game.comparisons import Aim, best_comparison
from askwell.game.observation import Observation, Tile
from askwell.game.particles import Particles
from askwell.language import Term
from askwell.observer.belief import check_seed


class Tactics(NamedTuple):
    """The defaults were tuned on random boards under the collaborative rules."""

    particles: int = 4096
    moves: int = 8
    starts: int = 3
    bar: float = 0.3
    """With no questions to spare, the chance of a hit at which shooting beats asking."""
    patience: float = 0.65
    """How fast that bar rises with the share of the missing bits that the remaining questions can supply."""
    highest_bar: float = 0.88
    aim: Aim = Aim(best=3.0, enough=0.77, sharpness=0.08)


class Agent:
    """A function from an `Observation` to a shot, (row, column) from 1, or a question. It sees nothing else.

    It can take up any match at any turn; it is fastest when it follows one match and asks the questions itself.
    """

    def __init__(self, seed: int = 0, tactics: Tactics = Tactics()) -> None:
        check_seed(seed)
        self.tactics, self._rng = tactics, np.random.default_rng([seed, 3])
        self._particles: Particles | None = None

    def __call__(self, now: Observation) -> Tile | Term:
        tactics = self.tactics
        if now.done:
            raise InputError("the match is over")
        if self._particles is None or not self._particles.can_follow(now):
            self._particles = Particles(now, tactics.particles, tactics.moves, self._rng)
        particles = self._particles
        particles.follow(now)
        occupied = particles.occupied()
        chances = occupied.sum(axis=1, dtype=np.int32) / tactics.particles
        tile = self._target(now, chances)
        supply = now.questions_left * (1 - entropy_of_noise(1, now.noise)) / max(particles.missing_bits(), 1.0)
        if now.questions_left and chances[tile] < min(tactics.bar + tactics.patience * supply, tactics.highest_bar):
            if not now.rules.yes_no_only and (program := _open_question(now)):
                return program
            if comparison := best_comparison(occupied, now.noise, tactics.aim, tactics.starts):
                return particles.expect(comparison)
        row, column = divmod(tile, now.rules.columns)
        return row + 1, column + 1

    def _target(self, now: Observation, chances: Floats) -> int:
        chances = np.where(now.board.tiles.ravel() == HIDDEN, chances, -1)
        if chances.max() <= 0:
            # No particle has a ship left afloat, but the match goes on: any tile where one could be.
            chances += placements(now.rules).covers[options_on(now.board)[0].any(axis=0)].any(axis=0) / 2
        return int(chances.argmax())


def _open_question(now: Observation) -> Term | None:
    """Where a ship starts or ends, if the rules allow that to be asked and it is worth well over a yes/no question."""
    texts = [f"({end} (coloredTiles {ship}))" for ship in now.rules.ships for end in ("topleft", "bottomright")]
    programs = [*map(now.domain.language.read, texts)]
    gains = now.belief.information(programs).eig
    return programs[gains.argmax()] if gains.max() > 1.5 else None
