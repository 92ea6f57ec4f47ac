"""Beliefs from boards, and questions on them."""

from collections.abc import Iterable, Mapping, Sized
from dataclasses import replace
from typing import Any

import numpy as np

from askwell.domain import Domain
from askwell.domains import load_domain
from askwell.errors import InputError
from askwell.language.language import Answer
from askwell.observer import Belief
from askwell.observer.answering import Question
from askwell.observer.belief import check_seed, check_settings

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
    A belief in the board's place keeps its domain and prior, and takes on the noise and the answers.
    """
    if not isinstance(board, Belief):
        return Belief.of(load_domain(domain), board, prior, noise, as_pairs(given), seed, jobs)
    if domain is not None and load_domain(domain) != board.domain:
        raise InputError(f"the belief about {board.situation.name} has another domain or other rules")
    if check_settings(board.domain, prior or board.prior, noise) != board.prior:
        raise InputError(f"this belief has the prior {board.prior}; for another, start again from its board")
    known = replace(board, noise=noise or board.noise, jobs=jobs or board.jobs)
    for question, said in as_pairs(given):
        known = known.given(question, said)
    return known


def as_pairs(given: Given) -> list[tuple[Question, Any]]:
    pairs = list(given.items() if isinstance(given, Mapping) else given or ())
    if any(isinstance(pair, str) or not isinstance(pair, Sized) or len(pair) != 2 for pair in pairs):
        raise InputError('expected given to pair each question with its answer, as in {"(size Red)": 3}')
    return pairs


def as_belief(board: Any) -> Belief:
    """A belief as it is, or the default one about a board."""
    return board if isinstance(board, Belief) else belief(board)


def answer(
    board: Any, question: Question, *, domain: Domain | str | None = None, noise: float = 0.0, seed: int | None = None
) -> Answer:
    """A question's answer on a revealed board; None is undefined. `draw` and `noise` are random, from `seed`."""
    check_seed(seed)
    known = belief(board, domain=domain, noise=noise)
    if len(known) > 1:
        raise InputError(f"expected a revealed board, but {known.situation.name} leaves {len(known):,} worlds possible")
    chances = known.distribution(question)
    return list(chances)[np.random.default_rng(seed).choice(len(chances), p=list(chances.values()))]
