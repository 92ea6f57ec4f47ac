"""The laws that hold in every domain."""

import json
import pickle
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import askwell
from askwell.domains import load_domain
from askwell.grammar import Grammar
from askwell.studies import Study

RACE = str(Path(__file__).parents[2] / "examples" / "race.py")
# How the command names each, and a situation with few worlds.
DOMAINS = {
    "battleship": ([], "HHWHHH/HHHWRH/WHHWHH/HBHWHH/HHHHPW/HHWHHH"),
    "monsters": (["--domain", "monsters"], None),
    "own": (["--domain", RACE], None),
    "table": (["--table", "example"], None),
}
every_domain = pytest.mark.parametrize("name", DOMAINS)


@cache
def belief_in(name):
    words, board = DOMAINS[name]
    return askwell.belief(board, domain=askwell.Table("example") if name == "table" else load_domain(*words[1:]))


@cache
def programs_in(name):
    drawn = Grammar.of(belief_in(name).domain.language, max_size=7).sample(1500, seed=1).programs
    return [program for program in drawn if program.reads_world][:120]


def informative_in(name):
    return [score for score in belief_in(name).score(programs_in(name)) if score.eig and not score.undefined]


@every_domain
def test_a_belief_is_a_distribution_over_its_worlds(name):
    belief = belief_in(name)
    assert len(belief.worlds) == len(belief.weights) == len(belief) > 1
    assert belief.weights.sum() == pytest.approx(1)
    assert belief.entropy == pytest.approx(-belief.weights @ np.log2(belief.weights))
    assert belief.situation.name in belief._repr_html_()


@every_domain
def test_programs_read_back_from_their_text_and_from_their_english(name):
    belief, programs = belief_in(name), programs_in(name)
    assert [belief.domain.read(str(program)) for program in programs] == programs
    scores = belief.score(programs)
    again = belief.score([score.english for score in scores])
    assert [(s.english, s.error) for s in again if s.error] == []
    assert [s.eig for s in again] == pytest.approx([s.eig for s in scores], abs=1e-12)


@every_domain
def test_eig_is_the_expected_fall_in_entropy(name):
    exact = belief_in(name)
    for belief in exact, askwell.belief(exact.situation, domain=exact.domain, noise=0.1):
        for program in [score.program for score in informative_in(name)[:8]]:
            left = sum(p * belief.given(program, said).entropy for said, p in belief.distribution(program).items())
            score = belief.score(program, details=True)
            assert score.eig == pytest.approx(belief.entropy - left, abs=1e-9)
            assert score.eig <= exact.score(program).eig + 1e-12
            assert score.savings > 0


@every_domain
def test_a_python_function_of_a_world_is_a_question(name):
    belief = belief_in(name)
    first = repr(belief.worlds[0])
    alike = np.array([repr(world) == first for world in belief.worlds])
    assert belief.score(lambda world: repr(world) == first).eig == belief.score(alike).eig > 0


@every_domain
def test_best_beats_every_sampled_program_where_it_is_proven(name):
    found = askwell.best(belief_in(name), 4, type="any", effort=0.1)
    assert found[-1].eig <= belief_in(name).entropy + 1e-12
    assert found[0].proven or not belief_in(name).domain.language.has_whole_grammar
    for row in found:
        assert row.eig == belief_in(name).score(row.program).eig
        rivals = [score.eig for score in informative_in(name) if score.size <= row.max_size]
        assert row.eig >= max(rivals, default=0) - 1e-12


@every_domain
def test_asking_and_answering_narrows_down_to_the_truth(name):
    belief, rng = belief_in(name), np.random.default_rng(0)
    for _ in range(3):
        suggestions = askwell.ask(belief, 3)
        assert len({score.program for score in suggestions}) == len(suggestions) > 0
        assert all(score.eig > 0 and score.undefined == 0 and score.english for score in suggestions)
        answers = [*belief.distribution(suggestions[0].program)]
        before, belief = belief, belief.given(suggestions[0].english, answers[rng.integers(len(answers))])
        assert len(belief) < len(before)
        if belief.entropy == 0:
            assert askwell.ask(belief) == askwell.best(belief) == []
            break


@every_domain
def test_a_domain_travels_to_another_process(name):
    belief, programs = belief_in(name), [*map(str, programs_in(name))]
    domain, situation = pickle.loads(pickle.dumps((belief.domain, belief.situation)))
    assert askwell.belief(situation, domain=domain).score(programs) == belief.score(programs)


@every_domain
def test_the_commands_agree_with_the_library(name, cli):
    words, board = DOMAINS[name]
    belief, first = belief_in(name), informative_in(name)[0]
    said = next(iter(belief.distribution(first.program)))
    words = [*([board] if board else []), *words, "--given", first.english, said, "--json"]
    after = belief.given(first.program, said)
    for command, expected in (["ask"], askwell.ask(after)), (["best", "--max-size", 2], askwell.best(after, 2)):
        status, out, _ = cli(*command, *words)
        assert status == 0
        assert [(row["program"], row["eig"]) for row in json.loads(out)] == [(s.program, s.eig) for s in expected]


@every_domain
@pytest.mark.parametrize("model", ["paper", "learned"])
def test_a_model_fits_and_survives_its_file(name, model, tmp_path):
    belief = belief_in(name)
    asked = [score.program for score in sorted(informative_in(name), key=lambda score: score.size)[:6]]
    rows = [{"board": "a", "question": program} for program in asked for _ in range(3)]
    study = Study.from_rows(rows, belief.domain, {"a": belief.situation})
    fitted = askwell.fit(model, study, samples=1000)
    fitted.save(tmp_path / "model.json")
    loaded = askwell.load_model(tmp_path / "model.json", belief.domain)
    programs = [belief.domain.read(program) for program in asked]
    log_prob = fitted.predict(belief, programs)["log_prob"]
    assert 0 < np.exp(log_prob).sum() <= 1.05
    assert loaded.predict(belief, programs)["log_prob"] == pytest.approx(log_prob)
    assert askwell.ask(belief, 2, model=loaded)
