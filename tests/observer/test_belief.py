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
