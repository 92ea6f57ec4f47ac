"""The paper's model: energy is a weighted sum of a question's features (Rothe, Lake and Gureckis 2017, section 4)."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np

from askwell.domain import Domain
from askwell.engine.worlds import Floats, Worlds
from askwell.grammar import Grammar
from askwell.language import Language, Term
from askwell.models.features import Described, Feature, energies, feature_names, require_own
from askwell.models.measuring import Measurer
from askwell.models.model import Candidates, Model
from askwell.models.support import Normaliser, Support
from askwell.observer import Belief, Results

# Z for someone who is waiting. A fit takes more programs, and every world.
_EXACT, _SAMPLES, _WORLDS, _WORLDS_IF_RANDOM = 2_000, 15_000, 2**14, 2**9
_MOST_BREADTH = 10

_known_z: WeakKeyDictionary[Worlds, dict[Hashable, Normaliser]] = WeakKeyDictionary()


class PaperModel(Model):
    kind = "paper"
    fields = ("energy", "log_prob", "log_prob_error")

    def __init__(
        self,
        domain: Domain,
        weights: dict[str, float],
        errors: dict[str, float],
        with_draw: bool = False,
        own: Sequence[Feature] = (),
    ) -> None:
        self.domain, self.with_draw = domain, with_draw
        self.weights = weights
        """By feature. A positive weight raises the energy, and so makes a question rarer."""
        self.errors = errors
        """The weights' standard errors."""
        self.own = tuple(feature for feature in own if feature.name in weights)

    def predict(self, belief: Belief, programs: Sequence[Term]) -> dict[str, Floats]:
        z = _known_z.get(belief.posterior, {}).get(self._key(belief)) or self._survey(belief)[1]
        log_q = _grammar(belief.domain.language, self.with_draw).log_probabilities(programs)
        inside = np.flatnonzero(np.isfinite(log_q))
        within = [programs[place] for place in inside.tolist()]
        eig = Measurer(within, belief.domain.language).on(belief).eig
        energy = np.full(len(programs), np.nan)
        energy[inside] = energies(Described(within, log_q[inside], self.own).on(belief, eig), self.weights)
        return predictions(energy, z)

    def candidates(self, belief: Belief, seed: int = 0, breadth: int = 1) -> Candidates:
        return self._survey(belief, seed, min(breadth, _MOST_BREADTH))[0]

    def _survey(self, belief: Belief, seed: int = 0, breadth: int = 1) -> tuple[Candidates, Normaliser]:
        self.check_domain(belief.domain)
        support, measurer, described = _quick(belief.domain.language, self.with_draw, self.own, seed, breadth)
        eig, undefined, _ = measurer.on(belief, _WORLDS, _WORLDS_IF_RANDOM)
        energy = energies(described.on(belief, eig), self.weights)
        z, scored = support.normaliser(energy), np.flatnonzero(np.isfinite(energy))
        if (seed, breadth) == (0, 1):
            _known_z.setdefault(belief.posterior, {})[self._key(belief)] = z
        columns = (column[scored] for column in (energy, -energy - z.log_z, z.shares, eig, undefined))
        return Candidates([support.programs[place] for place in scored], *columns), z

    def _key(self, belief: Belief) -> Hashable:
        return *self.weights.items(), self.with_draw, self.own, belief.noise

    def summary(self) -> Results[dict[str, Any]]:
        return Results(
            {"feature": name, "weight": weight, "standard_error": self.errors[name]}
            for name, weight in self.weights.items()
        )

    def to_dict(self) -> dict[str, Any]:
        own = [feature.name for feature in self.own]
        return {"weights": self.weights, "errors": self.errors, "with_draw": self.with_draw, "own_features": own}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], domain: Domain, features: Sequence[Feature] = ()) -> Self:
        weights = {name: float(weight) for name, weight in data["weights"].items()}
        require_own(data["own_features"], features)
        known = feature_names(domain.language, features)
        for name, weight in weights.items():
            # Other rules may leave a domain without questions of some type.
            if not (name in known or name.startswith("type_")) or not abs(weight) < 1e100:
                raise ValueError(f"the weight of {name}")
        errors = {name: float(data["errors"][name]) for name in weights}
        return cls(domain, weights, errors, bool(data["with_draw"]), features)


def predictions(energy: Floats, z: Normaliser) -> dict[str, Floats]:
    return {"energy": energy, "log_prob": -energy - z.log_z, "log_prob_error": 0 * energy + z.error}


class _Quick(NamedTuple):
    support: Support
    measurer: Measurer
    described: Described


@lru_cache(4)
def _quick(language: Language, with_draw: bool, own: tuple[Feature, ...], seed: int, breadth: int) -> _Quick:
    support = Support.of(_grammar(language, with_draw), _EXACT * breadth, _SAMPLES * breadth, seed, hurry=True)
    return _Quick(support, Measurer(support.programs, language), Described(support.programs, support.log_q, own))


_grammar = lru_cache(4)(Grammar.of)
