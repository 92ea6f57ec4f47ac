"""From English to a table's programs. A table's own names and values are matched first, longest first.

Nothing is skipped but a few words that carry no meaning, so a question is read as it was meant or refused.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, reduce
from typing import Any, TypeVar

from askwell.domains.table.language import TableLanguage
from askwell.errors import InputError, LimitError, QuestionError, did_you_mean
from askwell.language import BOOLEAN, Term
from askwell.language.reader import point_at, within_limits

T = TypeVar("T")
Phrase = tuple[str, ...]

VERBS = {"is": ("is", ""), "has": ("does", "have "), "can": ("can", "")}
"""The first words that make a yes/no column's name a phrase, as in has_fur, and how each is asked."""

_TOKEN = re.compile(
    r"\d{4}-\d\d(?:-\d\d(?:t[\d:.]*\d)?)?(?![^\W_])|(?:(?<!\w)[-−])?(?:\d+(?:,\d+)*(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?"
    r"|n['’]t\b|[^\W\d_]+?(?=n['’]t\b)|[^\W\d_]+|[<>=!]=|[^\s_]",
    re.IGNORECASE,
)
_MOST_WORDS = 400


def _phrases(**meanings: str) -> dict[Phrase, str]:
    return {tuple(phrase.split()): key for key, phrases in meanings.items() for phrase in phrases.split("|")}


_FILLERS = _phrases(
    filler="is|are|was|were|be|does|do|did|can|ca|has|have|got|it|its|it ' s|they|their|the|this|that|a|an|in|on|of|"
    "either|both|with|also|one|live in|lives in|candidate|your|equal to|equals|equal|exactly|=|==|:|true that|any"
)
_NEGATIONS = _phrases(negation="not|n't|n’t|no|non|non -|cannot|never|without|other than|different from|!=|≠|lack")
_RELATIONS = {
    phrase: {"above": ">", "below": "<", "least": ">=", "most": "<="}.get(key, key)
    for phrase, key in _phrases(
        above="above|over|more than|greater than|higher than|larger than|bigger than|longer than|later than|after|"
        "exceed|exceeds|>",
        below="below|under|less than|fewer than|lower than|smaller than|shorter than|earlier than|before|<",
        least="at least|no less than|no fewer than|greater than or equal to|on or after|since|>=|≥",
        most="at most|no more than|up to|less than or equal to|on or before|<=|≤",
        between="between|from",
    ).items()
}
_BOUNDS = {tuple(p.split()): r for r, ps in {">=": "or more|or above|or over|or later", "<=": "or less|or fewer|or below|or under|or earlier"}.items() for p in ps.split("|")}  # fmt: skip
_JOINTS = {("and",): "and", ("but",): "and", ("&",): "and", ("or",): "or", ("nor",): "or"}
_OPEN_QUESTIONS = _phrases(open="what|which|what ' s|what ’ s|how many|how much|what is the value of")


def verb_of(name: str) -> tuple[str, str] | None:
    """("has", "fur") for has_fur, has fur or hasFur."""
    match = re.fullmatch(r"((?i:is|has|can))(?:[ _]+|(?=[A-Z][a-z]))(\w.*?)\??", name)
    return (match[1].lower(), match[2].replace("_", " ")) if match else None


def _key(text: str) -> Phrase:
    return tuple(map(_plain, _TOKEN.findall(unicodedata.normalize("NFC", text))))


def _plain(token: str) -> str:
    return (
        "".join(
            c for c in unicodedata.normalize("NFD", token.casefold()) if c == "\u0338" or not unicodedata.combining(c)
        )
        if token != "≠"
        else token
    )


