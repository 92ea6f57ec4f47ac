"""The Monsters task of Liquin et al.: three monsters, each with a square or a round head and one to three legs."""

from enum import Enum
from functools import partial
from itertools import product
from pathlib import Path
from typing import Annotated, Any, NamedTuple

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
    "(++ (map (lambda x (legs x)) {setMonster}))": "the total number of legs of {setMonster}"
    " | How many legs do {setMonster} have combined?",
}


def _add_phrases(book: Any) -> None:
    """Other ways that people put it."""
    rule, apply = book.rule, book.apply

    def same(feature: str, one: Any, other: Any) -> Any:
        return apply("==", apply(feature, one), apply(feature, other))

    def has_both(monster: Any, count: Any, head: Any) -> Any:
        return apply("and", apply("==", apply("legs", monster), count), apply("==", apply("shape", monster), head))

    book.values("FEATURE", {"legs": "number of legs", "shape": "[head] shape | shape [of] head"})
    rule("HEAD", "Monster head", lambda monster: monster)
    rule("Shape", "shape [of] HEAD", partial(apply, "shape"))
    rule("B", "HEAD same shape as HEAD", partial(same, "shape"))
    rule("B", "HEAD different shape (from|than|to) HEAD", lambda *both: apply("not", same("shape", *both)))
    rule("B", "Monster have same FEATURE as Monster", lambda one, feature, other: same(feature, one, other))
    rule("B", "Monster and Monster have same FEATURE", lambda one, other, feature: same(feature, one, other))
    rule("B", "Monster have N legs and Shape head", has_both)
    rule("FILLER", "together")
    rule("set:Monster", "N legged monsters", partial(apply, "legsObjects"))


_BODIES = [Body(head, count) for head in Shape for count in (1, 2, 3)]

monsters = askwell.define(
    "monsters",
    worlds=[dict(zip("rbp", bodies, strict=True)) for bodies in product(_BODIES, repeat=3)],
    primitives=[shape, legs, shapeObjects, legsObjects],
    example="r,Square,? / b,?,2 / p,?,?",
    idioms=_IDIOMS,
    synonyms={"circle": "circles round", "square": "squares", "less": "fewer", "legs": "leg feet"},
    phrases=_add_phrases,
    model=Path(__file__).with_name("monsters.json"),
)
