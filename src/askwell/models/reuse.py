"""A baseline that ignores the board and repeats past questions, as often as they were asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from askwell.domain import Domain
from askwell.engine.worlds import Floats
from askwell.errors import InputError
from askwell.grammar import Grammar
from askwell.language import Term
from askwell.models.features import Feature
from askwell.models.measuring import Measurer
from askwell.models.model import Candidates, Model
from askwell.models.support import Support
from askwell.models.training import Progress, Trainer
from askwell.observer import Belief, Results
from askwell.studies import Asked


class ReuseModel(Model):
    """p(x) = (times asked + T q(x) / Σq) / (questions + T), with T distinct questions (Witten-Bell smoothing).

    Without smoothing, any new question would have no probability.
    """

    kind = "reuse"

    def __init__(self, domain: Domain, counts: Mapping[str, int], total_q: float, with_draw: bool) -> None:
        self.domain, self.counts, self.total_q, self.with_draw = domain, dict(counts), total_q, with_draw

    def predict(self, belief: Belief, programs: Sequence[Term]) -> dict[str, Floats]:
        self.check_domain(belief.domain)
        log_q = Grammar.of(belief.domain.language, self.with_draw).log_probabilities(programs)
        with np.errstate(divide="ignore"):
            log_counts = np.log([self.counts.get(program, 0) for program in programs])
        kinds = len(self.counts)
        log_prob = np.logaddexp(log_counts, log_q + np.log(kinds / self.total_q))
        log_prob = np.where(np.isfinite(log_q), log_prob - np.log(sum(self.counts.values()) + kinds), np.nan)
        return {"energy": -log_prob, "log_prob": log_prob}

    def candidates(self, belief: Belief, seed: int = 0, breadth: int = 1) -> Candidates:
        language = belief.domain.language
        support = Support.of(
            Grammar.of(language, self.with_draw), 500 * min(breadth, 50), 2000 * min(breadth, 50), seed
        )
        weights = dict(zip(support.programs, support.log_weights.tolist(), strict=True))
        weights |= dict.fromkeys(map(language.read, self.counts), 0.0)
        programs = list(weights)
        log_prob = self.predict(belief, programs)["log_prob"]
        shares = np.exp(log_prob + np.array([*weights.values()]))
        eig, undefined, _ = Measurer(programs, language).on(belief, 2**14, 2**9)
        return Candidates(programs, -log_prob, log_prob, shares / shares.sum(), eig, undefined)

    def summary(self) -> Results[dict[str, Any]]:
        return Results({"program": program, "times": times} for program, times in Counter(self.counts).most_common(20))

    def to_dict(self) -> dict[str, Any]:
        return {"counts": self.counts, "total_q": self.total_q, "with_draw": self.with_draw}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], domain: Domain, features: Sequence[Feature] = ()) -> Self:
        counts, total_q = {program: int(times) for program, times in data["counts"].items()}, float(data["total_q"])
        if min(counts.values()) < 1 or not 0 < total_q <= 1:
            raise ValueError("its counts")
        return cls(domain, counts, total_q, bool(data["with_draw"]))


class ReuseTrainer(Trainer):
    def prepare(self, progress: Progress) -> None:
        if self.own or self.settings.without:
            raise InputError("the model reuse has no features to add or to lesion")
        draws = min(self.settings.samples, 10_000)
        self._total_q = draws / self.grammar.sample(draws, self.settings.seed).attempts

    def fit(self, rows: Sequence[Asked]) -> ReuseModel:
        counts = Counter(sorted(str(row.program) for row in rows))
        return ReuseModel(self.study.domain, counts, self._total_q, self.settings.with_draw)
