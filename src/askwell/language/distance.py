"""Tree edit distance between programs (Zhang and Shasha, 1989)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askwell.errors import LimitError
from askwell.language.terms import Term
from askwell.native import kernel

Numbers = NDArray[np.int32]

_LABEL, _LEFTMOST, _IS_KEYROOT = range(3)
_A_MINUTE_OF_CELLS = 2 * 10**10


class _Tree(NamedTuple):
    nodes: Numbers
    """[field, node], in postorder."""
    work: int
    """The product of two trees' work is the number of cells that comparing them fills."""


def distances(rows: Sequence[Term], columns: Sequence[Term]) -> NDArray[np.int64]:
    """For each pair, the fewest nodes to insert, delete or relabel. A node is a function, a literal or a variable."""
    labels: dict[str, int] = {}
    trees = {term: _flattened(term, labels) for term in dict.fromkeys([*rows, *columns])}
    ones, others = ({term: place for place, term in enumerate(dict.fromkeys(side))} for side in (rows, columns))
    found = np.zeros((len(ones), len(others)), np.int64)
    if found.size:
        tall, wide = (max(trees[term].nodes.shape[1] for term in side) for side in (ones, others))
        if max(trees[one].work for one in ones) * max(trees[other].work for other in others) > _A_MINUTE_OF_CELLS:
            raise LimitError("comparing these programs is past the limit of one minute: they nest too deeply")
        subtrees, forests = np.empty((2, tall + 1, wide + 1), np.int32)
        packed = np.concatenate([trees[other].nodes for other in others], axis=1)
        starts = np.cumsum([0, *(trees[other].nodes.shape[1] for other in others)])
        for one, row in zip(ones, found, strict=True):
            _compare(trees[one].nodes, packed, starts, subtrees, forests, row)
    return found[[ones[term] for term in rows]][:, [others[term] for term in columns]]


def _flattened(program: Term, labels: dict[str, int]) -> _Tree:
    nodes: list[tuple[int, int, bool]] = []

    def visit(term: Term, is_keyroot: bool) -> None:
        leftmost = len(nodes)
        for position, arg in enumerate(term.args):
            visit(arg, position > 0)
        nodes.append((labels.setdefault(term.head.name, len(labels)), leftmost, is_keyroot))

    visit(program, True)
    work = sum(place - leftmost + 1 for place, (_, leftmost, is_keyroot) in enumerate(nodes) if is_keyroot)
    return _Tree(np.array(nodes, np.int32).T.copy(), work)


@kernel
def _compare(
    one: Numbers,
    others: Numbers,
    starts: NDArray[np.int64],
    subtrees: Numbers,
    forests: Numbers,
    found: NDArray[np.int64],
) -> int:
    for number in range(len(found)):
        other = others[:, starts[number] : starts[number + 1]]
        for i in range(one.shape[1]):
            if one[_IS_KEYROOT, i]:
                for j in range(other.shape[1]):
                    if other[_IS_KEYROOT, j]:
                        _compare_subtrees(one, i, other, j, subtrees, forests)
        found[number] = subtrees[one.shape[1] - 1, other.shape[1] - 1]
    return 0


def _compare_subtrees(one: Numbers, i: int, other: Numbers, j: int, subtrees: Numbers, forests: Numbers) -> None:
    """`forests[a, b]` is the distance between the first a nodes under i and the first b under j."""
    top, left = one[_LEFTMOST, i], other[_LEFTMOST, j]
    for b in range(j - left + 2):
        forests[0, b] = b
    for x in range(top, i + 1):
        a = x - top + 1
        forests[a, 0] = a
        for y in range(left, j + 1):
            b = y - left + 1
            gap = min(forests[a - 1, b], forests[a, b - 1]) + 1
            before_x, before_y = one[_LEFTMOST, x] - top, other[_LEFTMOST, y] - left
            if before_x == 0 and before_y == 0:
                forests[a, b] = min(gap, forests[a - 1, b - 1] + (one[_LABEL, x] != other[_LABEL, y]))
                subtrees[x, y] = forests[a, b]
            else:
                forests[a, b] = min(gap, forests[before_x, before_y] + subtrees[x, y])
