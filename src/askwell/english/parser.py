"""From a question to its program, or to the reason why it has no one program."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from askwell.english import spelling
from askwell.english.chart import Cell, Chart
from askwell.english.everyday import add_everyday, add_words
from askwell.english.literal import add_wordings
from askwell.english.phrasebook import QUESTION, TOPIC, Doubt, Phrasebook
from askwell.english.tokens import Token, tidy, tokens_of
from askwell.english.writer import Phrases, Writer
from askwell.errors import LimitError, QuestionError
from askwell.language import BOOLEAN, Language, Term
from askwell.language.reader import within_limits
from askwell.language.terms import with_canonical_variables

MOST_WORDS = 1000
_NEGATIVE_QUESTION = re.compile(r"(is|are|does|do)n'?t\b", re.IGNORECASE)
_LONGEST_NAME = 12
_MOST_NEAREST = 3
_MOST_MISSPELT = 5
_COMMUTATIVE = ("and", "or", "==", "+", "union", "intersection", "set")


class Parser:
    def __init__(
        self,
        language: Language,
        writer: Writer,
        synonyms: Mapping[str, str],
        phrases: Callable[[Phrasebook], None] | None,
    ) -> None:
        self.language, self.writer = language, writer
        book = self.book = Phrasebook(language)
        add_words(book)
        book.same(synonyms)
        if phrases:
            phrases(book)
        add_everyday(book)
        add_wordings(book, writer)
        self._known = frozenset(book.vocabulary | book.optional | book.synonyms.keys())
        spellings = sorted(self._known)
        self._mended = lru_cache(4096)(lambda word: spelling.mended(word, spellings, book.optional))

    def parse(self, question: str) -> Term:
        text = tidy(question).strip().rstrip("/\\")  # keys hit for "?" or with Enter
        tokens = tokens_of(text[: 50 * MOST_WORDS])
        if len(tokens) > MOST_WORDS or len(text) > 50 * MOST_WORDS:
            raise LimitError(f"a question may not pass the limit of {MOST_WORDS:,} words")
        if not any(token.word.isalnum() for token in tokens):
            raise QuestionError(f"expected a question, found {_excerpt(text) or 'nothing'}")
        if negative := _NEGATIVE_QUESTION.match(text):
            plain = negative[1] + text[negative.end() :]
            chart = self._chart(self._cells(plain, tokens_of(plain))[0])
            nearest = self._cheapest(self._readings(chart.whole(QUESTION)))
            raise self._refusal(
                text, 'it is not clear what "yes" would mean; put "not" later, or leave it out', nearest
            )
        cells, unknown = self._cells(text, tokens)
        chart = self._chart(cells)
        readings = self._readings(chart.whole(QUESTION))
        if unknown:
            raise self._refusal(text, self._unknown(unknown), self._cheapest(readings) or self._parts(chart))
        if own := self._own(text, tokens, readings):
            return within_limits(own)
        match self._cheapest(readings):
            case [Term() as program] if len(rivals := self._rivals(program, cells)) > 1:
                raise self._refusal(text, "a misspelt word may stand for several", rivals)
            case [Term() as program]:
                return within_limits(program)
            case [Doubt() as doubt, *_]:
                raise self._refusal(text, doubt.reason, doubt.nearest)
            case []:
                raise self._refusal(text, "its words do not make a question that is understood", self._parts(chart))
            case several:
                raise self._refusal(text, "it is ambiguous", several)

    def _chart(self, cells: list[Cell]) -> Chart:
        chart = Chart(self.book.root, cells)
        # Each keeps its place, since a name may reach over it.
        unbracketed = [Cell([], True, cell.names) if cell.words in (["("], [")"]) else cell for cell in cells]
        if unbracketed != cells and not _is_read(chart):
            # Brackets round an aside group nothing.
            return self._chart(unbracketed)
        if TOPIC in chart.phrases[0] and not _is_read(chart):
            return next(filter(_is_read, self._without_topic(chart, cells)), chart)
        return chart

    def _without_topic(self, chart: Chart, cells: list[Cell]) -> Iterator[Chart]:
        """Reads "As for red, how long is it?" as "How long is red?"."""
        (end, topic), *_ = sorted(chart.phrases[0][TOPIC], reverse=True)
        if isinstance(topic, Term):
            name = [self._cell([word]) for word in self.book.words(topic.head.wording or topic)]
            for at in [at for at in range(end, len(cells)) if cells[at].words in (["it"], ["its"])][:1]:
                yield Chart(self.book.root, [*cells[end:at], *name, *cells[at + 1 :]])

    def _rivals(self, program: Term, cells: list[Cell]) -> list[Term]:
        """A reading, and those that other mendings of a misspelt word give: cost says nothing of which was meant."""
        rivals = {_normal(program): program}
        for at in [at for at, cell in enumerate(cells) if len(cell.words) > 1][:_MOST_MISSPELT]:
            for word in cells[at].words:
                chart = self._chart([*cells[:at], self._cell([word]), *cells[at + 1 :]])
                rivals |= {
                    _normal(r): r for r in self._cheapest(self._readings(chart.whole(QUESTION))) if isinstance(r, Term)
                }
        return list(rivals.values())

    def _cells(self, text: str, tokens: list[Token]) -> tuple[list[Cell], list[str]]:
        """What each token may be, leaving out the words that are not known; and those, as they were typed."""
        book, cells, unknown, named_until = self.book, list[Cell](), list[str](), 0
        for at, (word, start, end) in enumerate(tokens):
            names = [
                (length, term)
                for find in book.lookups
                for length, last in enumerate(tokens[at : at + _LONGEST_NAME], 1)
                for term in find(text[start : last.end])
            ]
            if not word.isalpha() and word not in self._known and not book.lookups:
                names += [(1, term) for term in [self.language.atom(word)] if term and term.head.form == "literal"]
            named_until = max([named_until, *(at + length for length, _ in names)])
            if at and not names and (usual := spelling.after(tokens[at - 1].word, word)):
                cells.append(self._cell([usual]))
            elif word in self._known or at < named_until:
                cells.append(self._cell([word], names))
            elif word not in book.reasons and (meant := self._mended(word)):
                cells.append(self._cell(meant))
            elif word not in book.reasons and (parts := spelling.split(word, self._known)):
                cells += [self._cell([part]) for part in parts]
            else:
                unknown.append(text[start:end])
        return cells, unknown

    def _cell(self, spellings: Iterable[str], names: Sequence[tuple[int, Term]] = ()) -> Cell:
        words = [*dict.fromkeys(self.book.synonyms.get(word, word) for word in spellings)]
        return Cell(words, not self.book.optional.isdisjoint(words), names)

    def _readings(self, costs: Mapping[Any, int]) -> list[tuple[int, Any]]:
        """Whole questions and doubts, cheapest first."""
        readings = [
            (cost, with_canonical_variables(value) if isinstance(value, Term) and "(lambda" in value else value)
            for value, cost in costs.items()
            if isinstance(value, Doubt) or not value.free
        ]
        return sorted(readings, key=lambda reading: reading[0])

    def _own(self, text: str, tokens: list[Token], readings: list[tuple[int, Any]]) -> Term | None:
        """The program that we would word just so: whatever else it might mean, our own wording reads back."""
        phrases, words, alike = Phrases(self.writer), _spoken(tokens), []
        for _, reading in readings:
            if isinstance(reading, Term):
                wording = tidy(phrases.question(reading))
                if wording == text:
                    return reading
                if _spoken(tokens_of(wording)) == words:
                    alike.append(reading)
        return alike[0] if len({phrases.question(reading) for reading in alike}) == 1 else None

    def _cheapest(self, readings: list[tuple[int, Any]]) -> list[Any]:
        """The cheapest readings that differ and make sense; or the doubts that cost less still."""
        sound = [(cost, value) for cost, value in readings if isinstance(value, Doubt) or _makes_sense(value)]
        best = [value for cost, value in sound if cost == sound[0][0]]
        return list({_normal(value): value for value in reversed(best) if isinstance(value, Term)}.values()) or best

    def _parts(self, chart: Chart) -> list[Any]:
        """The readings of the longest run of the words that is a question."""
        spans: dict[int, dict[Any, int]] = {}
        for start, found in enumerate(chart.phrases):
            for (end, value), cost in found.get(QUESTION, {}).items():
                spans.setdefault(end - start, {})[value] = cost
        longest_first = (self._cheapest(self._readings(spans[length])) for length in sorted(spans, reverse=True))
        return next(filter(None, longest_first), [])

    def _unknown(self, words: list[str]) -> str:
        for word in words:
            hint = "" if word.isalpha() else self.language.unknown(word, is_function=False).hint
            if reason := self.book.reasons.get(word.casefold(), hint):
                return f'"{word}" is not understood: {reason}'
        *firsts, last = [f'"{_excerpt(word)}"' for word in dict.fromkeys(words)][:5]
        return (
            f"the words {', '.join(firsts)} and {last} are not understood"
            if firsts
            else f"the word {last} is not understood"
        )

    def _refusal(self, text: str, reason: str, nearest: Iterable[Any]) -> QuestionError:
        programs = [p for near in nearest for p in (near.nearest if isinstance(near, Doubt) else [near]) if not p.free]
        wordings = dict.fromkeys(Phrases(self.writer).question(with_canonical_variables(p)) for p in programs)
        lines = [f"\n  nearest: {wording}" for wording in wordings][:_MOST_NEAREST]
        return QuestionError(f'cannot read "{_excerpt(text)}": {reason}{"".join(lines)}')


def _is_read(chart: Chart) -> bool:
    return any(isinstance(value, Term) for value in chart.whole(QUESTION))


def _spoken(tokens: list[Token]) -> list[str]:
    return [token.word for token in tokens if token.word not in "?.,"]


def _makes_sense(program: Term) -> bool:
    """Nobody asks whether red is blue: such a reading comes from words that belong together in another way."""
    return program.reads_world and not any(
        part.type == BOOLEAN and not part.reads_world and not part.free for part in program.walk()
    )


def _normal(term: Term) -> str:
    """The same text for programs that differ only in order."""
    name, args = term.head.name, [*map(_normal, term.args)]
    if name == "<":
        name, args = ">", args[::-1]
    return f"({name} {' '.join(sorted(args) if name in _COMMUTATIVE else args)})" if args else term


def _excerpt(text: str) -> str:
    return text if len(text) <= 120 else f"{text[:120]}…"
