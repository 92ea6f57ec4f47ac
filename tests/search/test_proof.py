"""What is called proven best must be."""

from enum import Enum
from functools import cache
from itertools import product
from math import inf
from pathlib import Path

import numpy as np
import pytest

import askwell
from askwell.domains.battleship import battleship, read_rules
from askwell.engine import fingerprints, lower
from askwell.grammar import Grammar
from askwell.search.bank import Bank
from askwell.search.cells import Space
from askwell.search.proof import Prover
from askwell.search.search import Search

RACE = Path(__file__).parents[2] / "examples" / "race.py"
ANIMALS = {"legs": [4, 2, 0, 4, 2, 6, 8, 0], "flies": [*"nynnyynn"], "kind": [*"aabbccab"]}


def small_board(**options):
    rules = read_rules(None, shape="3x3", ships="Blue,Red", lengths="2-3")
    return askwell.belief("HHH/HHH/HHW", domain=battleship(rules), **options)


def table():
    import pandas as pd

    return askwell.belief(domain=askwell.Table(pd.DataFrame(ANIMALS), about="kind"))


CASES = {
    "battleship": (small_board, 4),
    "noisy battleship": (lambda: small_board(noise=0.2), 3),
    "monsters": (lambda: askwell.belief("r,?,?/b,?,2/p,Circle,?", domain="monsters"), 4),
    "race": (lambda: askwell.belief(domain=RACE), 2),
    "table": (table, 5),
}


@cache
def exhausted(case):
    """A belief, and one program for each behaviour of each size, with no bound to prune any."""
    make, largest = CASES[case]
    belief = make()
    space = Space(belief.domain.language)
    prover = Prover(Bank(space, belief.posterior, belief.noise, 1, lambda: None))
    prover.allow(inf)
    cells = [cell for size in range(largest + 1) for cell in space.questions(space.language.answers, size)]
    return belief, largest, [program for cell in cells for program in prover.above(cell, -inf)]


@pytest.mark.parametrize("case", CASES)
def test_every_program_of_the_grammar_has_an_equal_that_is_no_larger(case):
    belief, largest, kept = exhausted(case)
    language, grammar = belief.domain.language, Grammar.of(belief.domain.language)
    drawn = [p for p in Grammar.of(language, max_size=largest).sample(30_000).programs if p.reads_world]
    assert max(program.size for program in drawn) == largest

    def splits(programs):
        marks = fingerprints(lower(programs, language), belief.posterior).tolist()
        return [(program.type, mark) for program, mark in zip(programs, marks, strict=True)]

    smallest = dict(zip(splits(kept[::-1]), [program.size for program in kept[::-1]], strict=True))
    assert [p for p, split in zip(drawn, splits(drawn), strict=True) if smallest.get(split, inf) > p.size] == []
    assert np.isfinite(grammar.log_probabilities(kept)).all()


@pytest.mark.parametrize("case", CASES)
def test_the_bounds_prune_nothing_that_matters(case, monkeypatch):
    belief, largest, kept = exhausted(case)
    eig, undefined, _ = belief.information(kept)
    monkeypatch.setattr("askwell.search.search._BEAM_STEPS", 0)
    monkeypatch.setattr("askwell.search.search._CLIMB_STEPS", 0)
    for answers in [belief.domain.language.answers, *zip(belief.domain.language.answers)]:
        search = Search(belief, answers)
        search.run(largest, effort=4)
        for size in range(largest + 1):
            eligible = np.array([p.size <= size and p.type.widest in answers for p in kept]) & (undefined == 0)
            assert search.is_proven(size)
            assert search.gain(size) == pytest.approx(eig[eligible].max(initial=0), abs=1e-12)


class Side(Enum):
    Left = "left"
    Right = "right"


def test_a_world_too_rare_for_the_sample_still_tells_programs_apart():
    def coarse(world) -> int:
        return world % 2

    def fine(world) -> int:
        return 2 if world == 77 else world % 2

    def finest(world) -> int | None:
        return None if world == 78 else world % 16

    domain = askwell.define("rare", range(9000), [coarse, fine, finest], weight=lambda w: 1e-6 if w in (77, 78) else 1)
    belief = askwell.belief(domain=domain)
    (row,) = askwell.best(belief, 1)
    assert row.proven
    assert "fine" in row.program.replace("finest", "")
    assert row.undefined == 0
    assert row.eig > belief.score("coarse").eig


def test_a_part_that_may_be_undefined_can_serve_where_it_is_not_reached():
    def lit(world) -> set[Side]:
        return {Side.Left} if world else set()

    def watts(world) -> int | None:
        return world or None

    belief = askwell.belief(domain=askwell.define("lamp", range(8), [lit, watts], numbers=[0]))
    *smaller, last = askwell.best(belief, 3)
    assert [row.eig for row in smaller] == pytest.approx([0.5435644431995964] * 2)
    assert (last.program, last.eig, last.proven) == ("(++ (map (lambda x watts) lit))", pytest.approx(3), True)


def test_nothing_is_proven_by_a_grammar_that_lists_only_some_thresholds():
    import pandas as pd

    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"a": rng.random(300), "b": rng.random(300), "kind": rng.choice([*"pqr"], 300)})
    belief = askwell.belief(domain=askwell.Table(frame, about="kind"))
    found = askwell.best(belief, 3, effort=0.1)
    assert not any(row.proven for row in found)
    assert found[0].eig >= max(belief.score(f"(> {c} {v})").eig for c, v in product("ab", frame.a[:20])) - 1e-12
