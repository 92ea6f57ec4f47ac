"""A table's whole questioning strategy."""

from collections.abc import Callable
from typing import Any

from askwell.api.beliefs import belief
from askwell.domains.table import Table
from askwell.domains.table.finder import MOST_CONDITIONS
from askwell.domains.table.tree import DEEPEST, Tree, grow
from askwell.errors import InputError
from askwell.observer import Belief


def tree(
    table: Any = "example",
    *,
    conditions: int = MOST_CONDITIONS,
    depth: int | None = None,
    limit: int = 5000,
    confidence: float = 1.0,
    progress: Callable[[float], None] = lambda done: None,
) -> Tree:
    """The question to ask after every run of answers, each the one with the most information per cost.

    `table` is a `Table`, a belief about one, a file or a DataFrame. A question has up to `conditions` conditions,
    a path up to `depth` questions, and the tree up to `limit`, the likeliest first. A path ends early
    where one outcome's probability reaches `confidence`. `progress` hears the share done.
    """
    if not 1 <= conditions <= MOST_CONDITIONS:
        raise InputError(f"expected 1 to {MOST_CONDITIONS} conditions in a question, found {conditions}")
    if depth is not None and not 1 <= depth <= DEEPEST:
        raise InputError(f"expected a depth from 1 to {DEEPEST}, found {depth}")
    if limit < 1:
        raise InputError(f"expected a limit of 1 question or more, found {limit}")
    if not 0 < confidence <= 1:
        raise InputError(f"expected a confidence above 0 and up to 1, found {confidence}")
    known = table if isinstance(table, Belief) else belief(domain=table if isinstance(table, Table) else Table(table))
    if not isinstance(known.domain, Table):
        raise InputError(f"a tree needs a table, found the domain {known.domain.name}")
    if known.noise and depth is None:
        raise InputError("with noise any run of answers is possible, so a tree needs a depth, such as 6")
    return grow(known, known.domain, conditions, depth or DEEPEST, limit, confidence, progress)
