"""The ideal observer: every world that agrees with a board, and its weight."""

from functools import cache
from itertools import combinations
from math import prod

import numpy as np
from numpy.typing import NDArray

from askwell.domains.battleship.board import HIDDEN, Board
from askwell.domains.battleship.placements import placements
from askwell.domains.battleship.rules import Rules
from askwell.engine import Worlds
from askwell.engine.worlds import Floats, Integers
from askwell.errors import ImpossibleError
from askwell.native import inline, kernel

PRIORS = ("sizes", "uniform")


def posterior(board: Board, prior: str) -> Worlds:
    rules, words = board.rules, placements(board.rules).words
    options, counts, seen = _options(board)
    classes = _size_classes(rules)
    by_class = np.zeros(prod(map(len, rules.lengths)))
    total = _count(words, options, counts, classes, by_class)
    if not total:
        raise ImpossibleError(f"no world agrees with {board.name}: {_conflict(board, options, counts)}")
    weight = _sizes_prior(rules) if prior == "sizes" else np.ones(len(by_class))
    columns, weights = np.empty((len(rules.ships), total), np.int32), np.empty(total)
    _arrange(words, options, counts, _scratch(words, counts), classes, weight / (weight @ by_class), columns, weights)
    return Worlds(columns, weights, facts=seen[HIDDEN])


def _options(board: Board) -> tuple[Integers, Integers, Integers]:
    """Each ship's placements that agree with the board, how many it has, and the tiles seen of each code as bits."""
    words, classes = placements(board.rules).words, _size_classes(board.rules)
    options, counts = np.empty(classes.shape, np.int64), np.zeros(len(classes), np.int64)
    seen = np.zeros((len(classes) + 2, len(words)), np.int64)
    _find_options(board.tiles.ravel(), words, classes, seen, options, counts)
    return options, counts, seen


@cache
def _size_classes(rules: Rules) -> Integers:
    """[ship, placement]: its term in the number of a world's combination of lengths; -1 if not a length of that ship."""
    length = placements(rules).length
    classes, step = np.full((len(rules.ships), len(length)), -1), 1
    for ship, lengths in enumerate(rules.lengths):
        for rank, allowed in enumerate(lengths):
            classes[ship, length == allowed] = rank * step
        step *= len(lengths)
    return classes


@cache
def _sizes_prior(rules: Rules) -> Floats:
    """A world's weight by its lengths: one over the number of all worlds with those lengths."""
    options, counts, _ = _options(Board(rules, np.full((rules.rows, rules.columns), HIDDEN, np.int8)))
    by_class = np.zeros(prod(map(len, rules.lengths)))
    _count(placements(rules).words, options, counts, _size_classes(rules), by_class)
    return 1 / np.maximum(by_class, 1)


def _count(words: Integers, options: Integers, counts: Integers, classes: Integers, by_class: Floats) -> int:
    return _arrange(words, options, counts, _scratch(words, counts), classes, by_class, _NO_COLUMNS, by_class)


_NO_COLUMNS = np.empty((0, 0), np.int32)


def _scratch(words: Integers, counts: Integers) -> Integers:
    return np.zeros((len(counts), 2 + len(words)), np.int64)


def _conflict(board: Board, options: Integers, counts: Integers) -> str:
    rules = board.rules
    for ship in np.flatnonzero(counts == 0):
        return _why_no_placement(board, ship)
    by_class = np.zeros(prod(map(len, rules.lengths)))
    for size in range(2, len(counts) + 1):
        for ships in map(list, combinations(range(len(counts)), size)):
            if not _count(
                placements(rules).words, options[ships], counts[ships], _size_classes(rules)[ships], by_class
            ):
                *others, last = (rules.ships[ship] for ship in ships)
                return f"{', '.join(others)} and {last} cannot be placed without overlapping"
    raise AssertionError("the ships can be placed")


def _why_no_placement(board: Board, ship: int) -> str:
    rules = board.rules
    name, lengths = rules.ships[ship], rules.lengths[ship]
    rows, columns = np.nonzero(board.tiles == ship + 1)
    if not len(rows):
        return f"there is no room left for {name}, which is at least {min(lengths)} tiles long"
    tiles = f"{name} is at {', '.join(map(rules.tile_name, rows * rules.columns + columns))}"
    span = board.tiles[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    if min(span.shape) > 1:
        return f"{tiles}, which are not in one row or column"
    if span.size > max(lengths):
        return f"{tiles}, which span {span.size} tiles, but it is at most {max(lengths)} long"
    if not np.isin(span, (HIDDEN, ship + 1)).all():
        return f"{tiles}, with another colour between them"
    return f"{tiles}, with no room around for a length of {' or '.join(map(str, lengths))}"


@kernel
def _find_options(
    tiles: NDArray[np.int8], words: Integers, classes: Integers, seen: Integers, options: Integers, counts: Integers
) -> int:
    for tile in range(len(tiles)):
        seen[tiles[tile], tile >> 6] |= 1 << (tile & 63)
    for ship in range(len(counts)):
        for placement in range(words.shape[1]):
            wrong = 0
            for word in range(len(words)):
                covered, own = words[word, placement], seen[ship + 1, word]
                wrong |= (own & ~covered) | (covered & ~own & ~seen[HIDDEN, word])
            if not wrong and classes[ship, placement] >= 0:
                options[ship, counts[ship]] = placement
                counts[ship] += 1
    return 0


@kernel
def _arrange(
    words: Integers,
    options: Integers,
    counts: Integers,
    stack: Integers,
    classes: Integers,
    by_class: Floats,
    columns: NDArray[np.int32],
    weights: Floats,
) -> int:
    """Walks the arrangements in which no ships overlap, and returns their number.

    Given columns, it lists them with the weights in `by_class`; without, it counts them into `by_class`.
    A row of the stack holds a ship's next option, and the class and tiles of the ships before it.
    """
    last, ship, total = len(counts) - 1, 0, 0
    while ship >= 0:
        row = stack[ship]
        if ship == last:
            first = total
            for option in range(counts[last]):
                placement = options[last, option]
                if _is_clear(words, placement, row):
                    kind = row[1] + classes[last, placement]
                    if len(columns):
                        columns[last, total], weights[total] = placement, by_class[kind]
                    else:
                        by_class[kind] += 1
                    total += 1
            for earlier in range(len(columns) - 1):
                columns[earlier, first:total] = options[earlier, stack[earlier, 0] - 1]
            ship -= 1
        elif row[0] == counts[ship]:
            row[0] = 0
            ship -= 1
        else:
            placement = options[ship, row[0]]
            row[0] += 1
            if _is_clear(words, placement, row):
                stack[ship + 1, 1] = row[1] + classes[ship, placement]
                for word in range(len(words)):
                    stack[ship + 1, 2 + word] = row[2 + word] | words[word, placement]
                ship += 1
    return total


@inline
def _is_clear(words: Integers, placement: int, row: Integers) -> bool:
    # A board has at most two words of tiles.
    return not (words[0, placement] & row[2]) | (words[-1, placement] & row[-1])
