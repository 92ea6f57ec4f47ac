"""Cross-validation: each board, or each person, is predicted by a model that was fitted to the others."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from askwell.errors import InputError
from askwell.models.agreement import Row, rank_correlations
from askwell.models.model import Model
from askwell.models.training import Progress, Trainer, by_board, silent
from askwell.observer import Results
from askwell.studies import Asked, Study

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FIGURES = ("energy", "log_prob", "log_prob_error", "effective_sample_size")
_TOTALS = ("questions", "log_likelihood", "rho", "rho_distinct", "log_z_error", "effective_sample_size", "left_out")
_NO_TRAINING = "nothing is left to fit a model to when this is held out"


class Evaluation(Results[Row]):
    """A row for each board, or whatever else was held out."""

    questions: Results[Row]
    """A row for each question: its held-out `energy` and `log_prob`, or why it was `left_out`."""
    models: list[Model | None]
    """The model that predicted each row."""

    @property
    def log_likelihood(self) -> float:
        """The mean held-out ln p of a question."""
        return _mean(row["log_prob"] for row in self.questions) or 0.0

    def summary(self) -> Row:
        """The figures of a row, for all the questions together."""
        return totals(self.questions)

    def plot(self, ax: Axes | None = None) -> Figure | Axes:
        """Energy against frequency: a panel a board (the paper's Figure 2), or all of them together on `ax`."""
        from matplotlib import pyplot

        from askwell.models.plots import energy_by_board, energy_together

        return energy_together(self.questions, ax) if ax else energy_by_board(self.questions, pyplot.figure)


def cross_validate(
    trainer: Trainer,
    hold_out: str = "board",
    by: str | None = None,
    folds: int | None = None,
    progress: Progress = silent,
    model: Model | None = None,
    study: Study | None = None,
) -> Evaluation:
    """Holds out each value of a column, or `folds` shares of the values, within each group of `by`.

    With `model`, nothing is fitted, and that model predicts every row. `study` is a part of the trainer's to keep to.
    """
    whole = trainer.study if study is None else study
    trainer.check(whole)
    groups = whole.groups(by) if by else {"": whole}
    tasks = [
        (group, study, held)
        for group, study in groups.items()
        for held in _folds(study.groups(hold_out), folds, trainer.settings.seed)
    ]
    done: dict[tuple[str, str], tuple[Row, Model | None]] = {}
    questions: list[Row] = []
    for number, (group, study, held) in enumerate(tasks):
        progress(number, len(tasks))
        hidden = {row.row for part in held.values() for row in part.rows}
        training = [row for row in trainer.usable(study) if row.row not in hidden]
        fitted = model or (trainer.fit(training) if training else None)
        for value, part in held.items():
            rows = _predicted(trainer, fitted, part, as_fitted=model is not None)
            labels = ({_label(by): group} if by else {}) | {_label(hold_out): value}
            done[group, value] = labels | totals(rows) | {"error": None if fitted else _NO_TRAINING}, fitted
            questions += rows
    in_order = [done[group, value] for group, study in groups.items() for value in study.groups(hold_out)]
    evaluation = Evaluation(row for row, _ in in_order)
    evaluation.models = [fitted for _, fitted in in_order]
    evaluation.questions = Results(sorted(questions, key=lambda row: row["row"]))
    return evaluation


def check_columns(study: Study, hold_out: str, by: str | None, folds: int | None) -> None:
    """Refuses, before any long work, a cross-validation that could predict nothing."""
    if folds is not None and folds < 2:
        raise InputError(f"expected at least 2 folds, found {folds}")
    groups = study.groups(by).values() if by else [study]
    if all(len(set(group.column(hold_out))) < 2 for group in groups):
        within = f" within a {by}" if by else ""
        raise InputError(f"holding out each {hold_out} takes at least two of them{within}, and {study.name} has one")


def totals(questions: Sequence[Row]) -> Row:
    """ρ is Spearman's, of frequency with negative energy within a board, and is averaged over the boards."""
    scored = [row for row in questions if row["log_prob"] is not None]
    correlations = [*rank_correlations(scored, lambda row: -row["energy"]).values()]
    figures = (
        len(scored),
        sum(row["log_prob"] for row in scored) if scored else None,
        _mean(each_asking for each_asking, _ in correlations),
        _mean(distinct for _, distinct in correlations),
        _mean(row["log_prob_error"] for row in scored),
        min((row["effective_sample_size"] for row in scored if row["effective_sample_size"]), default=None),
        len(questions) - len(scored),
    )
    return dict(zip(_TOTALS, figures, strict=True))


def _folds(parts: Mapping[str, Study], folds: int | None, seed: int) -> list[dict[str, Study]]:
    values = list(parts)
    if folds is None or folds >= len(values):
        return [{value: parts[value]} for value in values]
    shares = np.array_split(np.random.default_rng(seed).permutation(len(values)), folds)
    return [{values[place]: parts[values[place]] for place in share} for share in shares]


def _predicted(trainer: Trainer, model: Model | None, study: Study, as_fitted: bool) -> list[Row]:
    found: dict[tuple[str, str | None], Row] = {}
    for board, programs in by_board(trainer.usable(study)).items() if model else ():
        assert model
        asked = list(dict.fromkeys(programs))
        columns = model.predict(trainer.belief(board), asked) if as_fitted else trainer.predict(model, board, asked)
        for place, program in enumerate(asked):
            figures = {name: float(columns[name][place]) for name in _FIGURES if name in columns}
            found[board, program] = {name: value for name, value in figures.items() if np.isfinite(value)}
    return [_row(row, found.get((row.board, row.program), {}), trainer, model) for row in study.rows]


def _row(asked: Asked, figures: Row, trainer: Trainer, model: Model | None) -> Row:
    left_out = None
    if "log_prob" not in figures and not asked.error:
        left_out = trainer.refusals.get(asked.row) or ("the model gives it no probability" if model else _NO_TRAINING)
    return asked.as_dict({name: figures.get(name) for name in _FIGURES} | {"left_out": left_out})


def _label(column: str) -> str:
    name = "board" if column.strip().lower() == "board" else column
    return f"input_{name}" if name in (*_TOTALS, "error") else name


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) / len(known) if known else None
