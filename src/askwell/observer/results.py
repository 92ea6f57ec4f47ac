"""Results as rows, which show as a table in a terminal or a notebook and convert to a DataFrame."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    import pandas as pd
    from rich.table import Table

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

    def __rich__(self) -> Table:
        from rich import box
        from rich.table import Table
        from rich.text import Text

        names, numeric, cells = _for_people(self.rows())
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
        for name, is_number in zip(names, numeric, strict=True):
            style = {"program": "dim", "error": "red", "eig": "bold"}.get(name, "")
            table.add_column(Text(name), justify="right" if is_number else "left", overflow="fold", style=style)
        for row in cells:
            table.add_row(*map(Text, row))
        return table

    def __str__(self) -> str:
        from rich.console import Console

        console = Console(color_system=None, force_jupyter=False)
        with console.capture() as captured:
            console.print(self)
        return "\n".join(line.rstrip() for line in captured.get().splitlines())

    def _repr_html_(self) -> str:
        names, numeric, cells = _for_people([as_dict(row) for row in self[:_MOST_ROWS_IN_A_NOTEBOOK]])

        def row(tag: str, texts: Iterable[str]) -> str:
            styles = (f"text-align:{'right' if is_number else 'left'};white-space:pre-wrap" for is_number in numeric)
            pairs = zip(styles, texts, strict=True)
            return "<tr>" + "".join(f'<{tag} style="{style}">{escape(text)}</{tag}>' for style, text in pairs) + "</tr>"

        more = f"<p>… and {len(self) - len(cells):,} more rows</p>" if len(self) > len(cells) else ""
        body = "".join(row("td", texts) for texts in cells)
        return f"<table><thead>{row('th', names)}</thead><tbody>{body}</tbody></table>{more}"


def as_dict(row: Record | Mapping[str, Any]) -> dict[str, Any]:
    return dict(row) if isinstance(row, Mapping) else row.as_dict()


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, so that it cannot steer a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " if c.isspace() else repr(c)[1:-1] for c in text)


def _for_people(rows: list[dict[str, Any]]) -> tuple[list[str], list[bool], list[list[str]]]:
    """The columns that tell a reader something, whether each holds numbers, and the cells as text."""
    columns = {name: [row.get(name) for row in rows] for name in dict.fromkeys(name for row in rows for name in row)}
    silent = {name for name, column in columns.items() if all(cell is None for cell in column)}
    if "program" in columns:
        silent |= {"type", "size"} if "question" in columns and any(columns["question"]) else {"type"}
        if not any(columns.get("undefined", ())):
            silent.add("undefined")
        if len(set(columns.get("board", ()))) == 1:
            silent.add("board")
        if all(row.get("question") in (row["program"], row.get("english")) for row in rows):
            silent.add("question")
    names = sorted((name for name in columns if name not in silent), key=lambda name: name == "program")
    numeric = [any(isinstance(cell, int | float) for cell in columns[name]) for name in names]
    return [*map(printable, names)], numeric, [[_cell(row.get(name)) for name in names] for row in rows]


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}" if value == 0 or abs(value) >= 0.0005 else f"{value:.1e}"
    if isinstance(value, Mapping):
        return "  ".join(f"{_cell(key)}: {_cell(item)}" for key, item in value.items())
    return "" if value is None else printable(str(value))
