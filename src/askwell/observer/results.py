"""Results as rows, which show as a table in a terminal or a notebook and convert to a DataFrame."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from askwell.observer.display import in_a_notebook, in_a_terminal

if TYPE_CHECKING:
    import pandas as pd
    from rich.console import RenderableType

_MOST_ROWS_IN_A_NOTEBOOK = 200


@dataclass(slots=True)
class Score:
    """What one question is worth on one board. A question that failed has an `error` and no figures."""

    board: str | None
    question: str | None
    """As it was given."""
    program: str | None = None
    english: str | None = None
    type: str | None = None
    size: int | None = None
    eig: float | None = None
    """Expected information gain, in bits."""
    undefined: float | None = None
    """The probability of an undefined answer."""
    error: str | None = None
    extra: dict[str, Any] = field(default_factory=dict)
    """Fields that only some rows have, such as `energy`; they read as attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name != "extra" and name in self.extra:
            return self.extra[name]
        raise AttributeError(f"this score has no {name}")

    def update(self, figures: Iterable[tuple[str, Any]]) -> None:
        for name, value in figures:
            value = None if value != value else value
            if name in ("eig", "undefined", "error"):
                setattr(self, name, value)
            else:
                self.extra[name] = value

    def as_dict(self) -> dict[str, Any]:
        fixed = "board", "question", "program", "english", "type", "size", "eig", "undefined"
        return {name: getattr(self, name) for name in fixed} | self.extra | {"error": self.error}

    def _repr_html_(self) -> str:
        return Results([self])._repr_html_()


class Record(Protocol):
    def as_dict(self) -> dict[str, Any]: ...


R = TypeVar("R", bound=Record | Mapping[str, Any])


class Results(list[R]):
    """A list of rows: scores, other records, or plain dictionaries."""

    def rows(self) -> list[dict[str, Any]]:
        return [as_dict(row) for row in self]

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.rows())

    def __rich__(self) -> RenderableType:
        return in_a_terminal(self.rows())

    def __str__(self) -> str:
        from rich.console import Console

        console = Console(color_system=None, force_jupyter=False)
        with console.capture() as captured:
            console.print(self)
        return "\n".join(line.rstrip() for line in captured.get().splitlines())

    def _repr_html_(self) -> str:
        shown = self[:_MOST_ROWS_IN_A_NOTEBOOK]
        return in_a_notebook([*map(as_dict, shown)], len(self) - len(shown))


def as_dict(row: Record | Mapping[str, Any]) -> dict[str, Any]:
    return dict(row) if isinstance(row, Mapping) else row.as_dict()
