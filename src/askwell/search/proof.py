"""Branch and bound: showing that no program of some size gains more than a given number of bits.

A program's EIG is at most the entropy of its answer. That is at most the logarithm of how many values its type has
and, where its head does not read the world, the sum of its arguments' entropies. All that these bounds leave in
doubt is run on every world.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import inf, log2, prod

from askwell.language import Term
from askwell.search.bank import Bank
from askwell.search.cells import Cell, Recipe

# Entropies that are equal in exact arithmetic differ by less than this.
ROUNDING = 1e-12
# Each size takes at least about this many times the steps of the last.
_GROWTH = 4


class OverBudgetError(Exception):
    """The proof would take more steps than are left."""


class Prover:
    def __init__(self, bank: Bank) -> None:
        self.bank = bank
        self._steps_left = self._spent_on_size = 0.0
        self._filled_above: dict[Cell, float] = {}

    def allow(self, steps: float) -> None:
        self._steps_left, self._spent_on_size = steps, 0.0

    def starts_next_size(self) -> bool:
        """False where the last size suggests that the steps would run out halfway, and so be wasted."""
        expected, self._spent_on_size = _GROWTH * self._spent_on_size, 0.0
        return expected <= self._steps_left

    def above(self, cell: Cell, bits: float) -> list[Term]:
        """Every term of the cell that is always defined and has more entropy than this, or a smaller one's equal.

        At -inf it is every term, defined or not.
        """
        if cell.free or cell.type.element:
            bits = -inf
        elif cell.type.size and log2(cell.type.size) <= bits:
            return []
        bits = -inf if bits < 0 else bits
        if bits < self._filled_above.get(cell, inf):
            terms = self.bank.space.leaves(cell)
            for recipe in self.bank.space.recipes(cell):
                terms += map(recipe.term, self._arguments(recipe, bits, self.bank.cost(cell)))
            self.bank.add({cell: terms})
            self._filled_above[cell] = bits
        terms = self.bank.cells[cell]
        return list(terms) if bits == -inf else [term for term in terms if self.bank.entropy[term] > bits]

    def _arguments(self, recipe: Recipe, bits: float, cost: float) -> Iterator[tuple[Term, ...]]:
        parts = recipe.parts
        if bits > -inf and not recipe.head.reads_world and len(parts) < 3 and not any(p.type.element for p in parts):
            if len(parts) == 2:
                return self._pairs(recipe, bits, cost)
            choices = [self.above(parts[0], bits)]
        else:
            choices = [self.above(part, -inf) for part in parts]
        self._spend(cost * prod(map(len, choices)) / (1 + recipe.symmetric))
        return combinations_with_replacement(choices[0], 2) if recipe.symmetric else product(*choices)

    def _pairs(self, recipe: Recipe, bits: float, cost: float) -> Iterator[tuple[Term, ...]]:
        """Those whose entropies add up to more than `bits`."""
        entropy = self.bank.entropy.__getitem__
        small, large = sorted(recipe.parts, key=lambda part: part.size)
        most = log2(large.type.size) if large.type.size else inf
        few = self.above(small, bits - most)
        many = sorted(self.above(large, bits - max(map(entropy, few))), key=entropy) if few else []
        firsts = [bisect_left(many, bits - entropy(term), key=entropy) for term in few]
        self._spend(cost * sum(len(many) - first for first in firsts) / (1 + recipe.symmetric))
        pairs = ((one, other) for one, first in zip(few, firsts, strict=True) for other in many[first:])
        if recipe.symmetric:
            return (pair for pair in pairs if pair[0] <= pair[1])
        return pairs if small is recipe.parts[0] else (pair[::-1] for pair in pairs)

    def _spend(self, steps: float) -> None:
        if steps > self._steps_left:
            raise OverBudgetError
        self._steps_left -= steps
        self._spent_on_size += steps
