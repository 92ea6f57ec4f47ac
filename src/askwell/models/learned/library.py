"""A tree-substitution grammar: weighted fragments, which give the probability of a program before any board is seen."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np

from askwell.engine.worlds import Floats, Integers
from askwell.grammar.grammar import MAX_SIZE, Grammar
from askwell.language import Language, Term
from askwell.models.learned.forest import TOP, Choice, Choices, Forest, Place, Rule
from askwell.models.learned.fragments import Filling, Hole, filled
from askwell.models.learned.induction import own_rules
from askwell.models.learned.reading import FragmentReader

_UNSEEN = 0.1
_USES_OF_A_HABIT = 1.0
_MOST_HABITUAL_PROGRAMS = 4000


class Listing(NamedTuple):
    """Σ g(x) f(x) over all programs is estimated, without bias, by Σ weights · f over these, which may repeat."""

    programs: list[Term]
    roots: Integers
    """The rule that each was started with."""
    weights: Floats
    draws: Integers
    """How often each was drawn; 0 for one that is summed exactly."""


class Library:
    """In each place, a fragment is picked in proportion to its weight among those that can stand there."""

    def __init__(self, language: Language, rules: Sequence[Rule], weights: Floats, uses: Floats) -> None:
        self.language, self.rules, self.weights = language, rules, weights
        self.uses = uses
        """Each rule's expected uses in the questions that it was learned from."""
        self._choices = Choices(rules, language)

    def records(self) -> list[str]:
        """A line for each rule: its symbol, weight, uses and fragment."""
        lines = zip(self.rules, self.weights.tolist(), self.uses.tolist(), strict=True)
        return [f"{symbol} {weight:.10g} {uses:.10g} {fragment}" for (symbol, fragment), weight, uses in lines]

    @classmethod
    def from_records(cls, records: Sequence[str], language: Language) -> Library:
        """The inverse of `records`, in the same language or in that of other rules of the game."""
        reader = FragmentReader(language)
        # A rule that this language adds was never used, and still has some probability.
        found = {rule: (_UNSEEN * share, 0.0) for rule, share in own_rules(Grammar.of(language, chance=True)).items()}
        for record in records:
            name, weight, uses, text = record.split(" ", 3)
            symbol = reader.types[name]
            fragment = reader.read(text, symbol)
            if isinstance(fragment.head, Hole) or not (1e-100 < float(weight) < 1e100 and 0 <= float(uses) < 1e100):
                raise ValueError(f"the rule {record}")
            found[symbol, fragment] = float(weight), float(uses)
        return cls(language, list(found), *np.array([*found.values()]).T)

    def log_probabilities(self, programs: Sequence[Term]) -> Floats:
        """ln g(x), summed over all derivations; -inf outside the grammar."""
        admitted = [place for place, program in enumerate(programs) if self._admits(program)]
        forest = Forest(self._choices, [programs[place] for place in admitted])
        result = np.full(len(programs), -np.inf)
        result[admitted] = forest.log_probabilities(self.weights[:, None])[:, 0]
        return result

    @cached_property
    def habits(self) -> dict[Term, float]:
        """The programs of the whole questions that were asked again, with each one's share of their uses."""
        programs = defaultdict[Term, float](float)
        for number, fragment, _, fillings in self._habitual.values():
            for literals in fillings:
                programs[filled(fragment, literals)] += self.uses[number] / fillings.number
        return dict(programs)

    def listing(self, grain: float, seed: int) -> Listing:
        """The habits, and every derivation at least as likely as `grain`; then a stratified sample of the others."""
        random = Random(seed)

        @cache
        def options(place: Place) -> tuple[list[Choice], list[float], list[float]]:
            weights = self.weights[[choice.number for choice in self._choices[place]]]
            probabilities = (weights / weights.sum()).tolist()
            return self._choices[place], probabilities, list(accumulate(probabilities))

        def picks(place: Place, mass: float | None) -> Iterator[tuple[Choice, Filling, float | None]]:
            """Each with its probability so far; None stands for one draw, which is worth a grain."""
            choices, probabilities, cumulative = options(place)
            if mass is None:
                (choice,) = random.choices(choices, cum_weights=cumulative)
                yield choice, choice.fillings.draw(random), None
                return
            owed = random.random()
            for choice, probability in zip(choices, probabilities, strict=True):
                share = mass * probability / choice.fillings.number
                if share >= grain or choice.number in self._habitual:
                    yield from ((choice, literals, share) for literals in choice.fillings)
                elif (owed := owed + mass * probability / grain) >= 1:
                    # The unlikely choices share one running sum, and each grain that it passes is a draw.
                    draws, owed = divmod(owed, 1)
                    yield from ((choice, choice.fillings.draw(random), None) for _ in range(int(draws)))

        def grow(place: Place, mass: float | None, room: int) -> Iterator[tuple[Term, int, float | None]]:
            for (number, fragment, places, _), literals, share in picks(place, mass):
                if fragment.size <= room:
                    for fillers, final in grow_each(places, share, room - fragment.size):
                        yield filled(fragment, literals, fillers), number, final

        def grow_each(
            places: list[Place], mass: float | None, room: int
        ) -> Iterator[tuple[tuple[Term, ...], float | None]]:
            if not places:
                yield (), mass
                return
            for first, _, share in grow(places[0], mass, room):
                for rest, final in grow_each(places[1:], share, room - first.size):
                    yield (first, *rest), final

        found = defaultdict[tuple[Term, int, bool], float](float)
        for program, root, mass in grow(TOP, 1.0, MAX_SIZE):
            if self._admits(program):
                found[program, root, mass is None] += grain if mass is None else mass
        programs, roots, drawn = zip(*found, strict=True)
        weights = np.array([*found.values()])
        return Listing(list(programs), np.array(roots), weights, np.rint(weights / grain).astype(np.int64) * drawn)

    @cached_property
    def _habitual(self) -> dict[int, Choice]:
        chosen, room = {}, _MOST_HABITUAL_PROGRAMS
        for choice in sorted(self._choices[TOP], key=lambda choice: -self.uses[choice.number]):
            if not choice.holes and self.uses[choice.number] >= _USES_OF_A_HABIT and choice.fillings.number <= room:
                chosen[choice.number] = choice
                room -= choice.fillings.number
        return chosen

    def _admits(self, program: Term) -> bool:
        return program.size <= MAX_SIZE and program.chances <= self.language.max_chances
