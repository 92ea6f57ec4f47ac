"""A table's language: conditions on its columns, such as `(> weight 12)`, joined by `and`, `or` and `not`.

Each column has types of its own, so the grammar pairs it only with its own values. A word's meaning depends on the
column beside it, so the reader takes any word, and `apply` looks it up.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from askwell.domains.table.columns import BLANK, NO_AND_YES, UNIT, Column, distinct_words, folded
from askwell.engine.worlds import Floats
from askwell.errors import InputError, did_you_mean
from askwell.language import BOOLEAN, Language, Primitive, Term, Type, literal
from askwell.language.general import LOGIC, read_only
from askwell.language.instructions import UNDEFINED
from askwell.language.language import Answer
from askwell.language.reader import MAX_SIZE, Misfit
from askwell.language.values import Table, Tape, Value, equal, keep, less

MOST_LISTED = 64
"""Thresholds or categories of one column in the grammar. Any other can be written too."""
_WORD = Type("W", "word")
_WHOLE = 2**50

# From a row's code, and the span of codes that equal the value.
_TESTS: dict[str, Callable[[Value, int, int], Value]] = {
    "==": lambda code, start, stop: equal(code, start) if stop > start else 0,
    "!=": lambda code, start, stop: equal(code, start) ^ 1 if stop > start else 1,
    ">": lambda code, start, stop: less(stop - 1, code),
    "<": lambda code, start, stop: less(code, start),
    ">=": lambda code, start, stop: less(start - 1, code),
    "<=": lambda code, start, stop: less(code, stop),
}
_RELATIONS = {"==": "", "!=": "not ", ">": "above ", "<": "below ", ">=": "at least ", "<=": "at most "}
_IN_TIME = _RELATIONS | {">": "after ", "<": "before ", ">=": "on or after ", "<=": "on or before "}
_COUNTS = {"==": "has", "!=": "does not have", ">": "has more than", "<": "has fewer than"}
_COUNTS |= {">=": "has at least", "<=": "has at most"}
_VERBS = {"is": ("is", "is not"), "has": ("has", "does not have"), "can": ("can", "can not")}
_SPELLINGS = {"==": ("=",), "!=": ("≠",), ">=": ("≥",), "<=": ("≤",)}
_DENIED = {"==": "!=", "!=": "=="}
_MIRRORED = {">": "<", "<": ">", ">=": "<=", "<=": ">="}


class TableLanguage(Language):
    max_chances = MAX_SIZE
    chance_in_grammar = True

    def __init__(self, columns: Sequence[Column], shares: Sequence[Floats], unasked: Mapping[str, str]) -> None:
        """`shares` are each column's cumulative distribution, from 0 to 1; `unasked` says why a column is left out."""
        self.columns, self._shares, self.unasked = columns, shares, unasked
        self.has_whole_grammar = not any(c.has_blanks or len(c.values) > MOST_LISTED for c in columns)
        self._texts: dict[int, str] = {}
        self._codes: dict[str, int] = {}
        self._next_code = count()
        words = distinct_words(column.name for column in columns)
        bare = [folded(UNIT.sub("", column.name)) for column in columns]
        self._numbers = {name: bare.index(name) for name, times in Counter(bare).items() if times == 1}
        self._numbers |= {folded(word): number for number, word in enumerate(words)}
        self._numbers |= {name: number for number, word in enumerate(words) for name in (word, columns[number].name)}
        self.names = [self._literal(word, Type(f"C{n}", "column"), columns[n].name) for n, word in enumerate(words)]
        self._listed = [{term: term for term in self._listed_values(number)} for number in range(len(columns))]
        askers = [self._asker(number) for number in range(len(columns))]
        self._asked_by = {asker.result: column for asker, column in zip(askers, columns, strict=True)}
        super().__init__(
            [
                *read_only(p for p in LOGIC if p.name not in ("and", "or")),
                *(p for p in LOGIC if p.name in ("and", "or")),
                *(name.head for name in self.names),
                *(term.head for listed in self._listed for term in listed),
                *(test for number in range(len(columns)) for test in self._tests(number)),
                *askers,
            ],
            [BOOLEAN, *self._asked_by],
        )

    def condition(self, number: int, relation: str, value: Any) -> Term:
        """`(relation column value)`"""
        if relation == "!=" and self.columns[number].kind == "yes/no":
            relation, value = "==", "no" if value == "yes" else "yes"
        term = self.value(number, value)
        return super().apply(relation, self.names[number], self._listed[number].get(term, term))

    def value(self, number: int, value: Any) -> Term:
        """The literal for a value of a column."""
        column = self.columns[number]
        return self._literal(column.word(value), _value_type(number, column, value), column.spell(value))

    def value_of(self, number: int) -> Term:
        """`(value column)`"""
        return super().apply("value", self.names[number])

    def parts(self, condition: Term) -> tuple[Column, Any]:
        """The column of a condition, and the value that it is compared with."""
        column = self.columns[self._numbers[condition.args[0]]]
        return column, column.read(condition.args[1]) if len(condition.args) > 1 else None

    def columns_in(self, program: Term) -> set[int]:
        return {self._numbers[term.args[0]] for term in program.walk() if term.head.reads_world}

    def number(self, name: str) -> int | None:
        """Which column a name stands for."""
        return self._numbers.get(name, self._numbers.get(folded(name)))

    def no_such_column(self, name: str) -> str:
        for unasked, reason in self.unasked.items():
            if folded(unasked) == folded(name):
                return f"{unasked} cannot be asked about, as it is {reason}"
        hint = did_you_mean(name, self.names) or f"the columns are {', '.join(self.names[:12])}"
        return f"expected a column, found {name}; {hint}"

    def is_program(self, text: str) -> bool:
        first = text.replace("(", " ").replace(")", " ").split()[:1]
        if not text.lstrip().startswith("("):
            return text.strip().lower() in ("true", "false")
        # English may start with a bracket too, but a column comes next.
        return not first or self.has_function(first[0]) or self.number(first[0]) is None

    def atom(self, word: str) -> Term:
        if word.lower() in ("true", "false"):
            return self.literals(BOOLEAN)[word.lower() == "true"]
        return Term(literal(word, _WORD, 0))

    def apply(self, name: str, *args: Term) -> Term:
        name = next((known for known, others in _SPELLINGS.items() if name in others), name.lower())
        if name == "value" and len(args) == 1:
            return self.value_of(self._column(args[0], 1))
        if name not in _TESTS:
            args = tuple(self._as_boolean(arg, at) for at, arg in enumerate(args, 1))
            if name == "not" and len(args) == 1 and args[0].head.name in _DENIED:
                return self.apply(_DENIED[args[0].head.name], *args[0].args)
            return super().apply(name, *args)
        if len(args) != 2:
            raise Misfit(f"{name} expected 2 arguments, found {len(args)}")
        subject, value = (arg.args[0] if arg.head.name == "value" and arg.args else arg for arg in args)
        if self.number(subject) is None and self.number(value) is not None:
            name, subject, value = _MIRRORED.get(name, name), value, subject
        number = self._column(subject, 1)
        column = self.columns[number]
        if name in _MIRRORED and not column.is_ordered:
            raise Misfit(f"{name} expected a column of numbers or dates, found {subject}", 1, "use == or !=")
        try:
            return self.condition(number, name, column.read(value))
        except InputError as error:
            raise Misfit(str(error), 2) from None

    def show(self, type: Type, code: int) -> Answer:
        if code == UNDEFINED or not (column := self._asked_by.get(type)):
            return super().show(type, code)
        value = column.values[code]
        return column.spell(value) if column.kind != "number" else int(value) if value.is_integer() else float(value)

    def code(self, type: Type, answer: object) -> int:
        if answer is None or not (column := self._asked_by.get(type)):
            return super().code(type, answer)
        start, stop = column.span(column.read(str(answer).strip()))
        return start if stop > start else len(column.values)

    def _column(self, word: Term, position: int) -> int:
        number = self.number(word)
        if number is None:
            raise Misfit(self.no_such_column(word), position)
        return number

    def _as_boolean(self, arg: Term, position: int) -> Term:
        """A yes/no column may stand alone."""
        if arg.type != _WORD:
            return arg
        number = self._column(arg, position)
        if self.columns[number].kind != "yes/no":
            example = self.condition(number, "==", self.columns[number].values[0])
            raise Misfit(f"expected a condition, found the column {arg}", position, f"compare it, as in {example}")
        return self.condition(number, "==", "yes")

    def _literal(self, word: str, type: Type, wording: str) -> Term:
        # Equal texts are one term to the engine, whatever their columns, so a code stands for the text alone.
        code = self._codes.setdefault(word, next(self._next_code))
        self._texts[code] = word
        return Term(literal(word, type, code, wording))

    def _listed_values(self, number: int) -> list[Term]:
        column, shares = self.columns[number], self._shares[number]
        values = column.values
        if len(values) > MOST_LISTED and column.is_ordered:
            cuts = np.unique(shares.searchsorted(np.arange(1, MOST_LISTED) / MOST_LISTED).clip(1, len(values) - 1))
            values = np.array([column.threshold(cut - 1, cut, above=True) for cut in cuts.tolist()])
        elif len(values) > MOST_LISTED:
            values = values[np.argsort(-np.diff(shares), kind="stable")[:MOST_LISTED]]
        return [self.value(number, value) for value in values]

    def _tests(self, number: int) -> list[Primitive]:
        column = self.columns[number]
        if column.kind == "yes/no":
            forms = [("==", value, _statement(column.name, value == "yes")) for value in NO_AND_YES]
        else:
            relations = _IN_TIME if column.kind == "date" else _RELATIONS
            names = [name for name in _TESTS if column.is_ordered or name not in _MIRRORED]
            forms = [(name, "", _comparison(column, name, relations[name])) for name in names]
        return [
            Primitive(
                name,
                (self.names[number].type, _value_type(number, column, value)),
                BOOLEAN,
                partial(self._test, number, name),
                wording,
                _SPELLINGS.get(name, ()),
                reads_world=True,
                chance=column.has_blanks,
                in_grammar=name in relations_of(column),
            )
            for name, value, wording in forms
        ]

    def _asker(self, number: int) -> Primitive:
        column = self.columns[number]
        name = "category" if column.kind == "yes/no" else column.kind
        return Primitive(
            "value",
            (self.names[number].type,),
            Type(f"A{number}", name, size=len(column.values)),
            lambda tape, _: self._cell(tape, number),
            "{0}",
            reads_world=True,
            chance=column.has_blanks,
            in_grammar=column.kind != "yes/no",
        )

    def _test(self, number: int, relation: str, tape: Tape, _: int, word: int) -> Value:
        column = self.columns[number]
        return _TESTS[relation](self._cell(tape, number), *column.span(column.read(self._texts[word])))

    def _cell(self, tape: Tape, number: int) -> Value:
        """A row's code. A blank takes one at random, the same throughout a program.

        The pick is among the stretches of values that the program tells apart, which are few.
        """
        code, column = tape.column(number), self.columns[number]
        if not column.has_blanks:
            return code
        cuts = {0, len(column.values)}
        for term in tape.program.walk():
            if term.head.reads_world and term.args[0] == self.names[number]:
                cuts.update(column.span(self.parts(term)[1]) if len(term.args) > 1 else range(len(column.values)))
        edges = sorted(cuts)
        masses = np.ceil(np.diff(self._shares[number][edges]) * _WHOLE).astype(np.int64)
        pick = tape.chance(len(masses), Table(masses).__getitem__, int(masses.sum()), key=number)
        return code + keep(Table(edges[:-1])[pick] - BLANK, equal(code, BLANK))


