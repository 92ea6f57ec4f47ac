"""Ranking candidate questions, by a model of people or by information alone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from weakref import WeakKeyDictionary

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
# A model lists this many times more candidates while too few pass. Novel ones are all in its tail.
_BREADTHS = (1, 12, 60)
# Whoever turns the dial tends to turn it again.
_found_by_search: WeakKeyDictionary[Belief, dict[tuple[Type, ...], list[Term]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Wishes:
    count: int
    types: Sequence[Type]
    informative: float
    sample: bool
    novel: bool
    seed: int


def suggest(belief: Belief, model: Model | None, wishes: Wishes) -> Results[Score]:
    if belief.entropy == 0:
        return Results()
    unlike = _readable(belief, model.asked if model else ()) if wishes.novel else None

    def best_of(programs: Sequence[Term], worth: Floats, count: int) -> list[Term]:
        order = np.argsort(-worth, kind="stable")[: np.isfinite(worth).sum()]
        ranked = (programs[place] for place in order.tolist() if programs[place].type.widest in wishes.types)
        return list(islice(sift(belief, ranked, count, unlike), count))

    if model is None:
        return belief.score(best_of(*_without_model(belief, wishes), wishes.count))
    # On a large belief candidates are ranked by estimates, so a few more are scored exactly and ranked again.
    wanted = wishes.count + (0 if wishes.sample else _SPARE)
    for breadth in _BREADTHS[wishes.novel :]:
        chosen = best_of(*_by_model(belief, model, wishes, breadth), wanted)
        if len(chosen) >= min(wishes.count, len(belief) - 1):
            break
    scores = belief.score(chosen, predict=model.predict)
    if wishes.sample:
        return scores
    eig, log_prob = np.array([(score.eig, score.log_prob) for score in scores], float).reshape(-1, 2).T
    order = np.argsort(-_blend(log_prob, eig, wishes.informative), kind="stable")
    return Results(scores[place] for place in order[: wishes.count])


def _by_model(belief: Belief, model: Model, wishes: Wishes, breadth: int) -> tuple[Sequence[Term], Floats]:
    found, dial = model.candidates(belief, wishes.seed, breadth), wishes.informative
    useful = (found.eig > 0) & (found.undefined == 0)
    if wishes.sample:
        # Sorting by log probability plus Gumbel noise draws without replacement.
        noise = np.random.default_rng(wishes.seed).gumbel(size=len(useful))
        with np.errstate(divide="ignore"):
            return found.programs, np.where(useful, _blend(np.log(found.share) + noise, found.eig, dial), -np.inf)
    worth = np.where(useful, _blend(found.log_prob, found.eig, dial), -np.inf)
    if not dial:
        return found.programs, worth
    more = _searched(belief, tuple(wishes.types))
    their_worth = _blend(model.predict(belief, more)["log_prob"], belief.information(more).eig, dial)
    return [*found.programs, *more], np.append(worth, their_worth)


def _searched(belief: Belief, types: tuple[Type, ...]) -> list[Term]:
    from askwell.search import informative_programs

    known = _found_by_search.setdefault(belief, {})
    if types not in known:
        known[types] = informative_programs(belief, types)
    return known[types]


def _blend(log_prob: Floats, eig: Floats, informative: float) -> Floats:
    """At the informative end, probability only breaks ties. Outside the model's grammar, it is below any within."""
    known = np.nan_to_num(log_prob, nan=-200.0)
    return max(1 - informative, 1e-10) * known + informative * _NATS_A_BIT * np.round(eig, 8)


def _without_model(belief: Belief, wishes: Wishes) -> tuple[Sequence[Term], Floats]:
    """By information per cost: weighed against q(x) for the grammar's programs, and alone for a domain's own."""
    domain = belief.domain
    if wishes.sample:
        raise InputError(f"sampling needs a model, and {domain.name} has none; fit one to people's questions")
    programs = belief.proposals(wishes.types)
    if programs is None:
        listed = (pair for pair in Grammar.of(domain.language, answers=wishes.types).enumerate() if pair[0].reads_world)
        log_q = dict(islice(listed, _FROM_THE_GRAMMAR))
        programs, dial = list(log_q), (1 + wishes.informative) / 2
    else:
        programs, log_q, dial = sorted(programs, key=lambda program: program.size), {}, 1.0
    eig, undefined, _ = belief.information(programs)
    costs, logs = np.array([(domain.cost(program), log_q.get(program, 0.0)) for program in programs]).reshape(-1, 2).T
    worth = _blend(logs, eig / costs * min(costs, default=1.0), dial)
    return programs, np.where((eig > 0) & (undefined == 0), worth, -np.inf)


def _readable(belief: Belief, programs: Sequence[str]) -> list[Term]:
    """A model fitted under other rules may name ships and tiles that this board lacks."""
    terms = []
    for program in programs:
        with suppress(AskwellError):
            terms.append(belief.domain.read(program))
    return terms
