"""Saying why no world agrees with a board."""

from collections.abc import Iterable
from itertools import combinations, permutations

import numpy as np

from askwell.domains.battleship.arrangements import Options, count
from askwell.domains.battleship.board import HIDDEN, Board
from askwell.domains.battleship.placements import placements
from askwell.errors import InputError

_STEPS = 10**6


def check_facts(board: Board) -> None:
    """Refuses known lengths and sinkings that the rules themselves rule out."""
    rules = board.rules
    if board.sunk is not None and not set(board.sunk) <= set(range(1, len(rules.ships) + 1)):
        raise InputError(f"{board.name}: expected the codes of sunk ships to be 1 to {len(rules.ships)}")
    if board.lengths is not None:
        if len(board.lengths) != len(rules.ships):
            raise InputError(f"{board.name}: expected {len(rules.ships)} known lengths, found {len(board.lengths)}")
        if not _can_share(board.lengths, [set(lengths) for lengths in rules.lengths]):
            allowed = "; ".join(dict.fromkeys(map(either, rules.lengths)))
            raise InputError(
                f"{board.name}: the rules do not allow the lengths {_all(board.lengths)} (a ship has {allowed})"
            )


def conflict(board: Board, options: Options) -> str | None:
    """The fewest ships that cannot be placed, and why; None if a short search finds no such ships."""
    rules = board.rules
    for ship in np.flatnonzero(~options.any(axis=1)).tolist():
        return _why_no_placement(board, ship)
    if board.lengths is not None:
        fitting = [set(placements(rules).length[own].tolist()) for own in options]
        if not _can_share(board.lengths, fitting):
            each = (f"{ship} can be {either(sorted(own))} long" for ship, own in zip(rules.ships, fitting, strict=True))
            return f"the lengths are {_all(board.lengths)}, but {_all(each)}"
    need = board.lengths or [placements(rules).length[own].min() for own in options]
    if sum(need) > (room := placements(rules).covers[options.any(axis=0)].any(axis=0).sum()):
        return f"{_all(rules.ships)} cannot be placed without overlapping: they need {sum(need)} tiles and have {room}"
    for size in range(2, len(options) + 1):
        for ships in map(list, combinations(range(len(options)), size)):
            if count(rules, options[ships], board.lengths, 0, _STEPS) == 0:
                return overlapping(board, ships)
    return None


def overlapping(board: Board, ships: list[int]) -> str:
    known = f", given the lengths {_all(board.lengths)}" if board.lengths else ""
    return f"{_all(board.rules.ships[ship] for ship in ships)} cannot be placed without overlapping{known}"


def _why_no_placement(board: Board, ship: int) -> str:
    rules = board.rules
    name = rules.ships[ship]
    lengths = [length for length in rules.lengths[ship] if board.lengths is None or length in board.lengths]
    is_sunk = ship + 1 in (board.sunk or ())
    rows, columns = np.nonzero(board.tiles == ship + 1)
    if not len(rows):
        if is_sunk:
            return f"{name} is sunk, but none of its tiles show"
        return f"there is no room left for {name}, which is at least {min(lengths)} tiles long"
    tiles = f"{name} is at {', '.join(map(rules.tile_name, rows * rules.columns + columns))}"
    span = board.tiles[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    if min(span.shape) > 1:
        return f"{tiles}, which are not in one row or column"
    if span.size > max(lengths):
        return f"{tiles}, which span {span.size} tiles, but it is at most {max(lengths)} long"
    if not np.isin(span, (HIDDEN, ship + 1)).all():
        return f"{tiles}, with another colour between them"
    if is_sunk:
        return f"{tiles}, and is sunk, but those tiles are not a whole ship of length {either(lengths)}"
    if board.sunk is not None and span.size == len(rows) and len(rows) in lengths:
        return f"{tiles}, and can be no longer, but it is not among the sunk ships"
    return f"{tiles}, with no room around for a length of {either(lengths)}"


def _can_share(lengths: tuple[int, ...], allowed: list[set[int]]) -> bool:
    """Whether each ship can take one of the lengths."""
    return any(all(map(set.__contains__, allowed, order)) for order in permutations(lengths))


def either(lengths: Iterable[int]) -> str:
    return _all(lengths, "or")


def _all(things: Iterable[object], joint: str = "and") -> str:
    *others, last = map(str, things)
    return f"{', '.join(others)} {joint} {last}" if others else last
