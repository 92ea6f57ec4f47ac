"""Rules that read back whatever the writer writes: each wording is one."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from string import Formatter
from typing import TypeAlias

from askwell.english.forms import Form, Slot
from askwell.english.idioms import Idiom, plain_form, variable_types
from askwell.english.phrasebook import LITERAL, QUESTION, Category, Phrasebook, constant, itself
from askwell.english.writer import CONSTANT, Writer
from askwell.language import BOOLEAN, Primitive, Term, Type
from askwell.language.terms import variable

Build: TypeAlias = Callable[[Mapping[int, Term]], Term | None]
"""A term from what stands in each hole."""

_JOINING_HYPHEN = re.compile(r"^-(?=\w)|(?<=\w)-$")


def naming(name: str) -> Category:
    """The category of the words that a naming gives. "x is", "x do" and "x does" share that of x's predicates."""
    return Category(f"PREDICATE:{name[0]}" if " " in name else f"NAME:{name}")


def add_wordings(book: Phrasebook, writer: Writer) -> None:
    language = book.language
    for primitive in language.primitives:
        if primitive.form == "literal":
            _add(book, primitive.result.kind, book.words(primitive.wording), constant(Term(primitive)), 0)
        elif primitive.form == "set":
            _add_listing(book, primitive)
        elif primitive.form == "call":
            slots = [Slot(*hole) for hole in enumerate(primitive.parameters)]
            _add_form(book, primitive.result, plain_form(primitive), slots, partial(_call, book, primitive))
    for idiom in writer.idioms:
        _add_form(book, idiom.pattern.type, idiom.form, idiom.slots, partial(_filled, idiom))
    for name, words in writer.namings.items():
        for atom, text in words.items() if isinstance(words, Mapping) and name not in writer.variables else ():
            _add(book, naming(name), book.words(text), constant(language.atom(atom)), 0)
    for type in variable_types(language):
        _add_variables(book, type)
    for kind in {primitive.result.kind for primitive in language.primitives}:
        book.add(kind, ["(", Category(kind), ")"], itself, 0)
    for type in language.answers:
        book.add(QUESTION, [*_meaningful(book, book.words(CONSTANT.format(""))), Category(type.kind)], itself, LITERAL)


def _call(book: Phrasebook, primitive: Primitive, arguments: Mapping[int, Term]) -> Term:
    if not primitive.parameters:
        return Term(primitive)
    return book.apply(primitive.name, *(arguments[hole] for hole in range(len(primitive.parameters))))


def _filled(idiom: Idiom, arguments: Mapping[int, Term]) -> Term:
    return idiom.filled({idiom.holes[hole]: term for hole, term in arguments.items()})


def _add_form(book: Phrasebook, result: Type, form: Form, slots: Sequence[Slot], build: Build) -> None:
    holes = {slot.hole for slot in slots}

    def add(category: str, template: str, given: dict[int, Term]) -> None:
        symbols: list[str] = []
        order: list[int] = []
        for text, field, _, _ in Formatter().parse(template):
            symbols += book.words(_JOINING_HYPHEN.sub("", text))
            if field:
                slot = slots[int(field)]
                symbols.append(naming(slot.name) if slot.name else Category(slot.type.kind))
                order.append(slot.hole)
        symbols = _meaningful(book, symbols)
        if holes == {*order, *given} and (category, *symbols) not in added:
            added.add((category, *symbols))
            book.add(category, symbols, lambda *terms: build(dict(zip(order, terms, strict=True)) | given), LITERAL)

    added: set[tuple[str, ...]] = set()
    add(result.kind, form.statement, {})
    if not form.question.startswith(("What is " + form.statement, "Is it true that " + form.statement)):
        add(result.kind if result == BOOLEAN else QUESTION, form.question, {})
    for type in variable_types(book.language):
        if form.subject == f"that {type.name}":
            given = {}
        elif subject := next((s for n, s in enumerate(slots) if form.subject == f"{{{n}}}" and not s.name), None):
            if subject.type.kind != type.kind:
                continue
            given = {subject.hole: variable(type)}
        else:
            continue
        for predicate in filter(None, (form.complement, form.action, form.actions, form.action.removeprefix("have "))):
            add(naming(f"{type.variable} is"), predicate, given)
    if form.denial and book.language.has_function("not"):
        _add_form(book, result, form.denial, slots, lambda arguments: (t := build(arguments)) and book.apply("not", t))


def _add_listing(book: Phrasebook, primitive: Primitive) -> None:
    member = primitive.parameters[0]
    one, several = Category(member.kind), Category(f"LIST:{member.kind}")
    book.add(several, [one, "and", one], lambda first, last: (first, last), 0)
    book.add(several, [one, ",", several], lambda first, rest: (first, *rest), 0)
    kind = primitive.result.kind
    book.add(kind, [*book.words(f"{member.name}s"), several], lambda members: book.apply("set", *members), LITERAL)
    book.add(kind, [*book.words(f"single {member.name}"), one], partial(book.apply, "set"), LITERAL)


def _add_variables(book: Phrasebook, type: Type) -> None:
    def numbered(number: Term) -> Term | None:
        return variable(type, int(number) - 1) if number.isdigit() and 0 < int(number) < 1000 else None

    noun, binder = book.words(type.name), naming(str(type.variable))
    book.add(binder, noun, constant(variable(type)), 0)
    book.add(type.kind, ["that", *noun], constant(variable(type)), LITERAL)
    for category in (binder, type.kind):
        book.add(category, [*noun, "#", Category("N")], numbered, LITERAL)


def _add(book: Phrasebook, category: str, words: list[str], meaning: Callable[..., object], cost: int) -> None:
    if words:
        book.add(category, _meaningful(book, words), meaning, cost)


def _meaningful(book: Phrasebook, symbols: list[str]) -> list[str]:
    """Without "is", "the" and the like, so that statements, questions and fragments read alike."""
    kept = [symbol for symbol in symbols if isinstance(symbol, Category) or symbol not in book.optional]
    return kept if kept else symbols
