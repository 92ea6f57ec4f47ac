"""Compiled moves over particles that must respect the answers to comparisons. A set of tiles is two words."""

import numpy as np
from numpy.typing import NDArray

from askwell.engine.worlds import Floats, Integers
from askwell.native import kernel
from askwell.native.bits import count_bits

# A row of the answers: the tiles of each side of the comparison, and whether the answer was yes.
_MORE, _FEWER, _SAID = 0, 2, 4


def _wrong(answers: Integers, low: int, high: int) -> int:
    """How many of the answers are wrong if ships cover these tiles."""
    wrong = 0
    for at in range(len(answers)):
        more = count_bits(low & answers[at, _MORE]) + count_bits(high & answers[at, _MORE + 1])
        fewer = count_bits(low & answers[at, _FEWER]) + count_bits(high & answers[at, _FEWER + 1])
        wrong += (more > fewer) != answers[at, _SAID]
    return wrong


def _covered(words: Integers, ships: NDArray[np.int32]) -> tuple[int, int]:
    low = high = 0
    for placement in ships:
        low |= words[placement, 0]
        high |= words[placement, 1]
    return low, high


@kernel
def count_wrong(words: Integers, particles: NDArray[np.int32], answers: Integers, wrong: Integers) -> int:
    for particle in range(len(particles)):
        low, high = _covered(words, particles[particle])
        wrong[particle] = _wrong(answers, low, high)
    return 0


def _pick(random: int, field: int, count: int) -> int:
    """A number below `count` from one of four 12-bit fields of a random word."""
    return ((random >> 12 * field) & 4095) * count >> 12


@kernel
def stir(
    words: Integers,
    rank: Integers,
    starts: Integers,
    counts: Integers,
    choices: Integers,
    mass: Floats,
    unsettled: Integers,
    trades: int,
    answers: Integers,
    odds: Floats,
    random: Integers,
    particles: NDArray[np.int32],
) -> int:
    """A move lays one ship anew. Where the fleet's lengths are known, two ships may trade theirs; elsewhere one may
    take any length."""
    for particle in range(len(particles)):
        ships = particles[particle]
        low, high = _covered(words, ships)
        likelihood = odds[_wrong(answers, low, high)]
        for word in random[particle]:
            one = other = unsettled[_pick(word, 0, len(unsettled))]
            old = rank[ships[one]]
            if trades:
                other = unsettled[_pick(word, 1, len(unsettled))] if word & 1 else one
                new = rank[ships[other]]
                if new == old:
                    other = one
            else:
                new = _pick(word, 1, len(starts)) if word & 1 else old
            ratio = mass[one, new] / mass[one, old]
            if other != one:
                ratio *= mass[other, old] / mass[other, new]
            if not ratio:
                continue
            first = second = choices[one, starts[new] + _pick(word, 2, counts[one, new])]
            if other != one:
                second = choices[other, starts[old] + _pick(word, 3, counts[other, old])]
                if (words[first, 0] & words[second, 0]) | (words[first, 1] & words[second, 1]):
                    continue
            rest_low = low & ~(words[ships[one], 0] | words[ships[other], 0])
            rest_high = high & ~(words[ships[one], 1] | words[ships[other], 1])
            new_low, new_high = words[first, 0] | words[second, 0], words[first, 1] | words[second, 1]
            if (rest_low & new_low) | (rest_high & new_high):
                continue
            proposed = odds[_wrong(answers, rest_low | new_low, rest_high | new_high)]
            if (word >> 48) * likelihood < proposed * ratio * 2.0**15:
                low, high, likelihood = rest_low | new_low, rest_high | new_high, proposed
                ships[one], ships[other] = first, second
    return 0
