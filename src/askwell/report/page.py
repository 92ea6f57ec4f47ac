"""A report as data, and as files: one self-contained page, each table as CSV, and each figure as PNG and PDF."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from askwell.files.paths import written_whole
from askwell.files.rows import layout
from askwell.observer import Results

if TYPE_CHECKING:
    import matplotlib.figure

Rows = Sequence[Mapping[str, Any]]


class Table(NamedTuple):
    name: str
    """Its file's, without the ending."""
    caption: str
    rows: Rows
    shown: bool = True
    """If not, the page only links to the file."""


class Figure(NamedTuple):
    name: str
    caption: str
    figure: matplotlib.figure.Figure


class Card(NamedTuple):
    """A situation, with rows beside it."""

    picture: str
    """HTML, which is trusted."""
    rows: Rows


class Section(NamedTuple):
    title: str
    blocks: Sequence[str | Table | Figure | Card]
    """A string is a paragraph of plain text."""


@dataclass(frozen=True, repr=False)
class Report:
    title: str
    introduction: str
    sections: Sequence[Section]

    @property
    def tables(self) -> dict[str, Results[Mapping[str, Any]]]:
        return {b.name: Results(b.rows) for section in self.sections for b in section.blocks if isinstance(b, Table)}

    @property
    def figures(self) -> dict[str, matplotlib.figure.Figure]:
        return {b.name: b.figure for section in self.sections for b in section.blocks if isinstance(b, Figure)}

    def save(self, folder: Path) -> None:
        """Everything is drawn before anything is written, and `index.html` is written last."""
        from jinja2 import Environment

        files = {f"{name}.csv": _csv(rows) for name, rows in self.tables.items()}
        for name, figure in self.figures.items():
            files |= {f"{name}.{ending}": _picture(figure, ending) for ending in ("png", "pdf")}
        pages = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
        pages.filters |= {"cell": _cell, "embedded": lambda name: b64encode(files[f"{name}.png"]).decode()}
        template = pages.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
        files["index.html"] = template.render(report=self).encode(errors="replace")
        for name, content in files.items():
            with written_whole(folder / name) as file:
                file.write(content)

    def __repr__(self) -> str:
        return f"<Report with the tables {', '.join(self.tables)} and the figures {', '.join(self.figures)}>"


def _csv(rows: Rows) -> bytes:
    names, file = dict.fromkeys(name for row in rows for name in row), BytesIO()
    with layout("csv").writing(file) as write:
        for row in rows:
            write({name: row.get(name) for name in names})
    return file.getvalue()


def _picture(figure: matplotlib.figure.Figure, ending: str) -> bytes:
    file = BytesIO()
    figure.savefig(file, format=ending, dpi=130, metadata={"CreationDate": None} if ending == "pdf" else None)
    # The layout is settled now, and takes longer than the drawing.
    figure.set_layout_engine("none")
    return file.getvalue()


def _cell(value: Any) -> str:
    if isinstance(value, float) and value == value:
        digits = 0 if abs(value) >= 1000 else 1 if abs(value) >= 100 else 3
        return f"{value:,.{digits}f}".replace("-", "−")
    return "" if value is None or value != value else str(value)
