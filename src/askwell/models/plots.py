"""Held-out energy against how often people asked each question: the paper's Figure 2."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from askwell.studies.boards import in_natural_order

MOST_PANELS = 36
BLUE = "#1f5fbf"


def panels(count: int, columns: int, width: float, height: float, **shared: Any) -> tuple[Figure, list[Axes]]:
    """A grid with so many panels, each of this size in inches."""
    columns = min(count, columns)
    rows = ceil(count / columns)
    figure = Figure(figsize=(width * columns + 0.4, height * rows + 0.4), layout="constrained")
    axes = figure.subplots(rows, columns, squeeze=False, **shared).ravel().tolist()
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def energy_and_frequency(
    questions: Sequence[Mapping[str, Any]], correlations: Mapping[str, tuple[float | None, float | None]]
) -> Figure:
    energies: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in questions:
        energies[row["board"]][row["program"]].append(row["energy"])
    boards = in_natural_order(energies)[:MOST_PANELS]
    figure, axes = panels(len(boards), 4 if len(boards) <= 20 else 6, 2.4, 1.8, sharex=True, sharey=True)
    for board, ax in zip(boards, axes, strict=True):
        energy, times = np.array([(np.mean(each), len(each)) for each in energies[board].values()]).T
        ax.scatter(energy, times, s=22, color=BLUE, alpha=0.6, linewidths=0)
        each, once = ("none" if rho is None else f"{rho:.2f}" for rho in correlations[board])
        ax.text(0.98, 0.95, f"ρ = {each}\n{once} distinct", transform=ax.transAxes, ha="right", va="top", size=9)
        ax.set_title(board[:30], size=10, parse_math=False)
        ax.yaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
        ax.tick_params(labelsize=8, labelbottom=True)
        ax.spines[["top", "right"]].set_visible(False)
    axes[0].set_ylim(0, 1.05 * axes[0].get_ylim()[1])
    figure.supxlabel("held-out energy (lower is likelier)", size=10)
    figure.supylabel("times asked", size=10)
    return figure
