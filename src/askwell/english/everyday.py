"""What people say in any domain: asking, connectives and numbers."""

from __future__ import annotations

from functools import partial

from askwell.english.comparisons import add_comparisons
from askwell.english.idioms import variable_types
from askwell.english.phrasebook import FILLER, GENERAL, QUESTION, Phrasebook, itself
from askwell.english.subjects import add_subjects
from askwell.english.tokens import HYPHEN
from askwell.language import BOOLEAN, Term

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS += " seventeen eighteen nineteen twenty"
_SYNONYMS = {
    **{str(number): word for number, word in enumerate(_NUMBERS.split())},
    "not": "n't isnt arent doesnt dont",
    "can": "ca",  # what "can't" leaves
    "what": "whats",
    "where": "wheres",
    "than": "then",
    "there": "their theres",
    "you": "u",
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
        if type.kind not in book.covered:
            add_subjects(book, type)


def _add_asking(book: Phrasebook) -> None:
    def about_the_world(term: Term) -> Term | None:
        return term if term.reads_world else None

    book.rule(QUESTION, "B | B or (not|no) | B (yes or no|true or false) | (yes or no|true or false) B", itself)
    book.rule(QUESTION, "B correct ? | B , (right|correct|yes|not it)", itself)
    book.rule("TELL", "[(can|could|would|will) you] (tell me|let me know|say) | i (want|(would|d) like|need) to know")
    book.rule("GIVE", "[(can|could|would|will) you] (give|show) [me] | (can|could) i (have|get|know)")
    book.rule("TELL", "i wonder | you know | (can|could) i (ask|know)")
    book.rule(QUESTION, "TELL [if|whether] QUESTION | (so|ok|okay|hey|hi) QUESTION", itself)
    book.rule("N", "N ASIDE", lambda number, again: number if number == again else None)
    book.add("ASIDE", ["(", *book.categories("N"), ")"], itself, 0)
    book.rule(FILLER, "thanks | thank you")
    for type in book.language.answers:
        if type != BOOLEAN:
            (answer,) = book.categories(type.kind)
            book.add(QUESTION, ["what", answer], itself, 0)
            book.add(QUESTION, ["what", "value", "of", answer], about_the_world, 1)
            book.add(QUESTION, [*book.categories("GIVE"), answer], about_the_world, 2)
            book.add(QUESTION, [answer, "is", "what"], about_the_world, 1)
            book.add(QUESTION, [answer], about_the_world, 2)


def _add_connectives(book: Phrasebook) -> None:
    apply = book.apply
    book.rule("B", "it (true|correct|case) that B", itself)
    book.rule("B", "B (and [also]|while) B | both B and B", partial(apply, "and"), GENERAL)
    book.rule("B", "[either] B (or|and or) B", partial(apply, "or"), GENERAL)
    for connective in ("and", "or"):
        clauses = f"CLAUSES:{connective}"
        book.rule(clauses, f"B {connective} B | B , {clauses}", partial(apply, connective), GENERAL)
        book.rule("B", f"B , {clauses}", partial(apply, connective), GENERAL)
    book.rule("B", "neither B nor B", lambda a, b: apply("not", apply("or", a, b)), GENERAL)
    book.rule("B", "it (false|untrue|not true|not case) that B", partial(apply, "not"), GENERAL)
    book.add("B", ["not", "(", *book.categories("B"), ")"], partial(apply, "not"), GENERAL)
    book.rule("N", "N + N | sum of N and N", partial(apply, "+"), GENERAL)
    book.rule("N", "N - N", partial(apply, "-"), GENERAL)
