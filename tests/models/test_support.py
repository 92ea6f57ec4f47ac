import numpy as np
import pytest
from models.toy import DICE, LOG_Q

import askwell
from askwell.domains import load_domain
from askwell.grammar import Grammar
from askwell.models.measuring import Measurer
from askwell.models.support import Support


def estimates(grammar, exact, samples, seeds):
    supports = [Support.of(grammar, exact, samples, seed) for seed in range(seeds)]
    return [support.normaliser(-0.8 * support.log_q) for support in supports]


@pytest.mark.parametrize("exact", [0, 60])
def test_z_is_unbiased_and_its_standard_error_is_its_spread(exact):
    found = estimates(Grammar.of(DICE.language), exact, 500, 50)
    ratios = np.exp([z.log_z for z in found]) / np.exp(0.8 * np.array(LOG_Q)).sum()
    assert ratios.mean() == pytest.approx(1, abs=3 * ratios.std() / np.sqrt(len(ratios)))
    assert np.mean([z.error for z in found]) == pytest.approx(ratios.std(), rel=0.25)


def test_z_is_exact_once_every_program_is_summed():
    (z,) = estimates(Grammar.of(DICE.language), 10**6, 100, 1)
    assert z.log_z == pytest.approx(np.log(np.exp(0.8 * np.array(LOG_Q)).sum()))
    assert (z.error, z.effective_size) == (0, np.inf)


@pytest.mark.parametrize("chance", [False, True])
def test_draws_that_overrun_or_are_thinned_out_leave_no_bias(chance):
    grammar = Grammar.of(load_domain().language, chance, max_size=1)
    support = Support.of(grammar, 20, 20_000, 0)
    z = support.normaliser(-support.log_q)
    assert z.log_z == pytest.approx(np.log(sum(np.exp(log_q) for _, log_q in grammar.enumerate())), abs=3 * z.error)
    assert z.error < 0.02


def test_equal_weights_are_worth_every_draw():
    support = Support.of(Grammar.of(DICE.language), 0, 700, 0)
    assert support.normaliser(-support.log_q).effective_size == pytest.approx(700)


def test_a_sample_of_the_worlds_keeps_the_information():
    belief = askwell.belief()
    programs = [*map(belief.domain.read, ["(size Red)", "(+ 1 1)", "(draw Blue)", "(color 5C)"])]
    measurer, exact = Measurer(programs, belief.domain.language), belief.information(programs).eig
    assert measurer.on(belief).eig == pytest.approx(exact)
    assert measurer.on(belief, 1000, 1000).eig == pytest.approx(exact, abs=0.03)
    assert len(belief.posterior.thinned(1000)) <= 1000 < len(belief)
