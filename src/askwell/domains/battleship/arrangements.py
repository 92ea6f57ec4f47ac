"""Counting and listing the ways to lay all ships without overlap, given the placements that each may take."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from askwell.domains.battleship.board import HIDDEN, Board
from askwell.domains.battleship.placements import placements
from askwell.domains.battleship.rules import Rules
from askwell.engine.worlds import Integers
from askwell.native import kernel

Options = NDArray[np.bool_]
"""[ship, placement]: whether that ship may lie there."""
Columns = NDArray[np.int32]
"""[ship, world]: its placement."""
Lengths = tuple[int, ...] | None
"""The fleet's lengths without their colours, where they are known."""

_NO_COLUMNS = np.empty((0, 0), np.int32)
# Known lengths are a word with a 5-bit count of ships for each length. Taking one too many clears a guard bit.
_GUARDS = sum(16 << 5 * rank for rank in range(8))


@cache
def every_option(rules: Rules) -> Options:
    """The options on an empty board."""
    return np.array([np.isin(placements(rules).length, lengths) for lengths in rules.lengths])


def options_on(board: Board) -> tuple[Options, Integers]:
    """The placements that agree with a board, and its hidden tiles as bits."""
    laid, options = placements(board.rules), every_option(board.rules).copy()
    seen = np.zeros((len(options) + 2, len(laid.words)), np.int64)
    _keep_agreeing(board.tiles.ravel(), laid.words, seen, options)
    if board.lengths is not None:
        options &= np.isin(laid.length, board.lengths)
    if board.sunk is not None:
        afloat = (laid.words & seen[HIDDEN, :, None]).any(axis=0)
        options &= afloat != np.isin(np.arange(1, len(options) + 1), board.sunk)[:, None]
    return options, seen[HIDDEN]


def count(rules: Rules, options: Options, lengths: Lengths, most: int, steps: int) -> int | None:
    """The number of arrangements; None if it passes `most`, or if finding it takes more than `steps`."""
    total = _walk(rules, options, lengths, _NO_COLUMNS, most, steps)
    return None if total < 0 else total


def listed(rules: Rules, options: Options, lengths: Lengths, total: int) -> Columns:
    """The arrangements, whose number `count` gave."""
    columns = np.empty((len(options), total), np.int32)
    _walk(rules, options, lengths, columns, total, 2**62)
    return columns


def _walk(rules: Rules, options: Options, lengths: Lengths, columns: Columns, most: int, steps: int) -> int:
    laid = placements(rules)
    takes, stack = np.zeros(len(laid.length), np.int64), np.zeros((len(options), 4 + len(laid.words)), np.int64)
    stack[0, _LEFT] = _GUARDS
    for length in lengths or ():
        unit = 1 << 5 * (lengths or ()).index(length)
        takes[laid.length == length] = unit
        stack[0, _LEFT] += unit
    choices = np.empty(options.shape, np.int32)
    _order(options, choices, stack)
    return _arrange(laid.words, takes, choices, stack, columns, most, steps)


# A row of the stack: which ship, its number of options and its next one; then the lengths left and the tiles taken.
_SHIP, _OPTIONS, _NEXT, _LEFT, _TAKEN = range(5)


@kernel
def _keep_agreeing(tiles: NDArray[np.int8], words: Integers, seen: Integers, options: Options) -> int:
    for tile in range(len(tiles)):
        seen[tiles[tile], tile >> 6] |= 1 << (tile & 63)
    for ship in range(len(options)):
        for placement in range(words.shape[1]):
            for word in range(len(words)):
                covered, own = words[word, placement], seen[ship + 1, word]
                if (own & ~covered) | (covered & ~own & ~seen[HIDDEN, word]):
                    options[ship, placement] = False
    return 0


@kernel
def _order(options: Options, choices: NDArray[np.int32], stack: Integers) -> int:
    """Lists each ship's options, and puts the ships with the fewest first, so that dead ends show early."""
    for ship in range(len(options)):
        found = 0
        for placement in range(options.shape[1]):
            choices[ship, found] = placement
            found += options[ship, placement]
        level = ship
        while level and stack[level - 1, _OPTIONS] > found:
            stack[level, _SHIP], stack[level, _OPTIONS] = stack[level - 1, _SHIP], stack[level - 1, _OPTIONS]
            level -= 1
        stack[level, _SHIP], stack[level, _OPTIONS] = ship, found
    return 0


@kernel
def _arrange(
    words: Integers,
    takes: Integers,
    choices: NDArray[np.int32],
    stack: Integers,
    columns: Columns,
    most: int,
    steps: int,
) -> int:
    """Walks the arrangements, listing them if there are columns, and returns their number; -1 past a limit."""
    last, level, total = len(stack) - 1, 0, 0
    while level >= 0:
        row = stack[level]
        ship = row[_SHIP]
        steps -= 1
        if level == last:
            first = total
            for placement in choices[ship, : row[_OPTIONS]]:
                if _fits(words, takes, placement, row):
                    if len(columns):
                        columns[ship, total] = placement
                    total += 1
            for earlier in stack[: max(len(columns) - 1, 0)]:
                columns[earlier[_SHIP], first:total] = choices[earlier[_SHIP], earlier[_NEXT] - 1]
            steps -= row[_OPTIONS] // 4
            level -= 1
        elif row[_NEXT] == row[_OPTIONS]:
            row[_NEXT] = 0
            level -= 1
        else:
            placement = choices[ship, row[_NEXT]]
            row[_NEXT] += 1
            if _fits(words, takes, placement, row):
                level += 1
                stack[level, _LEFT] = row[_LEFT] - takes[placement]
                for word in range(len(words)):
                    stack[level, _TAKEN + word] = row[_TAKEN + word] | words[word, placement]
        if total > most or steps < 0:
            return -1
    return total


def _fits(words: Integers, takes: Integers, placement: int, row: Integers) -> bool:
    # A board has at most two words of tiles.
    overlap = (words[0, placement] & row[_TAKEN]) | (words[-1, placement] & row[-1])
    return not overlap | (~(row[_LEFT] - takes[placement]) & _GUARDS)
