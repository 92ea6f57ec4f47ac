"""A weighted sample in place of a posterior that is too large to list.

Draws are independent and their weights exact, so the engine's standard errors hold.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from askwell.domain import Heard
from askwell.domains.battleship.arrangements import Options
from askwell.domains.battleship.board import Board
from askwell.domains.battleship.drawing import draw
from askwell.domains.battleship.priors import prior_weights, rough_prior
from askwell.engine import Worlds
from askwell.engine.worlds import Floats, Integers

SAMPLE_SIZE = 50_000
MOST_ATTEMPTS = 4_000_000
_USUAL_ATTEMPTS = 10
"""For each world wanted."""
_ENOUGH = 1000
"""The effective size at which a sample is worth learning a proposal from, or settling for."""


@dataclass(frozen=True, eq=False)
class Sample(Worlds):
    surprisal: Floats = field(default_factory=lambda: np.zeros(0))
    """-log2 of each world's probability in the whole posterior."""

    @cached_property
    def entropy(self) -> float:
        """Of the whole posterior, which a sample's own entropy would understate."""
        return max(float(self.weights @ self.surprisal), 0.0)

    def reweighted(self, likelihood: Floats) -> Sample:
        kept = np.flatnonzero(self.weights * likelihood)
        surprisal = self.surprisal[kept] - np.log2(likelihood[kept] / (self.weights @ likelihood))
        thinned = super().reweighted(likelihood)
        return replace(self, columns=thinned.columns, weights=thinned.weights, surprisal=surprisal)


@dataclass(frozen=True)
class Sampler:
    board: Board
    prior: str
    options: Options
    hidden: Integers
    heard: Sequence[Heard]
    rng: np.random.Generator

    def sample(self, size: int, guide: Worlds | None = None) -> Sample | None:
        """About `size` worlds, or fewer where they are hard to find; None if no attempt gives one.

        Answers can rule out nearly every draw. Then the proposal is first fitted to `guide`, an earlier sample that
        agrees with them, or to trial draws. That changes only the sample's variance, never what it estimates.
        """
        trial = None
        for _ in range(MOST_ATTEMPTS // (_USUAL_ATTEMPTS * SAMPLE_SIZE) if self.heard else 0):
            if guide is not None and effective_size(guide.weights) >= _ENOUGH:
                break
            trial = self._collect(self._proposal(guide), 2 * _ENOUGH, _USUAL_ATTEMPTS * SAMPLE_SIZE) or trial
            guide = trial or guide
        if self.heard and guide is None:
            return None
        most = _USUAL_ATTEMPTS * size if self.heard else MOST_ATTEMPTS
        return self._collect(self._proposal(guide), size, most) or trial

    def _proposal(self, guide: Worlds | None) -> Floats:
        plain = self.options * rough_prior(self.board.rules, self.prior)
        plain /= plain.sum(axis=1, keepdims=True)
        if guide is None:
            return plain
        seen = np.array([np.bincount(column, guide.weights, plain.shape[1]) for column in guide.columns])
        # The plain share keeps every possible placement within reach, and bounds its weight.
        share = 0.1 + 0.9 * 50 / (50 + effective_size(guide.weights))
        proposal: Floats = share * plain + (1 - share) * seen * self.options
        return proposal

    def _collect(self, proposal: Floats, size: int, most_attempts: int) -> Sample | None:
        board, batches, attempts, found = self.board, [], 0, 0
        while found < size and attempts < (most_attempts if found < _ENOUGH else _USUAL_ATTEMPTS * size):
            wanted = (size - found) * (attempts + 1) // (found + 1)
            count = min(max(wanted, size // 8, 1), 2 * SAMPLE_SIZE)
            columns, weights = draw(board.rules, proposal, board.lengths, count, self.rng)
            density = np.ones(len(weights))
            for answer in self.heard:
                if len(weights):
                    density *= answer.likelihood(Worlds(columns, np.full(len(weights), 1 / len(weights)), self.hidden))
                    kept = np.flatnonzero(density)
                    columns, weights, density = columns.take(kept, axis=1), weights[kept], density[kept]
            batches.append((columns, weights, density))
            attempts, found = attempts + count, found + len(weights)
        if not found:
            return None
        columns, weights, density = (np.concatenate(part, axis=-1) for part in zip(*batches, strict=True))
        density *= prior_weights(board.rules, self.prior, columns, board.lengths)
        weights *= density
        surprisal = np.log2(weights.sum() / attempts / density)
        return Sample(columns, weights / weights.sum(), self.hidden, sampled=True, surprisal=surprisal)


def effective_size(weights: Floats) -> float:
    """How many equally weighted draws these normalised weights are worth."""
    return 1 / float(weights @ weights)


def generator(*seeds: int) -> np.random.Generator:
    """Random numbers from any integers, negative ones too."""
    return np.random.default_rng([seed % 2**64 for seed in seeds])
