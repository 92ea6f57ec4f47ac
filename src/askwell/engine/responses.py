"""One question's answers in full, P(heard answer | world): for conditioning, and for measures past plain EIG."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askwell.engine.chance import Spread
from askwell.engine.evaluation import answers
from askwell.engine.lowering import Batch
from askwell.engine.noise import entropy_of_noise, heard, surprise
from askwell.engine.worlds import Floats, Integers, Worlds, entropy
from askwell.language.instructions import UNDEFINED
from askwell.native import kernel

# Sums of fractions that are equal in exact arithmetic differ by about this much.
_ROUNDING = 1e-13


class Response(ABC):
    codes: Integers
    """The answers that can be heard, in rising order, so with undefined first."""

    def __init__(self, worlds: Worlds, true_codes: Integers, two_valued: bool, noise: float) -> None:
        self.worlds, self.noise = worlds, noise
        flips = noise and two_valued and true_codes[-1] != UNDEFINED
        self.codes = np.union1d(true_codes, [0, 1]) if flips else true_codes
        self._first_defined = int(self.codes[0] == UNDEFINED)
        self._others = max(len(self.codes) - self._first_defined - 1, 0)

    @cached_property
    def probabilities(self) -> Floats:
        """Of hearing each answer."""
        return self._heard(self._true_probabilities())

    @property
    def undefined(self) -> float:
        return min(1.0, float(self.probabilities[0])) if self._first_defined else 0.0

    @cached_property
    def eig(self) -> float:
        """The mutual information of the answer with the world, or with the worlds' target, in bits."""
        if self.worlds.target is None:
            gain = entropy(self.probabilities) - self._entropy_given_world()
        else:
            gain = entropy(self.probabilities) + self.worlds.entropy - entropy(self.joint(self.worlds.target).ravel())
        return gain if gain > _ROUNDING else 0.0

    def standard_error(self) -> float:
        """Of `eig`, where the worlds are a weighted sample of independent draws.

        EIG is the weighted mean of each world's divergence from the answers' distribution, so the delta method gives
        the error of that mean. The second-order term takes over where the answers are near equally likely.
        """
        weights, divergence = self.worlds.weights, self._divergences()
        first_order = (self.worlds.by_draw(weights * (divergence - weights @ divergence)) ** 2).sum()
        freedom, per_draw = len(self.codes) - 1, (self.worlds.by_draw(weights) ** 2).sum() / (2 * np.log(2))
        return float(np.sqrt(first_order + max(freedom * (freedom + 2), 1) * per_draw**2))

    def _divergences(self) -> Floats:
        total = np.zeros(len(self.worlds))
        for code, p in zip(self.codes.tolist(), self.probabilities.tolist(), strict=True):
            likelihood = self.likelihood(code)
            total += likelihood * np.log2(np.where(likelihood > 0, likelihood / p, 1.0))
        return total

    def joint(self, labels: Integers) -> Floats:
        """P(answer, label) as [answer, label], for a label (from 0) on each world."""
        return self._heard(self._true_joint(labels, int(labels.max()) + 1))

    def likelihood(self, code: int) -> Floats:
        """P(hearing this answer | world), for each world."""
        if code not in self.codes:
            return np.zeros(len(self.worlds))
        true = self._true_likelihood(code)
        if not self.noise or code == UNDEFINED:
            return true
        return heard(true, 1 - self._true_likelihood(UNDEFINED), self._others, self.noise)

    def savings(self, properties: Integers) -> float:
        """The expected fall in Σ p(1 - p) over every value of every property, [property, world] (Rothe et al. 2018)."""
        fall = 0.0
        for labels in properties:
            joint = self.joint(labels.astype(np.int64) - labels.min())
            fall += ((joint**2).sum(axis=1) / self.probabilities).sum() - (joint.sum(axis=0) ** 2).sum()
        return float(fall) if fall > _ROUNDING * len(properties) else 0.0

    def _heard(self, true: Floats) -> Floats:
        defined = true[self._first_defined :]
        defined[...] = heard(defined, defined.sum(axis=0), self._others, self.noise)
        return true

    @abstractmethod
    def _true_probabilities(self) -> Floats: ...

    @abstractmethod
    def _true_joint(self, labels: Integers, count: int) -> Floats: ...

    @abstractmethod
    def _true_likelihood(self, code: int) -> Floats: ...

    @abstractmethod
    def _entropy_given_world(self) -> float: ...


