"""Sampled worlds, with what their entropy and standard errors need beyond weights."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from askwell.engine import Worlds
from askwell.engine.worlds import Floats, Integers


@dataclass(frozen=True, eq=False)
class Sample(Worlds):
    surprisal: Floats = field(default_factory=lambda: np.zeros(0))
    """-log2 of each world's probability in the whole posterior."""
    ancestors: Integers | None = None
    """Where worlds descend from copies of others, the independent draw that each goes back to."""

    @cached_property
    def entropy(self) -> float:
        """Of the whole posterior, which a sample's own entropy would understate."""
        return max(float(self.weights @ self.surprisal), 0.0)

    def reweighted(self, likelihood: Floats) -> Sample:
        kept = np.flatnonzero(self.weights * likelihood)
        surprisal = self.surprisal[kept] - np.log2(likelihood[kept] / (self.weights @ likelihood))
        thinned = super().reweighted(likelihood)
        ancestors = None if self.ancestors is None else self.ancestors[kept]
        return replace(self, columns=thinned.columns, weights=thinned.weights, surprisal=surprisal, ancestors=ancestors)

    def by_draw(self, values: Floats) -> Floats:
        """Worlds with one ancestor err together, so they count as one draw."""
        return values if self.ancestors is None else np.bincount(self.ancestors, values).astype(float)
