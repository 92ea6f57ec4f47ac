"""Reading many questions at once, so that what they share is read and worded once."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from askwell.domain import Domain
from askwell.engine import Batch, lower
from askwell.errors import AskwellError
from askwell.language import Reader, Term
from askwell.observer.results import Score


class Readings(NamedTuple):
    scores: list[Score]
    """For each question, how it was read: a score with no board and no figures yet."""
    programs: dict[int, Term]
    """Those that could be read, by position."""
    errors: dict[int, AskwellError]


@lru_cache(256)
def prepared(domain: Domain, question: str) -> tuple[tuple[Any, ...], Term, Batch]:
    """A score's description, the program and its instructions, for a loop that scores it on board after board."""
    program = domain.read(question)
    return _description(program, domain.english.word(program)), program, lower([program], domain.language)


def read_all(domain: Domain, questions: Sequence[str | None]) -> Readings:
    """None, a row with no question, passes through."""
    reader, programs, errors = Reader(domain.language), {}, {}
    scores = [Score(None, question) for question in questions]
    for position, question in enumerate(questions):
        try:
            if question is not None:
                programs[position] = domain.read(question, reader)
        except AskwellError as error:
            errors[position], scores[position].error = error, str(error)
    for (position, program), english in zip(programs.items(), domain.english.words(programs.values()), strict=True):
        scores[position] = Score(None, questions[position], *_description(program, english))
    return Readings(scores, programs, errors)


def _description(program: Term, english: str) -> tuple[Any, ...]:
    return str(program), english, program.type.widest.name, program.size