class _Determined(Response):
    def __init__(self, worlds: Worlds, codes: Integers, two_valued: bool, noise: float) -> None:
        super().__init__(worlds, np.unique(codes), two_valued, noise)
        self._answers, self._rows = codes, np.searchsorted(self.codes, codes)

    def _divergences(self) -> Floats:
        return super()._divergences() if self.noise else -np.log2(self.probabilities)[self._rows]

    def _true_probabilities(self) -> Floats:
        return _normalised(np.bincount(self._rows, self.worlds.weights, len(self.codes)))

    def _true_joint(self, labels: Integers, count: int) -> Floats:
        cells = np.bincount(self._rows * count + labels, self.worlds.weights, len(self.codes) * count)
        return _normalised(cells.reshape(-1, count))

    def _true_likelihood(self, code: int) -> Floats:
        return np.equal(self._answers, code).astype(float)

    def _entropy_given_world(self) -> float:
        return (1 - self.undefined) * entropy_of_noise(self._others, self.noise)


class _Random(Response):
    def __init__(self, worlds: Worlds, batch: Batch, noise: float) -> None:
        self._spread = spread = Spread(batch, worlds)
        totals = np.zeros((len(spread.codes), 2))
        for span, rows, true in spread:
            _accumulate(true, rows, worlds.weights[span], totals)
        met = totals[:, 0] > 0
        super().__init__(worlds, np.sort(spread.codes[met]), batch.two_valued[0], noise)
        self._totals = np.zeros((len(self.codes), 2))
        self._totals[np.searchsorted(self.codes, spread.codes[met])] = totals[met] / totals[:, 0].sum()

    def _true_probabilities(self) -> Floats:
        return self._totals[:, 0].copy()

    def _true_joint(self, labels: Integers, count: int) -> Floats:
        joint = np.zeros(len(self.codes) * count)
        for span, rows, true in self._spread:
            cells = np.arange(len(self.codes))[:, None] * count + labels[span]
            np.add.at(joint, cells.ravel(), (self._by_code(rows, true) * self.worlds.weights[span]).ravel())
        return _normalised(joint.reshape(-1, count))

    def _true_likelihood(self, code: int) -> Floats:
        likelihood = np.zeros(len(self.worlds))
        for span, rows, true in self._spread if code in self.codes else ():
            likelihood[span] = true[rows[self._spread.codes[rows] == code]].sum(axis=0)
        return likelihood

    def _entropy_given_world(self) -> float:
        totals = self._totals
        if self.noise:
            totals, every_row = np.zeros_like(totals), np.arange(len(self.codes))
            for span, rows, true in self._spread:
                _accumulate(self._heard(self._by_code(rows, true)), every_row, self.worlds.weights[span], totals)
        return float(totals[:, 1].sum())

    def _by_code(self, rows: Integers, true: Floats) -> Floats:
        """A span's probabilities with a row for each of `codes`."""
        rows = rows[np.isin(self._spread.codes[rows], self.codes)]
        ordered = np.zeros((len(self.codes), true.shape[1]))
        ordered[np.searchsorted(self.codes, self._spread.codes[rows])] = true[rows]
        return ordered


def response_to(batch: Batch, worlds: Worlds, noise: float = 0.0, jobs: int | None = None) -> Response:
    """The response to a batch of one program."""
    batch = batch.random.get(0, batch)
    if len(batch.roots) > 1:
        return _Random(worlds, batch, noise)
    return _Determined(worlds, answers(batch, worlds, jobs)[0], batch.two_valued[0], noise)


def response_with(codes: Integers, worlds: Worlds, two_valued: bool = False, noise: float = 0.0) -> Response:
    """The response of a question whose answer in each world is given."""
    return _Determined(worlds, codes, two_valued, noise)


def _normalised(weights: NDArray[Any]) -> Floats:
    return np.asarray(weights / weights.sum(), float)


@kernel
def _accumulate(spread: Floats, rows: Integers, weights: Floats, totals: Floats) -> int:
    """Adds, for each of the rows, its probability and its part of H(answer | world)."""
    # A logarithm is dear and the probabilities are a few fractions, so the last one is remembered.
    last = last_surprise = 0.0
    for row in rows:
        probability = part = 0.0
        for world in range(len(weights)):
            p = spread[row, world]
            if p:
                if p != last:
                    last, last_surprise = p, surprise(p)
                probability += weights[world] * p
                part += weights[world] * last_surprise
        totals[row, 0] += probability
        totals[row, 1] += part
    return 0
