"""The most informative question there is."""

from collections.abc import Callable
from math import inf
from numbers import Integral
from typing import Any

from askwell.api.beliefs import as_belief
from askwell.errors import InputError, LimitError
from askwell.observer.belief import check_seed
from askwell.search import Frontier, find_frontier
from askwell.search.frontier import most_effort

LARGEST_SIZE = 30


def best(
    board: Any = None,
    max_size: int = 8,
    *,
    type: str | None = None,
    effort: float = 1.0,
    seconds: float | None = None,
    seed: int = 0,
    progress: Callable[[float, float | None], None] = lambda done, total: None,
) -> Frontier:
    """The most informative question about a board or a belief, at each size up to `max_size`.

    Each row says whether it is `proven` best; `.plot()` draws them. `type` keeps to one kind of answer, such as
    "yes/no". `effort` scales the work, which is counted, so that equal seeds give equal results on any machine.
    `seconds` is a budget of time to spend in its place.
    """
    if not isinstance(max_size, Integral) or max_size < 1:
        raise InputError(f"expected a largest size of 1 or more, found {max_size}")
    if max_size > LARGEST_SIZE:
        raise LimitError(f"a search may not pass the limit of size {LARGEST_SIZE}, found {max_size}")
    if not 0 < effort <= most_effort(max_size):
        raise InputError(f"expected an effort above 0 and at most {most_effort(max_size)} at this size, found {effort}")
    if seconds is not None and not 0 < seconds < inf:
        raise InputError(f"expected a time above 0 seconds, found {seconds}")
    if seconds is not None and effort != 1:
        raise InputError("give an effort or a time in seconds, not both")
    check_seed(seed)
    belief = as_belief(board)
    answers = belief.domain.language.answer_types(type or belief.domain.default_type)
    return find_frontier(belief, answers, int(max_size), effort, seconds, seed, progress)
