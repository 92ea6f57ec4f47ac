"""The few integer instructions that every primitive's meaning comes down to.

`apply` is their only definition: it folds constants here, and the engine compiles it into its loops.
"""

from askwell.native.bits import count_bits, leading_zeros, trailing_zeros

# Leaves. Their first operand is a number, not another instruction.
CONSTANT, COLUMN, FACT, OUTCOME = range(4)
# Its second operand is the number of a table.
LOOKUP = 4
ADD, SUBTRACT, MULTIPLY, AND, OR, XOR, WITHOUT, EQUAL, LESS, KEEP, BIT, GUARD = range(5, 17)
# These ignore their second operand.
ONE_HOT, COUNT, LOWEST, HIGHEST = range(17, 21)

LARGEST = 2**61
"""Numbers that depend on the world stay below this in magnitude, so a sum of two cannot wrap round."""
UNDEFINED = -(2**62)
"""The code of the undefined answer."""


def apply(op: int, a: int, b: int) -> int:
    if op == ADD:
        return a + b
    if op == SUBTRACT:
        return a - b
    if op == MULTIPLY:
        return a * b
    if op == AND:
        return a & b
    if op == OR:
        return a | b
    if op == XOR:
        return a ^ b
    if op == WITHOUT:
        return a & ~b
    if op == EQUAL:
        return 1 if a == b else 0
    if op == LESS:
        return 1 if a < b else 0
    if op == KEEP:
        return a if b != 0 else 0
    if op == BIT:
        return (a >> (b & 63)) & (1 if b & ~63 == 0 else 0)
    if op == ONE_HOT:
        return (-1 if a == 63 else 1) << (a & 63) if a & ~63 == 0 else 0
    if op == COUNT:
        return count_bits(a)
    if op == LOWEST:
        return trailing_zeros(a) & 63
    if op == HIGHEST:
        return 63 - leading_zeros(a | 1)
    return UNDEFINED if b != 0 else a
