"""What fitting any kind of model takes: settings, and a trainer that prepares a study once for many fits."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from askwell.engine.worlds import Floats
from askwell.errors import InputError, LimitError
from askwell.grammar import Grammar
from askwell.language import Term
from askwell.models.features import Feature
from askwell.models.model import Model
from askwell.observer import Belief
from askwell.studies import Asked, Study

Progress = Callable[[float, float | None], None]
"""Takes the amount done and the total."""

SAMPLERS = ("hybrid", "plain")
MOST_SAMPLES = 2_000_000
_FEW_DRAWS = 30


def silent(done: float, total: float | None) -> None:
    pass


def stage(progress: Progress, start: float, stop: float) -> Progress:
    """The progress of one part of some work, which runs between these shares of the whole."""
    return lambda done, total: progress(start + (stop - start) * done / (total or 1), 1)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """With the data, all that decides a fit."""

    prior: str | None = None
    noise: float = 0.0
    seed: int = 0
    samples: int = 150_000
    """Accepted draws from the grammar, for Z."""
    sampler: str = "hybrid"
    """`hybrid` sums the likeliest programs exactly; `plain` is the paper's importance sampler."""
    with_draw: bool = False
    """Whether the grammar has the primitives that pick at random."""
    without: tuple[str, ...] = ()
    """Lesioned features."""

    def __post_init__(self) -> None:
        if self.sampler not in SAMPLERS:
            raise InputError(f"expected the sampler {' or '.join(SAMPLERS)}, found {self.sampler}")
        for name, number, least in ("seed", self.seed, 0), ("samples", self.samples, 100):
            if not isinstance(number, int | np.integer) or number < least:
                raise InputError(f"expected {name} to be a whole number of at least {least}, found {number}")
            object.__setattr__(self, name, int(number))
        if self.samples > MOST_SAMPLES:
            raise LimitError(f"samples may not pass the limit of {MOST_SAMPLES:,}")

    @classmethod
    def recorded(cls, model: Model) -> Settings:
        try:
            settings = cls(**model.record.get("settings", {}))
            prior, without = settings.prior and str(settings.prior), tuple(map(str, settings.without))
            return replace(settings, prior=prior, noise=float(settings.noise), without=without)
        except (TypeError, ValueError) as error:
            raise InputError(f"the settings that the model {model.name} records are damaged: {error}") from error


class LeftOutWarning(UserWarning):
    """Some of a study's rows are not in a fit."""

    unreadable = False
    """Whether any of them is a mistake in the data, and not just outside the model's grammar."""


class Trainer(ABC):
    """Fits one kind of model to any of a study's rows. A fit sees nothing of the other rows."""

    def __init__(
        self, name: str, study: Study, settings: Settings, jobs: int | None = None, features: Sequence[Feature] = ()
    ) -> None:
        self.name, self.study, self.jobs, self.own = name, study, jobs, features
        self.settings = replace(settings, prior=(settings.prior or study.domain.priors[0]).lower())
        self.grammar = Grammar.of(study.domain.language, settings.with_draw)

    def prepare(self, progress: Progress) -> None:  # noqa: B027
        """Does the work that all fits share."""

    @abstractmethod
    def fit(self, rows: Sequence[Asked]) -> Model:
        """From some of `usable`."""

    def predict(self, model: Model, board: str, programs: Sequence[Term]) -> dict[str, Floats]:
        """What a model that this trainer fitted says of questions that were asked on one of the study's boards."""
        return model.predict(self.belief(board), programs)

    def refusal(self, board: str, program: Term) -> str | None:
        """Why this kind of model has no probability for a question."""
        if np.isfinite(self.grammar.log_probability(program)):
            return None
        if program.size > self.grammar.max_size:
            return f"outside the grammar, whose programs have at most {self.grammar.max_size} applications"
        if program.chances and not self.settings.with_draw:
            name = next(term.head.name for term in program.walk() if term.head.chance)
            return f"outside the grammar, which has no {name} (--with-draw adds it)"
        part = next((term for term in program.walk() if not term.head.in_grammar), None)
        return "outside the grammar" + (f", which cannot produce {part[:80]}" if part else "")

    def belief(self, board: str) -> Belief:
        settings, situation = self.settings, self.study.situations[board]
        return Belief.of(self.study.domain, situation, settings.prior, settings.noise, (), settings.seed, self.jobs)

    @cached_property
    def refusals(self) -> dict[int, str]:
        """Why each row that no fit can use is left out, by its number."""
        asked = {(row.board, row.program) for row in self.study.rows if row.program}
        reasons = {(board, program): self.refusal(board, program) for board, program in asked}
        found = {row.row: reasons[row.board, row.program] if row.program else row.error for row in self.study.rows}
        return {number: reason for number, reason in found.items() if reason}

    def usable(self, study: Study) -> list[Asked]:
        return [row for row in study.rows if row.row not in self.refusals]

    def check(self, study: Study) -> None:
        if not self.usable(study):
            first = "".join(f"; row {row.row}: {self.refusals[row.row]}" for row in study.rows[:1])
            raise InputError(f"{study.name} has no question that the model {self.name} can use{first}")

    def model_of(self, study: Study) -> Model:
        """Fitted to all that is usable of the study, or of a part of it, with a record of how."""
        self.check(study)
        rows = self.usable(study)
        model = self.fit(rows)
        model.name, model.asked = self.name, sorted({str(row.program) for row in rows})
        data = {"name": study.name, "sha256": study.digest(), "boards": [*study.situations], "questions": len(rows)}
        left_out = [
            {"row": row.row, "reason": self.refusals[row.row]} for row in study.rows if row.row in self.refusals
        ]
        record = {"settings": asdict(self.settings), "data": data | {"left_out": left_out}}
        model.record = record | {"fit": self._quality(model, rows)}
        return model

    def _quality(self, model: Model, rows: Sequence[Asked]) -> dict[str, float]:
        """The log-likelihood of a training question, and how sure Z is on the worst board."""
        said = [self.predict(model, board, programs) for board, programs in by_board(rows).items()]
        columns = {name: np.concatenate([each[name] for each in said]) for name in said[0]}
        summaries: list[tuple[str, str, Callable[[Floats], Any]]] = [
            ("log_likelihood", "log_prob", np.mean),
            ("log_z_error", "log_prob_error", np.max),
            ("effective_sample_size", "effective_sample_size", np.min),
        ]
        found = {name: float(summary(columns[column])) for name, column, summary in summaries if column in columns}
        return {name: value for name, value in found.items() if np.isfinite(value)}


def by_board(rows: Iterable[Asked]) -> dict[str, list[Term]]:
    """The programs asked on each board, with repeats."""
    boards = defaultdict(list)
    for row in rows:
        if row.program:
            boards[row.board].append(row.program)
    return dict(boards)


def described_rows(reasons: Mapping[int, str]) -> str:
    """Every row that is left out, under its reason."""
    rows = defaultdict(list)
    for number, reason in reasons.items():
        rows[reason].append(str(number))
    return "\n".join(f"left out row{'s' * (len(some) > 1)} {', '.join(some)}: {why}" for why, some in rows.items())


def described_z(figures: Mapping[str, Any]) -> str:
    """How far a log-likelihood can be trusted, from its `log_z_error` and `effective_sample_size`."""
    error, size = figures.get("log_z_error"), figures.get("effective_sample_size")
    parts = [f"; ln Z ± {error:.3f}"] if error else []
    if size:
        parts.append(f"; effective sample size {size:,.0f}{', too small to trust Z' * (size < _FEW_DRAWS)}")
    return "".join(parts)
