"""Cues: what about a board may make a question more or less likely there. None of them knows a game."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from math import log
from typing import Any, NamedTuple

import numpy as np

from askwell.engine import answers, lower
from askwell.engine.worlds import Floats
from askwell.language import BOOLEAN, Language, Term
from askwell.models.features import Feature
from askwell.models.learned.fragments import is_individual
from askwell.models.measuring import Measurer
from askwell.observer import Belief

# On a larger belief, cues are taken from a fixed sample of this many worlds, so they cost the same on any board.
_WORLDS, _WORLDS_IF_RANDOM, _WORLDS_FOR_ANSWERS = 2**14, 2**10, 2**8


class Glance(NamedTuple):
    """All that cues need of a belief, which is little enough to keep."""

    belief: Belief
    entropy: float

    @classmethod
    def of(cls, belief: Belief) -> Glance:
        return cls(replace(belief, posterior=belief.posterior.thinned(_WORLDS)), belief.entropy)


class Questions:
    """Some programs, with all that cues need of them before a board is seen."""

    def __init__(self, programs: Sequence[Term], language: Language) -> None:
        self.programs, self.language = programs, language
        self.templates = [program.template() for program in programs]
        self.types = np.array([program.type.widest.name for program in programs])
        self._measurer = Measurer(programs, language)
        named = [[*dict.fromkeys(filter(is_individual, program.walk()))] for program in programs]
        places = {one: place for place, one in enumerate(dict.fromkeys(one for some in named for one in some))}
        self._individuals = list(places)
        self._namers = np.repeat(np.arange(len(programs)), [*map(len, named)])
        self._named = np.array([places[one] for some in named for one in some], np.int64)

    def information(self, belief: Belief) -> tuple[Floats, Floats]:
        """EIG, and the probability of an undefined answer. A question too costly to score counts as uninformative."""
        eig, undefined, _ = self._measurer.on(belief, _WORLDS, _WORLDS_IF_RANDOM)
        return np.nan_to_num(eig), np.nan_to_num(undefined)

    def naming(self, test: Callable[[Term], bool]) -> Floats:
        """The share of the individuals that each names which pass a test; 0 if it names none."""
        passing = np.array([*map(test, self._individuals)], float)[self._named]
        count = len(self.programs)
        return np.bincount(self._namers, passing, count) / np.maximum(np.bincount(self._namers, None, count), 1)


class Habits:
    """The questions that people ask again and again. How they fare on a board is the background of the cues."""

    def __init__(self, shares: Mapping[Term, float], language: Language) -> None:
        self.questions, self.shares = Questions(list(shares), language), list(shares.values())
        self.determined = [program for program in shares if not program.chances]
        self.batch = lower(self.determined, language)


class Scene:
    """A board, as the habitual questions find it."""

    def __init__(self, habits: Habits, glance: Glance) -> None:
        self.glance, belief, language = glance, glance.belief, glance.belief.domain.language
        eig = dict(zip(habits.questions.programs, habits.questions.information(belief)[0].tolist(), strict=True))
        whole, informative = defaultdict[str, float](float), defaultdict[str, float](float)
        for template, share, bits in zip(habits.questions.templates, habits.shares, eig.values(), strict=True):
            whole[template] += share
            informative[template] += share * (bits > 0)
        self.open = {template: informative[template] / whole[template] for template in whole}
        """For each template, the share of its questions that are still informative."""

        self.yes: dict[Term, float] = {}
        self.sightings = Counter[str]()
        """For each individual, how many questions it is already known to be the answer of."""
        worlds = belief.posterior.thinned(_WORLDS_FOR_ANSWERS)
        codes = answers(habits.batch, worlds, 1)
        for program, first, yes in zip(
            habits.determined, codes[:, 0].tolist(), (codes == 1) @ worlds.weights, strict=True
        ):
            if program.type == BOOLEAN:
                self.yes[program] = yes
            elif not eig[program]:
                self.sightings[str(language.show(program.type, first))] += 1


class Look:
    """Some questions on one board."""

    def __init__(self, questions: Questions, scene: Scene) -> None:
        self.questions, self.scene = questions, scene
        self.eig, self.undefined = questions.information(scene.glance.belief)
        self.informative = self.eig > 0

    def matrix(self, cues: Sequence[str], own: Sequence[Feature], belief: Belief) -> Floats:
        """[question, cue], and then a user's own features."""
        columns = np.empty((len(cues) + len(own), len(self.eig)))
        for column, name in zip(columns, cues, strict=False):
            cue, _, type = name.partition(":")
            column[:] = CUES[cue].value(self) * (self.questions.types == type if type else 1)
        for column, feature in zip(columns[len(cues) :], own, strict=True):
            column[:] = feature.column(self.questions.programs, repeat(belief), self.eig.tolist())
        return columns.T


class Cue(NamedTuple):
    meaning: str
    value: Callable[[Look], Any]
    by_type: bool = False
    """Whether each answer type may also have a weight of its own, as `glimpsed:number` does."""


def _rivals(look: Look) -> Any:
    """People pick a kind of question and then a case of it, so a case gains when its rivals are already answered."""
    logs = {template: log(share + 0.1) for template, share in look.scene.open.items()}
    return np.array([logs.get(template, 0.0) for template in look.questions.templates]) * look.informative


def _yes(look: Look) -> Any:
    return (
        np.array([2 * look.scene.yes.get(program, 0.5) - 1 for program in look.questions.programs]) * look.informative
    )


def _first(look: Look) -> Any:
    return look.questions.naming(lambda one: one == look.questions.language.literals(one.type)[0])


CUES = {
    "eig": Cue("EIG, in bits", lambda look: look.eig, by_type=True),
    "uninformative": Cue("EIG is 0", lambda look: ~look.informative, by_type=True),
    "progress": Cue(
        "EIG as a share of all that is left to learn", lambda look: look.eig / max(look.scene.glance.entropy, 1.0)
    ),
    "rivals": Cue("ln of the share of questions with its template that are informative too", _rivals, by_type=True),
    "yes": Cue("how far a yes is likelier than a no", _yes),
    "first": Cue("it names the first individual of a type", _first),
    "seen": Cue(
        "it names an individual that is in sight",
        lambda look: look.questions.naming(lambda one: look.scene.sightings[one] > 0) * look.informative,
        by_type=True,
    ),
    "glimpsed": Cue(
        "it names an individual that is in sight exactly once",
        lambda look: look.questions.naming(lambda one: look.scene.sightings[one] == 1) * look.informative,
        by_type=True,
    ),
}


def cue_names(language: Language) -> list[str]:
    types = [*dict.fromkeys(type.widest.name for type in language.answers)]
    split = [f"{name}:{type}" for name, cue in CUES.items() if cue.by_type and len(types) > 1 for type in types]
    return [*CUES, *split]


def meaning_of(name: str) -> str:
    cue, _, type = name.partition(":")
    return CUES[cue].meaning + (f", if the answer's type is {type}" if type else "")
