"""Which candidates are worth suggesting: informative, always defined, and unlike those before them."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from askwell.engine import fingerprints, information, lower
from askwell.language import Term
from askwell.observer import Belief

_MOST_AT_ONCE = 4096


def sift(
    belief: Belief, candidates: Iterable[Term], wanted: int, unlike: Sequence[Term] | None = None
) -> Iterator[Term]:
    """The candidates that pass, in order, judged exactly and only as far as they are taken.

    With `unlike`, each must be novel: it differs from those, and from the earlier ones, by more than its literals.
    """
    splits = set(_splits(belief, unlike or ()))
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


def _splits(belief: Belief, programs: Sequence[Term]) -> list[Hashable]:
    """For each, a key that is equal for programs that split the worlds alike; None if it is not worth asking."""
    if not programs:
        return []
    worlds, batch = belief.posterior, lower(programs, belief.domain.language)
    eig, undefined, _ = information(batch, worlds, jobs=belief.jobs)
    keys: list[Hashable] = fingerprints(batch, worlds, belief.jobs).tolist()
    if batch.random:
        # A random answer is no partition, but two that tell the same gain alike however the worlds are weighted.
        skewed = worlds.reweighted(np.random.default_rng(0).exponential(size=len(worlds)) + 0.01)
        gains = information(lower([programs[n] for n in batch.random], belief.domain.language), skewed).eig
        for number, gain in zip(batch.random, gains.tolist(), strict=True):
            keys[number] = round(gain, 10)
    return [key if useful else None for key, useful in zip(keys, (eig > 0) & (undefined == 0), strict=True)]
