"""The Monsters task of Liquin et al.: three monsters, each with a square or a round head and one to three legs."""

from enum import Enum
from itertools import product
from typing import Annotated, NamedTuple

import askwell


class Monster(Enum):
    r = "the red monster"
    b = "the blue monster"
    p = "the purple monster"


class Shape(Enum):
    Square = "square"
    Circle = "circle"


class Body(NamedTuple):
    shape: Shape
    legs: int


World = dict[str, Body]
"""By the monsters' names."""


def shape(world: World, monster: Monster) -> Shape:
    """the head shape of {monster}"""
    return world[monster.name].shape


def legs(world: World, monster: Monster) -> int:
    """the number of legs of {monster} | How many legs does {monster} have?"""
    return world[monster.name].legs


def shapeObjects(world: World, head: Shape) -> set[Monster]:
    """the monsters whose head shape is {head}"""
    return {monster for monster in Monster if shape(world, monster) == head}


# No monster has 0 legs or 4, so the ends of this range stand for every number beyond them.
def legsObjects(world: World, count: Annotated[int, range(5)]) -> set[Monster]:
    """the monsters whose number of legs is {count}"""
    return {monster for monster in Monster if legs(world, monster) == count}


_IDIOMS = {
    "(== (legs {Monster}) 1)": "{Monster} has 1 leg",
    "(== (legs {Monster}) (legs {Monster2}))": "{Monster} has as many legs as {Monster2}",
    "(> (legs {Monster}) (legs {Monster2}))": "{Monster} has more legs than {Monster2}",
    "(< (legs {Monster}) (legs {Monster2}))": "{Monster} has fewer legs than {Monster2}",
    "(== (legs {Monster}) {N})": "{Monster} has {N:number} legs",
    "(> (legs {Monster}) 1)": "{Monster} has more than 1 leg",
    "(> (legs {Monster}) {N})": "{Monster} has more than {N:number} legs",
    "(< (legs {Monster}) {N})": "{Monster} has fewer than {N:number} legs",
    "(== (shape {Monster}) (shape {Monster2}))": "{Monster} has the same head shape as {Monster2}",
    "(== (shape {Monster}) {Shape})": "{Monster} has a {Shape:shape} head",
    "(shapeObjects {Shape})": "the {Shape:shape}-headed monsters",
    "(legsObjects 1)": "the monsters with 1 leg",
    "(legsObjects {N})": "the monsters with {N:number} legs",
    "(=== (map (lambda x (legs x)) (set AllMonsters)))": "all the monsters have the same number of legs"
    " | Do all the monsters have the same number of legs?",
    "(=== (map (lambda x (shape x)) (set AllMonsters)))": "all the monsters have the same head shape"
    " | Do all the monsters have the same head shape?",
    "(++ (map (lambda x (legs x)) (set AllMonsters)))": "the total number of legs"
    " | How many legs do all the monsters have combined?",
}

_BODIES = [Body(head, count) for head in Shape for count in (1, 2, 3)]

monsters = askwell.define(
    "monsters",
    worlds=[dict(zip("rbp", bodies, strict=True)) for bodies in product(_BODIES, repeat=3)],
    primitives=[shape, legs, shapeObjects, legsObjects],
    example="r,Square,? / b,?,2 / p,?,?",
    idioms=_IDIOMS,
    synonyms={"circle": "circles round circular", "square": "squares", "monster": "creature"},
)
