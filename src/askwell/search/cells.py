"""The grammar as a bottom-up search sees it: cells of like terms, and the recipes that fill each from smaller ones."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from askwell.language import Language, Primitive, Term, Type
from askwell.language.terms import variable

# Of the general primitives: those whose arguments can be swapped, and those that another gives with them swapped.
_SYMMETRIC = ("and", "or", "+", "==", "union", "intersection")
_MIRRORED = {"<": ">"}
# What it takes to be rid of a variable: a lambda, a map, and something that makes an answer of the list.
_BINDING = 3


class Cell(NamedTuple):
    """The terms of one type and size that use exactly these variables."""

    type: Type
    free: frozenset[Term]
    size: int


class Recipe(NamedTuple):
    head: Primitive
    parts: tuple[Cell, ...]
    """Where its arguments come from; for a lambda, just the body."""
    symmetric: bool
    """Whether the parts are one cell, and their order makes no difference."""

    def term(self, args: tuple[Term, ...]) -> Term:
        return Term(self.head, (_variable(self.head.parameters[0]), *args) if self.head.form == "lambda" else args)


class Space:
    """Every program of a language's grammar, less those that answer at random."""

    def __init__(self, language: Language) -> None:
        self.language = language
        usable = [p for p in language.primitives if p.in_grammar and not p.chance]
        self._functions = [p for p in usable if p.parameters and not _is_mirror_image(p, usable)]
        variables = sorted({_variable(p.parameters[0]) for p in usable if p.form == "lambda"})
        self._leaves = [*(Term(p) for p in usable if not p.parameters), *variables]
        self._types = [*dict.fromkeys(p.result for p in usable)]
        self._scopes = [frozenset(v) for count in range(len(variables) + 1) for v in combinations(variables, count)]
        self.values = {name: self._codes(name.type) for name in variables}
        """The codes that each variable can stand for."""
        self.recipes = cache(self._recipes)

    def leaves(self, cell: Cell) -> list[Term]:
        return [leaf for leaf in self._leaves if (leaf.type, leaf.free, 0) == cell] if not cell.size else []

    def questions(self, answers: Sequence[Type], size: int) -> list[Cell]:
        """The cells of whole programs."""
        return [Cell(type, frozenset(), size) for type in self._types if type.widest in answers]

    def level(self, size: int) -> list[Cell]:
        """The cells whose terms can first be part of a whole program of this size, parts before wholes."""
        cells = []
        for type, free in product(self._types, self._scopes):
            around = _BINDING * len(free) + bool(type.element) + bool(type.parameter)
            if around <= size:
                cells.append(Cell(type, free, size - around))
        return sorted(cells, key=lambda cell: cell.size)

    def fitting(self, parameter: Type, scope: frozenset[Term], size: int) -> list[Cell]:
        """The cells whose terms can be an argument at a place where these variables are bound."""
        return [Cell(type, free, size) for type in self._within(parameter) for free in self._scopes if free <= scope]

    def bindings(self, variables: frozenset[Term]) -> int:
        return prod(len(self.values[name]) for name in variables)

    def _recipes(self, cell: Cell) -> list[Recipe]:
        recipes = []
        for head in self._functions if cell.size else ():
            if head.result == cell.type:
                swappable = head.name in _SYMMETRIC and len(head.parameters) == 2 and len(set(head.parameters)) == 1
                seen: set[tuple[Cell, ...]] = set()
                for parts in self._parts(head, cell):
                    if not (swappable and parts[::-1] in seen) and all(map(self._is_inhabited, parts)):
                        recipes.append(Recipe(head, parts, swappable and parts[0] == parts[1]))
                        seen.add(parts)
        return recipes

    def _parts(self, head: Primitive, cell: Cell) -> Iterator[tuple[Cell, ...]]:
        if head.form == "lambda":
            bound = _variable(head.parameters[0])
            for type in self._within(head.parameters[1]) if bound not in cell.free else ():
                yield from [(Cell(type, free, cell.size - 1),) for free in (cell.free | {bound}, cell.free)]
            return
        count, scopes = len(head.parameters), [scope for scope in self._scopes if scope <= cell.free]
        for frees in product(scopes, repeat=count):
            if frozenset().union(*frees) == cell.free:
                for types, sizes in product(
                    product(*map(self._within, head.parameters)), _splits(cell.size - 1, count)
                ):
                    yield tuple(map(Cell, types, frees, sizes))

    def _is_inhabited(self, cell: Cell) -> bool:
        return bool(self.recipes(cell) or self.leaves(cell))

    def _within(self, parameter: Type) -> list[Type]:
        return [type for type in self._types if parameter in (type, type.within)]

    def _codes(self, type: Type) -> list[int]:
        return [term.head.code for term in self.language.literals(type)] if type.within else [*range(type.size or 0)]


_variable = cache(variable)


def _is_mirror_image(primitive: Primitive, others: list[Primitive]) -> bool:
    mirror = _MIRRORED.get(primitive.name), primitive.parameters[::-1]
    return any((other.name, other.parameters) == mirror for other in others)


def _splits(total: int, count: int) -> list[tuple[int, ...]]:
    """The ways to share a size among so many arguments, largest first, so that `(+ (size Red) 1)` reads naturally."""
    if count == 1:
        return [(total,)]
    return [(first, *rest) for first in range(total, -1, -1) for rest in _splits(total - first, count - 1)]
