import random
from dataclasses import replace

import numpy as np
import oracle
import pytest

import askwell
from askwell.domains.battleship import PAPER, Rules, battleship

WIDE = Rules(8, 8, ("Red", "Green"), ((2, 3), (2, 3)))
TWO_WORDS = Rules(9, 10, ("Red", "Green"), ((2, 3), (2,)))
CRAMMED = Rules(2, 3, ("Red", "Green"), ((2, 3), (2, 3)))


def random_belief(rules, rng, most_worlds):
    """Reveals tiles of a random world until few worlds are left. The far corner, with the highest bits, stays busy."""
    domain, seen = battleship(rules), np.full((rules.rows, rules.columns), -1)
    seen[: max(rules.rows - 6, 0)] = seen[:, : max(rules.columns - 6, 0)] = 0
    belief = askwell.belief(seen, domain=domain)
    truth = domain.arrays(belief.posterior.reweighted(np.arange(len(belief)) == rng.randrange(len(belief))))[0]
    for tile in rng.sample(range(rules.tiles - 2), rules.tiles - 2):
        if len(belief) <= most_worlds:
            break
        seen.flat[tile] = truth.flat[tile]
        belief = askwell.belief(seen, domain=domain, prior=rng.choice(domain.priors))
    return belief


def assert_agrees(belief, texts):
    programs = [belief.domain.read(text) for text in texts]
    programs = [program for program in programs if program.chances <= 2]
    for program, score in zip(programs, belief.score(programs), strict=True):
        eig, undefined = oracle.score(program, belief)
        assert (score.eig, score.undefined) == pytest.approx((eig, undefined), abs=1e-9), program
        assert (score.eig == 0) == (eig < 1e-12), program
        assert (score.undefined == 0) == (undefined == 0), program


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", [PAPER, WIDE, TWO_WORDS, CRAMMED], ids=["paper", "wide", "two words", "crammed"])
def test_random_programs(rules, seed):
    rng = random.Random(seed)
    belief = replace(random_belief(rules, rng, 25), noise=[0.0, 0.0, 0.2][seed])
    assert_agrees(belief, [oracle.random_program(belief.domain.language, rng, rng.randint(2, 4)) for _ in range(60)])


@pytest.mark.parametrize("noise", [0.0, 0.1])
@pytest.mark.parametrize("rules", [PAPER, TWO_WORDS, CRAMMED], ids=["paper", "two words", "crammed"])
def test_random_programs_with_draws(rules, noise):
    rng = random.Random(1)
    belief = replace(random_belief(rules, rng, 12), noise=noise)
    texts = [oracle.random_program(belief.domain.language, rng, rng.randint(1, 3), draws=True) for _ in range(150)]
    fixed = ["(draw Water)", "(draw (color (draw Red)))", "(== (draw Red) (draw Red))", "(size (color (draw Water)))"]
    assert_agrees(belief, [*fixed, *[text for text in texts if "draw" in text][:12]])


def test_many_blocks_of_worlds():
    rng = random.Random(5)
    belief = askwell.belief("HHWHHH/HHHHRH/WHHHHH/HBHWHH/HHHHHW/HWWHWH")
    assert len(belief) > 2100
    assert_agrees(
        belief,
        [
            "(- (colL (topleft (coloredTiles Purple))) (size (color 1A)))",
            "(++ (map (lambda x (+ (size x) 1000)) (set Blue (color 3C))))",
            "(bottomright (coloredTiles (color 6F)))",
            "(rowL (draw Purple))",
            *(oracle.random_program(belief.domain.language, rng, 2) for _ in range(4)),
        ],
    )


@pytest.mark.parametrize("noise", [0.0, 0.3])
@pytest.mark.parametrize("question", ["(size (color 1A))", "(draw Blue)", "(orient Red)", "(colL (draw (color 3C)))"])
def test_an_answer_multiplies_weights_by_its_likelihood(question, noise):
    belief = replace(random_belief(PAPER, random.Random(2), 60), noise=noise)
    rows = oracle.channel(belief.domain.read(question), belief)
    expected = {
        tuple(np.round(weights[weights > 0] / weights.sum(), 10))
        for weights in (belief.weights * [row[answer] for row in rows] for answer in {a for row in rows for a in row})
    }
    after = [belief.given(question, answer) for answer in belief.distribution(question)]
    assert {tuple(np.round(belief.weights, 10)) for belief in after} == expected
    remaining = np.dot(list(belief.distribution(question).values()), [belief.entropy for belief in after])
    assert belief.entropy - remaining == pytest.approx(belief.score(question).eig)
