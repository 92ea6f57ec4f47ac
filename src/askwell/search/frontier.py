"""The most informative question of each size, as rows, a table and a plot."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape
from itertools import groupby, takewhile
from math import inf
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from askwell.errors import InputError
from askwell.files.paths import written_whole
from askwell.language import Type
from askwell.observer import Belief, Results, Score
from askwell.observer.display import printable
from askwell.search.search import Search

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PICTURES = ("png", "svg", "pdf")
_FIRST_EFFORT = 1 / 16
_BAR = 16
_BLUE = "#3b6ea8"


class _OutOfTimeError(Exception):
    pass


def most_effort(max_size: int) -> int:
    """The terms of a search are all in memory, and this keeps them to about 2 GB."""
    return min(32, 256 // max_size)


def find_frontier(
    belief: Belief,
    answers: Sequence[Type],
    max_size: int,
    effort: float,
    seconds: float | None,
    seed: int,
    progress: Callable[[float, float | None], None],
) -> Frontier:
    """With `seconds`, searches at ever greater effort until they are spent or every size is proven."""
    started, deadline = monotonic(), inf

    def tick() -> None:
        progress(monotonic() - started, seconds)
        if monotonic() > deadline:
            raise _OutOfTimeError

    if belief.entropy == 0:
        return Frontier([], belief, max_size)
    search = Search(belief, answers, seed, tick)
    sizes, efforts = range(1, max_size + 1), [effort]
    if seconds is not None:
        # However short the time, there is an answer.
        search.run(max_size, _FIRST_EFFORT)
        deadline, efforts = started + seconds, [0.25, 1, 4, most_effort(max_size)]
    with suppress(_OutOfTimeError):
        for effort in efforts:
            if not all(map(search.is_proven, sizes)):
                search.run(max_size, effort)
    best = {size: program for size in sizes if (program := search.best(size))}
    scores = {score.program: score for score in belief.score([*dict.fromkeys(best.values())])}
    rows = []
    for size, program in best.items():
        own = {"max_size": size, "proven": search.is_proven(size), "ceiling": _ceiling(belief)}
        rows.append(replace(scores[program], question=None, extra=scores[program].extra | own))
    return Frontier(rows, belief, len([*takewhile(search.is_proven, sizes)]))


class Frontier(Results[Score]):
    """A row for each `max_size`: the most informative question found of at most that size."""

    def __init__(self, rows: Iterable[Score], belief: Belief, proven_size: int) -> None:
        super().__init__(rows)
        self.board = belief.situation.name
        self.ceiling = _ceiling(belief)
        """The belief's entropy, which no question can pass; None where the belief is a sample."""
        self.proven_size = proven_size
        """Every size up to this one is proven."""

    def verdict(self) -> str:
        """How far the rows can be trusted."""
        if self.ceiling is None:
            return "The worlds are a sample, so EIG is an estimate (± one standard error) and nothing is proven best."
        proven = [row.max_size for row in self if row.proven]
        if len(proven) == len(self):
            return "Proven best at every size."
        if not proven:
            return "These are the best found; none is proven best."
        start = f"Proven best up to size {self.proven_size}" if self.proven_size else "Proven best"
        later = [size for size in proven if size > self.proven_size]
        return (
            start
            + (f"{' and' * bool(self.proven_size)} from size {later[0]}" if later else "")
            + "; the rest are the best found."
        )

    def plot(self, path: str | os.PathLike[str] | None = None, *, ax: Axes | None = None) -> Axes:
        """EIG against size, under the ceiling. With a path (.png, .svg or .pdf), it is saved there."""
        from matplotlib import pyplot
        from matplotlib.figure import Figure
        from matplotlib.ticker import MaxNLocator

        kind = None if path is None else picture_kind(path)
        if not self:
            raise InputError("there is nothing to plot")
        # A figure that is only saved needs no window.
        ax = ax or (pyplot.figure if path is None else Figure)(figsize=(6.4, 4), layout="constrained").subplots()
        ax.plot([row.max_size for row in self], [row.eig or 0 for row in self], color=_BLUE, linewidth=1)
        for proven, label, fill in (True, "proven best", _BLUE), (False, "best found", "white"):
            if rows := [row for row in self if row.proven == proven]:
                errors = [row.eig_error for row in rows] if self.ceiling is None else None
                sizes, bits = [row.max_size for row in rows], [row.eig or 0 for row in rows]
                label += ", ± one standard error" * (errors is not None)
                ax.errorbar(sizes, bits, errors, fmt="o", color=_BLUE, markerfacecolor=fill, capsize=3, label=label)
        if self.ceiling is not None:
            ax.axhline(self.ceiling, color="grey", linestyle="--", label=f"entropy, {self.ceiling:.2f} bits")
        ax.set(xlabel="size of the question, at most", ylabel="expected information gain (bits)")
        ax.set_ylim(0, 1.08 * self._scale())
        ax.set_title(f"The most informative questions: {printable(self.board)}", parse_math=False)
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        ax.spines[["top", "right"]].set_visible(False)
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=3, frameon=False)
        if path is not None:
            with written_whole(path) as file:
                ax.figure.canvas.print_figure(file, format=kind, dpi=150)
        return ax

    def __rich__(self) -> Any:
        from rich import box
        from rich.bar import Bar
        from rich.console import Group
        from rich.table import Column, Table
        from rich.text import Text

        scale = "" if self.ceiling is None else f"of {self.ceiling:.2f} bits"
        figures = [Column(name, justify="right", no_wrap=True) for name in ("size", "eig")]
        columns = *figures, Column(scale, min_width=_BAR), Column("question", overflow="fold")
        table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
        for sizes, bits, row in self._runs():
            question = Text.assemble(printable(row.english or ""), "\n", (printable(row.program or ""), "dim"))
            bar = Bar(self._scale(), 0, row.eig or 0, width=_BAR, color="blue")
            table.add_row(sizes, Text(bits, "bold"), bar, question)
        return Group(table, Text(self.verdict())) if self else Text()

    def _repr_html_(self) -> str:
        rows = [
            {"size": sizes, "eig": bits, "english": r.english, "program": r.program} for sizes, bits, r in self._runs()
        ]
        return f"{Results(rows)._repr_html_()}<p>{escape(self.verdict())}</p>" if self else ""

    def _runs(self) -> Iterable[tuple[str, str, Score]]:
        """Each question once, with the sizes at which it is the best."""
        for _, (first, *rest) in groupby(self, lambda row: row.program):
            error = f" ± {first.eig_error:.3f}" if self.ceiling is None else ""
            yield f"{first.max_size}{f'-{rest[-1].max_size}' if rest else ''}", f"{first.eig:.3f}{error}", first

    def _scale(self) -> float:
        return self.ceiling or max((row.eig or 0 for row in self), default=1.0)


def picture_kind(path: str | os.PathLike[str]) -> str:
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in PICTURES:
        raise InputError(f"expected the plot's name to end in .{', .'.join(PICTURES[:-1])} or .{PICTURES[-1]}: {path}")
    return kind


def _ceiling(belief: Belief) -> float | None:
    return None if belief.posterior.sampled else belief.entropy
