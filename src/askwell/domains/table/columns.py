"""A column that can be asked about: its distinct values in order, and which of them each row has."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from math import floor, isfinite, log10
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from askwell.errors import InputError, did_you_mean

Kind = Literal["yes/no", "category", "number", "date"]

BLANK = -1
NO_AND_YES = ("no", "yes")
TRUTH = dict.fromkeys(("no", "n", "false", "f", "0"), 0) | dict.fromkeys(("yes", "y", "true", "t", "1"), 1)
UNIT = re.compile(r"\s*[(\[](.*)[)\]]$|[ _](kg|g|mg|lbs?|km|m|cm|mm|s|ms|years|days|usd|eur|pct|%)$", re.IGNORECASE)
"""The end of a name such as "Weight (kg)", which may be left off."""
EPOCH, DAY = datetime(1970, 1, 1), 86_400


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    values: NDArray[Any]
    """Rising: texts, or numbers (a date is its seconds from 1970)."""
    codes: NDArray[np.int32]
    """For each row, its value's place in `values`, or BLANK."""
    cost: float | None = None

    @property
    def is_ordered(self) -> bool:
        return self.kind in ("number", "date")

    @cached_property
    def has_blanks(self) -> bool:
        return bool((self.codes == BLANK).any())

    def spell(self, value: Any) -> str:
        """A value as questions and answers write it."""
        if self.kind == "date":
            return (EPOCH + timedelta(seconds=float(value))).isoformat().removesuffix("T00:00:00")
        return repr(float(value) + 0.0).removesuffix(".0") if self.kind == "number" else str(value)

    def read(self, text: str) -> Any:
        """The value that a text stands for. Any number or date will do, but a category must be in the column."""
        if self.is_ordered:
            try:
                number = _seconds(text) if self.kind == "date" else _number(text)
                if isfinite(number):
                    return number
            except ValueError:
                pass
            raise InputError(f"expected a {self.kind} for {self.name}, such as {self.example()}, found {text}")
        for spelling in text, as_word(text), folded(text):
            if spelling in self.spellings:
                return self.spellings[spelling]
        listed = ", ".join(self.values[:6]) + ", …" * (len(self.values) > 6)
        hint = did_you_mean(text, self.values[:1000])
        raise InputError(f"expected a value of {self.name} ({listed}), found {text}{hint and '; ' + hint}")

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The ways to write each category; an exact spelling beats a loose one."""
        if self.kind == "yes/no":
            return {word: NO_AND_YES[truth] for word, truth in TRUTH.items()}
        texts = self.values.tolist()
        loose = {folded(text): text for text in texts}
        return loose | dict(zip(self.words, texts, strict=True)) | {text: text for text in texts}

    @cached_property
    def words(self) -> list[str]:
        """The categories as programs write them."""
        return distinct_words(self.values.tolist())

    def word(self, value: Any) -> str:
        return self.spell(value) if self.is_ordered else self.words[self.span(value)[0]]

    def span(self, value: Any) -> tuple[int, int]:
        """How many of the column's values are below this one, and how many are not above it."""
        return int(self.values.searchsorted(value, "left")), int(self.values.searchsorted(value, "right"))

    def example(self) -> str:
        return self.spell(self.values[len(self.values) // 2])

    def threshold(self, low: int, high: int, above: bool) -> float:
        """A round number well between two of the values, for "above" or for "below" to tell them apart.

        Whole numbers get a whole threshold: between 2 and 3 legs it is "above 2" or "below 3".
        """
        unit = DAY if self.kind == "date" else 1
        lower, upper = float(self.values[low]), float(self.values[high])
        a, b = lower / unit, upper / unit
        middle, slack = a / 2 + b / 2, b / 4 - a / 4
        if slack and not (slack == 0.25 and a.is_integer()):
            coarsest = -floor(log10(slack)) - 2
            for digits in range(coarsest, coarsest + 3):
                rounded = round(middle, digits)
                if abs(rounded - middle) <= slack and lower < rounded * unit < upper and (unit == 1 or digits <= 0):
                    return rounded * unit
        return lower if above else upper


def cost_of(columns: Iterable[Column]) -> float:
    """The costs of the columns that have one, and 1 for all the others together."""
    costs = [column.cost for column in columns]
    return sum(cost or 0 for cost in costs) + (None in costs or not costs)


def as_word(text: str) -> str:
    """A text without what ends a word in a program."""
    return re.sub(r"[\s()]+", "_", re.sub(r"^[\s()]+|[\s()]+$", "", text)) or "_"


def distinct_words(texts: Iterable[str]) -> list[str]:
    """A word for each text, no two alike. A text that is a word already keeps it."""
    texts = list(texts)
    taken, words = set(texts), []
    for text in texts:
        word = as_word(text)
        while word != text and word in taken:
            word += "'"
        taken.add(word)
        words.append(word)
    return words


def folded(text: str) -> str:
    """What is left of a name when case, underscores and brackets do not count."""
    return " ".join(re.sub(r"[_()]", " ", text.casefold()).split())


def _number(text: str) -> float:
    text = text.replace("−", "-")
    has_thousands = re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
    return float(text.replace(",", "" if has_thousands else "."))


def _seconds(text: str) -> float:
    return (datetime.fromisoformat(text.upper()).replace(tzinfo=None) - EPOCH).total_seconds()
