"""Which candidates are worth suggesting: informative, always defined, and unlike those before them."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from askwell.engine import Worlds, fingerprints, information, lower
from askwell.language import Term
from askwell.observer import Belief

_MOST_AT_ONCE = _SKEWED_WORLDS = 4096


def sift(
    belief: Belief, candidates: Iterable[Term], wanted: int, unlike: Sequence[Term] | None = None
) -> Iterator[Term]:
    """The candidates that pass, in order, judged exactly and only as far as they are taken.

    With `unlike`, each must be novel: it differs from those, and from the earlier ones, by more than its literals.
    """
    splits = set(_splits(belief, unlike) if unlike else ())
    templates = {program.template() for program in unlike or ()}
    candidates, size = iter(candidates), min(2 * wanted, _MOST_AT_ONCE)
    while some := list(islice(candidates, size)):
        some = [program for program in some if not templates or program.template() not in templates]
        for program, split in zip(some, _splits(belief, some), strict=True):
            if split is not None and split not in splits and not (templates and program.template() in templates):
                splits.add(split)
                if unlike is not None:
                    templates.add(program.template())
                yield program
        size = min(2 * size, _MOST_AT_ONCE)


def _splits(belief: Belief, programs: Sequence[Term]) -> Iterator[Hashable]:
    """For each, a key that is equal for programs that split the worlds alike; None if it is not worth asking."""
    worlds, batch = belief.posterior, lower([p for p in programs if not p.chances], belief.domain.language)
    eig, undefined, _ = information(batch, worlds, jobs=belief.jobs)
    judged = zip(fingerprints(batch, worlds, belief.jobs).tolist(), (eig > 0) & (undefined == 0), strict=True)
    for program in programs:
        key, useful = _judge_random(belief, program) if program.chances else next(judged)
        yield key if useful else None


def _judge_random(belief: Belief, program: Term) -> tuple[Hashable, bool]:
    """A random answer is no partition, but two that tell the same gain alike however the worlds are weighted."""
    worlds, batch = belief.posterior, lower([program], belief.domain.language)
    (eig,), (undefined,), _ = information(batch, worlds)
    random = np.random.default_rng(0)
    some = random.integers(len(worlds), size=_SKEWED_WORLDS)
    skewed = Worlds(worlds.columns.take(some, axis=1), random.dirichlet(np.ones(len(some))), worlds.facts)
    return (round(eig, 10), round(information(batch, skewed).eig[0], 10)), eig > 0 and undefined == 0
