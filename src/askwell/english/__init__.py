"""Programs in plain English, both ways, for any language. It knows no game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from askwell.english.idioms import Naming
from askwell.english.writer import Phrases, Writer
from askwell.language import Language, Term

if TYPE_CHECKING:
    from askwell.english.parser import Parser
    from askwell.english.phrasebook import Phrasebook


class English:
    """Words programs, and reads questions, from each primitive's `wording`. All else is optional.

    `idioms` word compositions, the first that fits winning: `{"(== (size {S}) {N})": "{S} is {N} tiles long"}`.
    `namings` are other ways to word an argument, which an idiom calls as `{N:column}`.
    `synonyms` map a word of the wordings to others that people type for it: `{"ship": "boat vessel"}`.
    `phrases` adds rules for what people type but askwell never writes; it is called at the first reading.
    """

    def __init__(
        self,
        language: Language,
        idioms: Mapping[str, str] | None = None,
        namings: Mapping[str, Naming] | None = None,
        synonyms: Mapping[str, str] | None = None,
        phrases: Callable[[Phrasebook], None] | None = None,
    ) -> None:
        self.language = language
        self._writer = Writer(language, idioms or {}, namings or {})
        self._synonyms, self._phrases = synonyms or {}, phrases

    def word(self, program: Term) -> str:
        """The question that a program asks."""
        return Phrases(self._writer).question(program)

    def words(self, programs: Iterable[Term]) -> list[str]:
        """The same for many programs, wording each shared part once."""
        return [*map(Phrases(self._writer).question, programs)]

    def parse(self, question: str) -> Term:
        """The program that a question stands for. Where that is in doubt, a `QuestionError` says why."""
        return self._parser.parse(question)

    @cached_property
    def _parser(self) -> Parser:
        from askwell.english.parser import Parser

        return Parser(self.language, self._writer, self._synonyms, self._phrases)