def relations_of(column: Column) -> tuple[str, ...]:
    """Those that the grammar, and so a suggested question, may use on a column."""
    if column.is_ordered:
        return (">", "<", "==", "!=") if len(column.values) <= 8 else (">", "<")
    return ("==", "!=") if len(column.values) > 2 else ("==",)


def verb_of(name: str) -> tuple[str, str] | None:
    """("has", "fur") for has_fur, has fur or hasFur."""
    match = re.fullmatch(r"((?i:is|has|can))(?:[ _]+|(?=[A-Z][a-z]))(\w[\w ]*)\??", name)
    return (
        (match[1].lower(), re.sub(r"^[A-Z](?=[a-z])", lambda first: first[0].lower(), match[2].replace("_", " ")))
        if match
        else None
    )


def _statement(name: str, holds: bool) -> str:
    if phrase := verb_of(name):
        return f"it {_VERBS[phrase[0]][not holds]} {phrase[1]}"
    return f"{{0}} is {'true' if holds else 'false'}"


def _comparison(column: Column, name: str, relation: str) -> str:
    """A column of small whole numbers with a plural name is a count: "it has 4 legs"."""
    is_count = column.kind == "number" and len(column.values) <= 8 and all(v.is_integer() for v in column.values)
    if is_count and re.fullmatch(r"[a-z]+[^aisu\W]s", column.name):
        return f"it {_COUNTS[name]} {{1}} {{0}}"
    return f"{{0}} is {relation}{{1}}"


def _value_type(number: int, column: Column, value: Any) -> Type:
    """Yes and no have a type each, so that each has a wording."""
    return Type(f"V{number}{value if column.kind == 'yes/no' else ''}", "value", ranged=True)
