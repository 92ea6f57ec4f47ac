"""How well a value of questions, such as their energy, agrees with how often people asked them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

Row = dict[str, Any]


def rank_correlations(
    questions: Iterable[Row], value: Callable[[Row], float]
) -> dict[str, tuple[float | None, float | None]]:
    """On each board, ρ of a question's frequency with a value: counting it each time it was asked, and once."""
    boards: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in questions:
        boards[row["board"]][row["program"]].append(value(row))
    found = {}
    for board, asked in boards.items():
        times, values = np.array([(len(each), np.mean(each)) for each in asked.values()]).T
        repeats = times.astype(int)
        found[board] = spearman(times.repeat(repeats), values.repeat(repeats)), spearman(times, values)
    return found


def spearman(one: Any, other: Any) -> float | None:
    """None where either is constant. Values that differ only by rounding are tied. (SciPy's takes 0.5 s to import.)"""
    ranks = []
    for values in one, other:
        _, places, ties = np.unique(np.round(values, 9), return_inverse=True, return_counts=True)
        if len(ties) < 2:
            return None
        ranks.append((ties.cumsum() - ties / 2)[places])
    return float(np.corrcoef(ranks)[0, 1])
