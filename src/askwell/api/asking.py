"""The questions worth asking."""

from __future__ import annotations

import os
from numbers import Integral
from typing import TYPE_CHECKING, Any

from askwell.api.beliefs import as_belief
from askwell.errors import InputError
from askwell.observer import Results, Score
from askwell.observer.belief import check_seed
from askwell.suggestions import Wishes, suggest

if TYPE_CHECKING:
    from askwell.models.model import Model

_MORE_THAN_ANY_MODEL_LISTS = 10**9


def ask(
    board: Any = None,
    n: int = 5,
    *,
    model: Model | str | os.PathLike[str] | None = None,
    type: str | None = None,
    informative: float = 0.0,
    sample: bool = False,
    novel: bool = False,
    seed: int = 0,
) -> Results[Score]:
    """Up to `n` informative questions about a board or a belief, no two of which split its worlds alike.

    They are the likeliest under a model of people, or with `sample` are drawn from it. `informative` is a dial from
    0, what a person would ask, to 1, the most informative. `type` keeps to one kind of answer, such as "yes/no".
    `novel` avoids the questions that the model was fitted to. A domain with no model ranks by information per cost.
    """
    if not isinstance(n, Integral) or n < 1:
        raise InputError(f"expected to suggest 1 question or more, as a whole number, found {n!r}")
    if not 0 <= informative <= 1:
        raise InputError(f"expected informative from 0 to 1, found {informative}")
    check_seed(seed)
    belief = as_belief(board)
    types = belief.domain.language.answer_types(type or belief.domain.default_type)
    fitted = None
    if model := model or belief.domain.default_model:
        from askwell.api.modelling import load_model

        fitted = load_model(model, belief.domain)
    return suggest(
        belief, fitted, Wishes(min(int(n), _MORE_THAN_ANY_MODEL_LISTS), types, informative, sample, novel, seed)
    )
