"""A grammar as a value: it gives q(x), samples, enumerates and prints."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import inf

import numpy as np

from askwell.grammar.enumeration import Enumerator
from askwell.grammar.rules import START, Rule, Rules, Symbol, uniform_rules
from askwell.grammar.sampling import Floats, Sample, sample
from askwell.language import Language, Primitive, Term, Type

MAX_SIZE = 100


@dataclass(frozen=True, eq=False, repr=False)
class Grammar:
    """Draws that pass `max_size` applications, or make more random picks than can be scored, are dropped.

    The others keep their probability, so q(x) sums to less than 1: about 0.82 in Battleship.
    """

    language: Language
    table: Rules
    max_size: int = MAX_SIZE
    start = START

    @classmethod
    def of(
        cls, language: Language, chance: bool = False, max_size: int = MAX_SIZE, answers: Sequence[Type] | None = None
    ) -> Grammar:
        """The paper's: each symbol picks uniformly among its rules.

        `chance` adds random primitives such as `draw`; `answers` keeps to questions of some types.
        """
        return cls(
            language,
            uniform_rules(language, chance or language.chance_in_grammar, answers or language.answers),
            max_size,
        )

    def rules(self, symbol: Symbol = START) -> Sequence[Rule]:
        return self.table[symbol]

    def log_probability(self, program: Term) -> float:
        """ln q(x); -inf outside the grammar."""
        return float(self.log_probabilities([program])[0])

    def log_probabilities(self, programs: Sequence[Term]) -> Floats:
        index = self._index
        known: dict[Symbol, dict[Term, float]] = {symbol: {} for symbol in index}

        def cost(term: Term, symbol: Symbol) -> float:
            if term not in known[symbol]:
                total, children = index[symbol].get(term.head if term.args else term, (inf, ()))
                for child, arg in zip(children[::-1], term.args[::-1], strict=False):
                    total += cost(arg, child)
                known[symbol][term] = total
            return known[symbol][term]

        return -np.array([cost(program, START) if self._admits(program) else inf for program in programs], float)

    def sample(self, count: int, seed: int = 0) -> Sample:
        """`count` accepted draws."""
        return sample(self.table, count, seed, self.max_size, self.language.max_chances)

    def likeliest(self, least_log_probability: float) -> list[tuple[Term, float]]:
        """Every program at least this likely, with ln q(x), likeliest first."""
        listed = self._enumerator.within(START, -least_log_probability)
        return [(term, -cost) for cost, term in listed if self._admits(term)]

    def enumerate(self) -> Iterator[tuple[Term, float]]:
        """Every program once, with ln q(x), likeliest first."""
        rules = [rule for own in self.table.values() for rule in own]
        most_rules = 1 + self.max_size * max((len(rule.children) for rule in rules), default=0)
        done = 0
        for budget in range(int(most_rules * max((rule.cost for rule in rules), default=0)) + 2):
            listed = self.likeliest(-budget)
            yield from listed[done:]
            done = len(listed)

    def __str__(self) -> str:
        """The rules with their probabilities. A symbol's bound variables follow it in brackets."""
        lines = []
        for symbol, rules in self.table.items():
            for (probability, _), alike in groupby(rules, lambda rule: (rule.probability, rule.children or None)):
                written = [*map(_written, alike)]
                listed = " | ".join(written if len(written) < 6 else [written[0], "…", written[-1]])
                lines.append(f"{_named(symbol):>10} -> {probability:.4f}  {listed}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Grammar: {sum(map(len, self.table.values())):,} rules for {len(self.table)} symbols>"

    def _admits(self, program: Term) -> bool:
        return program.size <= self.max_size and program.chances <= self.language.max_chances

    @cached_property
    def _enumerator(self) -> Enumerator:
        return Enumerator(self.table, self.max_size)

    @cached_property
    def _index(self) -> dict[Symbol, dict[Primitive | str, tuple[float, tuple[Symbol, ...]]]]:
        """Each rule's cost and children, by its head; by name for a leaf, as variables are made afresh."""
        return {
            symbol: {rule.head if rule.children else rule.head.name: (rule.cost, rule.children) for rule in rules}
            for symbol, rules in self.table.items()
        }


def _named(symbol: Symbol) -> str:
    return f"{symbol.name}[{symbol.scope}]" if symbol.scope else symbol.name


def _written(rule: Rule) -> str:
    parts = " ".join([rule.head.name, *rule.bound, *map(_named, rule.children)])
    return f"({parts})" if rule.children else parts
