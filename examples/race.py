"""Who finished where? Try: askwell ask --domain examples/race.py"""

from enum import Enum
from itertools import permutations

import askwell


class Runner(Enum):
    Hare = "the hare"
    Fox = "the fox"
    Badger = "the badger"
    Tortoise = "the tortoise"


def place(world, runner: Runner) -> int:
    """the place of {runner}"""
    return world.index(runner) + 1


def beat(world, one: Runner, other: Runner) -> bool:
    """{one} is ahead of {other}"""
    return world.index(one) < world.index(other)


def behind(world, runner: Runner) -> set[Runner]:
    """the runners behind {runner}"""
    return set(world[world.index(runner) + 1 :])


def winner(world) -> Runner:
    """the winner | Who is the winner?"""
    return world[0]


race = askwell.define(
    "race",
    worlds=permutations(Runner),
    primitives=[place, beat, behind, winner],
    weight=lambda world: 3 if world[0] is Runner.Hare else 1,
)
