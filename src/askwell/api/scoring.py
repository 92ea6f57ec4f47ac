"""Scoring questions on one board or on many."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askwell.api.beliefs import Given, as_pairs
from askwell.api.boards import are_several, board_finder, by_name, read_board, with_settings
from askwell.domain import Domain
from askwell.errors import InputError
from askwell.files.rows import Row
from askwell.observer import Belief, Results, Score
from askwell.observer.answering import is_one
from askwell.observer.blocks import Block, NamedBoard, Settings
from askwell.observer.bulk import Asked, on_every_board, on_own_boards, run_all
from askwell.studies.study import find_column, is_blank

if TYPE_CHECKING:
    from askwell.models.model import Model


def score(
    board: Any = None,
    questions: Any = None,
    *,
    file: str | os.PathLike[str] | None = None,
    question_column: str = "question",
    model: Model | str | os.PathLike[str] | None = None,
    details: bool = False,
    domain: Domain | str | None = None,
    prior: str | None = None,
    noise: float = 0.0,
    given: Given = (),
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    stream: bool = False,
) -> Any:
    """The expected information gain of questions: a `Score` for one question on one board, and `Results` otherwise.

    `board` is a board or a belief; or a folder, list or mapping of boards. `questions` is one question, several, or
    rows (a DataFrame, or mappings) with a `question` column; `file` names a file of them instead. On several boards,
    or none, a row with a `board` column is scored on that board alone. Other columns pass through.

    `model` adds `energy` and `log_prob`. `details` adds entropies, expected savings, the template and the answers'
    distribution. `scheduler` is a Dask cluster's address. With `stream`, rows are yielded as they finish.
    """
    given = as_pairs(given)
    board, domain = with_settings(board, domain, prior=prior, noise=noise, given=given)
    settings = scoring_settings(domain, model, prior=prior, noise=noise, given=given, seed=seed, details=details)
    if (questions is None) == (file is None):
        raise InputError("expected either questions or a file of them")
    if file is None and not hasattr(questions, "columns") and not are_several(board):
        # Functions and vectors of answers are questions only to a belief, and few questions need no bulk machinery.
        few = isinstance(questions, list | tuple) and not all(isinstance(q, str | Mapping | None) for q in questions)
        if is_one(questions) or (few and not any(map(is_blank, questions))):
            return settings.belief(board, jobs).score(questions, details=details, predict=settings.predict)
    blocks = score_blocks(board, () if file else questions, file, question_column, settings, jobs, scheduler)
    scores = chain.from_iterable(block.scores() for block in blocks)
    return scores if stream else Results[Score](scores)


def scoring_settings(domain: Domain, model: Any, given: Given, **rest: Any) -> Settings:
    if model is not None:
        from askwell.api.modelling import load_model

        model = load_model(model, domain)
        rest |= {"predict": model.predict, "predicted": model.fields}
    return Settings(domain, given=as_pairs(given), **rest)


def score_blocks(
    board: Any,
    questions: Any,
    file: str | os.PathLike[str] | None,
    column: str,
    settings: Settings,
    jobs: int | None,
    scheduler: str | None,
    needs_board: bool = False,
) -> Iterator[Block]:
    """The questions, then those in the file, as blocks of rows in that order."""
    typed: Iterable[str] = ()
    if file is None:
        records = as_records(questions, column)
    else:
        from askwell.files.tables import read_questions

        records, typed = read_questions(file, column), questions
    first = next(records, None)
    if first is None:
        raise InputError(f"{file} has no questions" if file else "there are no questions to score")
    names, records = list(first), chain([first], records)
    question = find_column(column, names, str(file or "the questions"))
    own = next((name for name in names if str(name).strip().lower() == "board"), None)
    if board is not None and not are_several(board):
        own = None

    def every_board() -> list[NamedBoard]:
        if are_several(board):
            return [read_board(settings.domain, *pair) for pair in by_name(board, file).items()]
        if board is None and needs_board:
            raise InputError("expected a board before the questions, or a file with a board column")
        # With one board, what is wrong with it stops the whole run.
        belief = settings.belief(board, jobs)
        is_kept = isinstance(board, Belief) or not scheduler
        return [NamedBoard(belief.situation.name, belief if is_kept else belief.situation)]

    # Questions that come before a file's have its columns, blank, and name no board.
    ahead = _rows((dict.fromkeys(names) | {question: asked} for asked in typed), question, own, settings)
    rows = _rows(records, question, own, settings)
    if own is None:
        return run_all(on_every_board(chain(ahead, rows), every_board()), settings, jobs, scheduler)
    beside = Path(file).parent if board is None and file else board
    tasks = on_own_boards(rows, board_finder(settings.domain, beside))
    return run_all(chain(on_every_board(ahead, every_board()) if typed else (), tasks), settings, jobs, scheduler)


def as_records(questions: Any, column: str) -> Iterator[Mapping[Any, Any]]:
    if hasattr(questions, "columns"):
        questions = questions.to_dict("records") if hasattr(questions, "iloc") else questions.to_dicts()
    if isinstance(questions, Mapping) or is_one(questions):
        questions = [questions]
    # The first row says which columns there are, so it gets those of the others where they can be seen ahead.
    listed = questions if isinstance(questions, list | tuple) else ()
    blank = dict.fromkeys(name for row in listed if isinstance(row, Mapping) for name in row)
    return ({**blank, **(q if isinstance(q, Mapping) else {column: q})} for q in questions)


def _rows(records: Iterable[Mapping[Any, Any]], question: Any, board: Any, settings: Settings) -> Iterator[Asked]:
    passed: dict[tuple[Any, ...], dict[Any, str]] = {}
    for record in records:
        if (names := tuple(record)) not in passed:
            passed[names] = passed_through([n for n in names if n not in (question, board)], settings.fields)
        asked, cell = record.get(question), None if board is None else record.get(board)
        if callable(asked) or isinstance(asked, list | tuple) or getattr(asked, "ndim", 0) > 0:
            raise InputError("a function or a vector of answers is scored on one board at a time, and not in rows")
        carried: Row = {new: record[old] for old, new in passed[names].items()}
        yield Asked(None if is_blank(asked) else str(asked), carried, None if is_blank(cell) else _hashable(cell))


def passed_through(names: list[Any], fields: tuple[str, ...]) -> dict[Any, str]:
    """Each column's name in the output."""
    renamed: dict[Any, str] = {}
    for name in names:
        new = str(name)
        while new in fields or (new != str(name) and (new in names or new in renamed.values())):
            new = f"input_{new}"
        renamed[name] = new
    return renamed


def _hashable(cell: Any) -> Any:
    """A board that is an array, as text."""
    rows = cell.tolist() if hasattr(cell, "tolist") else cell
    return "/".join(",".join(map(str, row)) for row in rows) if isinstance(rows, list) else rows
