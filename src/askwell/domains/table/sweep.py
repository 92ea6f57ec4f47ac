"""The best condition on each column for one place in a question, from one pass over the column's rows in order.

With the rest of a question fixed, a row says yes with probability base + slope * P(condition). So moving a threshold
past a row only adds that row's weight times its slope to one sum.
"""

import numpy as np
from numpy.typing import NDArray

from askwell.engine.noise import heard, surprise
from askwell.engine.worlds import Floats, Integers
from askwell.native import kernel

BELOW, ABOVE, EQUAL, UNEQUAL = range(4)
RELATIONS = "<", ">", "==", "!="
ORDERS, MATCHES = 1, 2
MARGIN = 1e-10
"""Bits, to break ties, for a condition that is easy to answer: a category, or a threshold in the widest of gaps."""

# Rows of `sums`. Each has a place for every class, and a last one for the doubt H(answer | world).
WHOLE, BASE, _KNOWN, _BLANK, _PASSED, _RUN = range(6)
SUMS = 6


@kernel
def sweep(
    columns: Integers,
    ordered: NDArray[np.int32],
    order: NDArray[np.int32],
    layout: Integers,
    shares: Floats,
    places: Floats,
    pulls: Floats,
    doubts: Floats,
    classes: Integers,
    sums: Floats,
    noise: float,
    stride: int,
    gains: Floats,
    found: Integers,
) -> int:
    """Fills `gains[at, slot]` and `found[at, slot]` (relation, low code, high code) for the column `columns[at]`.

    `order[column]` sorts the rows and `ordered[column]` is their codes, blanks first. `layout[column]` is where the
    column starts in `shares` and `places`, and its flags. `pulls` are weight times slope. A slot keeps the best of
    one stretch of the column, and at least `stride` rows lie between conditions that are tried.
    """
    rows, last = len(pulls), sums.shape[1] - 1
    for at in range(len(columns)):
        codes, sorter = ordered[columns[at]], order[columns[at]]
        start, flags = layout[columns[at], 0], layout[columns[at], 1]
        sums[_KNOWN:] = 0.0
        blanks = 0
        for position in range(rows):
            row, into = sorter[position], _BLANK if codes[position] < 0 else _KNOWN
            blanks += codes[position] < 0
            sums[into, classes[row]] += pulls[row]
            sums[into, last] += doubts[row]
        low, since, runs = -1, stride, 0
        for position in range(blanks, rows + 1):
            row = sorter[min(position, rows - 1)]
            if position < rows and pulls[row] == 0:
                continue
            high = codes[position] if position < rows else -1
            if high != low and low >= 0:
                if since >= stride or high < 0:
                    since, slot = 0, (position - 1) * gains.shape[1] // rows
                    gap = places[start + high] - places[start + low] if high >= 0 else 0.0
                    for relation in range(4):
                        if relation < EQUAL:
                            tried, part, margin = flags & ORDERS > 0 and high >= 0, _PASSED, gap
                            share = shares[start + low + 1]
                        else:
                            # A lone known value still tells its rows from the blank ones.
                            tried, part, margin = (
                                flags & MATCHES > 0 or (high < 0 and runs == 0),
                                _RUN,
                                1.0 - (flags & ORDERS),
                            )
                            share = shares[start + low + 1] - shares[start + low]
                        if tried:
                            gain = _gain(sums, part, share, relation & 1, noise) + MARGIN * margin
                            if gain > gains[at, slot] + MARGIN / 1000:
                                gains[at, slot] = gain
                                found[at, slot, 0], found[at, slot, 1], found[at, slot, 2] = relation, low, high
                if flags & MATCHES:
                    sums[_RUN] = 0.0
                runs += 1
            if position < rows:
                sums[_PASSED, classes[row]] += pulls[row]
                sums[_PASSED, last] += doubts[row]
                sums[_RUN, classes[row]] += pulls[row]
                sums[_RUN, last] += doubts[row]
                low, since = high, since + 1
    return 0


def _gain(sums: Floats, part: int, share: float, negated: int, noise: float) -> float:
    """With one class, the information about the row; with more, about the class."""
    last = sums.shape[1] - 1
    share = 1 - share if negated else share
    yes = within = 0.0
    for place in range(last + 1):
        true = sums[_KNOWN, place] - sums[part, place] if negated else sums[part, place]
        mass = sums[BASE, place] + true + share * sums[_BLANK, place]
        if place < last:
            yes += mass
            if last > 1:
                within += sums[WHOLE, place] * _doubt(mass / sums[WHOLE, place], noise)
        elif last == 1:
            within = mass
            if sums[_BLANK, 0]:
                within += sums[_BLANK, 0] * (_doubt(share, noise) - _doubt(0.0, noise))
    return _doubt(yes, noise) - within


def _doubt(yes: float, noise: float) -> float:
    yes = heard(yes, 1.0, 1, noise)
    return surprise(yes) + surprise(1 - yes) if 1e-15 < yes < 1 - 1e-15 else 0.0
