"""Three dice, with individuals and a lambda, in a grammar that is small enough to list."""

from collections import Counter

import numpy as np
from models import toy

import askwell
from askwell.grammar import Grammar
from askwell.language import BOOLEAN, NUMBER, Language, Primitive, Type, general, literal
from askwell.language.values import choose

DIE = Type("D", "die", size=3, variable="d")


def _face(world, die):
    return choose(die, world.column, range(3))


def _total(world, one, other):
    return _face(world, one) + _face(world, other)


class Dice(toy.Dice):
    language = Language(
        [
            *(literal(name, DIE, code) for code, name in enumerate(["first", "second", "third"])),
            *(literal(str(number), NUMBER, number) for number in range(1, 7)),
            Primitive("face", (DIE,), NUMBER, _face, "the face of {0}", reads_world=True),
            Primitive("total", (DIE, DIE), NUMBER, _total, "the total of {0} and {1}", reads_world=True),
            *general.ORDER,
            *general.sameness(NUMBER),
            *general.mapping(DIE, NUMBER),
            *general.everything("AllDice", DIE, range(3), "the dice"),
        ],
        (BOOLEAN, NUMBER),
    )


DICE = Dice()
GRAMMAR = Grammar.of(DICE.language)
PROGRAMS = [program for program, _ in GRAMMAR.enumerate()]
THROWS = ["???", "3??", "?1?", "??5", "25?", "?16", "4?4", "6??"]


def people(each=30, nats_a_bit=2.0):
    """They ask for a face, whether one is over 3, or whether all match, and lean towards information."""
    names = "first", "second", "third"
    usual = [*(f"(face {die})" for die in names), *(f"(> (face {die}) 3)" for die in names)]
    usual += ["(total first third)", "(total first second)", "(=== (map (lambda d (face d)) (set AllDice)))"]
    random, rows = np.random.default_rng(0), []
    for throw in THROWS:
        odds = np.exp(nats_a_bit * np.minimum([s.eig for s in askwell.belief(throw, domain=DICE).score(usual)], 1))
        rows += [{"board": throw, "question": str(q)} for q in random.choice(usual, each, p=odds / odds.sum())]
    return rows


def folds(rows):
    return [Counter(DICE.read(row["question"]) for row in rows if row["board"] == throw) for throw in THROWS]
