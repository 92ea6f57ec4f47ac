"""The machine that runs a plan's steps over one block of worlds at a time. Kernel code.

A register holds a lane for each world of the block. Neighbouring worlds are much alike, so a register often
has one value throughout; it is then held as a single number, and what follows from it costs next to nothing.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from askwell.engine.planning import OP, REGISTER, A, B
from askwell.engine.worlds import Integers
from askwell.language.instructions import (
    ADD,
    AND,
    BIT,
    COLUMN,
    CONSTANT,
    COUNT,
    EQUAL,
    GUARD,
    HIGHEST,
    KEEP,
    LESS,
    LOOKUP,
    LOWEST,
    MULTIPLY,
    ONE_HOT,
    OR,
    SUBTRACT,
    WITHOUT,
    XOR,
    apply,
)

# A register's state: whether its lanes differ, and its first lane.
VARIES, FIRST = range(2)

_BLOCK = 512
_MOST_LANES = 2**23


def new_registers(count: int, worlds: int) -> tuple[Integers, Integers]:
    """Lanes, [register, lane], and states, [register, field]. Very many registers get a shorter block."""
    block = max(8, min(_BLOCK, worlds + 7, _MOST_LANES // max(count, 1)) & ~7)
    lanes = np.empty(count * block + 8, np.int64)
    # Vector loads that straddle cache lines are much slower, which matters once there are blocks to repeat.
    skip = -lanes.ctypes.data // 8 % 8 if worlds > block else 0
    return lanes[skip : skip + count * block].reshape(count, block), np.empty((count, 2), np.int64)


def run_step(
    step: NDArray[np.int32],
    lanes: Integers,
    states: Integers,
    tables: Integers,
    columns: NDArray[np.int32],
    start: int,
    count: int,
) -> None:
    """One step, for the `count` worlds from `start`. Whoever runs an OUTCOME sets its register."""
    op, a, b, register = step[OP], np.uint32(step[A]), np.uint32(step[B]), np.uint32(step[REGISTER])
    out, differences = lanes[register], 0
    if op > LOOKUP:
        first = apply(op, states[a, FIRST], states[b, FIRST])
        a_varies, b_varies = states[a, VARIES], states[b, VARIES]
        if (a_varies or b_varies) and not _is_settled(op, states[a], states[b]):
            differences = _dispatch(op, out, lanes[a], states[a], lanes[b], states[b], first, count)
    elif op == LOOKUP:
        table, positions = tables[b:], lanes[a]
        first = table[states[a, FIRST]]
        if states[a, VARIES]:
            for lane in range(count):
                out[lane] = value = table[np.uint64(positions[lane])]
                differences |= value ^ first
    elif op == COLUMN:
        column = columns[a, start:]
        first = column[0]
        for lane in range(count):
            out[lane] = value = column[lane]
            differences |= value ^ first
    elif op == CONSTANT:
        first = step[A] * 2**32 + b
    else:
        return
    states[register, VARIES], states[register, FIRST] = differences, first


def _is_settled(op: int, a: Integers, b: Integers) -> bool:
    """Whether one constant operand decides the result."""
    if not b[VARIES]:
        return bool(b[FIRST] != 0 if op == GUARD else b[FIRST] == 0 and (op == AND or op == KEEP or op == MULTIPLY))
    absorbs = op == AND or op == KEEP or op == MULTIPLY or op == WITHOUT or op == BIT
    return bool(absorbs and not a[VARIES] and a[FIRST] == 0)


def _dispatch(op: int, *operands: Any) -> int:
    """Names each op as a constant, so that each gets vector loops of its own."""
    # fmt: off
    if op == OR: return _over_lanes(OR, *operands)
    if op == KEEP: return _over_lanes(KEEP, *operands)
    if op == EQUAL: return _over_lanes(EQUAL, *operands)
    if op == AND: return _over_lanes(AND, *operands)
    if op == BIT: return _over_lanes(BIT, *operands)
    if op == WITHOUT: return _over_lanes(WITHOUT, *operands)
    if op == ADD: return _over_lanes(ADD, *operands)
    if op == SUBTRACT: return _over_lanes(SUBTRACT, *operands)
    if op == MULTIPLY: return _over_lanes(MULTIPLY, *operands)
    if op == XOR: return _over_lanes(XOR, *operands)
    if op == LESS: return _over_lanes(LESS, *operands)
    if op == GUARD: return _over_lanes(GUARD, *operands)
    if op == ONE_HOT: return _over_lanes(ONE_HOT, *operands)
    if op == COUNT: return _over_lanes(COUNT, *operands)
    if op == LOWEST: return _over_lanes(LOWEST, *operands)
    return _over_lanes(HIGHEST, *operands)
    # fmt: on


def _over_lanes(
    op: int, out: Integers, a: Integers, a_state: Integers, b: Integers, b_state: Integers, first: int, count: int
) -> int:
    """Fills `out`; returns zero if every lane equals the first."""
    differences, a_first, b_first = 0, a_state[FIRST], b_state[FIRST]
    if not a_state[VARIES]:
        for lane in range(count):
            out[lane] = value = apply(op, a_first, b[lane])
            differences |= value ^ first
    elif not b_state[VARIES]:
        for lane in range(count):
            out[lane] = value = apply(op, a[lane], b_first)
            differences |= value ^ first
    else:
        for lane in range(count):
            out[lane] = value = apply(op, a[lane], b[lane])
            differences |= value ^ first
    return differences
