"""Listing programs from the likeliest down."""

from bisect import bisect_right
from collections.abc import Iterator
from math import inf
from operator import itemgetter

from askwell.grammar.rules import Rules, Symbol, least_costs
from askwell.language import Term

Costed = tuple[float, Term]
_COST = itemgetter(0)
# Equal costs differ by rounding when summed in another order, and must fall on one side of a budget.
_SLACK = 1e-9


class Enumerator:
    """Lists a symbol's programs up to a cost (-ln q), and keeps the longest list of each symbol to cut shorter ones."""

    def __init__(self, rules: Rules, max_size: int) -> None:
        self._rules, self._max_size, self._least = rules, max_size, least_costs(rules)
        self._listed: dict[Symbol, tuple[float, list[Costed]]] = {symbol: (-inf, []) for symbol in rules}

    def within(self, symbol: Symbol, budget: float) -> list[Costed]:
        covered, listed = self._listed[symbol]
        if budget > covered + _SLACK / 2:
            listed = [
                (cost, term)
                for rule in self._rules[symbol]
                for cost, args in self._arguments(rule.children, rule.cost, budget)
                if (term := rule.build(args)).size <= self._max_size
            ]
            listed.sort(key=_COST)
            self._listed[symbol] = budget, listed
        return listed[: bisect_right(listed, budget + _SLACK, key=_COST)]

    def _arguments(
        self, symbols: tuple[Symbol, ...], spent: float, budget: float
    ) -> Iterator[tuple[float, tuple[Term, ...]]]:
        reserved = sum(self._least[symbol] for symbol in symbols)
        if spent + reserved > budget + _SLACK:
            return
        if not symbols:
            yield spent, ()
            return
        last = self.within(symbols[-1], budget - spent - reserved + self._least[symbols[-1]])
        if last:
            for so_far, args in self._arguments(symbols[:-1], spent, budget - last[0][0]):
                for cost, term in last[: bisect_right(last, budget - so_far + _SLACK, key=_COST)]:
                    yield so_far + cost, (*args, term)
