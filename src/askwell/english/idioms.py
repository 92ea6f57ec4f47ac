"""Patterns of programs with a wording of their own, which serves both to write and to read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from string import Formatter
from typing import TypeAlias

from askwell.english.forms import Form, Slot, form_of
from askwell.errors import InputError
from askwell.language import BOOLEAN, NUMBER, Language, Primitive, Term, Type
from askwell.language.terms import variable

Naming: TypeAlias = Mapping[str, str] | Callable[[Term], str | None]
"""Another way to word some terms, such as a number as a column's letter. An idiom applies only where it has one."""

MOST_NUMBERED_VARIABLES = 200
CONSTANT_BODY = "constant"
"""As a naming, it asks for a lambda's body that ignores its variable."""
ATTRIBUTE = re.compile(r"the ([^{}]+) of \{0\}")
_TOKEN = re.compile(r"\{[^{}]*\}|[()]|[^\s(){}]+")


@dataclass(frozen=True, slots=True)
class Idiom:
    pattern: Term
    holes: tuple[Term, ...]
    slots: tuple[Slot, ...]
    form: Form
    is_repeat: bool = False
    """Whether it fits only a `map` whose body ignores the variable."""

    def filled(self, arguments: Mapping[Term, Term]) -> Term:
        """The pattern with a term in each hole."""

        def fill(part: Term) -> Term:
            if "{" not in part:
                return part
            return Term(part.head, tuple(map(fill, part.args))) if part.args else arguments.get(part, part)

        return fill(self.pattern)


def matches(pattern: Term, term: Term, found: list[Term]) -> bool:
    """Whether a term has a pattern's shape; `found` gets what stands in each hole."""
    if pattern.head is not term.head or len(pattern.args) != len(term.args):
        return False
    args = iter(term.args)
    for part in pattern.args:
        arg = next(args)
        if part.args:
            if not matches(part, arg, found):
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


class IdiomReader:
    """Reads a pattern, such as `(== (size {S}) {N})`, with its wording. A hole is a type's symbol: {S}, {S2}."""

    def __init__(self, language: Language, namings: Mapping[str, Naming]) -> None:
        self.language, self.namings = language, namings
        self.types = {type.symbol: type for p in language.primitives for type in (p.result, *p.parameters)}
        # These come before the language's atoms: on a wide board, x1 names a tile too.
        self.variables: dict[str, Term] = {
            name: name for type in variable_types(language) for name in map(partial(variable, type), (None, 0, 1, 2))
        }

    def read(self, pattern: str, wording: str) -> Idiom:
        holes: dict[str, Term] = {}
        tokens = iter(_TOKEN.findall(pattern))
        try:
            return self._worded(self._term(next(tokens), tokens, holes), holes, wording)
        except (ValueError, StopIteration) as error:
            raise InputError(f"cannot use the idiom {pattern}: {str(error) or 'it ends too soon'}") from None

    def _term(self, token: str, tokens: Iterator[str], holes: dict[str, Term], is_binder: bool = False) -> Term:
        if token == "(":
            name, args = next(tokens), list[Term]()
            while (token := next(tokens)) != ")":
                args.append(self._term(token, tokens, holes, name == "lambda" and not args))
            return self.language.apply(name, *args)
        if token[0] != "{":
            if term := self.variables.get(token) or self.language.atom(token) or self.language.set_word(token):
                return term
            raise self.language.unknown(token, is_function=False)
        label = token[1:-1]
        if (type := self.types.get(label) or self.types.get(label[:-1])) is None:
            raise InputError(f"expected a type's symbol ({', '.join(self.types)}), found {label}")
        if label in holes:
            raise InputError(f"it has {token} twice; number the second, as in {{{label}2}}")
        return holes.setdefault(label, Term(Primitive(token, (), type, form="variable" if is_binder else "call")))

    def _worded(self, pattern: Term, holes: dict[str, Term], wording: str) -> Idiom:
        slots: dict[Slot, int] = {}
        template, is_repeat = "", f":{CONSTANT_BODY}}}" in wording
        wording = wording.replace(f":{CONSTANT_BODY}}}", "}")
        for words, label, name, _ in Formatter().parse(wording):
            template += words.replace("{", "{{").replace("}", "}}")
            if label is None:
                continue
            if label not in holes:
                raise InputError(f"it lacks the {{{label}}} of its wording")
            if name and name not in self.namings and name.partition(" ")[0] not in self.variables:
                raise InputError(f"expected a naming ({', '.join(self.namings)}), found {name}")
            is_word = isinstance(self.namings.get(name or ""), Mapping)
            slot = Slot(list(holes).index(label), holes[label].type, name or "", is_word)
            template += f"{{{slots.setdefault(slot, len(slots))}}}"
        if len({slot.hole for slot in slots}) < len(holes):
            raise InputError("its wording leaves out one of its holes")
        form = form_of(template, pattern.type, list(slots))
        return Idiom(pattern, tuple(holes.values()), tuple(slots), form, is_repeat)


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
            totals = _totals(language, function.parameter, among) if function.element == NUMBER else ()
            for aggregate, pattern, wording in (*totals, *_over(function.parameter, function.element, among)):
                is_negatable = "(not " not in pattern or ("not", "B") in functions
                if is_negatable and (not aggregate or (aggregate, primitive.result.kind) in functions):
                    yield pattern, wording


def _totals(language: Language, type: Type, among: str) -> Iterator[tuple[str, str, str]]:
    """From "the age of {0}": "the total age of all the dogs"."""
    those = among if among[0] == "{" else f"all the {type.name}s"
    for primitive in language.primitives:
        attribute = ATTRIBUTE.fullmatch(primitive.wording.partition(" | ")[0])
        if attribute and primitive.result == NUMBER and primitive.parameters == (type,):
            pattern = f"(++ (map (lambda {type.variable} ({primitive.name} {type.variable})) {among}))"
            yield "++", pattern, f"the total {attribute[1]} of {those}"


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
    plainly, those = f"(map (lambda {x} {body}) {among})", f"{noun}s" if is_whole else f"of {among}"
    if result == BOOLEAN:
        if not is_whole:
            yield "any", f"(any {plainly})", f"for at least one of {among}, {body}"
            yield "all", f"(all {plainly})", f"for each of {among}, {body}"
        yield "any", f"(any {mapped})", f"for some {each}, {body}"
        yield "all", f"(all {mapped})", f"for every {each}, {body}"
        counted = f"the number of {those.removeprefix('of ')} for which {body}"
        yield "++", f"(++ {plainly})", f"{counted} | For how many {those} is it true that {body}?"
    else:
        yield "===", f"(=== {mapped})", f"{body} is the same for every {each}"
    if result == NUMBER:
        times = f"{{{result.symbol}2:{CONSTANT_BODY}}} times the number of {those.removeprefix('of ')}"
        yield "++", f"(++ {plainly})", times
        if not is_whole:
            yield "++", f"(++ {plainly})", f"the sum, over {among}, of {body}"
        yield "++", f"(++ {mapped})", f"the sum, over every {each}, of {body}"
    yield "", mapped, f"{body} for each {each}"
