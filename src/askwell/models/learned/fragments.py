"""Fragments: parts of programs with gaps, written as terms.

A hole, `<N>`, takes any program of its type. A slot, `S#1`, takes any literal of its type, each as likely as the next.
No fragment names an individual (a literal of a type that lambdas range over), so what is learned about one holds for
all. Different slots take different literals: numbered slots in rising order, so that `(f S#1 S#2)` stands for each pair
once, and lettered slots, as in `(f S#a S#b)`, in any order.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import combinations, permutations, product
from math import comb, perm, prod
from random import Random

from askwell.language import Language, Primitive, Term, Type

Filling = Mapping[Type, tuple[Term, ...]]
"""The literals for a fragment's slots of each type, by rank."""
Scope = frozenset[Term]
"""The variables that are bound."""

QUESTION = Type("question", "question")
"""The symbol of a whole question."""


class Hole(Primitive):
    pass


class Slot(Primitive):
    """Its `code` is its rank among the fragment's slots of that type, from 0."""


class OrderedSlot(Slot):
    pass


@cache
def hole(type: Type) -> Term:
    return Term(Hole(f"<{type}>", (), type))


@cache
def slot(type: Type, rank: int, ordered: bool) -> Term:
    if ordered:
        return Term(OrderedSlot(f"{type}#{rank + 1}", (), type, code=rank))
    return Term(Slot(f"{type}#{chr(ord('a') + rank % 26) * (1 + rank // 26)}", (), type, code=rank))


def is_individual(term: Term) -> bool:
    return term.head.form == "literal" and term.type.variable is not None


def is_one_of_many(term: Term) -> bool:
    """An individual, or a literal from a range, such as a number."""
    return term.head.form == "literal" and (term.type.ranged or term.type.variable is not None)


def abstracted(term: Term, which: Callable[[Term], bool] = is_individual, ordered: bool = True) -> Term:
    """With slots in place of some literals; or with its slots renamed, where some were cut away."""
    named = [*dict.fromkeys(leaf for leaf in term.walk() if which(leaf) or isinstance(leaf.head, Slot))]
    renamed: dict[Term, Term] = {}
    for type in {leaf.type for leaf in named}:
        group = sorted((leaf for leaf in named if leaf.type == type), key=lambda leaf: ordered and leaf.head.code)
        renamed |= {leaf: slot(type, rank, ordered or len(group) == 1) for rank, leaf in enumerate(group)}
    return _rebuilt(term, lambda leaf: renamed.get(leaf, leaf)) if named else term


def cuts(term: Term) -> Iterator[Term]:
    """The term with a hole in place of one subterm or literal, in every way."""
    for place, (arg, type) in enumerate(zip(term.args, term.head.parameters, strict=True)):
        if arg.args or arg.head.form == "literal":
            for cut in hole(type), *cuts(arg):
                yield Term(term.head, (*term.args[:place], cut, *term.args[place + 1 :]))


def holes(fragment: Term, scope: Scope = frozenset()) -> Iterator[tuple[Type, Scope]]:
    """From left to right, each with the variables that the fragment binds around it."""
    if isinstance(fragment.head, Hole):
        yield fragment.type, scope
    for arg in fragment.args:
        yield from holes(arg, scope | {fragment.args[0]} if fragment.head.form == "lambda" else scope)


class Fillings:
    """The ways to fill a fragment's slots, which can be too many to list."""

    def __init__(self, fragment: Term, language: Language) -> None:
        slots = sorted((leaf for leaf in fragment.walk() if isinstance(leaf.head, Slot)), key=_code)
        last_slots = {leaf.type: leaf.head for leaf in slots}
        self._types = list(last_slots)
        self._choices = [
            (_literals(language, type), last.code + 1, isinstance(last, OrderedSlot))
            for type, last in last_slots.items()
        ]
        self.number = prod((comb if ordered else perm)(len(every), many) for every, many, ordered in self._choices)

    def __iter__(self) -> Iterator[Filling]:
        choices = [(combinations if ordered else permutations)(every, many) for every, many, ordered in self._choices]
        return (dict(zip(self._types, choice, strict=True)) for choice in product(*choices))

    def draw(self, random: Random) -> Filling:
        drawn = [(random.sample(every, many), ordered) for every, many, ordered in self._choices]
        choice = [tuple(sorted(some, key=_code) if ordered else some) for some, ordered in drawn]
        return dict(zip(self._types, choice, strict=True))


def match(fragment: Term, term: Term) -> list[Term] | None:
    """What fills each hole, if the term is a case of the fragment."""
    fillers: list[Term] = []
    named: dict[Term, Term] = {}
    if not _fits(fragment, term, fillers, named):
        return None
    for (one, first), (other, second) in permutations(named.items(), 2):
        in_order = isinstance(one.head, OrderedSlot) and one.type == other.type
        if first == second or (in_order and _code(one) < _code(other) and _code(first) > _code(second)):
            return None
    return fillers


def filled(fragment: Term, literals: Filling, fillers: tuple[Term, ...] = ()) -> Term:
    """The inverse of `match`."""
    remaining = iter(fillers)

    def fill(leaf: Term) -> Term:
        if isinstance(leaf.head, Slot):
            return literals[leaf.type][leaf.head.code]
        return next(remaining) if isinstance(leaf.head, Hole) else leaf

    return _rebuilt(fragment, fill)


def types_by_symbol(language: Language) -> dict[str, Type]:
    used = (type for primitive in language.primitives for type in (primitive.result, *primitive.parameters))
    return {type.symbol: type for type in (*used, QUESTION)}


def _fits(part: Term, term: Term, fillers: list[Term], named: dict[Term, Term]) -> bool:
    head = part.head
    if part.args:
        if head is not term.head:
            return False
        for inner, arg in zip(part.args, term.args, strict=True):  # noqa: SIM110 (this is the hot loop)
            if not _fits(inner, arg, fillers, named):
                return False
        return True
    if isinstance(head, Hole):
        fillers.append(term)
        return True
    if isinstance(head, Slot):
        is_literal = term.head.form == "literal" and term.head.in_grammar
        return is_literal and term.type.symbol == part.type.symbol and named.setdefault(part, term) == term
    return part == term


def _rebuilt(term: Term, leaf: Callable[[Term], Term]) -> Term:
    """The same tree with each leaf replaced, from left to right."""
    return Term(term.head, tuple([_rebuilt(arg, leaf) for arg in term.args])) if term.args else leaf(term)


@lru_cache(64)
def _literals(language: Language, type: Type) -> list[Term]:
    return [term for term in language.literals(type) if term.head.in_grammar and term.type == type]


def _code(term: Term) -> int:
    return term.head.code
