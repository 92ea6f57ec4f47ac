"""The full model against its lesions, with the uncertainty that comes from Z and from the choice of boards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from askwell.engine.worlds import Floats
from askwell.models.agreement import Row
from askwell.models.evaluation import Evaluation, cross_validate
from askwell.models.paper import PaperModel
from askwell.models.paper_training import PaperTrainer
from askwell.models.reuse import ReuseTrainer
from askwell.models.training import Progress, Settings, by_board, silent, stage

FULL = "full"
RESAMPLES = 1000


@dataclass(frozen=True)
class Comparison:
    trainer: PaperTrainer
    evaluations: dict[str, Evaluation]
    """Of the full model, then of each lesion."""
    reuse: Evaluation

    @classmethod
    def of(
        cls, trainer: PaperTrainer, lesions: Sequence[str], progress: Progress, hold_out: str, folds: int | None
    ) -> Comparison:
        """From a trainer that is prepared."""
        variants = {FULL: trainer} | {f"without {name}": trainer.lesioned("paper", (name,)) for name in lesions}
        evaluations = {}
        for number, (name, variant) in enumerate(variants.items()):
            part = stage(progress, number / len(variants), (number + 1) / len(variants))
            evaluations[name] = cross_validate(variant, hold_out, None, folds, part)
        settings = Settings(with_draw=trainer.settings.with_draw, seed=trainer.settings.seed)
        baseline = ReuseTrainer("reuse", trainer.study, settings)
        baseline.prepare(silent)
        return cls(trainer, evaluations, cross_validate(baseline, hold_out, None, folds))

    @property
    def every(self) -> dict[str, Evaluation]:
        return self.evaluations | {"reuse only": self.reuse}

    def table(self) -> list[Row]:
        rows = []
        for name, evaluation in self.every.items():
            total = evaluation.summary()
            rows.append(
                {"model": name, "log_likelihood": float(np.mean(_likelihoods(evaluation)))}
                | {"per_question": evaluation.log_likelihood}
                | {field: total[field] for field in ("rho", "rho_distinct", "log_z_error", "effective_sample_size")}
            )
        return rows

    def leads(self) -> list[Row]:
        """By how much the full model's log-likelihood is higher, with an interval over whatever was held out."""
        rows = []
        for name, evaluation in list(self.every.items())[1:]:
            leads = _likelihoods(self.evaluations[FULL]) - _likelihoods(evaluation)
            rows.append({"against": name} | interval(leads, "lead") | {"ahead_on": f"{sum(leads > 0)} of {len(leads)}"})
        return rows

    def bootstrap(self) -> list[Row]:
        """How often the full model stays ahead when the draws behind Z are resampled. The weights stay as fitted."""
        support, settings = self.trainer.support, self.trainer.settings
        drawn = np.flatnonzero(support.counts)
        counts = support.counts[drawn]
        chances = np.append(counts, support.attempts - counts.sum()) / support.attempts
        shares = np.array([self._shares(evaluation, drawn) for evaluation in self.evaluations.values()])
        random = np.random.default_rng([settings.seed, 2])
        ratios = []
        for _ in range(RESAMPLES // 100):
            resampled = random.multinomial(support.attempts, chances, 100)[:, :-1] / counts
            ratios.append(shares @ np.append(resampled, np.ones((100, 1)), axis=1).T)
        questions = np.array([row["questions"] for row in self.evaluations[FULL] if row["questions"]])
        shifts = questions @ np.log(np.maximum(np.concatenate(ratios, axis=2), 1e-300)) / len(questions)
        full, *others = [
            _likelihoods(e).mean() - shift for e, shift in zip(self.evaluations.values(), shifts, strict=True)
        ]
        rows = []
        for name, other in zip(list(self.evaluations)[1:], others, strict=True):
            low, high = np.quantile(full - other, [0.025, 0.975]).tolist()
            wins = float(np.mean(full > other))
            rows.append({"against": name, "sampler": settings.sampler, "full_wins": wins, "low": low, "high": high})
        return rows

    def weights(self, model: PaperModel) -> list[Row]:
        """With jackknife intervals, from the fits that each leave some boards out."""
        fits = cast("list[PaperModel]", [*dict.fromkeys(filter(None, self.evaluations[FULL].models))])
        rows = []
        for name, weight in model.weights.items():
            spread = interval([(len(fits) - 1) * fit.weights[name] for fit in fits], "mean")
            half = spread["high"] and spread["high"] - spread["mean"]
            ends = {"low": half and weight - half, "high": half and weight + half}
            rows.append({"feature": name, "weight": weight, **ends, "standard_error": model.errors[name]})
        return rows

    def _shares(self, evaluation: Evaluation, drawn: Any) -> Floats:
        """[board, program]: each sampled program's part of the held-out Z, and last the exact part."""
        asked, shares = by_board(self.trainer.usable(self.trainer.study)), []
        for row, model in zip(evaluation, evaluation.models, strict=True):
            if row["questions"]:
                every = self.trainer.normaliser(cast("PaperModel", model), row["board"], asked[row["board"]]).shares
                shares.append(np.append(every[drawn], np.delete(every, drawn).sum()))
        return np.array(shares)


def interval(values: Iterable[float], name: str) -> Row:
    """A mean with its 95% t interval."""
    from scipy.special import stdtrit

    some = np.array([*values], float)
    if len(some) < 2:
        return {name: float(some[0]) if len(some) else None, "low": None, "high": None}
    half = stdtrit(len(some) - 1, 0.975) * some.std(ddof=1) / np.sqrt(len(some))
    return {name: float(some.mean()), "low": float(some.mean() - half), "high": float(some.mean() + half)}


def _likelihoods(evaluation: Evaluation) -> Floats:
    return np.array([row["log_likelihood"] for row in evaluation if row["questions"]])
