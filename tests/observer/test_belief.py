from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from math import log2
from multiprocessing import get_context

import numpy as np
import pytest
from matplotlib.figure import Figure
from positions import EMPTY, FULL, IMPOSSIBLE, LATE, MIDDLE

import askwell
from askwell.errors import ImpossibleError, InputError

QUESTIONS = ["(size Red)", "(topleft (coloredTiles Purple))", "(touch Red Blue)", "(draw Blue)"]


def test_the_empty_board_has_every_world_and_equally_likely_sizes():
    belief = askwell.belief(EMPTY)
    assert len(belief) == 1_653_456
    assert belief.score("(size Red)").eig == pytest.approx(log2(3), abs=1e-12)


def test_an_answer_is_worth_what_it_removes_on_average():
    belief = askwell.belief(MIDDLE, noise=0.1)
    for question in QUESTIONS:
        after = sum(p * belief.given(question, said).entropy for said, p in belief.distribution(question).items())
        assert belief.entropy - after == pytest.approx(belief.score(question).eig, abs=1e-9)


def test_hearing_a_tiles_colour_is_seeing_it():
    heard, seen = askwell.belief(MIDDLE, given={"(color 1A)": "water"}), askwell.belief("W" + MIDDLE[1:])
    assert np.array_equal(heard.worlds, seen.worlds)
    assert heard.weights == pytest.approx(seen.weights)


def test_functions_and_vectors_are_questions_too():
    belief = askwell.belief(LATE)
    sizes = (belief.worlds == 2).sum(axis=(1, 2))
    expected = belief.score("(size Red)").eig
    assert [s.eig for s in belief.score([lambda board: (board == 2).sum(), sizes])] == pytest.approx([expected] * 2)
    assert len(belief.given(sizes, 3)) == len(belief.given("(size Red)", 3)) == (sizes == 3).sum()


def test_what_conflicts_is_named():
    with pytest.raises(ImpossibleError, match="Red is at 1A, 3C, which are not in one row or column"):
        askwell.belief(IMPOSSIBLE)
    with pytest.raises(ImpossibleError, match=r"\(size Red\) is 2, the answer can only be no"):
        askwell.belief(MIDDLE, given=[("(size Red)", 2), ("(> (size Red) 2)", "yes")])


@pytest.mark.parametrize("options", [{"noise": 0.5}, {"noise": float("nan")}, {"prior": "flat"}, {"seed": -1}])
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        askwell.belief(LATE, **options)


def test_savings_are_the_expected_fall_in_the_tiles_variance():
    def spread(belief):
        p = np.einsum("w,wrck->rck", belief.weights, belief.worlds[..., None] == np.arange(4))
        return (p * (1 - p)).sum()

    belief = askwell.belief(LATE)
    after = sum(p * spread(belief.given("(size Red)", said)) for said, p in belief.distribution("(size Red)").items())
    score = belief.score("(size Red)", details=True)
    assert (score.savings, score.template) == (pytest.approx(spread(belief) - after), "(size _)")


def test_answers_on_a_revealed_board():
    assert [askwell.answer(FULL, q) for q in ("(size Red)", "(orient Blue)", "(size (color 1A))")] == [3, "H", None]
    assert {askwell.answer(FULL, "(draw Blue)", seed=seed) for seed in range(12)} == {"4A", "4B"}
    with pytest.raises(InputError, match="expected a revealed board"):
        askwell.answer(LATE, "(size Red)")


def test_threads_and_worker_processes_get_the_same_bits():
    scores = partial(askwell.score, questions=QUESTIONS)
    expected = [scores(MIDDLE), scores(LATE)] * 4
    with ThreadPoolExecutor(8) as threads, ProcessPoolExecutor(1, get_context("spawn")) as processes:
        assert list(threads.map(scores, [MIDDLE, LATE] * 4)) == expected
        assert list(processes.map(scores, [MIDDLE, LATE] * 4)) == expected
        assert processes.submit(askwell.score, askwell.belief(LATE), QUESTIONS[0]).result() == expected[1][0]


def test_users_text_stays_text_when_shown():
    results = askwell.score(LATE, ["(size Red)", "(<b>[red]\x1b[2J)"])
    assert "<b>" not in results._repr_html_()
    assert "\x1b" not in str(results)
    assert "[red]" in str(results)


def test_plots_show_the_figures():
    scores = askwell.score(LATE, QUESTIONS, details=True)
    assert [bar.get_width() for bar in askwell.plot(scores, Figure().subplots()).patches] == [s.eig for s in scores]
    assert sum(bar.get_width() for bar in askwell.plot(scores[0], Figure().subplots()).patches) == pytest.approx(1)
    assert "worlds" in askwell.plot(LATE, Figure().subplots()).get_title()


@pytest.mark.parametrize("settings", [{"noise": 0.2}, {"given": {"(size Red)": 3}}])
def test_settings_apply_to_a_belief_as_to_its_board(settings):
    belief, expected = askwell.belief(MIDDLE), askwell.score(MIDDLE, "(size Blue)", **settings).eig
    assert askwell.score(belief, "(size Blue)", **settings).eig == expected != belief.score("(size Blue)").eig
    for several in [belief, MIDDLE], {"a": belief, "b": MIDDLE}:
        assert [score.eig for score in askwell.score(several, "(size Blue)", **settings)] == [expected] * 2


def test_several_beliefs_are_scored_under_their_own_rules():
    from askwell.domains.battleship import battleship, read_rules

    small = askwell.belief("HHHH/HHHH/HHHH/HHHW", domain=battleship(read_rules(None, shape="4x4")))
    assert askwell.score([small], "(color 2B)")[0].eig == small.score("(color 2B)").eig
    with pytest.raises(InputError, match="other rules"):
        askwell.score([askwell.belief(LATE), small], "(color 2B)")


def test_a_list_or_a_column_is_a_vector_of_answers():
    import pandas as pd

    belief = askwell.belief(LATE)
    sizes = [int((world == 2).sum()) for world in belief.worlds]
    for vector in sizes, pd.Series(sizes), pd.Series(sizes, dtype="Int64").replace(2, pd.NA):
        assert (
            belief.score(vector).eig == askwell.score(LATE, vector).eig == pytest.approx(belief.score("(size Red)").eig)
        )
    assert belief.score(np.ma.masked_equal(sizes, 2)).undefined == pytest.approx(belief.distribution("(size Red)")[2])
    assert len(belief.given([size == 3 for size in sizes], "yes")) == sizes.count(3)


def test_a_negative_answer_may_have_any_minus_sign():
    belief = askwell.belief(LATE)
    assert {belief.given("(- 2 (size Red))", said).history[0][1] for said in (-1, "-1.0", "–1", "−1")} == {-1}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: askwell.score(askwell.belief(LATE), "(size Red)", prior="uniform"), "has the prior sizes"),
        (lambda: askwell.answer(askwell.belief(FULL), "(orient Red)", noise=7), "expected noise"),
        (lambda: askwell.belief(LATE, given=("(size Red)", 3)), "pair each question"),
        (lambda: askwell.belief(LATE, noise="0.1"), "expected noise"),
        (lambda: askwell.ask(LATE, 2.5), "whole number"),
        (lambda: askwell.best(LATE, np.int64(2), seed=-1), "expected a seed"),
        (lambda: askwell.score({}, "(size Red)"), "it has nothing"),
    ],
)
def test_a_setting_that_cannot_be_used_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
