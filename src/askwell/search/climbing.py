"""Improving the leading programs by replacing one part at a time, which finds pieces that are poor on their own."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from askwell.language import Term, Type
from askwell.search.beam import Beam
from askwell.search.cells import Cell


def climb(beam: Beam, leaders: Sequence[Term], size: int, steps: float) -> None:
    """Adds to the bank programs of this size that differ in one part from a leader, which may be smaller."""
    bank, candidates = beam.bank, []

    def variants(
        term: Term, wanted: Type, scope: frozenset[Term], growth: int, cost: float
    ) -> Iterator[tuple[Term, float]]:
        """Each with the steps that it takes to trace what is new in it."""
        is_lambda = term.head.form == "lambda"
        inner = scope | {term.args[0]} if is_lambda else scope
        deeper = cost + 0.4 * bank.space.bindings(Cell(wanted, scope, 0))

        def within(place: int) -> Iterator[tuple[Term, float]]:
            for arg, total in variants(term.args[place], term.head.parameters[place], inner, growth, deeper):
                yield Term(term.head, (*term.args[:place], arg, *term.args[place + 1 :])), total

        def instead(cell: Cell) -> Iterator[tuple[Term, float]]:
            total = cost + 0.4 * bank.space.bindings(cell)
            return ((piece, total) for piece in beam.ranked(cell))

        cells = bank.space.fitting(wanted, scope, term.size + growth) if term.size + growth < size else []
        return _in_turn([*map(instead, cells), *map(within, range(is_lambda, len(term.args)))])

    for variant, cost in _in_turn([variants(p, p.type, frozenset(), size - p.size, 0) for p in leaders]):
        if variant not in bank.tried:
            cell = Cell(variant.type, variant.free, size)
            steps -= cost + bank.cost(cell)
            if steps < 0:
                break
            candidates.append((cell, variant))
    bank.add(candidates)


def _in_turn(streams: list[Iterator[tuple[Term, float]]]) -> Iterator[tuple[Term, float]]:
    return (item for items in zip_longest(*streams) for item in items if item)
