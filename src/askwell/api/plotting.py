"""Pictures of beliefs and of results."""

from __future__ import annotations

from textwrap import fill
from typing import TYPE_CHECKING, Any

from askwell.api.beliefs import as_belief
from askwell.errors import InputError
from askwell.observer import Belief, Results, Score

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 30


def plot(subject: Any = None, ax: Axes | None = None) -> Axes:
    """Draws a board or a belief, with each tile's chance of a ship; scores, by EIG; or one score's answers."""
    if isinstance(subject, Score):
        if "answers" not in subject.extra:
            raise InputError("to plot a question's answers, score it with details=True")
        return _bars([*subject.answers.items()], "probability", subject.english or subject.question, ax)
    if isinstance(subject, Results):
        if hasattr(subject, "plot"):
            return subject.plot(ax=ax)  # type: ignore[no-any-return]
        rows = [row for row in subject.rows() if row.get("eig") is not None]
        several = len({row["board"] for row in rows}) > 1
        bars = [(f"{row['board']}: " * several + (row["english"] or row["question"]), row["eig"]) for row in rows]
        return _bars(bars, "expected information gain (bits)", None, ax)
    return _belief(as_belief(subject), ax)


def _belief(belief: Belief, ax: Axes | None) -> Axes:
    from askwell.domains.battleship import Board
    from askwell.domains.battleship.heat import tile_chances

    board = belief.situation
    if not isinstance(board, Board):
        raise InputError(f"a belief about {belief.domain.name} has no picture; plot its scores instead")
    return board.plot(tile_chances(board.rules, belief.posterior).sum(axis=0), ax, f"{board.name}: {belief.summary()}")


def _bars(bars: list[tuple[str, float]], measure: str, title: str | None, ax: Axes | None) -> Axes:
    if not bars:
        raise InputError("there is nothing to plot")
    if len(bars) > _MOST_BARS:
        measure += f": the {_MOST_BARS} largest of {len(bars):,}"
        bars = sorted(bars, key=lambda bar: -bar[1])[:_MOST_BARS]
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=(7.5, 1 + 0.42 * len(bars)), layout="constrained")[1]
    places = range(len(bars))
    ax.bar_label(ax.barh(places, [value for _, value in bars], color="#3b6ea8"), fmt="%.2f", padding=3)
    # Users' text stays text: Matplotlib would read what lies between dollar signs as mathematics.
    ax.set_yticks(places, [fill(label, 44, max_lines=2, placeholder=" …") for label, _ in bars], parse_math=False)
    ax.set_title(fill(title or "", 70, max_lines=3), parse_math=False)
    ax.set(xlabel=measure, ylim=(len(bars) - 0.4, -0.6), xmargin=0.1)
    ax.spines[["top", "right"]].set_visible(False)
    return ax
