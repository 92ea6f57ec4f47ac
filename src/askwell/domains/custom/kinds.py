"""From Python's annotations to the language's types, and between their values and codes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from numbers import Integral
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import numpy as np

from askwell.errors import InputError
from askwell.language.instructions import LARGEST

WORD = re.compile(r"[^\W\d]\w*")


@dataclass(frozen=True)
class Kind:
    """What an argument or a result is: a bool, an int, a member of an Enum, or a set of such members."""

    base: Any
    is_set: bool = False
    span: range | None = None
    """Of an int argument that declares it: numbers beyond it behave as its nearest end does."""

    @classmethod
    def of(cls, annotation: Any, place: str) -> Kind:
        origin, args = get_origin(annotation), get_args(annotation)
        if origin in (Union, UnionType) and len(args) == 2 and NoneType in args:
            return cls.of(next(arg for arg in args if arg is not NoneType), place)
        if origin is Annotated:
            spans = [note for note in args[1:] if isinstance(note, range) and note and note.step == 1]
            return cls(int, span=spans[0]) if args[0] is int and spans else cls.of(args[0], place)
        if origin in (set, frozenset) and _is_enum(args[0]):
            return cls(args[0], is_set=True)
        if annotation in (bool, int) or _is_enum(annotation):
            return cls(annotation)
        found = "no annotation" if annotation is None else getattr(annotation, "__name__", annotation)
        found = annotation if origin else found
        raise InputError(f"expected {place} to be annotated bool, int, an Enum or a set of one, found {found}")

    @property
    def is_enum(self) -> bool:
        return self.base not in (bool, int)

    def count(self, numbers: range) -> int:
        """How many values an argument can have."""
        return 2 ** len(self.base) if self.is_set else len(self.values(numbers))

    def values(self, numbers: range) -> Sequence[Any]:
        """Those of an argument, in the order of their codes. A set's code has a bit for each member."""
        if not self.is_enum:
            return (False, True) if self.base is bool else self.span or numbers
        members = list(self.base)
        if not self.is_set:
            return members
        return [frozenset(m for at, m in enumerate(members) if code >> at & 1) for code in range(2 ** len(members))]

    def code(self, value: Any, places: dict[Any, int]) -> int | None:
        """A result's code; None if it is not of this kind. `places` has the code of each member of the Enum."""
        if self.is_set:
            members = list(value) if isinstance(value, Iterable) else [None]
            is_fit = all(isinstance(member, self.base) for member in members)
            return sum(1 << places[member] for member in set(members)) if is_fit else None
        if self.is_enum:
            return places[value] if isinstance(value, self.base) else None
        if isinstance(value, Integral | np.bool_) and (value in (0, 1) or self.base is int):
            return int(value) if abs(int(value)) < LARGEST else None
        return None

    def __str__(self) -> str:
        return f"set[{self.base.__name__}]" if self.is_set else str(self.base.__name__)


def spoken(name: str) -> str:
    """`headShape` or `head_shape` as `head shape`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_+", " ", name).strip().lower()


def _is_enum(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Enum) and len(annotation) > 0
