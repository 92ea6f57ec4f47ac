"""What to ask next, and when to stop: the one rule behind both the tree and twenty questions."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from itertools import islice

import numpy as np

from askwell.domains.table.columns import BLANK
from askwell.domains.table.domain import Table
from askwell.domains.table.finder import BREADTH
from askwell.engine import Worlds, information, lower
from askwell.language import Term

SURE = 0.95
_FINALISTS = 6


def next_question(
    table: Table, worlds: Worlds, noise: float, conditions: int, asked: Collection[Term], among: Collection[int]
) -> Term | None:
    """The new question on these columns with the most information per cost, the simplest of equals; None when done."""
    if _is_settled(table, worlds):
        return None
    # Asked again about a column that only blanks leave open, a person would just say the same.
    spent = set() if noise else {number for program in asked for number in table.language.columns_in(program)}
    among = [number for number in among if number not in spent or _differs(worlds, number)]
    # The first question gets the search that `ask` makes; the many after it, a narrower one.
    breadth = BREADTH // 3 if asked else BREADTH
    # Where no one question tells anything about the target, as with parity, telling rows apart still leads there.
    for sought in [worlds] if worlds.target is None or noise else [worlds, replace(worlds, target=None)]:
        found = (p for p in table.questions(sought, noise, conditions, among, breadth) if p not in asked)
        finalists = sorted(islice(found, _FINALISTS), key=lambda program: program.size)
        if finalists:
            eig = np.nan_to_num(information(lower(finalists, table.language), sought, noise).eig)
            worth = (eig / [table.cost(program) for program in finalists]).round(9)
            if worth.max() > 0:
                return finalists[worth.argmax()]
    return None


def _differs(worlds: Worlds, number: int) -> bool:
    known = worlds.columns[number][worlds.columns[number] != BLANK]
    return bool((known != known[:1]).any())


def _is_settled(table: Table, worlds: Worlds) -> bool:
    """Blanks and noise rule nothing out, so it is enough that one outcome is likely, and that the answers favour it.

    Without them this holds only when a single outcome is left, however uneven the prior.
    """
    rows = table.arrays(worlds)
    outcomes = np.arange(len(rows)) if worlds.target is None else worlds.target
    chances = np.bincount(outcomes, worlds.weights)
    fit, leads = worlds.weights / table.candidates.weights[rows], outcomes == chances.argmax()
    return bool(chances.max() >= SURE and fit[~leads].max(initial=0) <= (1 - SURE) * fit[leads].max())