class Parser:
    def __init__(self, language: TableLanguage) -> None:
        self.language = language
        self.names: dict[Phrase, int] = {}
        """The ways to name each column. Those that two columns share are dropped, unless one is called just that."""
        loose: dict[Phrase, set[int]] = {}
        for number, column in enumerate(language.columns):
            for name in _short_names(column.name):
                loose.setdefault(_key(name), set()).add(number)
        self.names = {key: min(numbers) for key, numbers in loose.items() if len(numbers) == 1 and key not in _FILLERS}
        self.names |= {_key(column.name): number for number, column in enumerate(language.columns)}
        self.values = cache(self._values)

    def parse(self, question: str) -> Term:
        return within_limits(_Reading(self, unicodedata.normalize("NFC", question)).question())

    def _values(self, number: int) -> dict[Phrase, str]:
        column = self.language.columns[number]
        return {} if column.is_ordered else {_key(text): value for text, value in column.spellings.items()}


def _short_names(name: str) -> Iterator[str]:
    """Weight for "Weight (kg)", fur for has_fur, and leg for legs."""
    bare = re.sub(r"\s*[(\[].*[)\]]|\?$", "", name)
    bare = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", phrase[1] if (phrase := verb_of(bare)) else bare)
    bare = re.sub(r"[ _](kg|g|mg|lbs?|km|m|cm|mm|s|ms|years|days|usd|eur|pct|%)$", "", bare)
    yield from (bare, bare + "s", bare.removesuffix("s"), re.sub("ies$", "y", bare), re.sub(r"s\b", "", bare, count=1))
    yield re.sub(r"[()\[\]]", " ", name)


