"""Subjects for the predicates that wordings give: "every monster", "red and blue", "two of the round ones"."""

from __future__ import annotations

from functools import partial, reduce

from askwell.english.comparisons import Test
from askwell.english.idioms import ATTRIBUTE, whole_set
from askwell.english.literal import naming
from askwell.english.phrasebook import GENERAL, QUESTION, Doubt, Phrasebook, constant, itself
from askwell.language import Primitive, Term, Type, set_of
from askwell.language.terms import variable


def add_subjects(book: Phrasebook, type: Type) -> None:
    """A predicate's value is a term with the type's variable as its subject."""
    predicate = naming(f"{type.variable} is")
    for connective in ("and", "or"):
        book.add(predicate, [predicate, connective, predicate], partial(book.apply, connective), GENERAL)
    _add_names(book, type)
    _add_quantifiers(book, type)
    for primitive in book.language.primitives:
        attribute = ATTRIBUTE.fullmatch(primitive.wording.partition(" | ")[0])
        if attribute and [parameter.kind for parameter in primitive.parameters] == [type.kind]:
            _add_attribute(book, type, primitive, [w for w in book.words(attribute[1]) if w not in book.optional])


def _add_attribute(book: Phrasebook, type: Type, primitive: Primitive, words: list[str]) -> None:
    """From "the shape of {0}": "red's shape", "what shape is red", and "the same shape as"."""
    of, (owner,) = partial(book.apply, primitive.name), book.categories(type.kind)

    def alike(one: Term, other: Term) -> Term:
        return book.apply("==", of(one), of(other))

    book.add(primitive.result.kind, [owner, *words], of, GENERAL)
    for verb in ([], ["have"]):
        book.add(QUESTION, ["what", *words, owner, *verb], of, GENERAL)
        book.add("B", [owner, *verb, "same", *words, "as", owner], alike, GENERAL)
        book.add("B", [owner, "and", owner, *verb, "same", *words], alike, GENERAL)


def _add_names(book: Phrasebook, type: Type) -> None:
    x, noun = variable(type), book.words(type.name)

    def said_of(subject: Term, term: Term) -> Term:
        if x not in term.free:
            return term
        return Term(term.head, tuple(said_of(subject, arg) for arg in term.args)) if term.args else subject

    def clause(listed: tuple[str, tuple[Term, ...]], predicate: Term) -> Term:
        connective, subjects = listed
        return reduce(partial(book.apply, connective), (said_of(subject, predicate) for subject in subjects))

    # "red" for "the red monster"
    for literal in book.language.literals(type):
        if name := [word for word in book.words(literal.head.wording) if word not in (*noun, *book.optional)]:
            book.add(type.kind, [*name, "1"], constant(literal), GENERAL)
            book.add(type.kind, name, constant(literal), GENERAL)
    one, several = book.categories(type.kind, f"NAMES:{type.variable}")
    for connective in ("and", "or"):
        book.add(several, [one, connective, one], partial(lambda word, *both: (word, both), connective), 0)
    book.add(several, [one, several], lambda first, rest: (rest[0], (first, *rest[1])), 0)
    predicate = naming(f"{type.variable} is")
    book.add("B", [one, predicate], said_of, GENERAL)
    book.rule("B", f"[both|either] {several} [both|all|each] {predicate}", clause, GENERAL)


def _add_quantifiers(book: Phrasebook, type: Type) -> None:
    apply, predicate = book.apply, naming(f"{type.variable} is")
    among, rest = book.categories(f"AMONG:{type.variable}", f"REST:{type.variable}")

    def over(aggregate: str, ranging: tuple[Term, Term]) -> Term:
        members, body = ranging
        return apply(aggregate, apply("map", apply("lambda", variable(type), body), members))

    def every(ranging: tuple[Term, Term]) -> Term:
        members, body = ranging
        if body.head.name == "not":
            not_all = apply("not", over("all", (members, body.args[0])))
            raise Doubt('"all … not" may mean "none" or "not all"', over("all", ranging), not_all)
        return over("all", ranging)

    def counted(test: Test, ranging: tuple[Term, Term]) -> Term:
        return test.of(book, over("++", ranging))

    if whole := whole_set(book.language, type):
        for noun in (type.name, f"{type.name}s"):
            book.add(among, book.words(noun), constant(whole), 0)
    book.add(among, book.categories(set_of(type).kind), itself, 0)
    book.rule(rest, f"[of] {among} [that] {predicate}", lambda *ranging: ranging)
    book.rule("B", f"(any|some|a|an) {rest}", partial(over, "any"), GENERAL)
    book.rule("B", f"(all|every|each) {rest}", every, GENERAL)
    book.rule("B", f"not (all|every) {rest}", lambda ranging: apply("not", over("all", ranging)), GENERAL)
    book.rule("B", f"(no|none) {rest}", lambda ranging: apply("not", over("any", ranging)), GENERAL)
    book.rule("B", f"TEST:N {rest}", counted, GENERAL)
    book.rule(QUESTION, f"how many {rest}", partial(over, "++"), GENERAL)
