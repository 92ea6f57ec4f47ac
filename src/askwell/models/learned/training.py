"""Fitting the learned model: fragments first, then the cues that earn their place on inner folds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from askwell.errors import InputError, did_you_mean
from askwell.language import Term
from askwell.models.features import Feature
from askwell.models.learned.cues import CUES, Glance, Habits, Look, Questions, Scene, cue_names
from askwell.models.learned.fragments import QUESTION
from askwell.models.learned.induction import induce
from askwell.models.learned.library import Library
from askwell.models.learned.model import LearnedModel
from askwell.models.learned.tilting import RIDGE, Fold, fit_tilt, worth_keeping
from askwell.models.training import Settings, Trainer, by_board
from askwell.studies import Asked, Study

_GRAIN = 5e-4
"""Coarser than a fitted model's, as every training board needs its own Z."""
_FEWEST_FOLDS, _MOST_FOLDS = 4, 24
_MOST_CELLS = 300_000
"""Boards times listed programs. Past this, to bound memory, cues are fitted to the boards with most questions."""


class LearnedTrainer(Trainer):
    """`without` may name `fragments`, `cues` (all of them) or single cues."""

    def __init__(
        self, name: str, study: Study, settings: Settings, jobs: int | None = None, features: Sequence[Feature] = ()
    ) -> None:
        super().__init__(name, study, replace(settings, with_draw=True), jobs, features)
        offered, without = cue_names(study.domain.language), set(settings.without)
        for unknown in sorted(without - {"fragments", "cues", *offered}):
            hint = did_you_mean(unknown, offered) or f"expected fragments, cues, or one of {', '.join(CUES)}"
            raise InputError(f"the learned model has no {unknown} to do without; {hint}")
        self._cues = [cue for cue in offered if not without & {"cues", cue, cue.partition(":")[0]}]
        for feature in features:
            if not isinstance(feature, Feature) or feature.name.partition(":")[0] in CUES:
                raise InputError(
                    f"expected each feature to be an askwell.Feature with a name that no cue has: {feature}"
                )
        self._glance = cache(lambda board: Glance.of(self.belief(board)))

    def fit(self, rows: Sequence[Asked]) -> LearnedModel:
        domain, parts = self.study.domain, _parts(rows)
        language = domain.language
        # Many boards share a fold, to bound the work of parsing.
        folds = [sum((asked for _, asked in parts[at::_MOST_FOLDS]), Counter[Term]()) for at in range(len(parts))]
        rules, uses, granted = induce(self.grammar, folds[:_MOST_FOLDS], "fragments" not in self.settings.without)
        library = Library(language, rules, granted + uses.sum(axis=1), uses.sum(axis=1))
        names = [*self._cues, *(feature.name for feature in self.own)]
        if not names:
            return LearnedModel(domain, library, {}, {})

        listing = library.listing(_GRAIN, self.settings.seed)
        habits, listed = Habits(library.habits, language), Questions(listing.programs, language)
        starts = uses * [[symbol == QUESTION] for symbol, _ in rules]
        observed = []
        for at in _fullest(parts, _MOST_CELLS // len(listing.programs)):
            board, asked = parts[at]
            scene, fold = Scene(habits, self._glance(board)), at % _MOST_FOLDS
            cues = self._cues, self.own, self.belief(board) if self.own else scene.glance.belief
            summed = np.array([*asked.values()]) @ Look(Questions(list(asked), language), scene).matrix(*cues)
            roots = starts[:, fold] * asked.total() / folds[fold].total()
            observed.append(Fold(Look(listed, scene).matrix(*cues), summed, roots))
        ridge = np.full(len(names), RIDGE)
        every = fit_tilt(listing, observed, range(len(names)), ridge)
        kept = worth_keeping(every, ridge, range(len(self._cues)))
        tilt = fit_tilt(listing, observed, kept, ridge)
        library = Library(language, rules, library.weights * np.exp(tilt.log_boosts), library.uses)
        weights, errors = ({names[cue]: value for cue, value in zip(kept, of.tolist(), strict=True)} for of in tilt[:2])
        return LearnedModel(domain, library, weights, errors, self.own)


def _parts(rows: Sequence[Asked]) -> list[tuple[str, Counter[Term]]]:
    """The questions of each board. Too few boards to hold one out are dealt into several parts each."""
    boards = by_board(rows)
    each = -(-_FEWEST_FOLDS // len(boards))
    return [
        (board, Counter(asked[part::each])) for board, asked in boards.items() for part in range(min(each, len(asked)))
    ]


def _fullest(parts: Sequence[tuple[str, Counter[Term]]], most: int) -> list[int]:
    return sorted(sorted(range(len(parts)), key=lambda at: -parts[at][1].total())[:most])
