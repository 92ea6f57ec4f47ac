"""Scoring questions on one board or on many."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askwell.api.beliefs import Given, as_pairs
from askwell.domain import Domain
from askwell.domains import load_domain
from askwell.errors import AskwellError, InputError
from askwell.files.rows import Row
from askwell.observer import Belief, Results, Score
from askwell.observer.belief import is_one
from askwell.observer.blocks import Block, NamedBoard, Settings
from askwell.observer.bulk import Asked, on_every_board, on_own_boards, run_all
from askwell.studies.boards import Boards, in_natural_order
from askwell.studies.study import find_column, is_blank

if TYPE_CHECKING:
    from askwell.models.model import Model

_BOARD_ENDINGS = ("", ".txt", ".csv", ".tsv", ".json", ".npy", ".xlsx", ".board")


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
    domain = board.domain if isinstance(board, Belief) else load_domain(domain)
    settings = scoring_settings(domain, model, prior=prior, noise=noise, given=given, seed=seed, details=details)
    if (questions is None) == (file is None):
        raise InputError("expected either questions or a file of them")
    if file is None and not hasattr(questions, "columns") and not _are_several(board):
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
    records = _records(questions, column)
    if file is not None:
        from askwell.files.tables import read_questions

        records = chain(records, read_questions(file, column))
    first = next(records, None)
    if first is None:
        raise InputError(f"{file} has no questions" if file else "there are no questions to score")
    names, records = list(first), chain([first], records)
    question = find_column(column, names, str(file or "the questions"))
    own = next((name for name in names if str(name).strip().lower() == "board"), None)
    if own is not None and (board is None or _are_several(board)):
        beside = Path(file).parent if board is None and file else board
        rows = _rows(records, question, own, settings)
        return run_all(on_own_boards(rows, _finder(settings.domain, beside)), settings, jobs, scheduler)
    if _are_several(board):
        boards = [_named(settings.domain, *pair) for pair in _listed(board, file).items()]
    elif board is None and needs_board:
        raise InputError("expected a board before the questions, or a file with a board column")
    else:
        # With one board, what is wrong with it stops the whole run.
        belief = settings.belief(board, jobs)
        boards = [NamedBoard(belief.situation.name, belief if belief is board or not scheduler else belief.situation)]
    return run_all(on_every_board(_rows(records, question, None, settings), boards), settings, jobs, scheduler)


def _records(questions: Any, column: str) -> Iterator[Mapping[Any, Any]]:
    if hasattr(questions, "columns"):
        return iter(questions.to_dict("records") if hasattr(questions, "iloc") else questions.to_dicts())
    return (q if isinstance(q, Mapping) else {column: q} for q in ([questions] if is_one(questions) else questions))


def _rows(records: Iterable[Mapping[Any, Any]], question: Any, board: Any, settings: Settings) -> Iterator[Asked]:
    passed: dict[tuple[Any, ...], dict[Any, str]] = {}
    for record in records:
        if (names := tuple(record)) not in passed:
            passed[names] = _passed_through([n for n in names if n not in (question, board)], settings.fields)
        asked, cell = record.get(question), None if board is None else record.get(board)
        if callable(asked) or getattr(asked, "ndim", 0):
            raise InputError("a function or a vector of answers is scored on one board at a time, and not in rows")
        carried: Row = {new: record[old] for old, new in passed[names].items()}
        yield Asked(None if is_blank(asked) else str(asked), carried, None if is_blank(cell) else _hashable(cell))


def _passed_through(names: list[Any], fields: tuple[str, ...]) -> dict[Any, str]:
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


def _are_several(board: Any) -> bool:
    if isinstance(board, str | os.PathLike):
        return os.path.isdir(board)
    if isinstance(board, Mapping):
        return "board" not in board and "tiles" not in board
    if isinstance(board, list | tuple) and board:
        # One board is a list too: of rows, each a line of text or a list of tiles.
        first = board[0]
        if isinstance(first, str):
            return "/" in first or "\n" in first.strip() or os.path.isfile(first)
        return not isinstance(first, Iterable) or any(hasattr(row, "__len__") and len(row) > 2 for row in first)
    return getattr(board, "ndim", 0) == 3


def _listed(boards: Any, question_file: Any = None) -> Mapping[str, Any]:
    if isinstance(boards, Mapping):
        return {str(name): board for name, board in boards.items()}
    if isinstance(boards, str | os.PathLike):
        files = {
            path.name: path
            for path in Path(boards).iterdir()
            if path.suffix.lower() in _BOARD_ENDINGS
            and path.is_file()
            and not path.name.lower().startswith((".", "readme"))
            if not (question_file and path.resolve() == Path(question_file).resolve())
        }
        if not files:
            raise InputError(f"the folder {boards} has no boards")
        boards = [files[name] for name in in_natural_order(files)]
    named: dict[str, Any] = {}
    for number, board in enumerate(boards, 1):
        is_file = isinstance(board, os.PathLike) or (isinstance(board, str) and os.path.isfile(board))
        names = (Path(board).stem, Path(board).name, str(board)) if is_file else ()
        named[next((name for name in names if name not in named), f"board_{number}")] = board
    return named


def _named(domain: Domain, name: str, source: Any) -> NamedBoard:
    """Read here, since a cluster's workers may not see our files."""
    try:
        return NamedBoard(name, source if isinstance(source, Belief) else domain.situation(source))
    except AskwellError as error:
        return NamedBoard(name, error)


def _finder(domain: Domain, boards: Any) -> Callable[[Any], NamedBoard]:
    known = Boards(domain, boards if boards is None or isinstance(boards, str | os.PathLike) else _listed(boards))

    def find(cell: Any) -> NamedBoard:
        if isinstance(cell, str) and cell.count("/") > 2:
            return _named(domain, cell, cell)
        try:
            name = known.name_of(cell)
        except AskwellError as error:
            return NamedBoard(cell and str(cell), error)
        return NamedBoard(name, known.situations[name])

    return find
