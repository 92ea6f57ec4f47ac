"""Held-out energy against how often people asked each question: the paper's Figure 2."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from askwell.errors import InputError
from askwell.models.agreement import Row, rank_correlations
from askwell.studies.boards import in_natural_order

MOST_PANELS = 36
BLUE = "#1f5fbf"
_ENERGY, _TIMES = "held-out energy (lower is likelier)", "times asked"


def panels(
    count: int, columns: int, width: float, height: float, new: Callable[..., Figure] = Figure, **shared: Any
) -> tuple[Figure, list[Axes]]:
    """A grid with so many panels, each of this size in inches."""
    columns = min(count, columns)
    rows = ceil(count / columns)
    figure = new(figsize=(width * columns + 0.4, height * rows + 0.4), layout="constrained")
    axes = figure.subplots(rows, columns, squeeze=False, **shared).ravel().tolist()
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def energy_by_board(questions: Sequence[Row], new: Callable[..., Figure] = Figure) -> Figure:
    """From an evaluation's rows for questions. `new` makes the figure."""
    scored = _scored(questions)
    correlations = rank_correlations(scored, lambda row: -row["energy"])
    boards = in_natural_order(correlations)[:MOST_PANELS]
    figure, axes = panels(len(boards), 4 if len(boards) <= 20 else 6, 2.4, 1.8, new, sharex=True, sharey=True)
    for board, ax in zip(boards, axes, strict=True):
        _scatter([row for row in scored if row["board"] == board], ax)
        each, once = ("none" if rho is None else f"{rho:.2f}" for rho in correlations[board])
        ax.text(0.98, 0.95, f"ρ = {each}\n{once} distinct", transform=ax.transAxes, ha="right", va="top", size=9)
        ax.set_title(board[:30], size=10, parse_math=False)
        ax.tick_params(labelsize=8, labelbottom=True)
    axes[0].set_ylim(0, 1.05 * axes[0].get_ylim()[1])
    figure.supxlabel(_ENERGY, size=10)
    figure.supylabel(_TIMES, size=10)
    return figure


def energy_together(questions: Sequence[Row], ax: Axes) -> Axes:
    _scatter(_scored(questions), ax)
    ax.set(xlabel=_ENERGY, ylabel=_TIMES)
    return ax


def _scored(questions: Sequence[Row]) -> list[Row]:
    if scored := [row for row in questions if row["log_prob"] is not None]:
        return scored
    raise InputError("no question was predicted, so there is nothing to plot")


def _scatter(questions: Sequence[Row], ax: Axes) -> None:
    energies = defaultdict(list)
    for row in questions:
        energies[row["board"], row["program"]].append(row["energy"])
    energy, times = np.array([(np.mean(each), len(each)) for each in energies.values()]).T
    ax.scatter(energy, times, s=22, color=BLUE, alpha=0.6, linewidths=0)
    ax.yaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
    ax.spines[["top", "right"]].set_visible(False)
