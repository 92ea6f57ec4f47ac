from itertools import islice
from math import exp

import numpy as np
import pytest

from askwell.domains.battleship import battleship
from askwell.grammar import Grammar
from askwell.language import BOOLEAN, NUMBER, Language, Primitive, general

LANGUAGE = battleship().language
PAPER = Grammar.of(LANGUAGE)
LOGIC = Language(general.LOGIC, [BOOLEAN])


@pytest.mark.parametrize(
    ("program", "cost"),
    [
        ("(size Red)", 5.010635),
        ("(colL (topleft (coloredTiles Water)))", 8.055158),
        ("(== Purple (color 2A))", 12.359995),
        *(
            (outside, np.inf)
            for outside in (
                "11",
                "(draw Red)",
                "(== 1A 1B)",
                "(size (color 1A))",
                "(setSize (set 1A 1B))",
                "(any (map (lambda x0 (any (map (lambda x1 (touch x0 x1)) (set AllColors)))) (set AllColors)))",
                "(not " * 101 + "TRUE" + ")" * 101,
            )
        ),
    ],
)
def test_known_probabilities(program, cost):
    assert -PAPER.log_probability(LANGUAGE.read(program)) == pytest.approx(cost, abs=1e-6)


def test_each_symbols_rules_sum_to_one():
    for rules in Grammar.of(LANGUAGE, chance=True).table.values():
        assert sum(rule.probability for rule in rules) == pytest.approx(1)


def test_enumeration_is_ordered_free_of_repeats_and_agrees_with_q():
    programs, logs = zip(*islice(PAPER.enumerate(), 5000), strict=True)
    assert len(set(programs)) == 5000
    assert np.all(np.diff(logs) < 1e-9)
    assert PAPER.log_probabilities(programs) == pytest.approx(logs)
    assert [LANGUAGE.read(str(program)) for program in programs] == list(programs)


def test_enumeration_misses_nothing_that_sampling_finds():
    drawn = PAPER.sample(20_000, seed=1).programs
    likely = {program for program, log in zip(drawn, PAPER.log_probabilities(drawn), strict=True) if log > -13}
    assert len(likely) > 500
    assert likely <= {program for program, _ in PAPER.likeliest(-13)}


def test_a_finite_grammar_is_listed_whole():
    # Of sizes 0, 1 and 2 there are 2, 2 + 2 * 2 * 2, and 10 + 2 * 2 * (2 * 10).
    assert len(list(Grammar.of(LOGIC, max_size=2).enumerate())) == 2 + 10 + 90


def test_draws_follow_q_with_overruns_in_the_denominator():
    drawn = PAPER.sample(60_000, seed=2)
    assert drawn.counts.sum() == 60_000
    assert 1 - 60_000 / drawn.attempts == pytest.approx(0.18, abs=0.015)
    counts = dict(zip(drawn.programs, drawn.counts, strict=True))
    for program, log in PAPER.likeliest(-8):
        expected = exp(log) * drawn.attempts
        assert abs(counts.get(program, 0) - expected) < 4.5 * expected**0.5
    assert np.isfinite(PAPER.log_probabilities(drawn.programs)).all()


def test_equal_seeds_give_equal_draws():
    assert PAPER.sample(300, seed=5).programs == PAPER.sample(300, seed=5).programs != PAPER.sample(300, 6).programs


def test_only_draws_that_can_be_scored_are_kept():
    assert {program.chances for program in Grammar.of(LANGUAGE, chance=True).sample(5000).programs} == {0, 1, 2}


def test_a_rule_that_could_never_finish_is_left_out():
    stuck = Language([*general.LOGIC, Primitive("odd", (NUMBER,), BOOLEAN)], [BOOLEAN, NUMBER])
    assert str(Grammar.of(stuck)) == str(Grammar.of(LOGIC))


def test_it_prints():
    assert "L -> 0.0093  1A | … | 6F" in str(PAPER)
    assert "(lambda x N[x])" in str(PAPER)
