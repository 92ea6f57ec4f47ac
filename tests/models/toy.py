"""Three dice, with a grammar that is small enough to list, and people whose model is known."""

from itertools import product
from typing import NamedTuple

import numpy as np

import askwell
from askwell.engine import Worlds
from askwell.grammar import Grammar
from askwell.language import BOOLEAN, NUMBER, Language, Primitive, Type, general, literal
from askwell.language.values import choose, equal, less

DIE, FACE = Type("D", "die", size=3), Type("F", "face", size=7, ranged=True)


class Throw(NamedTuple):
    name: str
    """Such as `2??`."""


class Dice(askwell.Domain):
    name = "dice"
    language = Language(
        [
            *(literal(name, DIE, code) for code, name in enumerate(["first", "second", "third"])),
            *(literal(f"f{face}", FACE, face) for face in range(1, 7)),
            Primitive(
                "face",
                (DIE,),
                FACE,
                lambda w, die: choose(die, w.column, range(3)),
                "the face of {0}",
                reads_world=True,
            ),
            Primitive("is", (FACE, FACE), BOOLEAN, equal, "{0} is {1}"),
            Primitive("under", (FACE, FACE), BOOLEAN, less, "{0} is under {1}"),
            Primitive("sum", (FACE, FACE), NUMBER, lambda a, b: a + b, "{0} plus {1}"),
            *general.read_only(general.LOGIC),
        ],
        (BOOLEAN, NUMBER, FACE),
    )

    def situation(self, source):
        return source if isinstance(source, Throw) else Throw(source)

    def worlds(self, situation, prior, seed):
        faces = [range(1, 7) if seen == "?" else [int(seen)] for seen in situation.name]
        columns = np.array([*product(*faces)], np.int32).T.copy()
        return Worlds(columns, np.full(columns.shape[1], 1 / columns.shape[1]))

    def arrays(self, worlds):
        return worlds.columns.T


DICE = Dice()
PROGRAMS, LOG_Q = map(list, zip(*Grammar.of(DICE.language).enumerate(), strict=True))
WEIGHTS = {
    "eig": -0.8,
    "eig_zero": 1.0,
    "complexity": 1.3,
    "type_boolean": -0.7,
    "type_number": 0.2,
    "type_face": 0.5,
    "reads_board": -1.0,
}


def probabilities(throw, weights=WEIGHTS):
    """The model's definition, over every program."""
    eigs = askwell.belief(throw, domain=DICE).information(PROGRAMS).eig
    energies = [
        weights["eig"] * eig
        + weights["eig_zero"] * (eig == 0)
        - weights["complexity"] * log_q
        + weights[f"type_{program.type.name}"]
        + weights["reads_board"] * ("(face" in program)
        + weights.get("third", 0) * ("third" in program)
        for program, log_q, eig in zip(PROGRAMS, LOG_Q, eigs, strict=True)
    ]
    return np.exp(-np.array(energies)) / np.exp(-np.array(energies)).sum()


def people(each, weights=WEIGHTS, **columns):
    random = np.random.default_rng(0)
    return [
        {"board": throw, "question": str(PROGRAMS[pick]), "person": number % 5} | columns
        for throw in ("???", "3??", "?16", "25?")
        for number, pick in enumerate(random.choice(len(PROGRAMS), each, p=probabilities(throw, weights)))
    ]


OPTIONS = {"domain": DICE, "samples": 2000}
