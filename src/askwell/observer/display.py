"""Rows for people: a table in a terminal or a notebook. Users' text stays text in both."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.text import Text

Rows = list[dict[str, Any]]

_QUESTION = ("english", "program", "question")
_BAR = 24
_MOST_ANSWERS = 40


def in_a_terminal(rows: Rows) -> RenderableType:
    """The table; then each distribution of answers and each error, which a cell is too narrow for."""
    from rich import box
    from rich.console import Group
    from rich.table import Table
    from rich.text import Text

    good = [row for row in rows if not row.get("error")]
    columns = _telling(good)
    columns.pop("answers", None)
    worded = "english" in columns
    names = [name for name in columns if not (worded and name in (*_QUESTION, "template"))]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name in names:
        numeric = _is_numeric(columns[name])
        heading = Text(printable(name).replace("_", "\n" if worded else "_"))
        table.add_column(heading, justify="right" if numeric else "left", overflow="fold", no_wrap=numeric)
    if worded:
        table.add_column("question", overflow="fold", min_width=24)
    for row in good:
        cells = [Text(_cell(row.get(name)), "bold" if name == "eig" else "") for name in names]
        table.add_row(*cells, *([_question(row)] if worded else []))
    parts: list[RenderableType] = [table] if good else []
    for row in rows:
        asked = _cell(row.get("english") or row.get("question"))
        if row.get("error"):
            where = ": ".join(filter(None, [_cell(row.get("board")), asked[:200]]))
            parts.append(Text.assemble(f"\n{where}\n", (_cell(row["error"]), "red")))
        elif isinstance(row.get("answers"), Mapping):
            parts.append(Text(f"\n{asked}\n{_bars(row['answers'])}"))
    return Group(*parts)


def in_a_notebook(rows: Rows, left_out: int) -> str:
    columns = _telling(rows)
    styles = [
        f"text-align:{'right' if _is_numeric(cells) else 'left'};white-space:pre-wrap" for cells in columns.values()
    ]

    def line(tag: str, values: Iterable[Any]) -> str:
        pairs = zip(styles, values, strict=True)
        return "<tr>" + "".join(f'<{tag} style="{style}">{escape(_cell(v))}</{tag}>' for style, v in pairs) + "</tr>"

    body = "".join(line("td", values) for values in zip(*columns.values(), strict=True))
    more = f"<p>… and {left_out:,} more rows</p>" if left_out else ""
    return f"<table><thead>{line('th', columns)}</thead><tbody>{body}</tbody></table>{more}"


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else " " if c.isspace() else repr(c)[1:-1] for c in text)


def _telling(rows: Rows) -> dict[str, list[Any]]:
    """The columns that tell a reader something."""
    columns = {name: [row.get(name) for row in rows] for name in dict.fromkeys(name for row in rows for name in row)}
    silent = {name for name, column in columns.items() if all(cell is None for cell in column)}
    if "program" in columns:
        silent |= {"type", "size"} if any(columns.get("question", ())) and "proven" not in columns else {"type"}
        silent |= {name for name in ("undefined", "eig_error") if not any(columns.get(name, ()))}
        if len(set(columns.get("board", ()))) == 1:
            silent.add("board")
        if all(row.get("question") in (row.get("program"), row.get("english")) for row in rows):
            silent.add("question")
    return {name: column for name, column in columns.items() if name not in silent}


def _question(row: Mapping[str, Any]) -> Text:
    """The wording, over the program; and the input too, where that was other English."""
    from rich.text import Text

    english, program, given = (_cell(row.get(name)) for name in _QUESTION)
    typed = f"{given}\n" if given not in ("", english, program) and not given.lstrip().startswith("(") else ""
    below = "".join(f"\n{line}" for line in (program, _cell(row.get("template"))) if line)
    return Text.assemble((typed, "italic"), english, (below, "dim"))


def _bars(chances: Mapping[str, float]) -> str:
    shown = set(sorted(chances, key=lambda answer: -chances[answer])[:_MOST_ANSWERS])
    width, tallest = max(len(_cell(answer)) for answer in shown), max(chances.values())
    lines = [
        f"  {_cell(answer):>{width}}  {p:.3f}  {'█' * round(_BAR * p / tallest)}"
        for answer, p in chances.items()
        if answer in shown
    ]
    return "\n".join(lines + [f"  … and {len(chances) - len(shown):,} rarer answers"] * (len(chances) > len(shown)))


def _is_numeric(cells: list[Any]) -> bool:
    return any(isinstance(cell, int | float) for cell in cells)


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}" if value == 0 or abs(value) >= 0.0005 else f"{value:.1e}"
    if isinstance(value, Mapping):
        return "  ".join(f"{_cell(key)}: {_cell(item)}" for key, item in value.items())
    return "" if value is None else printable(str(value))
