"""The search for the most informative program of each size: a beam proposes, and branch and bound proves."""

from collections.abc import Callable, Iterable, Sequence
from math import log2

from askwell.engine.noise import entropy_of_noise
from askwell.language import Term, Type
from askwell.observer import Belief
from askwell.search.bank import Bank
from askwell.search.beam import Beam
from askwell.search.cells import Space
from askwell.search.climbing import climb
from askwell.search.proof import ROUNDING, OverBudgetError, Prover

# At an effort of 1: the steps of the beam and of each climb at one size, and of the whole proof.
_BEAM_STEPS, _CLIMB_STEPS, _PROOF_STEPS = 6_000, 6_000, 170_000
# Larger programs are all built of terms up to this size, so the beam gives those twice the steps.
_FOUNDATION = 5
_CLIMBS, _LEADERS = 4, 5
_SAMPLE = 2048
# Past this, each step of a proof goes less far, and it gets three times as many.
_MANY_WORLDS = 20_000
_FINALISTS = 16


class Search:
    def __init__(self, belief: Belief, answers: Sequence[Type], seed: int = 0, tick: Callable[[], None] = lambda: None):
        """`tick` is called often, and may raise to stop; what was found and proven until then stands."""
        self.belief, self.answers = belief, answers
        self.found: dict[Term, float] = {}
        """Informative programs that are always defined, with their EIG on the whole belief."""
        language, worlds = belief.domain.language, belief.posterior
        self._space = Space(language)
        self._exact = self._rough = Bank(self._space, worlds, belief.noise, belief.jobs, tick)
        if len(worlds) > _SAMPLE:
            # Terms that agree on a sample may differ elsewhere, so this bank only proposes.
            self._rough = Bank(self._space, worlds.thinned(_SAMPLE, seed), belief.noise, belief.jobs, tick)
        self._prover, self._proven = Prover(self._exact), -1
        self._may_prove = language.has_whole_grammar and not worlds.sampled
        self._ceiling = max(map(self._most, answers))
        self._check(belief.proposals(answers) or ())

    def run(self, max_size: int, effort: float, prove: bool = True) -> None:
        """A later run goes on from an earlier one."""
        beam = Beam(self._rough)
        self._prover.allow(effort * _PROOF_STEPS * (3 if len(self.belief) > _MANY_WORLDS else 1))
        for size in range(max_size + 1):
            beam.grow(size, effort * _BEAM_STEPS * (2 if size <= _FOUNDATION else 1))
            beam.credit(self._programs(size))
            if not self.is_proven(size):
                self._finish(size)
                if prove and self._may_prove and size == self._proven + 1:
                    self._prove(size)
            if not self.is_proven(size):
                smaller = [p for less in range(1, _LEADERS) for p in self._programs(size - less)[:1]]
                for _ in range(_CLIMBS):
                    climb(beam, [*self._programs(size)[:1], *smaller], size, effort * _CLIMB_STEPS)
                self._finish(size)
            beam.credit(self._programs(size))
            if self._is_at_ceiling(size):
                return

    def best(self, size: int) -> Term | None:
        """Of at most this size; of those that tie, the smallest."""
        most = self.gain(size) - ROUNDING
        tied = (program for program, bits in self.found.items() if bits >= most and program.size <= size)
        return min(tied, key=lambda program: program.size, default=None)

    def gain(self, size: int) -> float:
        return max((bits for program, bits in self.found.items() if program.size <= size), default=0.0)

    def is_proven(self, size: int) -> bool:
        """Whether no program of the grammar, of at most this size, beats the best that is found."""
        return size <= self._proven or (self._is_at_ceiling(size) and not self.belief.posterior.sampled)

    def _programs(self, size: int) -> list[Term]:
        """The beam's informative programs of a size, best first."""
        cells, eig = self._rough.cells, self._rough.eig
        programs = [p for cell in self._space.questions(self.answers, size) for p in cells[cell] if eig.get(p)]
        return sorted(programs, key=eig.__getitem__, reverse=True)

    def _finish(self, size: int) -> None:
        programs = self._programs(size)
        # What is defined all over a sample may still be undefined in a rare world.
        for start in range(0, len(programs), _FINALISTS):
            if self._check(programs[start : start + _FINALISTS]):
                break

    def _prove(self, size: int) -> None:
        """Runs every program of this size that might beat the best, if the steps allow it."""
        eig = self._exact.eig
        if not self._prover.starts_next_size():
            return
        for cell in self._space.questions(self.answers, size):
            bits = self.gain(size) + ROUNDING
            try:
                rivals = self._prover.above(cell, bits) if self._most(cell.type) > bits else []
            except OverBudgetError:
                return
            better = sorted((rival for rival in rivals if eig.get(rival, 0) > bits), key=lambda rival: -eig[rival])
            self._check(better[:_FINALISTS])
            self._rough.add({cell: better[:_FINALISTS]})
        self._proven = size

    def _is_at_ceiling(self, size: int) -> bool:
        return self.gain(size) >= self._ceiling - ROUNDING

    def _most(self, type: Type) -> float:
        """What any question with this type of answer can gain."""
        most = log2(type.size) if type.size else self.belief.entropy
        return min(self.belief.entropy, most - entropy_of_noise(type.size == 2, self.belief.noise))

    def _check(self, candidates: Iterable[Term]) -> bool:
        """Scores programs on the whole belief, and says whether any is worth keeping."""
        programs = list(candidates)
        if new := [program for program in programs if program not in self.found]:
            eig, undefined, _ = self.belief.information(new)
            self.found |= {
                p: bits for p, bits, u in zip(new, eig.tolist(), undefined, strict=True) if bits > 0 and not u
            }
        return any(program in self.found for program in programs)


def informative_programs(belief: Belief, answers: Sequence[Type], max_size: int = 8, effort: float = 0.3) -> list[Term]:
    """A quick search's most informative programs of each size, all of them defined in every world."""
    search = Search(belief, answers)
    search.run(max_size, effort, prove=False)
    return list(search.found)
