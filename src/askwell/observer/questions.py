"""Reading many questions at once, so that what they share is read and worded once."""

from collections.abc import Sequence
from typing import NamedTuple

from askwell.domain import Domain
from askwell.errors import AskwellError
from askwell.language import Reader, Term
from askwell.observer.results import Score


class Readings(NamedTuple):
    scores: list[Score]
    """For each question, how it was read: a score with no board and no figures yet."""
    programs: dict[int, Term]
    """Those that could be read, by position."""
    errors: dict[int, AskwellError]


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
        score = scores[position]
        score.program, score.english = str(program), english
        score.type, score.size = program.type.widest.name, program.size
    return Readings(scores, programs, errors)
