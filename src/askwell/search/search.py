"""The search for the most informative program of each size: a beam proposes, and branch and bound proves."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import log2

import numpy as np

from askwell.engine import Worlds
from askwell.engine.noise import entropy_of_noise
from askwell.language import Term, Type
from askwell.observer import Belief
from askwell.search.bank import Bank
from askwell.search.beam import Beam, P
from askwell.search.cells import Space
from askwell.search.proof import ROUNDING, OverBudgetError, Prover

# At an effort of 1: steps for each size of the beam, and for the whole proof.
_BEAM_STEPS = P.get("B", 20_000)
_PROOF_STEPS = P.get("R", 60_000)
_SAMPLE = P.get("S", 2048)
_FINALISTS = 24


class Search:
    def __init__(self, belief: Belief, answers: Sequence[Type], seed: int = 0, tick: Callable[[], None] = lambda: None):
        """`tick` is called often, and may raise to stop; what was found and proven until then stands."""
        self.belief, self.answers = belief, answers
        self.found: dict[Term, float] = {}
        """Informative programs that are always defined, with their EIG on the whole belief."""
        self.proven = 0
        """Up to this size, no program of the grammar beats the best that is found."""
        self.ceiling = max(map(self._most, answers))
        """No question with one of these answer types can gain more."""
        self._space, worlds = Space(belief.domain.language), belief.posterior
        self._exact = self._rough = Bank(self._space, worlds, belief.noise, belief.jobs, tick)
        if len(worlds) > _SAMPLE:
            self._rough = Bank(self._space, _thinned(worlds, seed), belief.noise, belief.jobs, tick)
        self._prover = Prover(self._exact)
        proposals = belief.domain.proposals(worlds, belief.noise) or ()
        # A random answer would make a repeat look informative.
        asked = {question for question, _ in belief.history}
        self._check(program for program in proposals if program.type.widest in answers and program not in asked)

    def best(self, size: int) -> Term | None:
        """Of at most this size; of those that tie, the smallest."""
        most = self.gain(size) - ROUNDING
        tied = (program for program, bits in self.found.items() if bits >= most and program.size <= size)
        return min(tied, key=lambda program: program.size, default=None)

    def gain(self, size: int) -> float:
        return max((bits for program, bits in self.found.items() if program.size <= size), default=0.0)

    def explore(self, max_size: int, effort: float) -> None:
        beam = Beam(self._rough, self.answers)
        for size in range(max_size + 1):
            programs = beam.grow(size, effort * _BEAM_STEPS)
            # What is defined all over a sample may still be undefined in a rare world.
            for start in range(0, len(programs), _FINALISTS):
                if self._check(programs[start : start + _FINALISTS]):
                    break
            beam.credit(programs)
            if self.is_at_ceiling(size):
                break

    def prove(self, max_size: int, effort: float) -> None:
        """Raises `proven` as far as the effort goes, and finds what the beam missed on the way."""
        if self.belief.posterior.sampled:
            return
        self._prover.steps_left = effort * _PROOF_STEPS
        for size in range(self.proven + 1, max_size + 1):
            if self.is_at_ceiling(size):
                self.proven = max_size
                return
            for cell in self._space.questions(self.answers, size):
                bits, eig = self.gain(size) + ROUNDING, self._exact.eig
                try:
                    rivals = self._prover.above(cell, bits) if self._most(cell.type) > bits else []
                except OverBudgetError:
                    return
                self._check(sorted((r for r in rivals if eig.get(r, 0) > bits), key=lambda r: -eig[r])[:_FINALISTS])
            self.proven = size

    def is_proven(self, size: int) -> bool:
        return size <= self.proven or (self.is_at_ceiling(size) and not self.belief.posterior.sampled)

    def is_at_ceiling(self, size: int) -> bool:
        return self.gain(size) >= self.ceiling - ROUNDING

    def _most(self, type: Type) -> float:
        """What any question with this type of answer can gain."""
        most = log2(type.size) if type.size else self.belief.entropy
        return min(self.belief.entropy, most - entropy_of_noise(type.size == 2, self.belief.noise))

    def _check(self, programs: Iterable[Term]) -> bool:
        """Scores programs on the whole belief, and says whether any is worth keeping."""
        programs = list(programs)
        if new := [program for program in programs if program not in self.found]:
            eig, undefined, _ = self.belief.information(new)
            self.found |= {
                p: bits for p, bits, u in zip(new, eig.tolist(), undefined, strict=True) if bits > 0 and not u
            }
        return any(program in self.found for program in programs)


def informative_programs(
    belief: Belief, answers: Sequence[Type], max_size: int = 8, effort: float = 0.25
) -> list[Term]:
    """A quick search's most informative programs of each size, all of them defined in every world."""
    search = Search(belief, answers)
    search.explore(max_size, effort)
    return list(search.found)


def _thinned(worlds: Worlds, seed: int) -> Worlds:
    """A sample with one draw from each of many equal slices of the probability."""
    marks = (np.arange(_SAMPLE) + np.random.default_rng(seed).random(_SAMPLE)) / _SAMPLE
    picks = np.minimum(np.searchsorted(worlds.weights.cumsum(), marks), len(worlds) - 1)
    return replace(worlds.reweighted(np.bincount(picks, minlength=len(worlds)) / worlds.weights), sampled=True)
