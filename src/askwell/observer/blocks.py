"""Bulk scoring's unit of work: some questions on some boards, with the results held as columns."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from askwell.domain import Domain
from askwell.engine import Batch, lower
from askwell.engine.worlds import Integers
from askwell.errors import AskwellError
from askwell.files.rows import Layout, Row
from askwell.observer.answering import Question
from askwell.observer.belief import DETAILS, Belief, Predict, check_seed, check_settings
from askwell.observer.questions import read_all
from askwell.observer.results import Score

_DESCRIPTION = ("question", "program", "english", "type", "size")
_BYTES_AT_ONCE = 2**20
_OBJECTS_BETWEEN_COLLECTIONS = 3_000_000


@dataclass(frozen=True)
class Settings:
    """All that bulk scoring holds the same from board to board."""

    domain: Domain
    prior: str | None = None
    noise: float = 0.0
    given: Sequence[tuple[Question, Any]] = ()
    seed: int = 0
    details: bool = False
    predict: Predict | None = None
    predicted: tuple[str, ...] = ()
    """The names of the fields that `predict` gives."""

    def __post_init__(self) -> None:
        check_settings(self.domain, self.prior, self.noise)
        check_seed(self.seed)
        for question, _ in self.given:
            if isinstance(question, str):
                self.domain.read(question)

    def belief(self, source: Any, jobs: int | None) -> Belief:
        if isinstance(source, Belief):
            return replace(source, jobs=jobs)
        return Belief.of(self.domain, source, self.prior, self.noise, self.given, self.seed, jobs)

    @property
    def figures(self) -> tuple[str, ...]:
        """The fields that depend on both the question and the board."""
        sampled = ("eig_error",) * self.domain.may_sample
        return ("eig", "undefined", *sampled, *(DETAILS * self.details), *self.predicted, "error")

    @property
    def fields(self) -> tuple[str, ...]:
        return ("board", *_DESCRIPTION, *self.figures)


class NamedBoard(NamedTuple):
    name: str | None
    source: Any
    """What `Settings.belief` takes, or the error that stands in its place."""


class Task(NamedTuple):
    questions: list[str | None]
    carried: list[Row]
    """For each question, the other columns of its row."""
    boards: list[NamedBoard]
    pairs: Integers
    """[row of output, 2]: its question and its board."""


@dataclass(frozen=True)
class Block:
    """The result of a task."""

    readings: list[Score]
    carried: list[Row]
    boards: list[str | None]
    pairs: Integers
    figures: dict[str, NDArray[Any]]
    """An entry a row of output; NaN or None where there is none."""

    @property
    def outcomes(self) -> set[bool]:
        """Whether rows failed: True if some did, and False if some did not."""
        return {error is not None for error in set(self.figures["error"].tolist())}

    def scores(self) -> Iterator[Score]:
        columns = [column.tolist() for column in self.figures.values()]
        for (question, board), *values in zip(self.pairs.tolist(), *columns, strict=True):
            read = self.readings[question]
            score = Score(self.boards[board], read.question, read.program, read.english, read.type, read.size)
            score.update(zip(self.figures, values, strict=True))
            score.extra |= self.carried[question]
            yield score

    def encoded(self, layout: Layout) -> Iterator[bytes]:
        """Runs of whole rows, each led by `layout.between_rows`. Nothing is encoded twice, as rows repeat so much."""
        lead = layout.between_rows + layout.before_row
        boards = [lead + layout.fields({"board": name}) + b"," for name in self.boards]
        readings = [layout.fields({name: getattr(read, name) for name in _DESCRIPTION}) for read in self.readings]
        ends = [(b"," + layout.fields(row) if row else b"") + layout.after_row for row in self.carried]
        questions, on = self.pairs.T
        figures = [_encoded_column(layout, name, column) for name, column in self.figures.items()]
        pieces = np.column_stack(
            [_objects(boards)[on], _objects(readings)[questions], *figures, _objects(ends)[questions]]
        )
        rows = 1 + _BYTES_AT_ONCE * len(readings) // sum(map(len, readings + ends))
        for start in range(0, len(pieces), rows):
            yield b"".join(pieces[start : start + rows].ravel().tolist())


@contextmanager
def _rarely_collecting() -> Iterator[None]:
    """Programs are millions of small objects without cycles, which the collector would walk again and again."""
    before = gc.get_threshold()
    gc.set_threshold(max(before[0], _OBJECTS_BETWEEN_COLLECTIONS))
    try:
        yield
    finally:
        if before[0] < _OBJECTS_BETWEEN_COLLECTIONS:
            gc.set_threshold(*before)


def run(task: Task, settings: Settings, jobs: int | None) -> Block:
    with _rarely_collecting():
        return _run(task, settings, jobs)


def _run(task: Task, settings: Settings, jobs: int | None) -> Block:
    distinct = {question: number for number, question in enumerate(dict.fromkeys(task.questions))}
    readings, programs, _ = read_all(settings.domain, list(distinct))
    reading_of = np.array([distinct[question] for question in task.questions], np.int64)
    asked, on = reading_of[task.pairs[:, 0]], task.pairs[:, 1]
    figures = {name: np.full(len(on), None if name in (*DETAILS, "error") else np.nan) for name in settings.figures}
    figures["error"][:] = _objects([reading.error for reading in readings])[asked]
    runnable = np.flatnonzero(np.isin(asked, list(programs)))
    runnable = runnable[np.argsort(on[runnable], kind="stable")]
    names = [board.name for board in task.boards]
    batches: dict[bytes, Batch] = {}
    for rows in np.split(runnable, np.flatnonzero(np.diff(on[runnable])) + 1) if len(runnable) else ():
        source = task.boards[on[rows[0]]].source
        try:
            if isinstance(source, AskwellError):
                raise source
            belief = settings.belief(source, jobs)
        except AskwellError as error:
            figures["error"][rows] = str(error)
            continue
        wanted, place = np.unique(asked[rows], return_inverse=True)
        terms = [programs[number] for number in wanted.tolist()]
        if wanted.tobytes() not in batches:
            batches = {wanted.tobytes(): lower(terms, settings.domain.language)}
        columns, errors = belief.figures(terms, batches[wanted.tobytes()], settings.details, settings.predict)
        if settings.domain.may_sample:
            columns.setdefault("eig_error", columns["eig"] * 0)
        for name, column in columns.items():
            figures[name][rows] = column[place]
        for number, failure in errors.items():
            figures["error"][rows[place == number]] = str(failure)
    return Block([readings[number] for number in reading_of.tolist()], task.carried, names, task.pairs, figures)


def _encoded_column(layout: Layout, name: str, column: NDArray[Any]) -> NDArray[np.object_]:
    if column.dtype != object:
        values, place = np.unique(column, return_inverse=True)
        return _objects(layout.numbers(name, values.tolist()))[place]
    encoded = np.full(len(column), None, object)
    encoded.fill(b"," + layout.fields({name: None}))
    for row in np.flatnonzero(np.not_equal(column, np.array(None))).tolist():
        encoded[row] = b"," + layout.fields({name: column[row]})
    return encoded


def _objects(items: Sequence[Any]) -> NDArray[np.object_]:
    return np.fromiter(items, object, len(items))
