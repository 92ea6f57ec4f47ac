"""The agent's belief: equally likely worlds, kept in step with the match by resampling and Metropolis moves.

Drawing a `Belief` afresh at each of thirty turns would take seconds, and the agent needs no standard errors.
"""

from collections import Counter
from dataclasses import replace
from math import factorial, log2

import numpy as np
from numpy.typing import NDArray

from askwell.domains.battleship.arrangements import Options, options_on
from askwell.domains.battleship.board import WATER
from askwell.domains.battleship.placements import placements
from askwell.domains.battleship.priors import rough_prior
from askwell.engine.worlds import Floats, Integers
from askwell.game.comparisons import Comparison
from askwell.game.metropolis import count_wrong, stir
from askwell.game.observation import Observation, Turn
from askwell.language import Term
from askwell.language.sets import words_of

_LEAST_NOISE = 1e-6
"""Lets particles that all break an answer move towards worlds that do not."""
_FEWEST_SURVIVORS = 16


class Particles:
    ships: NDArray[np.int32]
    """[particle, ship]: its placement."""
    _now: Observation
    _options: Options

    def __init__(self, now: Observation, count: int, moves: int, rng: np.random.Generator) -> None:
        self._count, self._moves, self._rng = count, moves, rng
        self._laid, self._noise = placements(now.rules), max(now.noise, _LEAST_NOISE)
        self._words = np.zeros((len(self._laid.length), 2), np.int64)
        self._words[:, : len(self._laid.words)] = self._laid.words.T
        self._own: dict[Term | None, Comparison] = {}
        self._restart(now)

    def expect(self, question: Comparison) -> Term:
        """A comparison's program, remembered so that its answer can be followed."""
        program = question.program(self._now.domain)
        self._own[program] = question
        return program

    def can_follow(self, now: Observation) -> bool:
        """Whether this may be an observation of the same match."""
        last = self._now
        return (last.rules, last.noise, last.prior) == (now.rules, now.noise, now.prior)

    def follow(self, now: Observation) -> None:
        last = self._now
        if now is last:
            return
        is_next = now.turns and now.turns[:-1] == last.turns and now.board.lengths == last.board.lengths
        if not is_next or not self._are_own(now.turns):
            self._restart(now)
            return
        self._now, turn = now, now.turns[-1]
        self._options = options_on(now.board)[0] if turn.shot else self._options
        if (self._see(turn) if turn.shot else self._hear(turn)) * self._count < _FEWEST_SURVIVORS:
            self._restart(now)

    def occupied(self) -> NDArray[np.uint8]:
        """[tile, particle]: whether a ship is there."""
        words = np.bitwise_or.reduce(self._words.take(self.ships.T, axis=0)).astype("<i8", copy=False)
        octets = np.ascontiguousarray(words.view(np.uint8)[:, : -(-self._now.rules.tiles // 8)].T)
        bits: NDArray[np.uint8] = octets[:, None] >> np.arange(8, dtype=np.uint8)[:, None] & np.uint8(1)
        return bits.reshape(-1, self._count)[: self._now.rules.tiles]

    def missing_bits(self) -> float:
        """The entropy of where the ships lie, without the colours of unseen ships that are otherwise alike."""
        wrong = float(self._wrong(self._answers).mean())
        return self._log_total - wrong * log2(self._noise) - (len(self._answers) - wrong) * log2(1 - self._noise)

    def _restart(self, now: Observation) -> None:
        """From the board, hearing our own questions again one by one; after others' questions, from the belief."""
        replayed = [turn for turn in now.turns if turn.program] if self._are_own(now.turns) else []
        worlds = (replace(now, turns=()) if replayed else now).belief.posterior
        unseen = Counter(lengths for code, lengths in enumerate(now.rules.lengths, 1) if code not in now.board.tiles)
        self._now, self._options, self._answers = now, options_on(now.board)[0], np.zeros((0, 5), np.int64)
        self._log_total = worlds.entropy - sum(log2(factorial(alike)) for alike in unseen.values())
        self.ships = worlds.columns.T
        self._resample(worlds.weights)
        for turn in replayed:
            self._hear(turn)

    def _are_own(self, turns: tuple[Turn, ...]) -> bool:
        return all(turn.shot or turn.program in self._own for turn in turns)

    def _hear(self, turn: Turn) -> float:
        more, fewer = self._own[turn.program]
        row = np.array([[*words_of(more, 128), *words_of(fewer, 128), bool(turn.answer)]])
        self._answers = np.concatenate([self._answers, row])
        return self._condition(np.where(self._wrong(row), self._noise, 1 - self._noise))

    def _see(self, turn: Turn) -> float:
        assert turn.shot
        rules, tiles, ships = self._now.rules, self._now.board.tiles, self.ships
        tile = (turn.shot[0] - 1) * rules.columns + turn.shot[1] - 1
        ship = int(tiles.flat[tile]) - 1
        # Unseen ships with the same lengths are alike, so a particle with the wrong one at a first hit is mended.
        if ship + 1 != WATER and (tiles == ship + 1).sum() == 1:
            for other, lengths in enumerate(rules.lengths):
                if lengths == rules.lengths[ship] and other + 1 not in tiles:
                    there = np.flatnonzero(self._laid.covers[:, tile].take(ships[:, other]))
                    ships[there, ship], ships[there, other] = ships[there, other], ships[there, ship]
        agrees = np.all([own.take(column) for own, column in zip(self._options, ships.T, strict=True)], axis=0)
        return self._condition(agrees.astype(float))

    def _condition(self, likelihood: Floats) -> float:
        """Returns the probability that the evidence had. The more surprising it was, the more moves follow."""
        probability = float(likelihood.mean())
        if 0 < probability < 1:
            self._log_total += log2(probability)
            self._resample(likelihood)
            self._stir(round(self._moves * min(0.5 - 1.5 * log2(probability), 8)))
        return probability

    def _wrong(self, answers: Integers) -> Integers:
        wrong = np.empty(self._count, np.int64)
        count_wrong(self._words, self.ships, answers, wrong)
        return wrong

    def _resample(self, weights: Floats) -> None:
        """Systematically, which adds the least variance."""
        edges = weights.cumsum()
        points = (np.arange(self._count) + self._rng.random()) * (edges[-1] / self._count)
        self.ships = np.ascontiguousarray(self.ships[np.searchsorted(edges[:-1], points, side="right")])

    def _stir(self, moves: int) -> None:
        """Moves that keep the posterior as it is, and tell apart the copies that resampling made."""
        now, options = self._now, self._options
        unsettled = np.flatnonzero(options.sum(axis=1) > 1)
        if len(unsettled):
            _, starts, rank = np.unique(self._laid.length, return_index=True, return_inverse=True)
            counts = np.add.reduceat(options, starts, axis=1, dtype=np.int64)
            choices = np.ascontiguousarray(np.lexsort((~options, np.broadcast_to(rank, options.shape))))
            mass: Floats = counts * rough_prior(now.rules, now.prior)[starts]
            odds = np.array([(self._noise / (1 - self._noise)) ** wrong for wrong in range(len(self._answers) + 1)])
            random = self._rng.integers(2**63, size=(self._count, moves))
            trades = int(now.board.lengths is not None)
            tables = self._words, rank, starts, counts, choices, mass, unsettled
            stir(*tables, trades, self._answers, odds, random, self.ships)
