"""Bottom-up search with too few steps to try everything: the most promising terms are combined first.

A term's merit is the EIG of the best program that holds it. A rule's record is how near its terms have come to the
best program of their day.
"""

from collections.abc import Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import groupby, islice
from math import prod

from askwell.language import Primitive, Term
from askwell.search.bank import Bank
from askwell.search.cells import Cell, Recipe

_UNTRIED_RECORD = 0.8
# A rule whose record is this much lower gets half as many steps.
_HALVING = 0.1
# From this promise up, a rule finishes every term that its own level has begun.
_FULL_PROMISE = 1 / 8
# Roughly what it takes to carry a set, or a term for each variable, on to a whole program.
_STEPS_TO_FINISH = 4
_EVERY_TERM = 2**62


class Beam:
    def __init__(self, bank: Bank) -> None:
        self.bank = bank
        self._merit: dict[Term, float] = {}
        self._record: dict[Hashable, float] = {}
        self._ranks: dict[Cell, list[Term]] = {}
        self._gains: set[float] = set()
        self._best = 0.0

    def grow(self, size: int, steps: float) -> None:
        """Fills the cells that programs of this size are the first to need."""
        space = self.bank.space
        cells = space.level(size)
        quotas = self._share(cells, steps)
        for _, alike in groupby(cells, lambda cell: cell.size):
            candidates = {}
            for cell in alike:
                candidates[cell] = space.leaves(cell)
                for recipe in space.recipes(cell):
                    choices = [self.ranked(part) for part in recipe.parts]
                    count = quotas.get(recipe)
                    if count is None:
                        count = 1 + round(prod(map(len, choices)) * min(1, self._promise(recipe) / _FULL_PROMISE))
                    candidates[cell] += map(recipe.term, islice(_best_first(choices, recipe.symmetric), count))
            self.bank.add(candidates)

    def credit(self, programs: Iterable[Term]) -> None:
        """A program that gains exactly what an earlier one does is likely that one in disguise, and earns nothing."""
        for program in programs:
            bits = round(self.bank.eig[program], 10)
            if bits and bits not in self._gains:
                self._gains.add(bits)
                self._best = max(self._best, bits)
                self._raise(program, bits)
        self._ranks = {}

    def ranked(self, cell: Cell) -> list[Term]:
        if cell not in self._ranks:
            merit, entropy = self._merit.get, self.bank.entropy.get
            self._ranks[cell] = sorted(self.bank.cells[cell], key=lambda term: (-merit(term, 0), -entropy(term, 0)))
        return self._ranks[cell]

    def _raise(self, term: Term, bits: float) -> None:
        if bits > self._merit.get(term, 0):
            self._merit[term] = bits
            args = term.args[term.head.form == "lambda" :]
            rule = _rule(term.head, args)
            self._record[rule] = max(bits / self._best, self._record.get(rule, 0))
            for arg in args:
                self._raise(arg, bits)

    def _promise(self, recipe: Recipe) -> float:
        record = self._record.get(_rule(recipe.head, recipe.parts), _UNTRIED_RECORD)
        return float(0.5 ** ((1 - record) / _HALVING))

    def _share(self, cells: list[Cell], steps: float) -> dict[Recipe, int]:
        """How many terms each recipe may make: steps go by promise, and what one cannot use goes to the others.

        A recipe that takes up a term of this same level is paid for with that term.
        """
        bank, fresh, demands = self.bank, set(cells), []
        for cell in cells:
            later = bool(cell.type.element) + len(cell.free) * bank.space.bindings(cell.free) ** 0.5
            cost = bank.cost(cell) + _STEPS_TO_FINISH * later
            for recipe in bank.space.recipes(cell):
                if fresh.isdisjoint(recipe.parts):
                    whole = cost * prod(len(bank.cells[part]) for part in recipe.parts) / (1 + recipe.symmetric)
                    promise = self._promise(recipe)
                    demands.append((whole / promise, promise, cost, recipe))
        demands.sort(key=lambda demand: demand[0])
        promised, quotas = sum(demand[1] for demand in demands), {}
        for need, promise, cost, recipe in demands:
            rate = max(steps, 0) / max(promised, promise)
            quotas[recipe] = _EVERY_TERM if need <= rate else round(rate * promise / cost)
            steps, promised = steps - min(need, rate) * promise, promised - promise
        return quotas


def _rule(head: Primitive, parts: Iterable[Term | Cell]) -> Hashable:
    return head, *[(part.type.symbol, part.free, part.size > 0) for part in parts]


def _best_first(choices: list[list[Term]], symmetric: bool) -> Iterator[tuple[Term, ...]]:
    """Every way to take one of each, by the product of their ranks: the best meet many, and the worst only the best."""
    if len(choices) == 1:
        yield from zip(choices[0])
        return
    pending = [(1, (0,) * len(choices), 0)] if all(choices) else []
    while pending:
        weight, ranks, first = heappop(pending)
        if not symmetric or ranks[0] <= ranks[1]:
            yield tuple(map(list.__getitem__, choices, ranks))
        for axis in range(first, len(ranks)):
            rank = ranks[axis] + 1
            if rank < len(choices[axis]):
                heappush(pending, (weight // rank * (rank + 1), (*ranks[:axis], rank, *ranks[axis + 1 :]), axis))
