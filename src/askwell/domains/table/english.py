"""A table's questions in English, which names its columns and values and leaves the subject out."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

from askwell.domains.table.columns import Column
from askwell.domains.table.language import TableLanguage
from askwell.domains.table.parsing import VERBS, Parser, verb_of
from askwell.english import English
from askwell.language import Term

_RELATIONS = {"==": "", "!=": "not ", ">": "above ", "<": "below ", ">=": "at least ", "<=": "at most "}
_IN_TIME = _RELATIONS | {">": "after ", "<": "before ", ">=": "on or after ", "<=": "on or before "}
_JOINTS = ("and", "or")


class TableEnglish(English):
    """As in "Is weight above 12 and habitat water, or does it have fur?". A comma closes the group before it."""

    language: TableLanguage

    def __init__(self, language: TableLanguage) -> None:
        self.language = language

    def word(self, program: Term) -> str:
        if program.head.name == "value":
            return f"What is {self.language.parts(program)[0].name}?"
        text = _Sentence(self.language).group(program, outermost=True)
        return re.sub(r"\w", lambda first: first[0].upper(), text, count=1) + "?"

    def words(self, programs: Iterable[Term]) -> list[str]:
        return [*map(self.word, programs)]

    def parse(self, question: str) -> Term:
        return self._parser.parse(question)

    @cached_property
    def _parser(self) -> Parser:
        return Parser(self.language)


class _Sentence:
    """Leaves out the verb, and the column, where they are those of the condition before."""

    def __init__(self, language: TableLanguage) -> None:
        self.language, self.verb = language, ""

    def group(self, term: Term, outermost: bool = False) -> str:
        name = term.head.name
        if name == "not":
            return f"{self._start('is')}it false that ({_Sentence(self.language).plain(term.args[0])})"
        if name not in _JOINTS:
            return self._condition(term)
        left, right = term.args
        is_mixed = left.head.name in _JOINTS and left.head.name != name
        if is_mixed and not (outermost and _is_flat(left)):
            first = self._bracketed(left)
        else:
            first = self.group(left, outermost and not is_mixed) + "," * is_mixed
        if right.head.name in _JOINTS:
            return f"{first} {name} {self._bracketed(right)}"
        continued = None if is_mixed else self._continued(left.args[1] if left.head.name == name else left, right)
        return f"{first}{',' * (not is_mixed and not _is_flat(left))} {name} {continued or self.group(right)}"

    def plain(self, term: Term) -> str:
        self.verb = "is"
        return self.group(term)

    def _bracketed(self, term: Term) -> str:
        start = "" if self.verb else self._start("is")
        return f"{start}({self.group(term)})"

    def _start(self, verb: str) -> str:
        is_new, self.verb = verb != self.verb, verb
        return f"{verb} " if is_new or verb != "is" else ""

    def _condition(self, term: Term) -> str:
        if not term.args:
            return self._start("is") + term.lower()
        column, value = self.language.parts(term)
        if column.kind != "yes/no":
            return f"{self._start('is')}{column.name} {_comparison(term, column, value)}"
        holds = (value == "yes") == (term.head.name == "==")
        if phrase := verb_of(column.name):
            verb, complement = VERBS[phrase[0]], phrase[1]
            self.verb = ""
            return f"{self._start(verb[0])}it {'' if holds else 'not '}{verb[1]}{complement}"
        return f"{self._start('is')}{column.name} {'true' if holds else 'false'}"

    def _continued(self, before: Term, term: Term) -> str | None:
        """The "land" of "habitat water or land"."""
        if not (before.head.reads_world and term.head.reads_world and before.args[0] == term.args[0]):
            return None
        column, value = self.language.parts(term)
        is_clear = column.is_ordered or (column.kind == "category" and self.language.number(value) is None)
        # "not water or land" would read as neither.
        if is_clear and (before.head.name == term.head.name or "==" not in (before.head.name, term.head.name)):
            return _comparison(term, column, value)
        return None


def _comparison(term: Term, column: Column, value: object) -> str:
    spelled = column.spell(value)
    is_plain = column.is_ordered or not re.search(r"[,()<>=≤≥≠?]|\b(and|or|not|but|is)\b|^\W*$", spelled.lower())
    quoted = spelled if is_plain or '"' in spelled else f'"{spelled}"'
    return (_IN_TIME if column.kind == "date" else _RELATIONS)[term.head.name] + quoted


def _is_flat(term: Term) -> bool:
    """Whether a run of joints down the left side is all of one kind."""
    left = term.args[0] if term.head.name in _JOINTS else None
    return left is None or left.head.name not in _JOINTS or (left.head.name == term.head.name and _is_flat(left))
