"""Fitting the paper's model. Features are computed once, for every fold and every lesion."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from askwell.engine.worlds import Floats, Integers
from askwell.language import Term
from askwell.models.features import COMPLEXITY, Described, Feature, energies, feature_names, matrix
from askwell.models.measuring import Measurer
from askwell.models.model import Model
from askwell.models.newton import RIDGE, Observed, fit_weights
from askwell.models.paper import PaperModel, predictions
from askwell.models.support import Normaliser, Support, normaliser
from askwell.models.training import Progress, Settings, Trainer, by_board
from askwell.studies import Asked, Study

_EXACT = 4_000
_WORLDS_IF_RANDOM = 2**10
_BOARDS_FOR_A_START = 10
"""Of many boards, so few are fitted first, which saves most of the steps on them all."""


class _Board(NamedTuple):
    """Features on one board, a column each."""

    support: dict[str, Floats]
    asked: dict[str, Floats]
    places: dict[Term, int]
    """Of the questions that were asked here, in `asked`."""
    twins: Integers
    """The place of each of them in the support, or -1."""
    errors: dict[Term, str]


class PaperTrainer(Trainer):
    def __init__(
        self, name: str, study: Study, settings: Settings, jobs: int | None = None, features: Sequence[Feature] = ()
    ) -> None:
        super().__init__(name, study, settings, jobs, features)
        self.names = feature_names(study.domain.language, features, settings.without)
        self._boards: dict[str, _Board] = {}
        self._merged: dict[str, tuple[Floats, Floats]] = {}

    def prepare(self, progress: Progress) -> None:
        settings, language = self.settings, self.study.domain.language
        boards = by_board(row for row in self.study.rows if row.program and not self.refusal(row.board, row.program))
        worlds = {name: len(self.belief(name)) + 3000 for name in boards}
        done = total = sum(worlds.values())
        progress(0, 1)
        exact = _EXACT if settings.sampler == "hybrid" else 0
        self.support = support = Support.of(self.grammar, exact, settings.samples, settings.seed)
        measurer, described = Measurer(support.programs, language), Described(support.programs, support.log_q, self.own)
        for name, programs in boards.items():
            progress(done, 2 * total)
            belief, asked = self.belief(name), list(dict.fromkeys(programs))
            eig, _, errors = belief.information(asked)
            self._boards[name] = _Board(
                described.on(belief, measurer.on(belief, most_if_random=_WORLDS_IF_RANDOM).eig),
                Described(asked, self.grammar.log_probabilities(asked), self.own).on(belief, eig),
                {program: place for place, program in enumerate(asked)},
                np.array([support.places.get(program, -1) for program in asked]),
                {asked[place]: str(error) for place, error in errors.items()},
            )
            done += worlds[name]
        vars(self).pop("refusals", None)  # A question may have turned out to be past a limit.

    def lesioned(self, name: str, without: tuple[str, ...]) -> PaperTrainer:
        """A trainer for other features, which shares this one's preparation."""
        other = copy(self)
        other.name, other.settings, other._merged = name, replace(self.settings, without=without), {}
        other.names = feature_names(self.study.domain.language, self.own, without)
        return other

    def refusal(self, board: str, program: Term) -> str | None:
        return super().refusal(board, program) or (self._boards[board].errors.get(program) if self._boards else None)

    def fit(self, rows: Sequence[Asked]) -> PaperModel:
        observed = [self._observed(board, programs) for board, programs in by_board(rows).items()]
        start = np.array([name == COMPLEXITY for name in self.names], float)
        if (stride := len(observed) // _BOARDS_FOR_A_START) > 3:
            start = fit_weights(observed[::stride], start, RIDGE / stride).weights
        fit = fit_weights(observed, start)
        weights, errors = (dict(zip(self.names, column.tolist(), strict=True)) for column in (fit.weights, fit.errors))
        return PaperModel(self.study.domain, weights, errors, self.settings.with_draw, self.own)

    def predict(self, model: Model, board: str, programs: Sequence[Term]) -> dict[str, Floats]:
        assert isinstance(model, PaperModel)
        known, z = self._boards[board], self.normaliser(model, board, programs)
        energy = energies(known.asked, model.weights)[[known.places[program] for program in programs]]
        return predictions(energy, z) | {"effective_sample_size": np.full(len(programs), z.effective_size)}

    def normaliser(self, model: PaperModel, board: str, programs: Sequence[Term]) -> Normaliser:
        """Z where these questions were asked. Its shares are of the support's programs, then of those added."""
        known, exact = self._boards[board], self._summed_exactly(board, programs)
        terms = self._weights_without(known.twins[exact]) - energies(known.support, model.weights)
        terms = np.append(terms, -energies(known.asked, model.weights)[exact])
        return normaliser(terms, np.pad(self.support.counts, (0, len(exact))), self.support.attempts)

    def _summed_exactly(self, board: str, programs: Sequence[Term]) -> list[int]:
        """The hybrid sampler adds the questions at hand to the exact part, so that no feature can lift one out of Z."""
        places = self._boards[board].places
        return sorted({places[program] for program in programs}) if self.settings.sampler == "hybrid" else []

    def _weights_without(self, places: Integers) -> Floats:
        log_weights = self.support.log_weights.copy()
        log_weights[places[places >= 0]] = -np.inf
        return log_weights

    def _observed(self, board: str, programs: list[Term]) -> Observed:
        """Rows for the programs that nobody asked here, which every fold shares; then for those that someone did."""
        known = self._boards[board]
        if board not in self._merged:
            log_weights = np.where(np.isnan(known.support["eig"]), -np.inf, self._weights_without(known.twins))
            self._merged[board] = _merged(matrix(known.support, self.names), log_weights)
        features, log_weights = self._merged[board]
        asked = np.nan_to_num(matrix(known.asked, self.names))
        weights_of_asked = np.where(known.twins >= 0, self.support.log_weights[known.twins], -np.inf)
        weights_of_asked[self._summed_exactly(board, programs)] = 0
        return Observed(
            np.concatenate([features.T, asked.T], axis=1).T,
            np.append(log_weights, weights_of_asked),
            asked[[known.places[program] for program in programs]].sum(axis=0),
            len(programs),
        )


def _merged(features: Floats, log_weights: Floats) -> tuple[Floats, Floats]:
    """One row for all the programs that have the same features, but for rounding."""
    rows = np.flatnonzero(np.isfinite(log_weights))
    keys = features.T[:, rows]
    keys = np.round(keys / np.abs(keys).max(axis=1, initial=1e-300, keepdims=True), 12)
    order = np.lexsort([rows, *keys])
    rows, keys = rows[order], keys[:, order]
    firsts = np.flatnonzero(np.append(len(rows), np.diff(keys).any(axis=0)))
    return features.T.take(rows[firsts], axis=1).T, np.logaddexp.reduceat(log_weights[rows], firsts)
