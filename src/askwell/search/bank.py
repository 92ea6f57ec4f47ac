"""The terms found so far, one for each different behaviour over some worlds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import ceil, inf
from typing import Any

import numpy as np

from askwell.engine import Batch, Worlds, information
from askwell.engine.lowering import Tracer, batch_of
from askwell.language import Term, Type
from askwell.language.sets import Bag, Bits
from askwell.language.values import Value, guard
from askwell.search.cells import Cell, Space
from askwell.search.signatures import Signer

# Work is counted in steps: tracing one subterm once. The engine runs one over this many worlds in the same time.
_WORLDS_IN_A_STEP = 30_000
_WORLDS_IN_A_STEP_WITH_A_TARGET = 200
_STEPS_AT_ONCE = 20_000
_BINDERS = ("lambda", "map")


class Bank:
    def __init__(self, space: Space, worlds: Worlds, noise: float, jobs: int | None, tick: Callable[[], None]) -> None:
        """`tick` is called after each batch. If it raises, the search is over and the bank is of no more use."""
        self.space, self.worlds, self._noise, self._jobs, self._tick = space, worlds, noise, jobs, tick
        self.cells: dict[Cell, list[Term]] = defaultdict(list)
        self.eig: dict[Term, float] = {}
        """Of the whole programs that are defined in every world."""
        self.entropy: dict[Term, float] = {}
        """Of the true answer of each whole program."""
        self.tried: set[Term] = set()
        self._sizes: dict[tuple[Type, frozenset[Term]], dict[int, int]] = defaultdict(dict)
        self._signer = Signer(worlds, jobs)
        self._bare = replace(worlds, target=None) if noise or worlds.target is not None else None

    def cost(self, cell: Cell) -> float:
        """About how many steps it takes to add a term to a cell."""
        if cell.type.parameter:
            return 0.2
        slow = self.worlds.target is not None and not cell.free
        worlds = _WORLDS_IN_A_STEP_WITH_A_TARGET if slow else _WORLDS_IN_A_STEP
        return (1 + 0.7 * self.space.bindings(cell.free)) * (0.6 + len(self.worlds) / worlds)

    def add(self, candidates: Mapping[Cell, Iterable[Term]]) -> None:
        """Keeps those that differ, in some world, from every known term that is no larger."""
        batch: dict[Cell, list[Term]] = {}
        steps = 0.0
        for cell, terms in candidates.items():
            # Literals of different types may share their text.
            new = [term for term in dict.fromkeys(terms) if term not in self.tried or not term.args]
            self.tried.update(new)
            # Lambdas and maps are made of parts that already differ, so few of them would merge.
            self.cells[cell] += [term for term in new if term.head.form in _BINDERS]
            new = [term for term in new if term.head.form not in _BINDERS]
            cost = self.cost(cell)
            at_once = ceil(_STEPS_AT_ONCE / cost)
            for start in range(0, len(new), at_once):
                batch[cell] = new[start : start + at_once]
                steps += cost * len(batch[cell])
                if len(batch[cell]) == at_once or steps > _STEPS_AT_ONCE:
                    self._merge(batch)
                    batch, steps = {}, 0.0
        if batch:
            self._merge(batch)

    def _merge(self, candidates: dict[Cell, list[Term]]) -> None:
        tracer = Tracer()
        roots: list[int] = []
        starts = []
        for cell, terms in candidates.items():
            bindings = [*product(*([(name, code) for code in self.space.values[name]] for name in sorted(cell.free)))]
            for term in terms:
                starts.append(len(roots))
                for binding in bindings:
                    roots += map(tracer.tape.locate, _numbers(*tracer.trace(term, binding)))
        batch = batch_of(tracer.tape, [], [], [])
        signed = zip(starts, self._signer.signatures(batch, roots, starts), strict=True)
        programs: dict[Term, int] = {}
        for cell, terms in candidates.items():
            sizes, kept = self._sizes[cell.type, cell.free], self.cells[cell]
            is_whole = not cell.free and not cell.type.element
            for term, (start, signature) in zip(terms, signed, strict=False):
                if cell.size < sizes.get(signature, inf):
                    sizes[signature] = cell.size
                    kept.append(term)
                    if is_whole:
                        programs[term] = roots[start]
        if programs:
            self._score([*programs], _with_roots(batch, programs))
        self._tick()

    def _score(self, programs: list[Term], batch: Batch) -> None:
        eig, undefined, _ = information(batch, self.worlds, self._noise, self._jobs)
        entropy = information(batch, self._bare, 0.0, self._jobs).eig if self._bare else eig
        self.entropy.update(zip(programs, np.nan_to_num(entropy, nan=np.inf).tolist(), strict=True))
        self.eig.update(
            (program, bits) for program, bits, p in zip(programs, eig.tolist(), undefined, strict=True) if p == 0
        )


def _with_roots(batch: Batch, programs: dict[Term, int]) -> Batch:
    roots, two_valued = np.array([*programs.values()], np.int64), [program.type.size == 2 for program in programs]
    return replace(batch, roots=roots, lengths=np.ones_like(roots), two_valued=two_valued)


def _numbers(value: Any, undefined: Value) -> Sequence[Value]:
    """A value as numbers, from which it could be rebuilt."""
    if isinstance(value, Bits):
        return -1, undefined, *value.words
    if isinstance(value, Bag):
        return len(value.members), undefined, *value.members, *value.members.values()
    return (value if undefined == 0 else guard(value, undefined),)
