"""Conditions on a value, such as "at least 3" or "water or land", for any language that can compare."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

from askwell.english.phrasebook import GENERAL, Phrasebook, itself
from askwell.language import BOOLEAN, Term

_OPPOSITES = {">=": "<", "<=": ">", "!=": "=="}
_MORE = "more|greater|higher|larger|bigger"
_LESS = "less|fewer|lower|smaller"
_OR_EQUAL = "or (equal [to]|same as|=)"
_RELATIONS = {
    ">": f"[strictly] ({_MORE}) than|above|over|exceed|exceeds|>",
    "<": f"[strictly] ({_LESS}) than|below|under|<",
    ">=": f"at least|no ({_LESS}) than|({_MORE}) [than] {_OR_EQUAL}|equal [to] or ({_MORE}) than|at or above|>=|≥"
    "|[a] minimum [of]",
    "<=": f"at most|no ({_MORE}) than|({_LESS}) [than] {_OR_EQUAL}|equal [to] or ({_LESS}) than|at or below|<=|≤"
    "|up to|[a] maximum [of]",
    "==": "[exactly] (equal [to]|equals|same as)|exactly|precisely|=|==",
    "!=": "(different|differ|differs) (from|than|to)|other than|!=|≠",
}


@dataclass(frozen=True, slots=True)
class Test:
    """A relation to a term; or `and`, `or` or `not` of other tests."""

    operator: str
    operands: tuple[Any, ...]

    def of(self, book: Phrasebook, subject: Term) -> Term:
        if self.operator in ("and", "or", "not"):
            return book.apply(self.operator, *(test.of(book, subject) for test in self.operands))
        return compare(book, self.operator, subject, self.operands[0])

    @property
    def exactly(self) -> Term | None:
        return self.operands[0] if self.operator == "==" else None


def relation(operator: str, value: Term) -> Test:
    return Test(operator, (value,))


def joined(operator: str, *tests: Test) -> Test:
    if operator != "not" and tests[0].operator == operator:
        first, rest = tests[0].operands
        return Test(operator, (first, joined(operator, rest, tests[1])))
    return Test(operator, tests)


def compare(book: Phrasebook, operator: str, a: Term, b: Term) -> Term:
    """With the comparisons that the language has: "at least 3" may become "more than 2"."""
    if operator not in _OPPOSITES or book.language.has_function(operator):
        return book.apply(operator, a, b)
    if operator != "!=" and b.type.kind == "N" and b.isdigit() and int(b) > 0:
        step = 1 if operator == "<=" else -1
        if bound := book.language.atom(str(int(b) + step)):
            return book.apply(operator[0], a, bound)
    return book.apply("not", book.apply(_OPPOSITES[operator], a, b))


def add_comparisons(book: Phrasebook) -> None:
    """The category `TEST:K` for values of each kind K, and clauses that apply one."""

    def clause(subject: Term, test: Test) -> Term | None:
        term = test.of(book, subject)
        return term if term.reads_world or term.free else None

    book.values("RELATION", _RELATIONS)
    book.values("BOUND", {">=": f"(or|and) ({_MORE}|above|over|up)|+", "<=": f"(or|and) ({_LESS}|below|under)"})
    ordered: dict[tuple[str, str], bool] = {}
    for primitive in book.language.primitives:
        if primitive.name in _RELATIONS and len(primitive.parameters) == 2 and primitive.parameters[0] != BOOLEAN:
            pair = primitive.parameters[0].kind, primitive.parameters[1].kind
            ordered[pair] = ordered.get(pair, False) or primitive.name in (">", "<")
    for subject, kind in ordered:
        book.add("B", book.categories(subject, f"TEST:{kind}"), clause, GENERAL)
    for kind, is_ordered in {
        kind: is_ordered for (_, kind), is_ordered in sorted(ordered.items(), key=lambda o: o[1])
    }.items():
        _add_tests(book, kind, is_ordered)


def _add_tests(book: Phrasebook, kind: str, is_ordered: bool) -> None:
    def related(operator: str, value: Term) -> Test | None:
        return relation(operator, value) if is_ordered or operator in ("==", "!=") else None

    def between(low: Term, high: Term) -> Test:
        return joined("and", relation(">=", low), relation("<=", high))

    def listed(first: Term, rest: Test) -> Test:
        return joined("or", relation("==", first), rest)

    value, test, options = book.categories(kind, f"TEST:{kind}", f"OPTIONS:{kind}")
    relation_, bound = book.categories("RELATION", "BOUND")
    book.add(test, [value], partial(relation, "=="), 0)
    book.add(test, [relation_, value], related, 0)
    book.add(options, [value, "or", value], lambda first, last: listed(first, relation("==", last)), 0)
    book.add(options, [value, options], lambda first, rest: None if first.args else listed(first, rest), 0)
    book.add(test, [options], itself, 0)
    book.add(test, ["either", options], itself, 0)
    book.add(test, ["not", test], partial(joined, "not"), 0)
    book.add(test, ["neither", test, "nor", test], lambda a, b: joined("not", joined("or", a, b)), 0)
    if is_ordered:
        book.add(test, [value, bound], lambda value, operator: relation(operator, value), 0)
        book.add(test, ["between", value, "and", value], between, 0)
        book.add(test, ["from", value, "to", value], between, 0)
        book.add(test, [value, "to", value], between, 0)
        book.add(test, [test, "or", test], partial(joined, "or"), 1)
        book.add(test, [test, "and", test], lambda a, b: None if a.exactly or b.exactly else joined("and", a, b), 1)
