"""Finding informative questions of up to three conditions, without listing the billions that a table allows.

A beam of the best questions grows a condition at a time, and then each condition is swept again with the others held,
until none improves. The gains here only steer the search: the engine scores what it finds.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product

import numpy as np

from askwell.domains.table.columns import BLANK, Column, cost_of
from askwell.domains.table.drafts import ANY, Condition, Draft, joined, ranked, replaced, varied
from askwell.domains.table.language import TableLanguage, relations_of
from askwell.domains.table.sweep import (
    ABOVE,
    BASE,
    BELOW,
    EQUAL,
    MARGIN,
    MATCHES,
    ORDERS,
    RELATIONS,
    SUMS,
    UNEQUAL,
    WHOLE,
    sweep,
)
from askwell.engine import Worlds
from askwell.engine.noise import heard
from askwell.engine.worlds import Floats
from askwell.language import Term

MOST_CONDITIONS = 3
BREADTH = 24
TIE = 1e-6
"""A further condition must gain more bits than this."""
_DUST = MARGIN / 1000
_SLOTS = 8
_FEWEST_KEPT = 20
_TRIES_IN_A_SWEEP = 300_000
_CELLS_IN_A_BEAM = 1_500_000
_CELLS_IN_A_SAMPLE = 400_000
_LEAST_SAMPLE = 4000


class Finder:
    """Holds what all of a table's searches share."""

    def __init__(self, language: TableLanguage, shares: Sequence[Floats]) -> None:
        self.language, self.columns = language, language.columns
        flags = [ORDERS * c.is_ordered + MATCHES * ("==" in relations_of(c)) for c in self.columns]
        self.layout = np.column_stack([np.cumsum([0, *map(len, shares[:-1])]), flags])
        self.shares = np.concatenate(shares)
        self.places = np.concatenate([np.append(_places(column), 1.0) for column in self.columns])
        self.has_costs = any(column.cost for column in self.columns)

    def questions(
        self, worlds: Worlds, noise: float, conditions: int, among: Collection[int], breadth: int
    ) -> Iterator[Term]:
        """Promising questions on some of the columns, the best first. `breadth` is the most that the beam holds."""
        drafts = _Search(self, worlds, noise, among, breadth).run(conditions) if among else []
        return map(self._program, drafts)

    def _program(self, draft: Draft) -> Term:
        draft = min(draft, draft.denied(), key=self._negativity)
        program, *others = map(self._condition, draft.conditions)
        if draft.joints in (("and", "and"), ("or", "or")):  # nested as English is read
            return self.language.apply(draft.joints[0], program, self.language.apply(draft.joints[0], *others))
        for joint, other in zip(draft.joints, others, strict=True):
            program = self.language.apply(joint, program, other)
        return program

    def _negativity(self, draft: Draft) -> tuple[int, int]:
        """A question tells as much as its denial, so the one with fewer of "not", and then of "below", is asked."""
        denials = sum(
            (relation == UNEQUAL) != (self.columns[number].kind == "yes/no" and low == 0)
            for number, relation, low, _ in draft.conditions
        )
        return denials, sum(condition.relation == BELOW for condition in draft.conditions)

    def _condition(self, condition: Condition) -> Term:
        number, relation, low, high = condition
        column = self.columns[number]
        if relation < EQUAL:
            return self.language.condition(number, RELATIONS[relation], column.threshold(low, high, relation == ABOVE))
        if relation == UNEQUAL and len(column.values) == 2:
            relation, low = EQUAL, 1 - low
        return self.language.condition(number, RELATIONS[relation], column.values[low])


