import json
import math

import numpy as np
import pytest

import askwell
from askwell.grammar import Grammar
from askwell.search import informative_programs

QUICK = {"effort": 0.1}


@pytest.fixture(scope="module")
def found():
    return askwell.best(None, 7, **QUICK)


def test_a_row_for_each_size_with_the_exact_gain_of_a_program_of_the_grammar(found):
    belief = askwell.belief()
    assert [row.max_size for row in found] == [*range(1, 8)]
    assert [row.eig for row in found] == sorted(row.eig for row in found)
    for row in found:
        assert row.size <= row.max_size
        assert (row.eig, row.undefined) == (belief.score(row.program).eig, 0)
        assert Grammar.of(belief.domain.language).log_probability(belief.domain.read(row.program)) > -math.inf
        assert row.proven == (row.max_size <= found.proven_size)
    assert found.ceiling == belief.entropy > found[-1].eig
    assert f"Proven best up to size {found.proven_size};" in str(found)


def test_known_values_on_a_board_of_the_paper(shared):
    belief = askwell.belief(shared / "data/rothe/contexts/board_9.txt", prior="uniform")
    found = askwell.best(belief)
    assert found.proven_size == 6
    assert found[4].eig == pytest.approx(3.60, abs=0.005)
    assert found[7].eig > 4.3


def test_the_number_of_threads_makes_no_difference():
    board = "HHHHHH/HHHHHH/HHWHHH/HHHHHH/HWHHBH/HHHHHH"
    one, two = (askwell.best(askwell.belief(board, jobs=jobs), 7, effort=0.05).rows() for jobs in (1, 3))
    assert one == two


@pytest.mark.parametrize(("type", "name", "most"), [("yes/no", "boolean", 1), ("color", "color", 2)])
def test_one_type_of_answer(type, name, most):
    found = askwell.best(None, 5, type=type, **QUICK)
    assert {row.type for row in found} == {name}
    assert 0.99 < found[-1].eig <= most


def test_noise_lowers_the_ceiling_of_a_yes_or_no():
    found = askwell.best(askwell.belief(domain="monsters", noise=0.1), 4, type="yes/no")
    assert found[-1].eig == pytest.approx(1 + 0.1 * math.log2(0.1) + 0.9 * math.log2(0.9))
    assert found.proven_size == 4


def test_a_question_that_tells_everything_is_proven_at_any_size():
    found = askwell.best(askwell.belief("r,Square,3/b,Square,3/p,Square,?", domain="monsters"), 30)
    assert {(row.program, row.proven) for row in found} == {("(legs p)", True)}
    assert "1-30" in str(found)


def test_a_sampled_belief_has_error_bars_and_no_proof(tmp_path):
    found = askwell.best(askwell.belief(domain="classic"), 3, **QUICK)
    assert (found.ceiling, found.proven_size) == (None, 0)
    assert all(0 < row.eig_error < 0.05 and not row.proven for row in found)
    assert "±" in str(found)
    assert found.plot(tmp_path / "best.svg").containers[0].has_yerr


def test_a_time_budget_is_kept_and_always_gives_an_answer(monkeypatch):
    readings = iter(range(10**6))
    monkeypatch.setattr("askwell.search.frontier.monotonic", lambda: next(readings))
    found = askwell.best(askwell.belief(domain="monsters"), 7, seconds=0.5)
    assert len(found) == 7
    assert next(readings) < 100


def test_the_plot_shows_each_size_under_the_ceiling(found, tmp_path):
    axes = found.plot(tmp_path / "best.png")
    assert (tmp_path / "best.png").read_bytes().startswith(b"\x89PNG")
    assert np.array_equal(axes.lines[0].get_xydata(), [(row.max_size, row.eig) for row in found])
    assert axes.lines[-1].get_ydata()[0] == found.ceiling


def test_candidates_for_ask_are_informative_and_defined():
    belief = askwell.belief()
    programs = informative_programs(belief, belief.domain.language.answer_types("tile"), effort=0.05)
    eig, undefined, _ = belief.information(programs)
    assert len({program.size for program in programs}) > 3
    assert eig.min() > 0
    assert not undefined.any()


def test_the_command(cli, tmp_path):
    status, out, _ = cli("best", "--domain", "monsters", "--max-size", 3, "--json", "--plot", tmp_path / "a.pdf")
    assert status == 0
    assert [(row["program"], row["proven"]) for row in json.loads(out)][::2] == [
        ("(legs r)", True),
        ("(+ (legs r) (legs p))", True),
    ]
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_with_one_world_left_there_are_no_rows(cli):
    status, out, err = cli("best", "r,Square,1/b,Square,1/p,Circle,2", "--domain", "monsters", "--json")
    assert (status, json.loads(out)) == (0, [])
    assert "Only one world" in err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--max-size", 0], "size of 1 or more"),
        (["--max-size", 31], "limit of size 30"),
        (["--effort", "nan"], "an effort above 0"),
        (["--seconds", 0], "above 0 seconds"),
        (["--seconds", 1, "--effort", 2], "not both"),
        (["--type", "smell"], "expected the answer type"),
        (["--plot", "best.doc"], ".png, .svg or .pdf"),
    ],
)
def test_bad_options_are_refused(cli, words, message):
    status, out, err = cli("best", *words)
    assert (status, out) == (2, "")
    assert message in err
