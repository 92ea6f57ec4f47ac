"""Questions as the search holds them, before they become programs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from askwell.engine.worlds import Floats

T = TypeVar("T")


class Condition(NamedTuple):
    column: int
    relation: int
    low: int
    """The code that is matched, or the nearest one below the threshold."""
    high: int


ANY = Condition(-1, 0, 0, 0)
"""Holds the place that a sweep fills."""


class Draft(NamedTuple):
    """((first joint second) joint third), which is every way to join three conditions."""

    conditions: tuple[Condition, ...] = ()
    joints: tuple[str, ...] = ()
    worth: float = 0.0
    """Bits per cost."""

    def denied(self) -> Draft:
        conditions = tuple(condition._replace(relation=condition.relation ^ 1) for condition in self.conditions)
        return Draft(conditions, tuple("or" if joint == "and" else "and" for joint in self.joints), self.worth)

    def without(self, place: int) -> Draft:
        joint = max(place - 1, 0)
        return Draft(
            self.conditions[:place] + self.conditions[place + 1 :], self.joints[:joint] + self.joints[joint + 1 :]
        )


def replaced(items: Sequence[T], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


def joined(truths: Sequence[Floats], joints: Sequence[str]) -> Floats:
    """P(yes), from that of each condition."""
    yes = truths[0]
    for joint, truth in zip(joints, truths[1:], strict=True):
        yes = yes * truth if joint == "and" else 1 - (1 - yes) * (1 - truth)
    return yes


def ranked(drafts: Iterable[Draft]) -> list[Draft]:
    """The best first, and each once, in whatever order its conditions stand."""
    distinct = {(frozenset(d.conditions), d.joints, len(set(d.joints)) > 1 and d.conditions[-1]): d for d in drafts}
    return sorted(distinct.values(), key=lambda draft: -round(draft.worth, 13))


def varied(drafts: Sequence[Draft], count: int) -> list[Draft]:
    """The best drafts on different columns, and then the best of the rest."""
    firsts: dict[frozenset[int], Draft] = {}
    for draft in drafts:
        firsts.setdefault(frozenset(condition.column for condition in draft.conditions), draft)
    return list(dict.fromkeys([*firsts.values(), *drafts]))[:count]
