"""English to programs, and programs to English."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from askwell.api.scoring import as_records, passed_through
from askwell.domain import Domain
from askwell.domains import load_domain
from askwell.errors import InputError
from askwell.observer import Results
from askwell.observer.questions import read_all
from askwell.studies.study import find_column, is_blank

_FIELDS = ("question", "program", "english", "type", "size", "error")
_CHUNK = 2048


@dataclass(slots=True)
class Translation:
    """How one question was read. One that could not be read has an `error` and no program."""

    question: str | None
    """As it was given."""
    program: str | None
    english: str | None
    type: str | None
    size: int | None
    error: str | None
    carried: dict[str, Any] = field(default_factory=dict)
    """The other columns of its row."""

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _FIELDS} | self.carried

    def _repr_html_(self) -> str:
        return Results([self])._repr_html_()


def translate(
    questions: Any = None,
    *,
    file: str | os.PathLike[str] | None = None,
    question_column: str = "question",
    domain: Domain | str | None = None,
) -> Any:
    """The program and the English of a question that is written as either.

    One question gives a `Translation`, and raises if it cannot be read. Several, or rows (a DataFrame, or mappings)
    with a `question` column, or a `file` of them, give `Results`, where a question that fails has an `error`.
    """
    if (questions is None) == (file is None):
        raise InputError("expected either questions or a file of them")
    domain = load_domain(domain)
    if isinstance(questions, str):
        (score,), _, errors = read_all(domain, [questions])
        for error in errors.values():
            raise error
        return Translation(*(getattr(score, name) for name in _FIELDS))
    return Results(translations(domain, () if questions is None else questions, file, question_column))


def translations(
    domain: Domain, questions: Iterable[Any], file: str | os.PathLike[str] | None, column: str
) -> Iterator[Translation]:
    """Those of the questions, then those of the file, as they are read."""
    sources = [(as_records(questions, column), "the questions")]
    if file is not None:
        from askwell.files.tables import read_questions

        sources.append((read_questions(file, column), str(file)))
    return chain.from_iterable(_translated(domain, records, column, name) for records, name in sources)


def _translated(domain: Domain, records: Iterator[Mapping[Any, Any]], column: str, name: str) -> Iterator[Translation]:
    while chunk := list(islice(records, _CHUNK)):
        key = find_column(column, list(chunk[0]), name)
        renamed = passed_through([other for other in chunk[0] if other != key], _FIELDS)
        scores = read_all(domain, [None if is_blank(row.get(key)) else str(row[key]) for row in chunk]).scores
        for row, score in zip(chunk, scores, strict=True):
            translation = Translation(*(getattr(score, name) for name in _FIELDS))
            translation.carried = {new: row.get(old) for old, new in renamed.items()}
            yield translation
