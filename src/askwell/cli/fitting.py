"""Options that `fit`, `evaluate` and `reproduce` share."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cyclopts import Parameter

from askwell.cli.options import Game
from askwell.errors import AskwellError, InputError

if TYPE_CHECKING:
    from askwell.models import Feature


@Parameter(name="*", group="Fitting")
@dataclass(frozen=True, kw_only=True)
class Fitting:
    data: Path | None = None
    "A CSV with the columns board and question, or a folder laid out as the public data set (downloaded by default)."
    boards: str | None = None
    "Only these boards, such as 3-18 or 1-6,8-18."
    features: Path | None = None
    "A Python file whose askwell.Feature objects to add."
    prior: str | None = None
    "sizes (the paper's, and the default) or uniform."
    noise: float | None = None
    "The chance that an answer is wrong, below 0.5."
    samples: int | None = None
    "Draws from the grammar for estimating Z; 150000 by default."
    sampler: str | None = None
    "hybrid (the default) sums the likeliest programs exactly; plain is the paper's importance sampler."
    seed: int | None = None
    "Equal seeds give equal results; 0 by default."
    jobs: int | None = None
    "Threads to use; all cores by default."

    def options(self, game: Game) -> dict[str, Any]:
        """As the API takes them. Unless a domain is chosen, a model file names its own."""
        features = _features_in(self.features) if self.features else []
        return vars(self) | {"features": features, "domain": None if game == Game() else game.load()}


@Parameter(name="*", group="Model")
@dataclass(frozen=True, kw_only=True)
class Variant:
    model: str = "paper"
    "paper, paper-no-information, paper-no-complexity, paper-no-type, learned, reuse, or a fitted file."
    without: list[str] = field(default_factory=list)
    "A feature to lesion, or information or type for all of those; may be repeated."
    with_draw: bool = False
    "Put draw in the grammar, which the paper left out."
    by: str | None = None
    "A column whose groups are fitted apart."

    def options(self) -> dict[str, Any]:
        return vars(self) | {"with_draw": self.with_draw or None}


def check_writable(path: Path) -> None:
    """Fails before a long fit, and not after it."""
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"cannot write {path}: its folder is read-only")


def _features_in(path: Path) -> list[Feature]:
    from runpy import run_path

    from askwell.models import Feature

    try:
        values = run_path(str(path)).values()
    except Exception as error:
        cause = error if isinstance(error, AskwellError | OSError) else repr(error)
        raise InputError(f"cannot load features from {path}: {cause}") from error
    items = (item for value in values for item in (value if isinstance(value, list | tuple) else [value]))
    if features := list(dict.fromkeys(item for item in items if isinstance(item, Feature))):
        return features
    raise InputError(f'{path} defines no feature; write one as: red = askwell.Feature("red", lambda p: "Red" in p)')
