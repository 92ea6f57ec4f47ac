"""Patterns of programs with a wording of their own, which serves both to write and to read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from string import Formatter
from typing import TypeAlias

from askwell.english.forms import Form, Slot, form_of
from askwell.errors import InputError
from askwell.language import BOOLEAN, NUMBER, Language, Primitive, Term, Type

Naming: TypeAlias = Mapping[str, str] | Callable[[Term], str | None]
"""Another way to word some terms, such as a number as a column's letter. An idiom applies only where it has one."""

MOST_NUMBERED_VARIABLES = 200
_TOKEN = re.compile(r"\{[^{}]*\}|[()]|[^\s(){}]+")


@dataclass(frozen=True, slots=True)
class Idiom:
    pattern: Term
    holes: tuple[Term, ...]
    slots: tuple[Slot, ...]
    form: Form

    def match(self, term: Term) -> list[Term] | None:
        """What stands in each hole, if the term has the pattern's shape."""
        found: list[Term] = []
        return found if _matches(self.pattern, term, found) else None

    def filled(self, arguments: Mapping[Term, Term]) -> Term:
        """The pattern with a term in each hole."""

        def fill(part: Term) -> Term:
            if "{" not in part:
                return part
            return Term(part.head, tuple(map(fill, part.args))) if part.args else arguments.get(part, part)

        return fill(self.pattern)


def _matches(pattern: Term, term: Term, found: list[Term]) -> bool:
    if pattern.head is not term.head:
        return False
    for part, arg in zip(pattern.args, term.args, strict=True):
        if part.args:
            if not _matches(part, arg, found):
                return False
        elif part[0] == "{":
            found.append(arg)
        elif part != arg:
            return False
    return True


def plain_form(primitive: Primitive) -> Form:
    """The wording that a primitive declares; failing that, its name."""
    fields = " and ".join(f"{{{number}}}" for number in range(len(primitive.parameters)))
    name = primitive.name.replace("{", "{{").replace("}", "}}")
    unworded = f"{name} holds" if primitive.result == BOOLEAN else f"the {name}"
    wording = primitive.wording or (f"{unworded} of {fields}" if fields else unworded)
    try:
        return form_of(wording, primitive.result, [Slot(*hole) for hole in enumerate(primitive.parameters)])
    except (ValueError, IndexError):
        raise InputError(f"expected only {fields or 'words'} in the wording of {name}, found {wording}") from None


def read_idioms(language: Language, idioms: Iterable[tuple[str, str]], namings: Mapping[str, Naming]) -> list[Idiom]:
    types = {type.symbol: type for p in language.primitives for type in (p.result, *p.parameters)}
    return [_idiom(language, types, pattern, wording, namings) for pattern, wording in idioms]


def _idiom(language: Language, types: dict[str, Type], text: str, wording: str, namings: Mapping[str, Naming]) -> Idiom:
    holes: dict[str, Term] = {}

    def hole(label: str, is_binder: bool) -> Term:
        type = types.get(label) or types.get(label[:-1])
        if type is None:
            raise InputError(f"expected a type's symbol ({', '.join(types)}) in the idiom {text}, found {label}")
        if label in holes:
            raise InputError(f"the idiom {text} has {{{label}}} twice; number them, as in {{{label}2}}")
        head = Primitive(f"{{{label}}}", (), type, form="variable" if is_binder else "call")
        return holes.setdefault(label, Term(head))

    def read(token: str, parent: str = "") -> Term:
        if token[0] == "{":
            return hole(token[1:-1], parent == "lambda")
        if token != "(":
            term = language.atom(token) or language.set_word(token)
            if term is None:
                raise language.unknown(token, is_function=False)
            return term
        name, args = next(tokens), list[Term]()
        for token in iter(tokens.__next__, ")"):
            args.append(read(token, "" if args else name))
        return language.apply(name, *args)

    tokens = iter(_TOKEN.findall(text))
    pattern = read(next(tokens))
    slots: dict[Slot, int] = {}
    template = ""
    for words, label, name, _ in Formatter().parse(wording):
        template += words.replace("{", "{{").replace("}", "}}")
        if label is not None:
            if label not in holes:
                raise InputError(f"the wording {wording} names {{{label}}}, which the idiom {text} lacks")
            is_word = isinstance(namings.get(name or ""), Mapping)
            slot = Slot(list(holes).index(label), holes[label].type, name or "", is_word)
            template += f"{{{slots.setdefault(slot, len(slots))}}}"
    return Idiom(pattern, tuple(holes.values()), tuple(slots), form_of(template, pattern.type, list(slots)))


