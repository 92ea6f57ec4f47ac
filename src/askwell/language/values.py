"""Integers that may depend on the world.

A meaning is an ordinary function of integers. Given plain ones it just computes; given a `Traced` one it
records, on a tape, the instructions that the engine later runs over every world.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar, cast

import numpy as np

from askwell.errors import LimitError
from askwell.language import instructions as ops
from askwell.language.instructions import apply

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from askwell.language.terms import Term

Value: TypeAlias = "int | Traced"
T = TypeVar("T")

TOO_LARGE = f"an answer, or a number that depends on the world, may not pass the limit of 2^61 ({ops.LARGEST:,})"


class Traced:
    """The result of one instruction on a tape."""

    __slots__ = ("index", "tape")
    index: int
    tape: Tape

    def __add__(self, other: Value) -> Value:
        return self if other == 0 else self.tape.emit(ops.ADD, self, other)

    def __sub__(self, other: Value) -> Value:
        return self if other == 0 else self.tape.emit(ops.SUBTRACT, self, other)

    def __rsub__(self, other: int) -> Value:
        return self.tape.emit(ops.SUBTRACT, other, self)

    def __mul__(self, other: Value) -> Value:
        return 0 if other == 0 else self if other == 1 else self.tape.emit(ops.MULTIPLY, self, other)

    def __and__(self, other: Value) -> Value:
        return 0 if other == 0 else self.tape.emit(ops.AND, self, other)

    def __or__(self, other: Value) -> Value:
        return self if other == 0 or other is self else self.tape.emit(ops.OR, self, other)

    def __xor__(self, other: Value) -> Value:
        return self.tape.emit(ops.XOR, self, other)

    def __bool__(self) -> bool:
        raise TypeError("a value that depends on the world cannot steer Python's `if`; use keep() or choose()")

    __radd__, __rmul__, __rand__, __ror__, __rxor__ = __add__, __mul__, __and__, __or__, __xor__


class Chance(NamedTuple):
    """One random pick: `outcome` runs from 0 to `options` - 1, each with probability `weight` / `total`."""

    options: int
    outcome: Traced
    weight: Value
    total: Value


class Tape:
    """The instructions of a batch of programs. To a primitive that reads the world, it is the world."""

    def __init__(self) -> None:
        self.code: dict[tuple[int, int, int], Traced] = {}
        """In order, each instruction (an op and two operands) with its result."""
        self.tables: dict[Table, int] = {}
        self.program: Term
        """The whole program that is being traced."""
        self.chances: dict[Hashable, Chance] = {}
        """Its random picks so far."""
        self._shared: dict[Hashable, object] = {}

    def column(self, number: int) -> Traced:
        """The world's value in one of the belief's columns."""
        return self.record((ops.COLUMN, number, 0))

    def fact(self, number: int) -> Traced:
        """A number that the belief holds for all of its worlds alike."""
        return self.record((ops.FACT, number, 0))

    def once(self, trace: Callable[[Tape], T]) -> T:
        """`trace(self)`, traced at the first call and shared by the whole batch."""
        if trace not in self._shared:
            self._shared[trace] = trace(self)
        return cast("T", self._shared[trace])

    def chance(self, options: int, weight: Callable[[Traced], Value], total: Value, key: Hashable = None) -> Traced:
        """A random outcome below `options`. Picks are independent, but for those of one program that share a key."""
        key = object() if key is None else key
        if key not in self.chances:
            outcome = self.record((ops.OUTCOME, len(self.chances), 0))
            self.chances[key] = Chance(options, outcome, weight(outcome), total)
        return self.chances[key].outcome

    def emit(self, op: int, a: Value, b: Value) -> Traced:
        return self.record(
            (op, a.index if type(a) is Traced else self.locate(a), b.index if type(b) is Traced else self.locate(b))
        )

    def locate(self, value: Value) -> int:
        """The index of the instruction that yields this value."""
        if isinstance(value, Traced):
            return value.index
        if not -(2**63) <= value < 2**63:
            raise LimitError(TOO_LARGE)
        return self.record((ops.CONSTANT, value, 0)).index

    def finish(self) -> NDArray[np.int64]:
        """[instruction, 3]. The tape lets go of its values, which point back at it, so that they are freed at once."""
        code = np.fromiter(chain.from_iterable(self.code), np.int64, 3 * len(self.code)).reshape(-1, 3)
        for held in self.code, self.chances, self._shared:
            held.clear()
        return code

    def record(self, instruction: tuple[int, int, int]) -> Traced:
        result = self.code.get(instruction)
        if result is None:
            result = Traced()
            result.tape, result.index = self, len(self.code)
            self.code[instruction] = result
        return result


class Table:
    """A list of integers that any value can index."""

    def __init__(self, entries: ArrayLike) -> None:
        self.entries = np.asarray(entries, np.int64).ravel()

    def __getitem__(self, position: Value) -> Value:
        if isinstance(position, Traced):
            tape = position.tape
            return tape.record((ops.LOOKUP, position.index, tape.tables.setdefault(self, len(tape.tables))))
        return int(self.entries[position])


def _binary(op: int) -> Callable[[Value, Value], Value]:
    def operation(a: Value, b: Value) -> Value:
        if isinstance(a, Traced):
            return a.tape.emit(op, a, b)
        if isinstance(b, Traced):
            return b.tape.emit(op, a, b)
        return apply(op, a, b)

    return operation


def _unary(op: int) -> Callable[[Value], Value]:
    return lambda a: a.tape.record((op, a.index, a.index)) if isinstance(a, Traced) else apply(op, a, a)


def _comparison(op: int) -> Callable[[Value, Value], Value]:
    def operation(a: Value, b: Value) -> Value:
        if isinstance(a, Traced):
            return a.tape.emit(op, a, b if isinstance(b, Traced) else _saturated(b))
        return b.tape.emit(op, _saturated(a), b) if isinstance(b, Traced) else apply(op, a, b)

    return operation


def _saturated(number: int) -> int:
    """No traced number reaches the ends of 64 bits, so a larger constant compares as the end does."""
    return number if -(2**63) <= number < 2**63 else 2**63 - 1 if number > 0 else -(2**63)


equal = _comparison(ops.EQUAL)
less = _comparison(ops.LESS)
without = _binary(ops.WITHOUT)
bit = _binary(ops.BIT)
guard = _binary(ops.GUARD)
one_hot = _unary(ops.ONE_HOT)
count = _unary(ops.COUNT)
lowest = _unary(ops.LOWEST)
highest = _unary(ops.HIGHEST)


def keep(value: Value, condition: Value) -> Value:
    """The value where the condition is not zero, and zero elsewhere."""
    if not isinstance(condition, Traced):
        return value if condition else 0
    return 0 if value == 0 else condition.tape.emit(ops.KEEP, value, condition)


def where(condition: Value, then: Value, otherwise: Value) -> Value:
    return keep(then, condition) | keep(otherwise, equal(condition, 0))


def choose(position: Value, option: Callable[[int], Value], positions: Sequence[int]) -> Value:
    """`option(position)`, or zero where the position is not among those given."""
    if not isinstance(position, Traced):
        return option(position) if position in positions else 0
    chosen: Value = 0
    for candidate in positions:
        chosen |= keep(option(candidate), equal(position, candidate))
    return chosen
