"""What people say in any domain: asking, connectives, numbers and quantifiers."""

from __future__ import annotations

from functools import partial

from askwell.english.comparisons import Test, add_comparisons
from askwell.english.idioms import variable_types, whole_set
from askwell.english.literal import naming
from askwell.english.phrasebook import FILLER, GENERAL, QUESTION, Doubt, Phrasebook, itself
from askwell.english.tokens import HYPHEN
from askwell.language import BOOLEAN, Term, Type
from askwell.language.terms import variable

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS += " seventeen eighteen nineteen twenty"
_SYNONYMS = {
    **{str(number): word for number, word in enumerate(_NUMBERS.split())},
    "not": "n't isnt arent doesnt dont",
    "can": "ca",  # what "can't" leaves
    "what": "whats",
    "where": "wheres",
    "than": "then",
    "and": "& but",
    "or": "/",
    "have": "has having got",
    "color": "colour",
    "colors": "colours",
    "please": "pls plz",
}
_OPTIONAL = f"the a an is are be does do 's there please ? . , ! ; : ' \" ¿ {HYPHEN}"


def add_words(book: Phrasebook) -> None:
    book.same(_SYNONYMS)
    book.optional |= set(_OPTIONAL.split())


def add_everyday(book: Phrasebook) -> None:
    _add_asking(book)
    _add_connectives(book)
    add_comparisons(book)
    for type in variable_types(book.language):
        if members := whole_set(book.language, type):
            _add_quantifiers(book, type, members)


def _add_asking(book: Phrasebook) -> None:
    def about_the_world(term: Term) -> Term | None:
        return term if term.reads_world else None

    book.rule(QUESTION, "B | B or not | B (yes or no|true or false) | (yes or no|true or false) B", itself)
    book.rule("TELL", "[(can|could|would|will) you] (tell me|let me know|say) | i (want|would like|need) to know")
    book.rule("TELL", "i wonder | you know")
    book.rule(QUESTION, "TELL [if|whether] QUESTION | (so|ok|okay|hey|hi) QUESTION", itself)
    book.rule(FILLER, "thanks | thank you")
    for type in book.language.answers:
        if type != BOOLEAN:
            (answer,) = book.categories(type.kind)
            book.add(QUESTION, ["what", answer], itself, 0)
            book.add(QUESTION, ["what", "value", "of", answer], about_the_world, 1)
            book.add(QUESTION, [answer], about_the_world, 2)


def _add_connectives(book: Phrasebook) -> None:
    apply = book.apply
    book.rule("B", "it (true|correct|case) that B", itself)
    book.rule("B", "B and [also] B | both B and B", partial(apply, "and"), GENERAL)
    book.rule("B", "[either] B (or|and or) B", partial(apply, "or"), GENERAL)
    book.rule("B", "neither B nor B", lambda a, b: apply("not", apply("or", a, b)), GENERAL)
    book.rule("B", "it (false|untrue|not true|not case) that B", partial(apply, "not"), GENERAL)
    book.add("B", ["not", "(", *book.categories("B"), ")"], partial(apply, "not"), GENERAL)
    book.rule("N", "N + N | sum of N and N", partial(apply, "+"), GENERAL)
    book.rule("N", "N - N", partial(apply, "-"), GENERAL)


def _add_quantifiers(book: Phrasebook, type: Type, members: Term) -> None:
    apply, predicate = book.apply, naming(f"{type.variable} is")

    def over(aggregate: str, body: Term) -> Term:
        return apply(aggregate, apply("map", apply("lambda", variable(type), body), members))

    def every(body: Term) -> Term:
        if body.head.name == "not":
            raise Doubt(
                '"all … not" can mean "none" or "not all"', over("all", body), apply("not", over("all", body.args[0]))
            )
        return over("all", body)

    def counted(test: Test, body: Term) -> Term:
        return test.of(book, over("++", body))

    noun = f"{type.variable}:NOUN"
    for words in (type.name, f"{type.name}s"):
        book.add(noun, book.words(words), None, 0)
    predicate_, rest = book.categories(predicate, f"{type.variable}:REST")
    book.add(rest, [*book.categories(noun), predicate_], itself, 0)
    book.add(rest, [*book.categories(noun), "that", predicate_], itself, 0)
    for connective in ("and", "or"):
        book.add(predicate, [predicate_, connective, predicate_], partial(apply, connective), GENERAL)
    book.rule("B", f"(any|some|a|an) [of] {rest}", partial(over, "any"), GENERAL)
    book.rule("B", f"(all|every|each) [of] {rest}", every, GENERAL)
    book.rule("B", f"not (all|every) [of] {rest}", lambda body: apply("not", over("all", body)), GENERAL)
    book.rule("B", f"(no|none of) {rest}", lambda body: apply("not", over("any", body)), GENERAL)
    book.rule("B", f"TEST:N [of] {rest}", counted, GENERAL)
    book.rule(QUESTION, f"how many [of] {rest}", partial(over, "++"), GENERAL)
