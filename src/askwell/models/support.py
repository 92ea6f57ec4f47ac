"""Z, a sum over every program of a grammar, from finitely many: the likeliest exactly, and a sample of the rest."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from askwell.engine.worlds import Floats, Integers
from askwell.grammar import Grammar
from askwell.language import Term

# A random pick multiplies a program's cost by its outcomes, so only a share of such draws is kept, and weighs more.
_KEPT_PER_PICK = 1 / 8
_LONG = 12


class Normaliser(NamedTuple):
    log_z: float
    error: float
    """The standard error of `log_z`. It is itself unreliable where `effective_size` is small."""
    effective_size: float
    """How many equally weighted draws the sampled part is worth (Kish); infinite if nothing is sampled."""
    shares: Floats
    """Each program's part of Z."""


@dataclass(frozen=True, eq=False)
class Support:
    """Σ f(x) over the grammar is estimated, without bias, by Σ exp(log_weights) f(x) over `programs`."""

    programs: list[Term]
    log_q: Floats
    log_weights: Floats
    counts: Integers
    """How often each was drawn; 0 for one that is summed exactly."""
    attempts: int
    """The draws made, with those that overran."""

    @classmethod
    def of(cls, grammar: Grammar, exact: int, samples: int, seed: int, hurry: bool = False) -> Support:
        """The `exact` likeliest programs, and whichever others are among `samples` accepted draws.

        With `exact=0` this is the paper's plain importance sampler. In a `hurry`, long draws are thinned too.
        """
        head = dict(islice(grammar.enumerate(), exact))
        drawn = grammar.sample(samples, seed)
        kept = _KEPT_PER_PICK ** np.array([program.chances for program in drawn.programs])
        if hurry:
            kept = kept * np.minimum(1, _LONG / np.array([program.size + 1 for program in drawn.programs]))
        counts = np.random.default_rng([seed, 1]).binomial(drawn.counts, kept)
        places = [place for place, program in enumerate(drawn.programs) if counts[place] and program not in head]
        tail = [drawn.programs[place] for place in places]
        log_q = grammar.log_probabilities(tail)
        return cls(
            [*head, *tail],
            np.append([*head.values()], log_q),
            np.append(np.zeros(len(head)), np.log(counts[places] / kept[places] / drawn.attempts) - log_q),
            np.append(np.zeros(len(head), np.int64), counts[places]),
            drawn.attempts,
        )

    @cached_property
    def places(self) -> dict[Term, int]:
        return {program: place for place, program in enumerate(self.programs)}

    def normaliser(self, energy: Floats) -> Normaliser:
        """Of exp(-energy). A program whose energy is NaN cannot be scored, and counts for nothing."""
        return normaliser(self.log_weights - energy, self.counts, self.attempts)


def normaliser(log_terms: Floats, counts: Integers, attempts: int) -> Normaliser:
    """From the logarithm of each program's term in Z, and how many of the draws make up that term."""
    top = np.nanmax(log_terms)
    shares = np.nan_to_num(np.exp(log_terms - top))
    total = shares.sum()
    shares /= total
    drawn = counts > 0
    sampled, squares = shares[drawn].sum(), (shares[drawn] ** 2 / counts[drawn]).sum()
    error = np.sqrt(max(squares - sampled**2 / attempts, 0.0))
    return Normaliser(
        float(top + np.log(total)), float(error), float(sampled**2 / squares if squares else np.inf), shares
    )