class _Search:
    def __init__(self, finder: Finder, worlds: Worlds, noise: float, among: Collection[int], breadth: int) -> None:
        self.finder, self.worlds, self.noise = finder, worlds, float(noise)
        self.among = np.array(sorted(among))
        codes = worlds.columns[:-1]
        # One sort of code and row together is faster than an argsort, and keeps equal codes in the rows' order.
        keyed = np.sort(codes.astype(np.int64) << 32 | np.arange(len(worlds)))
        self.ordered, self.order = (keyed >> 32).astype(np.int32), keyed.astype(np.int32)
        target = np.zeros(len(worlds), np.int64) if worlds.target is None else worlds.target
        self.classes = np.unique(target, return_inverse=True)[1]
        if self.classes.max() == len(worlds) - 1:
            self.classes[:] = 0
        self.whole = np.bincount(self.classes, worlds.weights)
        self.breadth = min(max(_CELLS_IN_A_BEAM // (len(worlds) * len(among)), 2), breadth)
        self.swept: dict[tuple[Draft, int], list[Draft]] = {}
        cheapest = min(cost_of([finder.columns[number]]) for number in among)
        self.ceiling = min(self._most_bits(), worlds.entropy) / cheapest

    def run(self, conditions: int) -> list[Draft]:
        found = self._best(Draft((ANY,)), 0, max(len(self.among), 4 * self.breadth))
        # Where a sweep skips rows, the best thresholds are then tuned on all of them.
        found = ranked([*found, *(map(self._tuned, ranked(found)[:8]) if self._stride(len(self.among)) > 1 else ())])
        if conditions > 1 and not self._is_enough(found):
            found += self._longer(found, conditions)
        best = [max((d.worth + TIE for d in found if len(d.conditions) < size), default=0) for size in range(1, 4)]
        found = ranked(draft for draft in found if draft.worth > max(best[len(draft.conditions) - 1], 2 * MARGIN))
        # Scoring is dear on many rows, so only the best of each length go on to it.
        by_length = ([draft for draft in found if len(draft.conditions) == size] for size in range(1, 4))
        return ranked(draft for drafts in by_length for draft in drafts[: max(4 * self.breadth, _FEWEST_KEPT)])

    def _longer(self, singles: list[Draft], conditions: int) -> list[Draft]:
        rows = max(_CELLS_IN_A_SAMPLE // len(self.among), _LEAST_SAMPLE)
        if len(self.worlds) > 2 * rows:
            rough = _Search(self.finder, self.worlds.thinned(rows), self.noise, self.among, self.breadth)
            return [self._tuned(draft) for draft in rough.run(conditions) if len(draft.conditions) > 1]
        # Blanks blur every question that they are in, so a weak condition without any may grow into the best.
        sharp = [single for single in singles if not self.finder.columns[single.conditions[0].column].has_blanks]
        starts = dict.fromkeys([*varied(singles, self.breadth), *sharp[:2]])
        pairs = ranked(pair for single in starts for pair in self._grown(single, 6))
        found = ranked(map(self._improved, varied(pairs, self.breadth)))
        if conditions < 3 or self._is_enough(found):
            return found
        seeds = varied(ranked([*found, *pairs]), self.breadth)
        triples: list[Draft] = []
        while seeds:
            record = triples[0].worth if triples else 0.0
            grown = ranked(triple for seed in seeds for triple in self._grown(seed, 2))
            triples = ranked([*triples, *map(self._improved, varied(grown, self.breadth))])
            # Two conditions of the best may do as well alone, or better in another arrangement.
            seeds = [best.without(at) for best in triples[: 1 + self.breadth // 4] for at in range(3)]
            found += map(self._improved, seeds[:3])
            if not triples or triples[0].worth < record + TIE or self._is_enough(triples):
                break
        return found + triples[: self.breadth]

    def _grown(self, draft: Draft, count: int) -> Iterator[Draft]:
        """With one more condition, in each arrangement."""
        first, *rest = draft.conditions
        for joints in product(("and", "or"), repeat=len(draft.conditions)):
            orders = [(*draft.conditions, ANY)]
            if len(set(joints)) > 1:
                orders += (first, ANY, *rest), (*rest, ANY, first)
            for conditions in orders:
                yield from self._best(Draft(conditions, joints), conditions.index(ANY), count)

    def _most_bits(self) -> float:
        """What the most even split of the rows would tell; an odd number of equal rows cannot be halved."""
        weights = self.worlds.weights
        evenest = len(weights) // 2 / len(weights) if np.ptp(weights) < 1e-15 else max(weights.max(), 0.5)
        split, certain = self._doubt(np.array([evenest, 0.0]))
        return float(split - certain)

    def _is_enough(self, drafts: list[Draft]) -> bool:
        return any(draft.worth > self.ceiling - TIE for draft in drafts)

    def _improved(self, draft: Draft) -> Draft:
        """With each condition the best that it can be, given the others."""
        size, place, unchanged = len(draft.conditions), 0, 0
        while unchanged < size:
            better = next((other for other in self._best(draft, place, 1) if other.worth > draft.worth + _DUST), draft)
            unchanged = 1 if better.worth > draft.worth + TIE else unchanged + 1
            draft, place = better, (place + 1) % size
        return draft

    def _tuned(self, draft: Draft) -> Draft:
        """With the best thresholds on the same columns."""
        for place, condition in enumerate(draft.conditions):
            draft = next(iter(self._sweep(draft, place, [condition.column], 1)), draft._replace(worth=0.0))
        return draft

    def _best(self, draft: Draft, place: int, count: int) -> list[Draft]:
        """The draft with other conditions at one place."""
        key = Draft(replaced(draft.conditions, place, ANY), draft.joints), count
        if key not in self.swept:
            self.swept[key] = self._sweep(draft, place, self.among, count)
        return self.swept[key]

    def _sweep(self, draft: Draft, place: int, columns: Iterable[int], count: int) -> list[Draft]:
        finder, weights, among = self.finder, self.worlds.weights, np.asarray(columns)
        others = [self._truth(c) if at != place else weights for at, c in enumerate(draft.conditions)]
        base, top = (joined(replaced(others, place, np.full(len(weights), p)), draft.joints) for p in (0.0, 1.0))
        doubts = weights * self._doubt(base), weights * self._doubt(top)
        sums = np.zeros((SUMS, len(self.whole) + 1))
        sums[WHOLE, :-1], sums[BASE, :-1] = self.whole, np.bincount(self.classes, weights * base)
        sums[BASE, -1] = doubts[0].sum()
        gains, found = np.full((len(among), _SLOTS), -1.0), np.zeros((len(among), _SLOTS, 3), np.int64)
        table = among, self.ordered, self.order, finder.layout, finder.shares, finder.places
        rows = weights * (top - base), doubts[1] - doubts[0], self.classes
        sweep(*table, *rows, sums, self.noise, self._stride(len(among)), gains, found)
        rest = draft.without(place)
        worths = gains + MARGIN * sum(map(self._margin, rest.conditions))
        if finder.has_costs:
            worths /= [[cost_of({*self._columns(rest), finder.columns[number]})] for number in among]
        # Each column's best comes before any column's second best.
        is_second = np.arange(_SLOTS) != worths.argmax(axis=1)[:, None]
        chosen = np.lexsort((-worths.ravel().round(13), is_second.ravel(), gains.ravel() == -1))[:count]
        return [
            Draft(
                replaced(draft.conditions, place, Condition(int(among[at]), *found[at, slot].tolist())),
                draft.joints,
                float(worths[at, slot]),
            )
            for at, slot in (divmod(index, _SLOTS) for index in chosen.tolist())
            if gains[at, slot] > -1
        ]

    def _stride(self, columns: int) -> int:
        return 1 + len(self.worlds) * len(self.whole) * columns // _TRIES_IN_A_SWEEP

    def _columns(self, draft: Draft) -> set[Column]:
        return {self.finder.columns[condition.column] for condition in draft.conditions}

    def _margin(self, condition: Condition) -> float:
        if not self.finder.columns[condition.column].is_ordered:
            return 1.0
        places = self.finder.places[self.finder.layout[condition.column, 0] :]
        return float(places[condition.high] - places[condition.low]) if condition.relation < EQUAL else 0.0

    def _truth(self, condition: Condition) -> Floats:
        """P(condition | row)"""
        number, relation, low, _ = condition
        codes, shares = self.worlds.columns[number], self.finder.shares[self.finder.layout[number, 0] :]
        start = low if relation >= EQUAL else 0
        truth: Floats = np.where(codes == BLANK, shares[low + 1] - shares[start], (start <= codes) & (codes <= low))
        return 1 - truth if relation & 1 else truth

    def _doubt(self, yes: Floats) -> Floats:
        """H(heard | row)"""
        p = heard(yes, np.ones(1), 1, self.noise).clip(1e-300, 1 - 1e-16)
        doubt: Floats = -p * np.log2(p) - (1 - p) * np.log2(1 - p)
        return doubt


def _places(column: Column) -> Floats:
    """The values on a scale from 0 to 1."""
    if not column.is_ordered or len(column.values) < 2:
        return np.zeros(len(column.values))
    halves = column.values / 2
    places: Floats = (halves - halves[0]) / ((halves[-1] - halves[0]) or 1)
    return places
