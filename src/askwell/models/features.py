"""The features whose weighted sum is a question's energy: the paper's eight, and users' own."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np

from askwell.engine.worlds import Floats
from askwell.errors import InputError, did_you_mean
from askwell.language import BOOLEAN, Language, Term, Type
from askwell.observer import Belief

COMPLEXITY = "complexity"


@dataclass(frozen=True)
class Feature:
    """A feature of your own, such as `Feature("mentions_red", lambda program: "Red" in program)`.

    `value` returns a number or a truth value. It takes a program, which is its text with `.size`, `.type`, `.head`,
    `.args`, `.walk()` and `.template()`. If it takes more arguments, they are the belief and then the program's EIG.
    """

    name: str
    value: Callable[..., Any]

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and self.name and callable(self.value) and 1 <= self.arguments <= 3):
            raise InputError(
                "a Feature takes a name, and a function of (program), (program, belief) or (program, belief, eig)"
            )

    @cached_property
    def arguments(self) -> int:
        try:
            parameters = inspect.signature(self.value).parameters.values()
        except ValueError:
            return 1
        return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)

    def column(self, programs: Sequence[Term], *on_board: Iterable[Any]) -> Floats:
        column = np.empty(len(programs))
        for place, args in enumerate(zip(programs, *on_board[: self.arguments - 1], strict=False)):
            try:
                column[place] = float(self.value(*args))
            except Exception as error:
                raise InputError(f"the feature {self.name} failed on {args[0][:200]}: {error!r}") from error
        for place in np.flatnonzero(~(np.abs(column) < 1e100))[:1]:
            raise InputError(
                f"the feature {self.name} must be finite, but is {column[place]} on {programs[place][:200]}"
            )
        return column


def feature_names(language: Language, own: Sequence[Feature] = (), without: Iterable[str] = ()) -> list[str]:
    """A model's features. `without` names features, or the groups `information` and `type`."""
    if not all(isinstance(feature, Feature) for feature in own):
        raise InputError("expected each feature to be an askwell.Feature(name, function)")
    groups = {"information": ["eig", "eig_zero"], "type": [*dict.fromkeys(map(_type_feature, language.answers))]}
    names = [*groups["information"], COMPLEXITY, *groups["type"], "reads_board"]
    for feature in own:
        if feature.name in (*names, *groups):
            raise InputError(f"there is already a feature named {feature.name}")
        names.append(feature.name)
    lesioned = set()
    for name in without:
        if name not in (*names, *groups):
            hint = did_you_mean(name, [*names, *groups]) or f"there are {', '.join([*groups, *names])}"
            raise InputError(f"there is no feature named {name}; {hint}")
        lesioned.update(groups.get(name, [name]))
    return [name for name in names if name not in lesioned]


def require_own(names: Iterable[str], features: Sequence[Feature]) -> None:
    """For loading a model that was fitted with a user's features of these names."""
    if missing := set(names) - {feature.name for feature in features}:
        raise InputError(
            f"it was fitted with features of your own ({', '.join(sorted(missing))}), and a file holds no code; "
            "load it with askwell.load_model(path, features=[…])"
        )


class Described:
    """The features of some programs. Those that do not depend on the board are computed once."""

    def __init__(self, programs: Sequence[Term], log_q: Floats, own: Sequence[Feature]) -> None:
        self._programs, self._own = programs, own
        types = np.array([_type_feature(program.type) for program in programs], str)
        self._fixed = {COMPLEXITY: -log_q, "reads_board": np.array([p.reads_world for p in programs], float)}
        self._fixed |= {name: (types == name).astype(float) for name in set(types.tolist())}
        self._fixed |= {feature.name: feature.column(programs) for feature in own if feature.arguments == 1}

    def on(self, belief: Belief, eig: Floats) -> dict[str, Floats]:
        """A column a feature; none for a type that no program has."""
        known = np.nan_to_num(eig)
        varying = {
            f.name: f.column(self._programs, repeat(belief), known.tolist()) for f in self._own if f.arguments > 1
        }
        return self._fixed | varying | {"eig": eig, "eig_zero": eig == 0}


def matrix(columns: dict[str, Floats], names: Sequence[str]) -> Floats:
    """[program, feature]"""
    table = np.zeros((len(names), len(columns["eig"])))
    for row, name in zip(table, names, strict=True):
        row[:] = columns.get(name, 0)
    return table.T


def energies(columns: dict[str, Floats], weights: dict[str, float]) -> Floats:
    """θ·f; NaN for a program that is outside the grammar or cannot be scored."""
    scorable = np.isfinite(columns[COMPLEXITY] + columns["eig"])
    energy = np.full(len(scorable), np.nan)
    energy[scorable] = matrix(columns, [*weights])[scorable] @ np.array([*weights.values()])
    return energy


def _type_feature(type: Type) -> str:
    """A question with two answers, such as an orientation, counts as yes or no."""
    return f"type_{(BOOLEAN if type.size == 2 else type.widest).name}"
