from dataclasses import replace

import numpy as np
import pytest

import askwell
from askwell.domains.battleship import PAPER, battleship, read_rules, sampling
from askwell.domains.battleship.dealing import hidden_board
from askwell.domains.battleship.heat import tile_chances
from askwell.errors import ImpossibleError, LimitError

SAMPLED = battleship(PAPER, most_listed=0, sample_size=4000)
EARLY = "HHWHHH/HHHHHH/WHHHHH/HHHWHH/HHHHHW/HHWHHH"
LATE = "WHWWHW/HHHHRH/WHWHHW/HBHWHH/WHWHWW/WWWHHW"
CROWDED = "HHHHWW/HHHHWW/HHHWWW/WWWWWW/WWWWWW/WWWWWW"
QUESTIONS = ["(size Red)", "(touch Red Blue)", "(topleft (coloredTiles Purple))", "(color 2B)", "(draw Blue)"]
CLASSIC = battleship(read_rules("classic"))


def scaled_errors(sample, exact):
    pairs = zip(sample.score(QUESTIONS), exact.score(QUESTIONS), strict=True)
    return [(ours.eig - true.eig) / ours.eig_error for ours, true in pairs]


@pytest.mark.parametrize("prior", ["sizes", "uniform"])
@pytest.mark.parametrize("board", [EARLY, LATE, CROWDED, f"{EARLY}/lengths: 2, 4, 4", f"{LATE}/sunk: none"])
def test_a_sample_agrees_with_the_exact_posterior(board, prior):
    exact, sample = askwell.belief(board, prior=prior), askwell.belief(board, prior=prior, domain=SAMPLED)
    assert sample.posterior.sampled
    assert "estimates" in sample.summary()
    assert np.abs(scaled_errors(sample, exact)).max() < 4
    assert tile_chances(PAPER, sample.posterior) == pytest.approx(tile_chances(PAPER, exact.posterior), abs=0.04)
    assert sample.entropy == pytest.approx(exact.entropy, abs=0.06)


def test_standard_errors_are_as_large_as_the_errors():
    exact = askwell.belief(LATE)
    errors = [scaled_errors(askwell.belief(LATE, domain=SAMPLED, seed=seed), exact) for seed in range(40)]
    assert 0.75 < np.sqrt(np.mean(np.square(errors))) < 1.25


def test_the_sizes_prior_makes_lengths_equally_likely():
    rules = read_rules("collaborative")
    belief = askwell.belief(hidden_board(rules), domain=battleship(rules))
    assert belief.distribution("(size Red)") == pytest.approx(dict.fromkeys(range(2, 6), 0.25), abs=0.01)


@pytest.mark.parametrize("noise", [0, 0.2])
def test_answers_draw_the_sample_afresh_and_it_stays_right(noise):
    given = {"(touch Blue Purple)": "yes", "(color 4B)": "Red", "(size Blue)": 4, "(rowL (draw Purple))": 2}
    exact, sample = (askwell.belief(EARLY, domain=domain, given=given, noise=noise) for domain in (None, SAMPLED))
    assert len(sample) > 2000
    assert np.abs(scaled_errors(sample, exact)).max() < 4
    assert sample.entropy == pytest.approx(exact.entropy, abs=0.1)


@pytest.mark.parametrize("facts", ["", "/lengths: 2, 3, 4"])
def test_markov_chains_keep_to_the_posterior(monkeypatch, facts):
    monkeypatch.setattr(sampling, "_is_enough", lambda worlds: False)
    monkeypatch.setattr(sampling, "_USUAL_ATTEMPTS", 1)
    given = {"(touch Blue Purple)": "yes", "(color 4B)": "Red"}
    exact, sample = (askwell.belief(EARLY + facts, domain=domain, given=given) for domain in (None, SAMPLED))
    assert sample.posterior.ancestors is not None
    assert np.abs(scaled_errors(sample, exact)).max() < 4
    assert tile_chances(PAPER, sample.posterior) == pytest.approx(tile_chances(PAPER, exact.posterior), abs=0.05)
    assert sample.entropy == pytest.approx(exact.entropy, abs=0.2)


def test_functions_and_arrays_condition_a_sample_too():
    exact, sample = askwell.belief(LATE), askwell.belief(LATE, domain=SAMPLED)
    truth = exact.given("(color 2B)", "Water")
    for after in sample.given(lambda world: world[1, 1], 0), sample.given(sample.worlds[:, 1, 1], 0):
        assert after.distribution("(size Red)") == pytest.approx(truth.distribution("(size Red)"), abs=0.05)
        assert after.entropy == pytest.approx(truth.entropy, abs=0.1)


def test_an_answer_that_the_sample_lacks_is_still_possible():
    few = battleship(CLASSIC.rules, sample_size=20)
    belief = askwell.belief(hidden_board(few.rules), domain=few)
    assert "J9" not in belief.distribution("(topleft (coloredTiles Orange))")
    assert belief.given("(topleft (coloredTiles Orange))", "J9").distribution("(color J10)") == {"Orange": 1}


def test_answers_that_leave_few_worlds_make_the_belief_exact():
    places = {"Blue": "A1", "Red": "C3", "Purple": "E9", "Green": "J1"}
    given = {f"(topleft (coloredTiles {ship}))": tile for ship, tile in places.items()}
    assert not askwell.belief(hidden_board(CLASSIC.rules), domain=CLASSIC, given=given).posterior.sampled


@pytest.mark.parametrize("noise", [0, 0.1])
def test_an_answer_is_called_impossible_only_where_that_is_proved(monkeypatch, noise):
    belief = replace(askwell.belief(EARLY, domain=SAMPLED), noise=noise)
    with pytest.raises(ImpossibleError):
        belief.given("(size Red)", 5)
    monkeypatch.setattr(sampling, "MOST_ATTEMPTS", 1000)
    with pytest.raises(LimitError, match="too rare"):
        replace(askwell.belief(domain=CLASSIC), noise=noise).given("(setSize (coloredTiles Water))", 3)


def test_equal_seeds_give_equal_samples():
    one, same, other = (askwell.belief(EARLY, domain=SAMPLED, seed=seed).worlds for seed in (1, 1, 2))
    assert np.array_equal(one, same)
    assert not np.array_equal(one, other)


def test_the_command_labels_an_estimate(cli):
    board = "/".join(["H" * 10] * 10)
    assert "estimate" in cli("score", board, "(orient Red)", "--rules", "classic")[1]
    assert '"eig_error"' in cli("score", board, "(orient Red)", "--rules", "classic", "--json")[1]
