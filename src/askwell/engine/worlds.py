"""Weighted worlds: a belief as the engine sees it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askwell.native import kernel

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Worlds:
    columns: NDArray[np.int32]
    """[column, world], contiguous: what primitives read. Runs of equal values make evaluation faster."""
    weights: Floats
    """Positive, and summing to 1."""
    facts: Integers = field(default_factory=lambda: np.zeros(0, np.int64))
    """Numbers that are the same in every world."""
    target: Integers | None = None
    """Where only one thing about the world matters, its code (from 0) in each world."""
    sampled: bool = False
    """Whether these are a sample of the worlds, which makes every figure an estimate."""

    def __len__(self) -> int:
        return len(self.weights)

    @cached_property
    def mass(self) -> Integers:
        """The weights in units of 2^-62. Integers add up to the same bits in any order, on any number of threads."""
        mass = np.empty(len(self), np.int64)
        _to_mass(self.weights, mass)
        return mass

    @cached_property
    def entropy(self) -> float:
        """Of the world, or of the target if there is one, in bits."""
        return entropy(self.weights if self.target is None else np.bincount(self.target, self.weights))

    def by_draw(self, values: Floats) -> Floats:
        """A value for each world, summed within each independent draw of a sample."""
        return values

    def thinned(self, most: int | None, seed: int = 0) -> Worlds:
        """At most so many worlds, one from each equal slice of the probability. They keep their order, for speed."""
        if most is None or len(self) <= most:
            return self
        points = (np.arange(most) + np.random.default_rng(seed).random(most)) / most
        kept, times = np.unique(np.searchsorted(self.weights.cumsum()[:-1], points), return_counts=True)
        target = None if self.target is None else self.target[kept]
        return Worlds(self.columns.take(kept, axis=1), times / most, self.facts, target, sampled=True)

    def reweighted(self, likelihood: Floats) -> Worlds:
        """Bayes' rule; worlds that become impossible are dropped."""
        weights = self.weights * likelihood
        kept = np.flatnonzero(weights)
        return replace(
            self,
            columns=self.columns.take(kept, axis=1),
            weights=weights[kept] / weights.sum(),
            target=None if self.target is None else self.target[kept],
        )


def entropy(probabilities: NDArray[Any]) -> float:
    """-Σ p log2 p."""
    p = probabilities[probabilities > 0]
    return max(0.0, -float((p * np.log2(p)).sum())) if len(p) > 1 else 0.0


@kernel
def _to_mass(weights: Floats, mass: Integers) -> int:
    for world in range(len(weights)):
        mass[world] = max(1, int(weights[world] * 2.0**62))
    return 0
