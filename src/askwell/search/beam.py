"""Bottom-up search with too few steps to try everything: the most promising terms are combined first.

A term's merit is the EIG of the best program that holds it, and a rule's is that of the best term that it made.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import groupby, islice
from math import prod

from askwell.language import Term, Type
from askwell.search.bank import Bank
from askwell.search.cells import Cell, Recipe

P: dict[str, float] = {}
# A rule whose best program gains this fraction less than the best of all gets half as many steps.
_HALVING = P.get("h", 0.06)


class Beam:
    def __init__(self, bank: Bank, answers: Sequence[Type]) -> None:
        self.bank, self._answers = bank, answers
        self._merit: dict[Term, float] = defaultdict(float)
        self._record: dict[Hashable, float] = {}
        self._gains: set[float] = set()
        self._best = 0.0
        self._ranks: dict[Cell, list[Term]] = {}

    def grow(self, size: int, steps: float) -> list[Term]:
        """Fills the cells that programs of this size add; returns those programs, most informative first."""
        bank, space = self.bank, self.bank.space
        cells = space.level(size)
        quotas = self._share(cells, steps)
        for _, alike in groupby(cells, lambda cell: cell.size):
            candidates = []
            for cell in alike:
                terms = space.leaves(cell)
                for recipe in space.recipes(cell):
                    choices = [self._ranked(part) for part in recipe.parts]
                    count = quotas.get(recipe)
                    if count is None:
                        share = (
                            min(1, P.get("f", 8) * self._promise(recipe)) if cell.type.size != 2 or P.get("b", 1) else 0
                        )
                        count = round(prod(map(len, choices)) * share) + P.get("m", 1)
                    terms += map(recipe.term, islice(_best_first(choices, recipe.symmetric), count))
                candidates += [(cell, term) for term in terms]
            bank.add(candidates)
        programs = [t for cell in space.questions(self._answers, size) for t in bank.cells[cell] if bank.eig.get(t)]
        programs.sort(key=bank.eig.__getitem__, reverse=True)
        return programs

    def credit(self, programs: list[Term]) -> None:
        """A program that gains exactly what an earlier one does is likely that one in disguise, and earns nothing."""
        for program in programs:
            bits = round(self.bank.eig[program], 10)
            if bits not in self._gains:
                self._gains.add(bits)
                self._best = max(self._best, bits)
                self._raise(program, bits)
        self._ranks = {}

    def _raise(self, term: Term, bits: float) -> None:
        if bits > self._merit[term]:
            self._merit[term] = bits
            args = term.args[term.head.form == "lambda" :]
            rule = term.head, *[(arg.type.symbol, arg.free, arg.size > 0) for arg in args]
            self._record[rule] = max(bits / self._best, self._record.get(rule, 0.0))
            for arg in args:
                self._raise(arg, bits)

    def _ranked(self, cell: Cell) -> list[Term]:
        if cell not in self._ranks:
            entropy = self.bank.entropy
            self._ranks[cell] = sorted(
                self.bank.cells[cell], key=lambda t: (-self._merit.get(t, 0.0), -entropy.get(t, 0.0))
            )
        return self._ranks[cell]

    def _promise(self, recipe: Recipe) -> float:
        rule = recipe.head, *[(part.type.symbol, part.free, part.size > 0) for part in recipe.parts]
        record = self._record.get(rule, P.get("u", 0.8))
        return float(0.5 ** ((1 - record) / P.get("h", 0.1))) + P.get("e", 0.002)

    def _share(self, cells: list[Cell], steps: float) -> dict[Recipe, int]:
        """How many terms each recipe may make: steps go by promise, and what one cannot use goes to the others.

        A recipe that finishes a term of this same level is left out, as its parts do not exist yet.
        """
        bank, fresh, demands = self.bank, set(cells), []
        for cell in cells:
            # The steps that will make a whole program of it.
            cost = bank.cost(cell) + P.get("c", 4) * (
                bool(cell.type.element) + bank.space.bindings(cell) ** 0.5 * len(cell.free)
            )
            for recipe in bank.space.recipes(cell):
                if fresh.isdisjoint(recipe.parts):
                    whole = cost * prod(len(bank.cells[part]) for part in recipe.parts) / (1 + recipe.symmetric)
                    promise = self._promise(recipe)
                    demands.append((whole / promise, promise, cost, recipe))
        demands.sort(key=lambda demand: demand[0])
        promised, quotas = sum(demand[1] for demand in demands), {}
        for need, promise, cost, recipe in demands:
            rate = steps / max(promised, promise)
            quotas[recipe] = 2**62 if need <= rate else int(rate * promise / cost + 0.5)
            steps, promised = steps - min(need, rate) * promise, promised - promise
        return quotas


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
