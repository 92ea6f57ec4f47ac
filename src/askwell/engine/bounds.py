"""What is known of an instruction's value in every world of one belief: its range, and its bits. Kernel code."""

from askwell.engine.worlds import Integers
from askwell.language.instructions import (
    ADD,
    AND,
    BIT,
    COUNT,
    EQUAL,
    GUARD,
    HIGHEST,
    KEEP,
    LARGEST,
    LESS,
    LOWEST,
    MULTIPLY,
    ONE_HOT,
    OR,
    SUBTRACT,
    WITHOUT,
    XOR,
    apply,
)
from askwell.native.bits import count_bits, leading_zeros, trailing_zeros

Bounds = tuple[int, int, int, int]
"""The least and the greatest value; the bits that may be set, and those that must be."""

LEAST, GREATEST = -(2**63), 2**63 - 1
NOTHING: Bounds = (GREATEST, LEAST, 0, -1)
NEITHER, FIRST, SECOND = range(3)


def exactly(value: int) -> Bounds:
    return value, value, value, value


def widened(known: Bounds, value: int) -> Bounds:
    return min(known[0], value), max(known[1], value), known[2] | value, known[3] & value


def of_entries(entries: Integers) -> Bounds:
    known = NOTHING
    for position in range(len(entries)):
        known = widened(known, entries[position])
    return known


def tightened(known: Bounds) -> Bounds:
    """Range and bits, each narrowed by the other."""
    low, high, may, must = known
    if low >= 0:
        may &= GREATEST >> (leading_zeros(high) - 1)
    if may >= 0:
        low, high = max(low, must), min(high, may)
    return exactly(low) if low == high else (low, high, may, must)


def is_never_zero(known: Bounds) -> bool:
    return known[0] > 0 or known[1] < 0 or known[3] != 0


def overflows(op: int, a: Bounds, b: Bounds) -> bool:
    first, second = max(-float(a[0]), float(a[1])), max(-float(b[0]), float(b[1]))
    if op == MULTIPLY:
        return first * second >= LARGEST
    return ADD <= op <= SUBTRACT and first + second >= LARGEST


def operand_yielded(op: int, a: Bounds, b: Bounds, same: bool) -> int:
    """Which operand, if any, the instruction always passes on as it is."""
    a_is_zero, b_is_zero = a[2] == 0, b[2] == 0
    a_is_one, b_is_one = a[0] == a[1] == 1, b[0] == b[1] == 1
    first = second = False
    if op == AND:
        first, second = same or a[2] & ~b[3] == 0, b[2] & ~a[3] == 0
    elif op == OR:
        first, second = same or b[2] & ~a[3] == 0, a[2] & ~b[3] == 0
    elif op == ADD or op == XOR:
        first, second = b_is_zero, a_is_zero
    elif op == SUBTRACT or op == GUARD:
        first = b_is_zero
    elif op == MULTIPLY:
        first, second = b_is_one, a_is_one
    elif op == WITHOUT:
        first = a[2] & b[2] == 0
    elif op == EQUAL:
        first, second = b_is_one and a[2] == 1, a_is_one and b[2] == 1
    elif op == KEEP:
        first, second = same or is_never_zero(b), a_is_one and b[2] == 1
    elif op == COUNT:
        first = a[2] == 1
    return FIRST if first else SECOND if second else NEITHER


def of_result(op: int, a: Bounds, b: Bounds, same: bool) -> Bounds:
    """Bounds on `apply(op, a, b)`. A guard's are those of its defined values."""
    a_low, a_high, a_may, a_must = a
    b_low, b_high, b_may, b_must = b
    if op == GUARD:
        return a
    if a_low == a_high and b_low == b_high:
        return exactly(apply(op, a_low, b_low))
    if same and (op == SUBTRACT or op == XOR or op == WITHOUT or op == EQUAL or op == LESS):
        return exactly(apply(op, 0, 0))
    low, high, may, must = LEAST, GREATEST, -1, 0
    if op == ADD:
        low, high = a_low + b_low, a_high + b_high
    elif op == SUBTRACT:
        low, high = a_low - b_high, a_high - b_low
    elif op == MULTIPLY:
        corners = a_low * b_low, a_low * b_high, a_high * b_low, a_high * b_high
        low, high = min(corners), max(corners)
    elif op == AND:
        may, must = a_may & b_may, a_must & b_must
    elif op == OR:
        may, must = a_may | b_may, a_must | b_must
        low = max(a_low, b_low) if may >= 0 else low
    elif op == XOR:
        may, must = (a_may | b_may) & ~(a_must & b_must), (a_must & ~b_may) | (b_must & ~a_may)
    elif op == WITHOUT:
        may, must = a_may & ~b_must, a_must & ~b_may
    elif op == EQUAL:
        may = 0 if a_high < b_low or b_high < a_low or (a_must & ~b_may) | (b_must & ~a_may) else 1
    elif op == LESS:
        may, must = (1 if a_low < b_high else 0), (1 if a_high < b_low else 0)
    elif op == KEEP:
        low, high, may, must = widened(a, 0) if b_may else exactly(0)
    elif op == BIT:
        tested = _bits_between(b_low, b_high)
        may = 1 if a_may & tested else 0
        must = 1 if b_low >= 0 and b_high < 64 and tested & ~a_must == 0 else 0
    elif op == ONE_HOT:
        may = _bits_between(a_low, a_high)
        low = 1 if a_low >= 0 and a_high < 63 else low
    elif op == COUNT:
        low, high = max(count_bits(a_must), 1 if is_never_zero(a) else 0), count_bits(a_may)
    elif op == LOWEST:
        low = trailing_zeros(a_may) if is_never_zero(a) else 0
        high = trailing_zeros(a_must) if a_must else apply(HIGHEST, a_may, 0)
    else:
        low = max(apply(HIGHEST, a_must, 0), trailing_zeros(a_may) if is_never_zero(a) else 0)
        high = apply(HIGHEST, a_may, 0)
    return tightened((low, high, may, must))


def _bits_between(low: int, high: int) -> int:
    if high < 0 or low > 63:
        return 0
    return (-1 << max(low, 0)) & (GREATEST >> (62 - high) if high < 63 else -1)
