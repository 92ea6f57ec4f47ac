"""What people type about a table, beyond the wordings of its primitives."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from askwell.domains.table.columns import UNIT, folded
from askwell.domains.table.language import TableLanguage, verb_of
from askwell.english import English
from askwell.errors import InputError
from askwell.language import Term

if TYPE_CHECKING:
    from askwell.english.comparisons import Test
    from askwell.english.phrasebook import Phrasebook

_OPTIONAL = {"it", "its", "they", "their", "this", "your", "one", "have", "can", "was", "were", "with", "in", "of"}
_OPTIONAL |= {"live", "lives", "made"}
# For a column with one of these names: its verb, and the words for more and for less of it.
_MEASURES = {
    "weight": ("weigh|weighs", "heavier", "lighter"),
    "price": ("cost|costs", "dearer|more expensive", "cheaper"),
    "age": ("aged", "older", "younger"),
    "height": ("tall", "taller", "shorter"),
    "length": ("long", "longer", "shorter"),
    "speed": ("fast", "faster", "slower"),
}
_LOOSE = 50
"""The cost of a reading that leaves a column or a value unsaid: more than any that says it."""


def table_english(language: TableLanguage) -> English:
    return English(language, phrases=partial(_add_phrases, language))


def _add_phrases(language: TableLanguage, book: Phrasebook) -> None:
    book.optional |= _OPTIONAL
    book.reasons |= {name.casefold(): language.no_such_column(name) for name in language.unasked}
    book.values("RELATION", {">": "after|(later|longer|taller) than", "<": "before|(earlier|shorter) than"})
    book.values("RELATION", {">=": "on or after|since", "<=": "on or before|until"})
    book.rule("B", "B (that|which) B", partial(book.apply, "and"), _LOOSE)
    book.lookup(partial(_values_named, language))
    for number in range(len(language.columns)):
        _add_column(language, book, number)


def _values_named(language: TableLanguage, text: str) -> Iterator[Term]:
    """The grammar lists only some of a column's values and thresholds."""
    figure = text.lstrip("$€£¥").removesuffix("%")
    is_figure = figure.lstrip("-+.")[:1].isdigit()
    for number, column in enumerate(language.columns):
        if column.is_ordered and is_figure:
            with suppress(InputError):
                yield language.value(number, column.read(figure))
        elif column.kind == "category" and (value := column.spellings.get(text) or column.spellings.get(folded(text))):
            yield language.value(number, value)


def _add_column(language: TableLanguage, book: Phrasebook, number: int) -> None:
    column, name = language.columns[number], language.names[number]
    subject, value, test = book.categories(name.type.kind, f"V{number}", f"TEST:V{number}")

    def meaningful(text: str) -> list[str]:
        return [word for word in book.words(text) if word not in book.optional]

    def clause(test: Test) -> Term:
        return test.of(book, name)

    def add_truth(holds: bool, *patterns: list[str], cost: int = 0) -> None:
        term = language.condition(number, "==", "yes" if holds else "no")
        for pattern in patterns:
            book.add("B", pattern, lambda _: term, cost)

    for words in filter(None, map(meaningful, _other_names(column.name))):
        book.add(subject, words, lambda: name, 2)
    if column.kind == "yes/no":
        add_truth(True, [subject], [subject, "true"], [subject, "yes"], [subject, "1"])
        add_truth(False, ["not", subject], ["no", subject], [subject, "false"], [subject, "no"], [subject, "0"])
    elif column.kind == "category":
        book.add("B", [test], clause, _LOOSE)  # Is it a bird?
        book.add("B", [test, subject], lambda test, _: clause(test), _LOOSE // 2)
    else:
        book.add("B", [test, subject], lambda test, _: clause(test), _LOOSE // 2)  # Does it have 4 legs?
        book.add("QUESTION", ["how", "many", subject], lambda _: language.value_of(number), 0)
        for verb, more, less in [_MEASURES[word] for word in folded(column.name).split() if word in _MEASURES]:
            book.rule(subject, verb, lambda: name, 2)
            book.rule("B", f"({more}) than {value}", partial(book.apply, ">", name), _LOOSE)
            book.rule("B", f"({less}) than {value}", partial(book.apply, "<", name), _LOOSE)
        if (unit := UNIT.search(column.name)) and (words := meaningful(unit[1] or unit[2] or "")):
            book.add(value, [value, *words], lambda term: term, 0)
        if column.kind == "number" and column.values[0] == 0:  # Does it have legs?
            book.add("B", [subject], lambda _: language.condition(number, ">", 0), _LOOSE // 2)
            book.add("B", ["no", subject], lambda _: language.condition(number, "==", 0), _LOOSE)


def _other_names(name: str) -> set[str]:
    """Weight for "Weight (kg)", fur for hasFur, leg for legs, and fly for flies."""
    bare = UNIT.sub("", phrase[1] if (phrase := verb_of(name)) else name)
    bare = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare)
    forms = {bare, folded(name), re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", bare))}
    return forms | ({re.sub("ies$", "y", bare), re.sub(r"s\b", "", bare, count=1)} if len(bare) > 3 else set())
