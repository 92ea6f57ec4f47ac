from pathlib import Path

import numpy as np
import pytest
from positions import EMPTY

import askwell
from askwell.domains.battleship import battleship
from askwell.engine import Worlds, answers, lower


@pytest.fixture(scope="session")
def english():
    return battleship().english


@pytest.fixture(scope="session")
def answers_to():
    """Programs' answers on a seeded sample of all worlds, a row each."""
    every = askwell.belief(EMPTY).posterior
    picked = np.sort(np.random.default_rng(0).choice(len(every), 4000, replace=False))
    worlds = Worlds(every.columns.take(picked, axis=1), np.full(len(picked), 1 / len(picked)), every.facts)
    return lambda *programs: answers(lower(programs, battleship().language), worlds, 1)


@pytest.fixture(scope="session")
def agree(answers_to):
    """Whether two programs give the same answers."""

    def agree(one, other):
        if one == other or one.chances or other.chances:
            return one == other
        return one.type.kind == other.type.kind and np.array_equal(*answers_to(one, other))

    return agree


@pytest.fixture(scope="session")
def paraphrases():
    """The questions of paraphrases.txt, under their program or under `refuse`."""
    _, *blocks = (Path(__file__).parent / "paraphrases.txt").read_text(encoding="utf-8").strip().split("\n\n")
    return {
        head: [question.strip() for line in lines for question in line.split(";")]
        for head, *lines in map(str.splitlines, blocks)
    }
