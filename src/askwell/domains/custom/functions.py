"""Plain Python functions as primitives: each is called once for every world and argument, and then looked up."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from math import prod
from reprlib import repr as brief
from typing import Any, get_type_hints

import numpy as np

from askwell.domains.custom.kinds import WORD, Kind, spoken
from askwell.engine.worlds import Integers
from askwell.errors import InputError, LimitError
from askwell.language import Primitive, Type
from askwell.language.sets import Bits
from askwell.language.values import Table, Tape, Value, keep, less
from askwell.native.bits import signed

MOST_CALLS = 5_000_000


class Function:
    """A user's function. Its first parameter, if it is called `world`, is the world."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.name = function, getattr(function, "__name__", "")
        if not inspect.isfunction(function) or not WORD.fullmatch(self.name):
            raise InputError(f"expected each primitive to be a function made with def, found {brief(function)}")
        parameters = inspect.signature(function).parameters
        if any(p.kind not in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD) for p in parameters.values()):
            raise InputError(f"expected {self.name} to take only plain positional parameters")
        try:
            hints = get_type_hints(function, include_extras=True)
        except NameError as error:
            raise InputError(f"cannot read the annotations of {self.name}: {error}") from error
        self.reads_world = [*parameters][:1] == ["world"]
        self._names = [*parameters][self.reads_world :]
        self.parameters = [Kind.of(hints.get(name), _place(name, self)) for name in self._names]
        self.result = Kind.of(hints.get("return"), f"the result of {self.name}")
        self._table = cache(self._slice)

    @property
    def takes_numbers(self) -> bool:
        return any(kind.base is int for kind in self.parameters)

    def tabulate(self, worlds: Sequence[Any], numbers: range) -> None:
        """`numbers` are those that an int argument may be."""
        leading = [(world,) for world in worlds] if self.reads_world else [()]
        self._shape = (*(kind.count(numbers) for kind in self.parameters), len(leading))
        if (calls := prod(self._shape)) > MOST_CALLS:
            raise LimitError(f"{self.name} needs {calls:,} calls to tabulate, past the limit of {MOST_CALLS:,}")
        self._values = [kind.values(numbers) for kind in self.parameters]
        places = {member: code for code, member in enumerate(self.result.base)} if self.result.is_enum else {}
        codes = [self._call((*world, *args), places) for args in product(*self._values) for world in leading]
        starts = range(0, len(places), 64) if self.result.is_set else [0]
        layers = [[code is None for code in codes], *([signed((code or 0) >> at) for code in codes] for at in starts)]
        self.layers: Integers = np.array(layers, np.int64).reshape(-1, *self._shape)
        """[layer, argument…, world]: whether the result is undefined, and then each of its words."""
        self._is_total = not self.layers[0].any()

    def primitive(self, type_of: Callable[[Kind], Type]) -> Primitive:
        is_partial = not self._is_total or any(kind.base is int and not kind.span for kind in self.parameters)
        return Primitive(
            self.name,
            tuple(map(type_of, self.parameters)),
            type_of(self.result),
            self._meaning,
            self._wording(),
            undefined=self._is_undefined if is_partial else None,
            reads_world=self.reads_world,
        )

    def _call(self, args: tuple[Any, ...], places: dict[Any, int]) -> int | None:
        try:
            value = self.function(*args)
            code = None if value is None else self.result.code(value, places)
        except Exception as error:
            problem = f"raised {type(error).__name__}: {error}; return None where it has no answer"
            raise InputError(f"{self._shown(args)} {problem}") from error
        if code is None and value is not None:
            raise InputError(f"expected {self._shown(args)} to return {self.result} or None, found {brief(value)}")
        return code

    def _shown(self, args: tuple[Any, ...]) -> str:
        return f"{self.name}({', '.join(getattr(arg, '_name_', None) or brief(arg) for arg in args)})"

    def _wording(self) -> str:
        """The docstring's first line, if that is a phrase with each parameter in braces."""
        line = (inspect.getdoc(self.function) or "").partition("\n")[0]
        holes = {name: f"{{{number}}}" for number, name in enumerate(self._names)}
        named = set(re.findall(r"\{(.*?)\}", line))
        if named and named != set(holes):
            expected = " and ".join(f"{{{name}}}" for name in holes) or "no braces"
            raise InputError(f"expected {expected} in the docstring of {self.name}, found {line}")
        if named or (not holes and line[:1].islower()):
            return line.removesuffix(".").format(**holes)
        phrase = f"{spoken(self.name)} holds" if self.result.base is bool else f"the {spoken(self.name)}"
        return f"{phrase} of {' and '.join(holes.values())}" if holes else phrase

    def _meaning(self, *args: Any) -> Any:
        codes, _ = self._codes(args)
        words = [self._look_up(layer, codes) for layer in range(1, len(self.layers))]
        return Bits(words, len(self.result.base)) if self.result.is_set else words[0]

    def _is_undefined(self, *args: Any) -> Value:
        codes, is_outside = self._codes(args)
        return is_outside if self._is_total else is_outside | self._look_up(0, codes)

    def _codes(self, args: tuple[Any, ...]) -> tuple[list[Value], Value]:
        """A place on each axis of the table, and whether a number lies beyond it."""
        codes: list[Value] = []
        is_outside: Value = 0
        for kind, values, arg in zip(self.parameters, self._values, args[self.reads_world :], strict=True):
            if kind.is_set:
                arg = arg.bits(len(kind.base)).words[0]
            elif kind.base is int:
                below, above = less(arg, values[0]), less(values[-1], arg)
                arg = keep(arg - values[0], (below | above) ^ 1) + keep(len(values) - 1, above)
                is_outside |= 0 if kind.span else below | above
            codes.append(arg)
        world: Tape = args[0] if self.reads_world else None  # type: ignore[assignment]
        return [*codes, world.column(0) if self.reads_world else 0], is_outside

    def _look_up(self, layer: int, codes: list[Value]) -> Value:
        """Arguments that are constants pick their part of the table now, which keeps batches small."""
        position: Value = 0
        for code, length in zip(codes, self._shape, strict=True):
            if not isinstance(code, int):
                position = position * length + code
        return self._table(layer, *[code if isinstance(code, int) else None for code in codes])[position]

    def _slice(self, *places: int | None) -> Table:
        return Table(self.layers[tuple(slice(None) if place is None else place for place in places)])


def _place(name: str, function: Function) -> str:
    hint = " (or to be called world)" if function._names[0] == name and not function.reads_world else ""
    return f"the parameter {name} of {function.name}{hint}"
