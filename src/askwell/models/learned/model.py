"""p(x | board) = g(x) exp(-θ·cues) / Z(board), where g sums over a program's derivations from learned fragments."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import compress
from typing import Any, NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np

from askwell.domain import Domain
from askwell.engine.worlds import Floats
from askwell.grammar import Grammar
from askwell.language import Term
from askwell.models.features import Feature, require_own
from askwell.models.learned.cues import CUES, Glance, Habits, Look, Questions, Scene, meaning_of
from askwell.models.learned.induction import own_rules
from askwell.models.learned.library import Library
from askwell.models.model import Candidates, Model
from askwell.models.paper import predictions
from askwell.models.support import Normaliser, normaliser
from askwell.observer import Belief, Results

GRAIN = 2e-4
"""Derivations at least this likely are summed exactly in Z, and each draw from the others stands for this much."""
_DRAWS_A_BREADTH, _MOST_BREADTH = 1000, 100


class _Listed:
    """A listing, with what every board needs of it."""

    def __init__(self, library: Library, grain: float, seed: int) -> None:
        self._library, self.listing = library, library.listing(grain, seed)
        places = {program: place for place, program in enumerate(dict.fromkeys(self.listing.programs))}
        self.questions = Questions(list(places), library.language)
        self.places = np.array([places[program] for program in self.listing.programs])
        """Of each entry among the distinct programs."""

    @cached_property
    def log_g(self) -> Floats:
        return self._library.log_probabilities(self.questions.programs)


class _Survey(NamedTuple):
    """The whole distribution on one belief."""

    listed: _Listed
    look: Look
    tilt: Floats
    z: Normaliser


class LearnedModel(Model):
    kind = "learned"
    fields = ("energy", "log_prob", "log_prob_error")

    def __init__(
        self,
        domain: Domain,
        library: Library,
        weights: dict[str, float],
        errors: dict[str, float],
        own: Sequence[Feature] = (),
    ) -> None:
        self.domain, self.library = domain, library
        self.weights = weights
        """By cue. A positive weight raises the energy, and so makes a question rarer."""
        self.errors = errors
        self.own = tuple(feature for feature in own if feature.name in weights)
        self._surveys: WeakKeyDictionary[Belief, _Survey] = WeakKeyDictionary()
        # Bulk scoring brings the same programs to board after board, and a game brings board after board.
        self._parsed, self._listed = lru_cache(2)(self._parse), lru_cache(3)(partial(_Listed, library))
        self._carried = lru_cache(4)(self._carry)

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            self.from_dict,
            (self.to_dict(), self.domain, self.own),
            {"name": self.name, "asked": list(self.asked), "record": self.record},
        )

    def predict(self, belief: Belief, programs: Sequence[Term]) -> dict[str, Floats]:
        if belief.domain.language is not self.library.language:
            return self._carried(belief.domain).predict(belief, programs)
        survey, (log_g, questions) = self._survey(belief), self._parsed(tuple(programs))
        energy, inside = np.full(len(programs), np.nan), np.isfinite(log_g)
        energy[inside] = self._tilt(Look(questions, survey.look.scene), belief) - log_g[inside]
        return predictions(energy, survey.z)

    def candidates(self, belief: Belief, seed: int = 0, breadth: int = 1) -> Candidates:
        if belief.domain.language is not self.library.language:
            return self._carried(belief.domain).candidates(belief, seed, breadth)
        usual, grain = self._survey(belief), GRAIN
        if breadth > 1:
            # Only the draws can be multiplied, and a model that is sure of itself makes few.
            draws = int(usual.listed.listing.draws.sum()) + 1
            grain *= min(draws / _DRAWS_A_BREADTH, 1) / min(breadth, _MOST_BREADTH)
        listed, look, tilt, z = self._sum(usual.look.scene, belief, grain, seed) if seed or breadth > 1 else usual
        energy, shares = tilt - listed.log_g, np.bincount(listed.places, z.shares).astype(float)
        return Candidates(listed.questions.programs, energy, -energy - usual.z.log_z, shares, look.eig, look.undefined)

    def summary(self) -> Results[dict[str, Any]]:
        own = {feature.name for feature in self.own}
        rows = [
            {"cue": name, "weight": weight, "standard_error": self.errors[name]}
            | {"meaning": "your own feature" if name in own else meaning_of(name)}
            for name, weight in self.weights.items()
        ]
        return Results(rows)

    def fragments(self, least_uses: float = 1.0) -> Results[dict[str, Any]]:
        """The fragments beyond the grammar's own rules, with their expected uses in the training questions."""
        own = own_rules(Grammar.of(self.library.language, chance=True))
        used = sorted(zip(self.library.uses.tolist(), self.library.rules, strict=True), key=lambda pair: -pair[0])
        return Results(
            {"symbol": str(rule[0]), "fragment": str(rule[1]), "uses": uses}
            for uses, rule in used
            if uses >= least_uses and rule not in own
        )

    def to_dict(self) -> dict[str, Any]:
        own = [feature.name for feature in self.own]
        return {"weights": self.weights, "errors": self.errors, "own_features": own, "rules": self.library.records()}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], domain: Domain, features: Sequence[Feature] = ()) -> Self:
        own = [feature for feature in features if feature.name in data["own_features"]]
        require_own(data["own_features"], own)
        weights = {name: float(weight) for name, weight in data["weights"].items()}
        for name in {*weights, *data["own_features"]}:
            if not (name.partition(":")[0] in CUES or name in data["own_features"]) or not abs(weights[name]) < 1e100:
                raise ValueError(f"the weight of {name}")
        errors = {name: float(data["errors"][name]) for name in weights}
        return cls(domain, Library.from_records(data["rules"], domain.language), weights, errors, own)

    def _carry(self, domain: Domain) -> LearnedModel:
        """The same model under other rules of the game."""
        self.check_domain(domain)
        return self.from_dict(self.to_dict(), domain, self.own)

    def _parse(self, programs: tuple[Term, ...]) -> tuple[Floats, Questions]:
        """ln g of each, and those inside the grammar."""
        log_g = self.library.log_probabilities(programs)
        return log_g, Questions(list(compress(programs, np.isfinite(log_g))), self.library.language)

    @cached_property
    def _habits(self) -> Habits:
        return Habits(self.library.habits, self.library.language)

    def _tilt(self, look: Look, belief: Belief) -> Floats:
        own = [feature.name for feature in self.own]
        cues = [name for name in self.weights if name not in own]
        tilt: Floats = look.matrix(cues, self.own, belief) @ np.array([self.weights[name] for name in cues + own])
        return tilt

    def _survey(self, belief: Belief) -> _Survey:
        if belief not in self._surveys:
            self._surveys[belief] = self._sum(Scene(self._habits, Glance.of(belief)), belief, GRAIN, 0)
        return self._surveys[belief]

    def _sum(self, scene: Scene, belief: Belief, grain: float, seed: int) -> _Survey:
        listed = self._listed(grain, seed)
        look, (_, _, weights, draws) = Look(listed.questions, scene), listed.listing
        tilt = self._tilt(look, belief)
        # The error is that of independent draws, which stratified ones can only better.
        z = normaliser(np.log(weights) - tilt[listed.places], draws, max(int(draws.sum()), 1))
        return _Survey(listed, look, tilt, z)
