"""Answers that a sampled belief remembers. Each would thin its sample, so the sample is drawn afresh with them all."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from askwell.domain import Heard
from askwell.engine import Worlds
from askwell.engine.noise import heard
from askwell.engine.worlds import Floats
from askwell.errors import ImpossibleError, LimitError
from askwell.language.instructions import UNDEFINED
from askwell.observer.answering import Question, label, reply_to

if TYPE_CHECKING:
    from askwell.observer.belief import Belief

Evidence: TypeAlias = tuple[tuple[Question, Any, int], ...]
"""Questions, each with its answer and the number of other answers that noise could have given."""


def with_evidence(belief: Belief, evidence: Evidence) -> Belief:
    """The belief after answers that were heard when less had been seen, in a domain that can `redraw`."""
    if not evidence:
        return belief
    posterior = _redrawn(belief, belief.evidence + evidence, None, belief.noise)
    if posterior is None:
        raise ImpossibleError(f"no world agrees with both {belief.situation.name} and the answers so far")
    history = (*belief.history, *((str(label(question)), answer) for question, answer, _ in evidence))
    return replace(belief, posterior=posterior, history=history, evidence=belief.evidence + evidence)


def refreshed(belief: Belief, evidence: Evidence, thinned: Worlds | None) -> Worlds | None:
    """`thinned` is what the last answer leaves of the belief's sample."""
    if not all(isinstance(question, str) or callable(question) for question, _, _ in evidence):
        if thinned is None:
            raise LimitError("no sampled world gives this answer, and answers in an array fit no other sample")
        return thinned
    # Noise gives only answers that some world has, and the sample has not shown that of this one.
    if belief.noise and thinned is None and not _redrawn(belief, evidence, None, 0.0):
        return None
    return _redrawn(belief, evidence, thinned, belief.noise)


def _redrawn(belief: Belief, evidence: Evidence, guide: Worlds | None, last_noise: float) -> Worlds | None:
    domain, noises = belief.domain, [belief.noise] * (len(evidence) - 1) + [last_noise]
    answers = [
        Heard(domain.read(q) if isinstance(q, str) else None, partial(_likelihood, belief, q, said, others, noise))
        for (q, said, others), noise in zip(evidence, noises, strict=True)
    ]
    return domain.redraw(belief.situation, belief.prior, belief.seed, answers, guide)


def _likelihood(belief: Belief, question: Question, answer: Any, others: int, noise: float, worlds: Worlds) -> Floats:
    response, _, code_of = reply_to(question, replace(belief, posterior=worlds, noise=0.0))
    true = response.likelihood(code := code_of(answer))
    return heard(true, 1 - response.likelihood(UNDEFINED), others, noise) if noise and code != UNDEFINED else true
