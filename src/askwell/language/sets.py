"""Collections whose members may depend on the world: a set as bits, and a list that keeps repeats."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from askwell.language.values import Traced, Value, bit, count, equal, highest, keep, lowest, one_hot, where
from askwell.native.bits import signed

Collection: TypeAlias = "Bits | Bag"


def words_of(codes: Iterable[int], size: int) -> list[int]:
    """A set of codes below `size` as 64-bit words, lowest first."""
    mask = sum(1 << code for code in set(codes))
    return [signed(mask >> start) for start in range(0, size, 64)]


class Bits:
    """A set of the codes below `size`, a bit each."""

    __slots__ = ("size", "words")

    def __init__(self, words: Sequence[Value], size: int) -> None:
        self.words, self.size = words, size

    @classmethod
    def of(cls, codes: Iterable[int], size: int) -> Bits:
        return cls(words_of(codes, size), size)

    def bits(self, size: int) -> Bits:
        return self

    def combine(self, operation: Callable[[Value, Value], Value], other: Bits) -> Bits:
        return Bits([*map(operation, self.words, other.words)], self.size)

    def count(self) -> Value:
        return sum(map(count, self.words))

    def is_empty(self) -> Value:
        anything: Value = 0
        for word in self.words:
            anything |= word
        return equal(anything, 0)

    def has(self, code: Value) -> Value:
        found: Value = 0
        for number, word in enumerate(self.words):
            found |= bit(word, code - 64 * number)
        return found

    def first(self) -> Value:
        """The lowest code; of an empty set, some valid code."""
        return self._end(lowest, range(len(self.words) - 1, -1, -1))

    def last(self) -> Value:
        return self._end(highest, range(len(self.words)))

    def _end(self, find: Callable[[Value], Value], rising_priority: range) -> Value:
        end: Value = 0
        for rank, number in enumerate(rising_priority):
            here = find(self.words[number]) + 64 * number
            end = where(self.words[number], here, end) if rank else here
        return end

    def candidates(self) -> list[int]:
        """The codes that are members in some world, as far as tracing can tell."""
        words = [-1 if isinstance(word, Traced) else word for word in self.words]
        return [code for code in range(self.size) if words[code >> 6] >> (code & 63) & 1]

    def count_among(self, codes: Sequence[int]) -> Value:
        if len(codes) == 1:
            return bit(self.words[codes[0] >> 6], codes[0] & 63)
        return sum(count(word & mask) for word, mask in zip(self.words, words_of(codes, self.size), strict=True))

    @property
    def members(self) -> dict[Value, Value]:
        return {code: self.count_among([code]) for code in self.candidates()}


class Bag:
    """A list in no order: each value, with how many times it occurs (which may be none)."""

    __slots__ = ("members",)

    def __init__(self, members: dict[Value, Value]) -> None:
        self.members = members

    def bits(self, size: int) -> Bits:
        words = []
        for start in range(0, size, 64):
            word: Value = 0
            for value, times in self.members.items():
                word |= keep(one_hot(value - start), times)
            words.append(word)
        return Bits(words, size)

    def count(self) -> Value:
        return sum(self.members.values())

    def is_empty(self) -> Value:
        return equal(self.count(), 0)


def distinct(collection: Collection) -> Bag:
    """Each value once, for values with no bound, which bits cannot hold."""
    members: dict[Value, Value] = {}
    for value, times in collection.members.items():
        repeated: Value = 0
        for earlier, present in members.items():
            repeated |= equal(value, earlier) & present
        members[value] = keep(repeated ^ 1, times)
    return Bag(members)


def total(numbers: Collection) -> Value:
    return sum(value * times for value, times in numbers.members.items())


def any_true(flags: Collection) -> Value:
    found: Value = 0
    for flag, times in flags.members.items():
        found |= keep(flag, times)
    return found


def all_true(flags: Collection) -> Value:
    return any_true(Bag({flag ^ 1: times for flag, times in flags.members.items()})) ^ 1


def all_equal(values: Collection) -> Value:
    members = values.members
    sample: Value = 0
    for value, times in members.items():
        sample = where(times, value, sample) if isinstance(times, Traced) else value if times else sample
    same: Value = 1
    for value, times in members.items():
        if value is not sample:
            same &= keep(equal(value, sample) ^ 1, times) ^ 1
    return same
