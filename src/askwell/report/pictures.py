"""The report's figures. Users' text in them is never read as mathematics."""

from collections.abc import Sequence
from textwrap import shorten, wrap
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from askwell.models.plots import BLUE, panels
from askwell.report.page import Rows

_LINE = 0.22
"""Inches."""


def draw_boards(boards: Sequence[tuple[str, Any]]) -> Figure:
    figure, axes = panels(len(boards), 6, 1.7, 1.9)
    for (name, situation), ax in zip(boards, axes, strict=True):
        _draw_situation(name, situation, ax)
    return figure


def draw_examples(boards: Sequence[tuple[str, Any, Rows]]) -> Figure:
    """Each board, with questions beside it."""
    wrapped = [[wrap(row["english"], 92, max_lines=3, placeholder=" …") for row in rows] for *_, rows in boards]
    heights = [max(10, 2 + sum(map(len, questions))) for questions in wrapped]
    figure = Figure(figsize=(10.5, (_LINE) * sum(heights)), layout="constrained")
    axes = figure.subplots(len(boards), 2, squeeze=False, width_ratios=[1, 4.6], height_ratios=heights)
    for (name, situation, rows), questions, height, (left, right) in zip(boards, wrapped, heights, axes, strict=True):
        _draw_situation(name, situation, left)
        right.set(xlim=(0, 1), ylim=(height, 0))
        right.axis("off")
        line = 1
        _write(right, line, "", "EIG", "energy", [], color="#6b7480")
        for row, lines in zip(rows, questions, strict=True):
            colour = BLUE if row["source"] == "model" else "black"
            _write(right, line + 1, row["source"], f"{row['eig']:.2f}", f"{row['energy']:.2f}", lines, color=colour)
            line += len(lines)
    return figure


def draw_weights(rows: Rows) -> Figure:
    figure, (ax,) = panels(1, 1, 6, 0.3 * len(rows) + 0.3)
    ax.axvline(0, color="#c9d0d9", linewidth=1)
    for place, row in enumerate(rows):
        ax.plot([row["low"], row["high"]], [place, place], color=BLUE)
        ax.plot(row["weight"], place, "o", color=BLUE, markersize=4)
    ax.set_yticks(range(len(rows)), [row["feature"][:40] for row in rows], parse_math=False)
    ax.set(ylim=(len(rows) - 0.5, -0.5), xlabel="weight (positive makes a question rarer)")
    ax.spines[["top", "right"]].set_visible(False)
    return figure


def _write(ax: Axes, line: int, source: str, eig: str, energy: str, question: list[str], color: str) -> None:
    style: dict[str, Any] = {"size": 9, "color": color, "parse_math": False, "in_layout": False}
    for x, text, side in (0.0, source, "left"), (0.11, eig, "right"), (0.18, energy, "right"):
        ax.text(x, line, text, ha=side, **style)
    for below, text in enumerate(question):
        ax.text(0.2, line + below, text, **style)


def _draw_situation(name: str, situation: Any, ax: Axes) -> None:
    """As it draws itself, or else as its text."""
    if hasattr(situation, "plot"):
        situation.plot(ax=ax, title=name[:30])
        return
    lines = [part for line in str(situation).splitlines()[:12] for part in wrap(line[:300], 26)][:12]
    ax.text(0.5, 0.95, "\n".join(lines), size=7, ha="center", va="top", ma="left", family="monospace", parse_math=False)
    ax.set_title(shorten(name, 30, placeholder="…"), size=10, parse_math=False)
    ax.axis("off")