def variable_types(language: Language) -> list[Type]:
    return list(dict.fromkeys(p.parameters[0] for p in language.primitives if p.form == "lambda"))


def whole_set(language: Language, type: Type) -> Term | None:
    """The constant set of everything of a type."""
    constants = (p for p in language.primitives if p.name.startswith("(set ") and not p.reads_world)
    return next((Term(p) for p in constants if p.result.element == type), None)


def binders(type: Type) -> dict[str, str]:
    """How each variable of a type is introduced: "ship", and "ship #1" where lambdas nest."""
    numbered = {f"{type.variable}{n}": f"{type.name} #{n + 1}" for n in range(MOST_NUMBERED_VARIABLES)}
    return {str(type.variable): type.name, **numbered}


def quantifiers(language: Language) -> Iterator[tuple[str, str]]:
    """Idioms for `map` and its aggregates, over whatever types a language maps."""
    functions = {(p.name, *(type.kind for type in p.parameters)) for p in language.primitives}
    for primitive in language.primitives:
        if primitive.form != "map":
            continue
        function, members = primitive.parameters
        assert function.parameter
        assert function.element
        for among in filter(None, (whole_set(language, function.parameter), f"{{{members.symbol}}}")):
            for aggregate, pattern, wording in _over(function.parameter, function.element, among):
                is_negatable = "(not " not in pattern or ("not", "B") in functions
                if is_negatable and (not aggregate or (aggregate, primitive.result.kind) in functions):
                    yield pattern, wording


def _over(type: Type, result: Type, among: str) -> Iterator[tuple[str, str, str]]:
    """The aggregate, pattern and wording of each way to range over a set, the most natural first."""
    noun, x, is_whole = type.name, type.variable, among[0] != "{"
    if result == BOOLEAN:
        some, any_, every, all_, no, many = (
            (f"some {noun}", f"any {noun}", f"every {noun}", f"all the {noun}s", f"no {noun}", f"{noun}s")
            if is_whole
            else (f"{word}of {among}" for word in ("at least one ", "any ", "each ", "all ", "none ", ""))
        )
        counted = f"the number of {many if is_whole else among} that"
        flags, denied = f"(map (lambda {x} {{B}}) {among})", f"(map (lambda {x} (not {{B}})) {among})"
        being, does, do = f"{{B:{x} is}}", f"{{B:{x} does}}", f"{{B:{x} do}}"
        for says, say, verb, asks, ask in (
            (f"is {being}", f"are {being}", being, "Is", "Are"),
            (does, do, do, "Does", "Do"),
        ):
            yield "any", f"(any {flags})", f"{some} {says} | {asks} {any_} {verb}?"
            yield "any", f"(not (any {flags}))", f"{no} {says} | Is it true that {no} {says}?"
            yield "all", f"(all {denied})", f"{no} {says} | Is it true that {no} {says}?"
            yield "all", f"(all {flags})", f"{every} {says} | {ask} {all_} {verb}?"
            yield "++", f"(++ {flags})", f"{counted} {say} | How many {many} {say}?"

    body, binder = f"{{{result.symbol}2}}", f"{{{type.symbol}:{x}}}"
    mapped = f"(map (lambda {{{type.symbol}}} {body}) {among})"
    each = binder if is_whole else f"{binder} among {among}"
    if result == BOOLEAN:
        those = f"{noun}s" if is_whole else f"{noun}s among {among}"
        yield "any", f"(any {mapped})", f"for some {each}, {body}"
        yield "all", f"(all {mapped})", f"for every {each}, {body}"
        yield (
            "++",
            f"(++ (map (lambda {x} {body}) {among}))",
            f"the number of {those} for which {body} | For how many {those} is it true that {body}?",
        )
    else:
        yield "===", f"(=== {mapped})", f"{body} is the same for every {each}"
    if result == NUMBER:
        yield "++", f"(++ {mapped})", f"the sum, over every {each}, of {body}"
    yield "", mapped, f"{body} for each {each}"