class _Reading:
    """One question, by recursive descent. "and" binds tighter than "or", and a joint after a comma least of all."""

    def __init__(self, parser: Parser, text: str) -> None:
        self.parser, self.language, self.text = parser, parser.language, text
        self.matches = list(_TOKEN.finditer(text))
        if len(self.matches) > _MOST_WORDS:
            raise LimitError(f"a question in English may not pass the limit of {_MOST_WORDS} words")
        self.words = tuple(_plain(match[0]) for match in self.matches)
        self.at = 0
        self.subject: int | None = None
        """The column last named, which "or land" goes on about."""

    def question(self) -> Term:
        if not self._length(self.parser.names) and self._take(_OPEN_QUESTIONS):
            self._skip(self.parser.names)
            program = self.language.value_of(self._column())
        else:
            program = self._clauses()
        self._skip()
        while self._accept("?", ".", "!"):
            pass
        if self.at < len(self.words):
            raise self._error("and, or, or the end of the question")
        return program

    def _clauses(self) -> Term:
        program = self._joined("or")
        while self.words[self.at : self.at + 1] == (",",):
            self.at += 1
            joint = self._take(_JOINTS)
            if not joint:
                raise self._error("and or or after the comma")
            program = self.language.apply(joint, program, self._joined("or"))
        return program

    def _joined(self, joint: str) -> Term:
        parts: list[Term] = []
        while not parts or (self._sees(_JOINTS) == joint and self._take(_JOINTS)):
            parts.append(self._joined("and") if joint == "or" else self._condition())
        return self._join(joint, parts)

    def _join(self, joint: str, parts: list[Term]) -> Term:
        return reduce(lambda a, b: self.language.apply(joint, a, b), parts)

    def _condition(self) -> Term:
        names = self.parser.names
        own = {} if self.subject is None else self.parser.values(self.subject)
        own = own if self.subject is None or self.language.columns[self.subject].kind == "category" else {}
        negated = self._negation(names, own)
        if self.words[self.at : self.at + 2] == ("false", "that") and not self._length(names):
            self.at, negated = self.at + 2, not negated
            return self.language.apply("not", self._condition()) if negated else self._condition()
        if not self._length(names) and self._accept("(", "neither"):
            is_bracket = self.words[self.at - 1] == "("
            inner = self._clauses() if is_bracket else self._joined("or")
            if is_bracket and not self._accept(")"):
                raise self._error(")")
            return self.language.apply("not", inner) if negated == is_bracket else inner
        if self._length(names) >= max(self._length(own), 1) and not self._is_amount():
            self.subject = self._column()
            return self._predicate(self.subject, negated)
        if self._sees(_RELATIONS) or (self._is_figure() and not self._sees(own)):
            return self._amount(negated)
        return self._bare_value(negated, own)

    def _is_amount(self) -> bool:
        """Whether a figure here is an amount although a column is called the same."""
        return (
            self._is_figure()
            and self._length(self.parser.names) == 1
            and self.subject is not None
            and (self.words[self.at + 1 : self.at + 2] in ((), ("?",), ("or",), ("and",), (",",), (")",)))
        )

    def _amount(self, negated: bool) -> Term:
        """The column comes after, as in "more than 4 legs", or is the one last named."""
        start = self.at
        self._take(_RELATIONS)
        self.at += 1 + 2 * (self.words[start] in ("between", "from"))
        self._take(_BOUNDS)
        end, named = self.at, self._take(self.parser.names)
        self.subject, resume, self.at = self.subject if named is None else named, self.at, start
        if self.subject is None:
            return self._bare_value(negated, {})
        program = self._predicate(self.subject, negated)
        self.at = max(resume, self.at) if self.at >= end else self.at
        return program

    def _bare_value(self, negated: bool, own: Mapping[Phrase, str]) -> Term:
        """A category without its column, as in "Is it a bird?"."""
        columns = self.language.columns
        if not self._sees(own):
            lengths = {n: self._length(self.parser.values(n)) for n, c in enumerate(columns) if c.kind == "category"}
            having = [number for number, length in lengths.items() if length == max(lengths.values()) > 0]
            if not having and (truth := self._take({("false",): 0, ("true",): 1})) is not None:
                return self.language.literals(BOOLEAN)[truth != negated]
            if len(having) != 1:
                shared = f"name the column: {' or '.join(columns[number].name for number in having)}" if having else ""
                raise self._error("a column or one of its values", shared or self._hint())
            self.subject = having[0]
        assert self.subject is not None
        program = self._predicate(self.subject, negated)
        if self._sees(self.parser.names) == self.subject:
            self._column()
        return program

    def _predicate(self, number: int, negated: bool) -> Term:
        column, values, start = self.language.columns[number], self.parser.values(number), self.at
        negated ^= self._negation(values, _RELATIONS, _JOINTS)
        if column.kind == "yes/no":
            holds = (self._take(values) != "no") != negated
            return self.language.condition(number, "==", "yes" if holds else "no")
        relation = self._take(_RELATIONS) if column.is_ordered else None
        if relation == "between":
            low = self.language.condition(number, ">=", self._value(number))
            if not self._accept("and", "to", "-"):
                raise self._error("and")
            program = self.language.apply("and", low, self.language.condition(number, "<=", self._value(number)))
            return self.language.apply("not", program) if negated else program
        if not relation and column.is_ordered and not self._is_figure() and self.at == start and not column.values[0]:
            relation, value = ">", 0  # "Does it have legs?"
            if self.at < len(self.words) and not (self._sees(_JOINTS) or self.words[self.at] in "?,)"):
                self._value(number)
        else:
            neither = not self._sees(values) and self._accept("neither")
            value, negated = self._value(number), negated != neither
            relation = relation or (self._take(_BOUNDS) if column.is_ordered else None)
        if relation:
            opposite = {">": "<=", "<": ">=", ">=": "<", "<=": ">"}
            return self.language.condition(number, opposite[relation] if negated else relation, value)
        listed = [value, *self._alternatives(number)]
        conditions = [self.language.condition(number, "!=" if negated else "==", value) for value in listed]
        return self._join("and" if negated else "or", conditions)

    def _alternatives(self, number: int) -> Iterator[Any]:
        """The rest of "water, land or air"."""
        values, is_ordered = self.parser.values(number), self.language.columns[number].is_ordered
        while True:
            start = self.at
            if not self._accept(",") + self._accept("or", "nor"):
                return
            is_loose = self.at - start == 2 and self.words[start - 2 : start - 1] != (",",)
            self._skip(values, self.parser.names)
            if is_ordered:
                follows = self._is_figure() and self.words[self.at + 1 : self.at + 2] in ((), ("?",), ("or",), (",",))
            else:
                follows = self._length(values) > self._length(self.parser.names)
            if not follows or is_loose:
                self.at = start
                return
            yield self._value(number)

    def _value(self, number: int) -> Any:
        column = self.language.columns[number]
        if self.words[self.at : self.at + 1] in (('"',), ("“",)) and not self._sees(self.parser.values(number)):
            closing = next((at for at in range(self.at + 1, len(self.words)) if self.words[at] in '"”'), self.at)
            text, length = self.text[self.matches[self.at].end() : self.matches[closing].start()], closing - self.at + 1
        else:
            self.at += column.is_ordered and self.words[self.at : self.at + 1] in (("$",), ("€",), ("£",))
            length = self._length(self.parser.values(number)) or 1
            if self.at >= len(self.words) or (length == 1 and self.words[self.at] == "?"):
                raise self._error(f"a value of {column.name}, such as {column.example()}")
            text = self._source(length)
            if not column.is_ordered and text not in column.spellings:
                text = self._sees(self.parser.values(number)) or text
        try:
            value = column.read(text)
        except InputError as error:
            raise QuestionError(point_at(self.text, *self.matches[self.at].span(), str(error))) from None
        self.at += length
        if column.is_ordered and not self._sees(_JOINTS) and not self._length(self.parser.names):
            self._accept("%", *(unit for unit in _key(column.name)[1:] if unit.isalpha()))
        return value

    def _column(self) -> int:
        length = self._length(self.parser.names)
        if not length:
            raise self._error("a column", self._hint())
        exact, found = self._source(length), self._take(self.parser.names)
        return next((n for n, column in enumerate(self.language.columns) if column.name == exact), found or 0)

    def _negation(self, *kept: Mapping[Phrase, Any]) -> bool:
        negated = False
        while True:
            self._skip(*kept, _RELATIONS)
            if any(self._length(known) >= self._length(_NEGATIONS) for known in (*kept, _RELATIONS)):
                return negated
            self._take(_NEGATIONS)
            negated = not negated

    def _skip(self, *kept: Mapping[Phrase, Any]) -> None:
        """Passes the words that carry no meaning. One that is also a name or value is that, unless another follows."""
        while length := self._length(_FILLERS):
            if (rival := max(map(self._length, kept), default=0)) >= length:
                self.at += length
                is_filler = rival == length and any(
                    self._length(known) for known in kept if known is not _RELATIONS and known is not _JOINTS
                )
                self.at -= length
                if not is_filler:
                    return
            self.at += length

    def _length(self, phrases: Mapping[Phrase, Any]) -> int:
        """Of the longest of these phrases that starts here."""
        rest = self.words[self.at : self.at + 40]
        return next((length for length in range(len(rest), 0, -1) if rest[:length] in phrases), 0)

    def _sees(self, phrases: Mapping[Phrase, T]) -> T | None:
        return phrases.get(self.words[self.at : self.at + self._length(phrases)] or ("",))

    def _take(self, phrases: Mapping[Phrase, T]) -> T | None:
        found = self._sees(phrases)
        self.at += self._length(phrases)
        return found

    def _accept(self, *words: str) -> bool:
        found = self.at < len(self.words) and self.words[self.at] in words
        self.at += found
        return found

    def _is_figure(self) -> bool:
        return self.at < len(self.words) and self.words[self.at].lstrip("-−.")[:1].isdigit()

    def _source(self, length: int) -> str:
        return self.text[self.matches[self.at].start() : self.matches[self.at + length - 1].end()]

    def _hint(self) -> str:
        if self._length(unasked := {_key(name): name for name in self.language.unasked}):
            return self.language.no_such_column(self._sees(unasked) or "")
        names = [column.name for column in self.language.columns]
        word = "".join(self.words[self.at : self.at + 1])
        return did_you_mean(word, names) or f"the columns are {', '.join(names[:12])}{', …' * (len(names) > 12)}"

    def _error(self, expected: str, hint: str = "") -> QuestionError:
        match = self.matches[self.at] if self.at < len(self.matches) else None
        span, found = (match.span(), match[0]) if match else ((len(self.text),) * 2, "the end of the question")
        return QuestionError(point_at(self.text, *span, f"expected {expected}, found {found}", hint))
