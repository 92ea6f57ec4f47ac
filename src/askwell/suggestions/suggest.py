"""Ranking candidate questions, by a model of people or by information alone."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from askwell.engine.worlds import Floats
from askwell.errors import AskwellError, InputError
from askwell.grammar import Grammar
from askwell.language import Term, Type
from askwell.models.model import Model
from askwell.observer import Belief, Results, Score
from askwell.suggestions.sieve import sift

# Halfway along the dial, a bit of information outweighs being e^4 times less likely.
_NATS_A_BIT = 4.0
_FROM_THE_GRAMMAR = 8000
_SPARE = 3


def suggest(
    belief: Belief,
    count: int,
    model: Model | None,
    types: Sequence[Type],
    informative: float,
    sample: bool,
    novel: bool,
    seed: int,
) -> Results[Score]:
    if belief.entropy == 0:
        return Results()
    if model is None:
        programs, worth = _by_information(belief, types, sample)
    else:
        programs, worth = _by_model(belief, model, types, informative, sample, seed)
    if sample:
        # Sorting by log probability plus Gumbel noise draws without replacement.
        worth = worth + np.random.default_rng(seed).gumbel(size=len(worth))
    ranked = (programs[place] for place in np.argsort(-worth, kind="stable")[: np.isfinite(worth).sum()].tolist())
    wanted = count if sample or model is None else count + _SPARE
    unlike = _readable(belief, model.asked if model else ()) if novel else None
    chosen = islice(sift(belief, (p for p in ranked if p.type.widest in types), wanted, unlike), wanted)
    scores = belief.score(list(chosen), predict=model.predict if model else None)
    if model and not sample:
        # Candidates on a large belief were ranked by estimates.
        eig, log_prob = np.array([(s.eig, s.extra["log_prob"]) for s in scores], float).reshape(-1, 2).T
        order = np.argsort(-_blend(log_prob, eig, informative), kind="stable")
        return Results(scores[place] for place in order[:count])
    return scores


def _by_model(
    belief: Belief, model: Model, types: Sequence[Type], informative: float, sample: bool, seed: int
) -> tuple[Sequence[Term], Floats]:
    found = model.candidates(belief, seed)
    programs, eig = list(found.programs), found.eig
    with np.errstate(divide="ignore"):
        likelihood = np.log(found.share) if sample else found.log_prob
    worth = np.where((eig > 0) & (found.undefined == 0), _blend(likelihood, eig, informative), -np.inf)
    if informative and not sample:
        from askwell.search import informative_programs

        more = informative_programs(belief, types)
        programs += more
        worth = np.append(
            worth, _blend(model.predict(belief, more)["log_prob"], belief.information(more).eig, informative)
        )
    return programs, worth


def _blend(log_prob: Floats, eig: Floats, informative: float) -> Floats:
    """At the informative end, probability only breaks ties. Outside the model's grammar, it is below any within."""
    known = np.nan_to_num(log_prob, nan=-200.0)
    return max(1 - informative, 1e-9) * known + informative * _NATS_A_BIT * np.round(eig, 7)


def _by_information(belief: Belief, types: Sequence[Type], sample: bool) -> tuple[Sequence[Term], Floats]:
    """Information per cost; the simplest come first, so that they win ties."""
    domain = belief.domain
    if sample:
        raise InputError(f"sampling needs a model, and {domain.name} has none; fit one to people's questions")
    programs = domain.proposals(belief.posterior, belief.noise)
    if programs is None:
        grammar = Grammar.of(domain.language, answers=types)
        listed = (program for program, _ in grammar.enumerate() if program.reads_world)
        programs = list(islice(listed, _FROM_THE_GRAMMAR))
    else:
        # A blank cell answers at random, which would make a repeat look informative.
        asked = {question for question, _ in belief.history}
        programs = sorted(
            (p for p in programs if p.type.widest in types and p not in asked), key=lambda program: program.size
        )
    eig, undefined, _ = belief.information(programs)
    worth = np.round(eig / np.array([domain.cost(program) for program in programs]), 9)
    return programs, np.where((eig > 0) & (undefined == 0), worth, -np.inf)


def _readable(belief: Belief, programs: Sequence[str]) -> list[Term]:
    """A model fitted under other rules may name ships and tiles that this board lacks."""
    terms = []
    for program in programs:
        with suppress(AskwellError):
            terms.append(belief.domain.read(program))
    return terms
