"""Improving the leading programs by replacing one part at a time, which finds pieces that are poor on their own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from askwell.language import Term, Type
from askwell.search.beam import Beam
from askwell.search.cells import Cell

Variants = Iterator[tuple[Term, float]]
"""Terms, each with the steps that it takes to trace what is new in it."""

_STEPS_A_NODE = 0.4


def climb(beam: Beam, leaders: Sequence[Term], size: int, steps: float) -> None:
    """Adds to the bank programs of this size that differ in one part from a leader, which may be smaller."""
    bank, space = beam.bank, beam.bank.space

    def variants(term: Term, wanted: Type, scope: frozenset[Term], growth: int, above: float) -> Variants:
        is_lambda = term.head.form == "lambda"
        inner = scope | {term.args[0]} if is_lambda else scope
        here = above + _STEPS_A_NODE * space.bindings(scope)

        def instead(cell: Cell) -> Variants:
            cost = above + _STEPS_A_NODE * space.bindings(cell.free)
            return ((piece, cost) for piece in beam.ranked(cell))

        def within(place: int) -> Variants:
            for arg, cost in variants(term.args[place], term.head.parameters[place], inner, growth, here):
                yield Term(term.head, (*term.args[:place], arg, *term.args[place + 1 :])), cost

        cells = space.fitting(wanted, scope, term.size + growth) if term.size + growth < size else []
        return _in_turn([*map(instead, cells), *map(within, range(is_lambda, len(term.args)))])

    by_type: dict[Type, list[Term]] = defaultdict(list)
    scoring = bank.cost(Cell(leaders[0].type, frozenset(), size)) if leaders else 0
    for variant, cost in _in_turn([variants(p, p.type, frozenset(), size - p.size, 0) for p in leaders]):
        if variant not in bank.tried:
            steps -= cost + scoring
            if steps < 0:
                break
            by_type[variant.type].append(variant)
    bank.add({Cell(type, frozenset(), size): programs for type, programs in by_type.items()})


def _in_turn(streams: list[Variants]) -> Variants:
    return (item for items in zip_longest(*streams) for item in items if item)
