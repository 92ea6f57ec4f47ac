"""The terms found so far, one for each different behaviour over some worlds."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from askwell.engine import Batch, Worlds, information
from askwell.engine.lowering import Tracer, batch_of
from askwell.language import Term
from askwell.language.sets import Bag, Bits
from askwell.language.values import Value, guard
from askwell.search.cells import Cell, Space
from askwell.search.signatures import Signer

# Work is counted in steps: tracing one subterm once. The engine runs one over this many worlds in the same time.
_WORLDS_IN_A_STEP = 6000
_WORLDS_IN_A_STEP_WITH_A_TARGET = 200
_STEPS_AT_ONCE = 20_000


class Bank:
    def __init__(self, space: Space, worlds: Worlds, noise: float, jobs: int | None, tick: Callable[[], None]) -> None:
        """`tick` is called between batches, and may raise to stop the search."""
        self.space, self.worlds, self._noise, self._jobs, self._tick = space, worlds, noise, jobs, tick
        self.cells: dict[Cell, list[Term]] = defaultdict(list)
        self.eig: dict[Term, float] = {}
        """Of the whole programs that are defined in every world."""
        self.entropy: dict[Term, float] = {}
        """Of the true answer of each whole program."""
        self.tried: set[Term] = set()
        self._sizes: dict[tuple[Any, ...], int] = {}
        self._signer = Signer(worlds, jobs)
        self._bare = replace(worlds, target=None) if noise or worlds.target is not None else None

    def cost(self, cell: Cell) -> float:
        """About how many steps it takes to add a term to a cell."""
        if cell.type.parameter:
            return 0.2
        slow = self.worlds.target is not None and not cell.free
        worlds = _WORLDS_IN_A_STEP_WITH_A_TARGET if slow else _WORLDS_IN_A_STEP
        return (1 + 0.7 * self.space.bindings(cell)) * (0.6 + len(self.worlds) / worlds)

    def add(self, candidates: Sequence[tuple[Cell, Term]]) -> list[Term]:
        """Keeps, and returns, those that differ in some world from every known term that is no larger."""
        kept, batch, steps = [], [], 0.0
        costs = {cell: self.cost(cell) for cell in {cell for cell, _ in candidates}}
        for cell, term in candidates:
            # Literals of different types may share their text.
            if term.args and term in self.tried:
                continue
            self.tried.add(term)
            if term.head.form in ("lambda", "map"):
                # Their parts are already distinct, so few of them would merge.
                self.cells[cell].append(term)
                kept.append(term)
                continue
            batch.append((cell, term))
            steps += costs[cell]
            if steps > _STEPS_AT_ONCE:
                kept += self._add(batch)
                batch, steps = [], 0.0
        return kept + self._add(batch) if batch else kept

    def _add(self, candidates: list[tuple[Cell, Term]]) -> list[Term]:
        self._tick()
        tracer = Tracer()
        roots: list[int] = []
        starts = []
        for _, term in candidates:
            starts.append(len(roots))
            if not term.free:
                roots += map(tracer.tape.locate, _numbers(*tracer.trace(term)))
                continue
            names = sorted(term.free)
            for codes in product(*map(self.space.values.__getitem__, names)):
                roots += map(tracer.tape.locate, _numbers(*tracer.trace(term, zip(names, codes, strict=True))))
        batch = batch_of(tracer.tape, [], [], [])
        kept, programs, outputs = [], [], []
        for (cell, term), start, signature in zip(
            candidates, starts, self._signer.signatures(batch, roots, starts), strict=True
        ):
            key = signature, cell.type.kind, cell.type.symbol, cell.free
            if cell.size < self._sizes.get(key, 2**62):
                self._sizes[key] = cell.size
                self.cells[cell].append(term)
                kept.append(term)
                if not cell.free and not cell.type.element:
                    programs.append(term)
                    outputs.append(roots[start])
        if programs:
            self._score(programs, _batch_of(batch, programs, outputs))
        return kept

    def _score(self, programs: list[Term], batch: Batch) -> None:
        eig, undefined, _ = information(batch, self.worlds, self._noise, self._jobs)
        entropy = information(batch, self._bare, 0.0, self._jobs).eig if self._bare else eig
        self.entropy.update(zip(programs, np.nan_to_num(entropy, nan=np.inf).tolist(), strict=True))
        self.eig.update(
            (program, bits) for program, bits, p in zip(programs, eig.tolist(), undefined, strict=True) if p == 0
        )


def _batch_of(batch: Batch, programs: list[Term], roots: list[int]) -> Batch:
    two_valued = [program.type.size == 2 for program in programs]
    return replace(batch, roots=np.array(roots, np.int64), lengths=np.ones(len(roots), np.int64), two_valued=two_valued)


def _numbers(value: Any, undefined: Value) -> Sequence[Value]:
    """A value as numbers, from which it could be rebuilt."""
    if isinstance(value, Bits):
        return -1, undefined, *value.words
    if isinstance(value, Bag):
        return len(value.members), undefined, *value.members, *value.members.values()
    return (value if undefined == 0 else guard(value, undefined),)
