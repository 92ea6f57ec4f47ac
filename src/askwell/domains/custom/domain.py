"""A domain from a list of worlds and some plain Python functions."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property, partial
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from askwell.domain import Domain
from askwell.domains.custom.functions import Function
from askwell.domains.custom.situations import FactReader, Seen, read_freely
from askwell.domains.custom.vocabulary import Vocabulary, usual_numbers
from askwell.engine import Worlds, answers, lower
from askwell.engine.worlds import Floats, Integers
from askwell.english import English
from askwell.errors import ImpossibleError, InputError, LimitError

if TYPE_CHECKING:
    from askwell.english.phrasebook import Phrasebook

MOST_WORLDS = 2_000_000
_MOST_LITERALS = 10_000


def define(
    name: str,
    worlds: Iterable[Any],
    primitives: Iterable[Callable[..., Any]],
    *,
    weight: Callable[[Any], float] | Iterable[float] | None = None,
    about: Callable[[Any], Hashable] | None = None,
    numbers: Iterable[int] | None = None,
    read: Callable[[str], Callable[[Any], Any]] | None = None,
    example: str | None = None,
    model: str | os.PathLike[str] | None = None,
    idioms: Mapping[str, str] | None = None,
    synonyms: Mapping[str, str] | None = None,
    phrases: Callable[[Phrasebook], None] | None = None,
) -> Domain:
    """A domain of your own, which everything in askwell then works on.

    `worlds` are any Python objects. `primitives` are functions that take a `world` (or none) and arguments annotated
    bool, int, an Enum or a set of one; they return one of those, or None for undefined. A docstring such as
    "the place of {runner}" is a function's English. Logic, arithmetic, sets and `map` are added.

    `weight` is the prior, and `about` the only thing about a world that matters. `numbers` are the grammar's.
    `read` turns the text of a situation into a test of a world, in place of the usual table of facts, and `example` is
    the situation to use when none is given. `model` is the file of a fitted model for `ask` to use. `idioms`,
    `synonyms` and `phrases` add to the English.
    """
    listed = list(islice(worlds, MOST_WORLDS + 1))
    if not listed:
        raise InputError(f"expected {name} to have some worlds, found none")
    if len(listed) > MOST_WORLDS:
        raise LimitError(f"a defined domain may not pass the limit of {MOST_WORLDS:,} worlds")
    plain = list(primitives)
    weights = _weights(listed, weight)
    literals = None if numbers is None else list(islice(numbers, _MOST_LITERALS + 1))
    if literals is not None and not (
        0 < len(literals) <= _MOST_LITERALS and all(isinstance(n, Integral) for n in literals)
    ):
        raise InputError(f"expected numbers to be from 1 to {_MOST_LITERALS:,} integers")
    english: dict[str, Any] = {"idioms": idioms, "synonyms": synonyms, "phrases": phrases}
    domain = Defined(name, listed, _language(listed, plain, literals), weights, about, read, example, english)
    domain.default_model = None if model is None else os.fspath(model)
    options: dict[str, Any] = {"about": about, "numbers": literals, "read": read, "example": example, "model": model}
    domain.recipe = partial(define, weight=weights, **options, **english), (name, listed, plain)
    return domain


class Defined(Domain):
    language: Vocabulary
    recipe: tuple[Callable[..., Domain], tuple[Any, ...]]
    """A function and its arguments, with which another process makes the same domain."""

    def __init__(
        self,
        name: str,
        worlds: list[Any],
        language: Vocabulary,
        weights: Floats,
        about: Callable[[Any], Hashable] | None,
        read: Callable[[str], Callable[[Any], Any]] | None,
        example: str | None,
        english: dict[str, Any],
    ) -> None:
        self.name, self.language, self._english = name, language, english
        self._objects = np.fromiter(worlds, object, len(worlds))
        self._test_of, self._example, self._facts = read, example, FactReader(language, self.read)
        codes: dict[Hashable, int] = {}
        target = about and np.array([codes.setdefault(about(world), len(codes)) for world in worlds])
        every = Worlds(np.arange(len(worlds), dtype=np.int32)[None], np.ones(len(worlds)), target=target)
        self._prior = every.reweighted(weights)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.recipe

    def __repr__(self) -> str:
        return f"<Domain {self.name}: {len(self._prior):,} worlds>"

    @cached_property
    def english(self) -> English:
        """An idiom that words `{N:number}` or `{Shape:shape}` applies only where that argument is a literal."""
        namings: dict[str, dict[str, str]] = defaultdict(dict)
        for primitive in self.language.primitives:
            if primitive.form == "literal":
                namings[primitive.result.name][primitive.name] = primitive.wording
        return English(self.language, namings=namings, **self._english)

    def situation(self, source: Any) -> Seen:
        if isinstance(source, Seen):
            return source
        if source is None and self._example is None:
            return Seen("start", "") if self._test_of else self._facts.nothing()
        if source is None:
            example = self.situation(self._example)
            return Seen("example", example.text, example.facts)
        return read_freely(source) if self._test_of else self._facts.read(source)

    def worlds(self, situation: Seen, prior: str, seed: int) -> Worlds:
        kept = np.ones(len(self._prior), bool)
        if self._test_of and situation.text:
            try:
                test = self._test_of(situation.text)
                kept[:] = [bool(test(world)) for world in self.arrays(self._prior)]
            except Exception as error:
                raise InputError(
                    f"{self.name} cannot read {situation.name}: {type(error).__name__}: {error}"
                ) from error
            if not kept.any():
                raise ImpossibleError(f"no world of {self.name} agrees with {situation.name}")
        programs = [self.language.read(program) for program, _ in situation.facts]
        said = answers(lower(programs, self.language), self._prior) if programs else ()
        for program, (_, code), codes in zip(programs, situation.facts, said, strict=True):
            if not (codes[kept] == code).any():
                *left, found = [
                    str(self.language.show(program.type, c)) for c in (*np.unique(codes[kept])[:12].tolist(), code)
                ]
                raise ImpossibleError(
                    f"{situation.name} is impossible: {program} can only be {' or '.join(left)}, not {found}"
                )
            kept &= codes == code
        return self._prior.reweighted(kept.astype(float))

    def arrays(self, worlds: Worlds) -> NDArray[Any]:
        """The objects that the domain was defined with."""
        objects: NDArray[Any] = self._objects[worlds.columns[0]]
        return objects

    def properties(self, worlds: Worlds) -> Integers:
        """What each function of the world answers, for each of its arguments."""
        read = [f for f in self.language.functions if f.reads_world]
        plain = [f for f in read if not f.result.is_set and len(f.parameters) < 2 and not f.takes_numbers] or read
        rows = [
            np.where(f.layers[0], 2**62, f.layers[1])[..., worlds.columns[0]].reshape(-1, len(worlds)) for f in plain
        ]
        return np.array([np.unique(row, return_inverse=True)[1] for row in np.concatenate(rows)])


def _language(worlds: list[Any], primitives: list[Callable[..., Any]], numbers: list[int] | None) -> Vocabulary:
    functions = [*map(Function, primitives)]
    if not any(function.reads_world for function in functions):
        raise InputError("expected a primitive whose first parameter is called world, found none")
    first = [function for function in functions if not function.takes_numbers]
    for function in first:
        function.tabulate(worlds, range(0))
    usual = usual_numbers(first)
    literals = usual if numbers is None else sorted({*map(int, numbers)})
    for function in functions:
        if function.takes_numbers:
            function.tabulate(worlds, range(literals[0], literals[-1] + 1))
    return Vocabulary(functions, literals)


def _weights(worlds: list[Any], weight: Callable[[Any], float] | Iterable[float] | None) -> Floats:
    given = [1.0] * len(worlds) if weight is None else [*map(weight, worlds)] if callable(weight) else list(weight)
    try:
        weights = np.array(given, float)
    except (TypeError, ValueError) as error:
        raise InputError(f"expected a number as each world's weight: {error}") from error
    if weights.shape != (len(worlds),):
        raise InputError(f"expected a weight for each of {len(worlds):,} worlds, found {len(given):,}")
    if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.max() > 0):
        raise InputError("expected weights that are finite, not negative, and not all zero")
    weights /= weights.max()
    return weights
