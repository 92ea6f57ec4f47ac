"""A weighted sample in place of a posterior that is too large to list.

Draws are independent and their weights exact, so the engine's standard errors hold. Only where the answers heard
leave hardly any draw does it fall back on Markov chains, and then it tracks which worlds are related.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from askwell.domain import Heard
from askwell.domains.battleship.arrangements import Columns, Options
from askwell.domains.battleship.board import Board
from askwell.domains.battleship.drawing import draw
from askwell.domains.battleship.priors import prior_weights, rough_prior
from askwell.domains.battleship.sample import Sample
from askwell.domains.battleship.wandering import wander
from askwell.engine import Worlds
from askwell.engine.worlds import Floats, Integers

SAMPLE_SIZE = 50_000
MOST_ATTEMPTS = 4_000_000
_USUAL_ATTEMPTS = 10
"""For each world wanted."""
_WALKERS = 8000
_ENOUGH = 1000
"""The effective size at which a sample is worth learning a proposal from, or settling for."""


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

        Answers can rule out nearly every draw, so the proposal is fitted to `guide`, an earlier sample that agrees
        with them, or to trial draws. That changes only the sample's variance, never what it estimates.
        """
        if not self.heard:
            return self._collect(self._proposal(None), size, MOST_ATTEMPTS)
        usual = _USUAL_ATTEMPTS * max(size, _ENOUGH)
        if guide is None and len(self.heard) > 1:
            guide = self._answer_by_answer(size)
        if not _is_enough(guide):
            guide = _better(guide, self._collect(self._proposal(guide), 2 * _ENOUGH, usual // 2))
        drawn = self._collect(self._proposal(guide), size, usual if guide else MOST_ATTEMPTS)
        if _is_enough(drawn) or (drawn and len(drawn) >= size):
            return drawn
        best = _better(guide, drawn)
        return self._spread(best) if isinstance(best, Sample) else None

    def _answer_by_answer(self, size: int) -> Worlds | None:
        sample = replace(self, heard=()).sample(size)
        for count, answer in enumerate(self.heard, 1):
            if sample is None or not (likelihood := answer.likelihood(sample)).any():
                return None
            sample = sample.reweighted(likelihood)
            if not _is_enough(sample) and count < len(self.heard):
                sample = replace(self, heard=self.heard[:count])._spread(sample)
        return sample

    def _spread(self, sample: Sample) -> Sample:
        """Copies of a sample's worlds, told apart by Metropolis moves: for answers that hardly any draw gives."""
        parents = self.rng.choice(len(sample), _WALKERS, p=sample.weights)
        log_total = sample.weights @ (sample.surprisal + np.log2(self._density(sample.columns)))
        start = sample.columns.take(parents, axis=1)
        columns = wander(self.board, start, self._proposal(sample), self._density, self.rng)
        return replace(
            sample,
            columns=columns,
            weights=np.full(_WALKERS, 1 / _WALKERS),
            surprisal=log_total - np.log2(self._density(columns)),
            ancestors=parents if sample.ancestors is None else sample.ancestors[parents],
        )

    def _density(self, columns: Columns) -> Floats:
        """The posterior probability of these worlds, up to one factor."""
        density = prior_weights(self.board.rules, self.prior, columns, self.board.lengths)
        for answer in self.heard:
            if len(alive := np.flatnonzero(density)):
                density[alive] *= answer.likelihood(self._unweighted(columns.take(alive, axis=1)))
        return density

    def _unweighted(self, columns: Columns) -> Worlds:
        return Worlds(columns, np.full(columns.shape[1], 1 / columns.shape[1]), self.hidden)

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
            batches.append(self._sifted(columns, weights))
            attempts, found = attempts + count, found + len(batches[-1][1])
        if not found:
            return None
        columns, weights, density = (np.concatenate(part, axis=-1) for part in zip(*batches, strict=True))
        density *= prior_weights(board.rules, self.prior, columns, board.lengths)
        weights *= density
        surprisal = np.log2(weights.sum() / attempts / density)
        return Sample(columns, weights / weights.sum(), self.hidden, sampled=True, surprisal=surprisal)

    def _sifted(self, columns: Columns, weights: Floats) -> tuple[Columns, Floats, Floats]:
        """The draws that the answers leave, their weights, and the likelihood of the answers in each."""
        density = np.ones(len(weights))
        for answer in self.heard:
            if not len(weights):
                break
            likelihood = answer.likelihood(self._unweighted(columns))
            # Rejection control: an unlikely draw survives by chance, and then stands for those that did not.
            survival = np.minimum(2 * likelihood / (likelihood.max() or 1), 1)
            kept = np.flatnonzero(self.rng.random(len(weights)) < survival)
            columns, weights = columns.take(kept, axis=1), weights[kept] / survival[kept]
            density = density[kept] * likelihood[kept]
        return columns, weights, density


def _is_enough(worlds: Worlds | None) -> bool:
    return worlds is not None and effective_size(worlds.weights) >= _ENOUGH


def _better(*samples: Worlds | None) -> Worlds | None:
    return max(filter(None, samples), key=lambda sample: effective_size(sample.weights), default=None)


def effective_size(weights: Floats) -> float:
    """How many equally weighted draws these normalised weights are worth."""
    return 1 / float(weights @ weights)
