"""Several boards, as users give them: a folder, a list, a mapping or a stack of arrays."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from askwell.api.beliefs import belief
from askwell.domain import Domain
from askwell.domains import load_domain
from askwell.errors import AskwellError, InputError
from askwell.observer import Belief
from askwell.observer.blocks import NamedBoard
from askwell.studies.boards import Boards, in_natural_order

_BOARD_ENDINGS = ("", ".txt", ".csv", ".tsv", ".json", ".npy", ".xlsx", ".board")


def with_settings(board: Any, domain: Domain | str | None, **settings: Any) -> tuple[Any, Domain]:
    """The board or boards, with the settings applied to any that is a belief already; and their one domain."""
    if isinstance(board, Iterator) or (hasattr(board, "iloc") and board.ndim == 1):
        board = list(board)
    members = board.values() if isinstance(board, Mapping) else board if isinstance(board, list | tuple) else [board]
    first = next((member for member in members if isinstance(member, Belief)), None)
    if first is None:
        return board, load_domain(domain)
    shared = first.domain if domain is None else load_domain(domain)
    applied = [
        belief(member, domain=shared, **settings) if isinstance(member, Belief) else member for member in members
    ]
    if isinstance(board, Mapping):
        return dict(zip(board, applied, strict=True)), shared
    return applied[0] if board is first else applied, shared


def are_several(board: Any) -> bool:
    if isinstance(board, str | os.PathLike):
        return os.path.isdir(board)
    if isinstance(board, Mapping):
        return bool(board) and "board" not in board and "tiles" not in board
    if isinstance(board, list | tuple) and board:
        # One board is a list too: of rows, each a line of text or a list of tiles.
        first = board[0]
        if isinstance(first, str):
            return "/" in first or "\n" in first.strip() or os.path.isfile(first) or first.endswith(_BOARD_ENDINGS[1:])
        return not isinstance(first, Iterable) or any(hasattr(row, "__len__") and len(row) > 2 for row in first)
    return getattr(board, "ndim", 0) == 3


def by_name(boards: Any, question_file: Any = None) -> Mapping[str, Any]:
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


def read_board(domain: Domain, name: str, source: Any) -> NamedBoard:
    """Read here, since a cluster's workers may not see our files."""
    try:
        return NamedBoard(name, source if isinstance(source, Belief) else domain.situation(source))
    except AskwellError as error:
        return NamedBoard(name, error)


def board_finder(domain: Domain, boards: Any) -> Callable[[Any], NamedBoard]:
    """From a row's `board` cell, a name or the board itself, to the board."""
    is_folder = isinstance(boards, str | os.PathLike)
    known = Boards(domain, Path(boards) if is_folder else None if boards is None else by_name(boards))

    def find(cell: Any) -> NamedBoard:
        if (
            isinstance(cell, str)
            and cell.count("/") > 2
            and not (is_folder and os.path.isfile(os.path.join(boards, cell)))
        ):
            return read_board(domain, cell, cell)
        try:
            name = known.name_of(cell)
        except AskwellError as error:
            return NamedBoard(cell and str(cell), error)
        return NamedBoard(name, known.situations[name])

    return find
