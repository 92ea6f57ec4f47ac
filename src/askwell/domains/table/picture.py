"""A tree as a picture: an outline with a line for each question, and a bar for how often it is reached."""

from __future__ import annotations

import heapq
import warnings
from typing import TYPE_CHECKING, BinaryIO

from matplotlib import rc_context
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from askwell.observer.display import printable

if TYPE_CHECKING:
    from askwell.domains.table.tree import Node, Tree

MOST_DRAWN = 400
"""Questions; past this the picture keeps the likeliest."""
_LINE, _INDENT, _BAR = 0.21, 0.5, 0.7  # inches
_LONGEST = 160
_ANSWERS = {"yes": "#1b7f5c", "no": "#b4532a"}
_INK, _GREY, _LEAF = "#20242a", "#8a919b", "#1f4e9c"
# Users' text stays text: dollar signs are not mathematics, and an SVG's words can be searched.
_STYLE = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "askwell", "font.size": 9}


def draw(tree: Tree, file: BinaryIO, format: str) -> None:
    asking = [node for _, _, node in tree.root.walk() if node.program]
    opened = set(heapq.nlargest(MOST_DRAWN, asking, key=lambda node: node.probability))
    lines = _visible(tree.root, opened)
    height = (len(lines) + 3) * _LINE
    with rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((1, height))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(len(lines), -3))
        axes.set_axis_off()
        figures = tree.figures()
        title = figures["table"] + (f": finding {figures['about']}" if figures["about"] else "")
        axes.text(0, -2.5, printable(title), size=12, weight="bold", color=_INK, va="center")
        axes.text(0, -1.5, f"{tree.summary()}. Bars show how often a line is reached.", color=_GREY, va="center")
        elbows, colours, parents = [], [], {}
        for line, (depth, answer, node) in enumerate(lines):
            left, parents[depth] = _BAR + 0.15 + depth * _INDENT, line
            if answer:
                rail = left - _INDENT + 0.06
                elbows.append([(rail, parents[depth - 1] + 0.45), (rail, line), (rail + 0.1, line)])
                colours.append(_ANSWERS[answer])
                axes.text(rail + 0.13, line, answer, color=_ANSWERS[answer], size=8, va="center")
            look = {"color": _INK} if node.program else {"color": _LEAF, "weight": "bold"}
            axes.text(left, line, _caption(node, node in opened), look, va="center")
        axes.add_collection(LineCollection(elbows[::-1], colors=colours[::-1], linewidths=0.8, clip_on=False))
        bars = [[(_BAR * (1 - node.probability), line), (_BAR, line)] for line, (_, _, node) in enumerate(lines)]
        axes.add_collection(LineCollection(bars, colors="#c3c9d1", linewidths=8, capstyle="butt"))
        dpi = min(150, 20_000 / height)
        figure.savefig(file, format=format, dpi=dpi, bbox_inches="tight", pad_inches=0.2, metadata=_UNDATED[format])


_UNDATED: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}


def _visible(node: Node, opened: set[Node], depth: int = 0, answer: str = "") -> list[tuple[int, str, Node]]:
    branches = node.branches.items() if node in opened else ()
    return [(depth, answer, node), *(line for said, to in branches for line in _visible(to, opened, depth + 1, said))]


def _caption(node: Node, is_opened: bool) -> str:
    text = node.english or node.outcome()
    if node.program and not is_opened:
        text = f"… questions not drawn: {sum(bool(below.program) for _, _, below in node.walk()):,}"
    return printable(text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…")
