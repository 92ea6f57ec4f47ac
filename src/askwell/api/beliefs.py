"""Beliefs from boards, and questions on them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from askwell.domain import Domain
from askwell.domains import load_domain
from askwell.errors import InputError
from askwell.language.language import Answer
from askwell.observer import Belief
from askwell.observer.answering import Question
from askwell.observer.belief import check_seed

Given = Mapping[Any, Any] | Iterable[tuple[Question, Any]]


def belief(
    board: Any = None,
    *,
    domain: Domain | str | None = None,
    prior: str | None = None,
    noise: float = 0.0,
    given: Given = (),
    seed: int = 0,
    jobs: int | None = None,
) -> Belief:
    """The posterior over worlds after seeing a board and hearing the answers in `given`.

    The board is a path, text, or an array (-1 hidden, 0 water, 1-3 ships); without one, it is a built-in example.
    `prior` is "sizes" (the paper's, and the default) or "uniform". `noise` is the chance that an answer is wrong.
    """
    return Belief.of(load_domain(domain), board, prior, noise, as_pairs(given), seed, jobs)


def as_pairs(given: Given) -> list[tuple[Question, Any]]:
    return list(given.items() if isinstance(given, Mapping) else given)


def as_belief(board: Any) -> Belief:
    """A belief as it is, or the default one about a board."""
    return board if isinstance(board, Belief) else belief(board)


def answer(
    board: Any, question: Question, *, domain: Domain | str | None = None, noise: float = 0.0, seed: int | None = None
) -> Answer:
    """A question's answer on a revealed board; None is undefined. `draw` and `noise` are random, from `seed`."""
    check_seed(seed)
    known = board if isinstance(board, Belief) else belief(board, domain=domain, noise=noise)
    if len(known) > 1:
        raise InputError(f"expected a revealed board, but {known.situation.name} leaves {len(known):,} worlds possible")
    chances = replace(known, noise=noise or known.noise).distribution(question)
    return list(chances)[np.random.default_rng(seed).choice(len(chances), p=list(chances.values()))]
