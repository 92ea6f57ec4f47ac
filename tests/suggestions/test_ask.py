import json

import numpy as np
import pytest
from positions import FULL, LATE, MIDDLE

import askwell
from askwell.engine import answers, lower
from askwell.errors import InputError


def partition(belief, program):
    codes = answers(lower([belief.domain.read(program)], belief.domain.language), belief.posterior)[0]
    _, firsts, places = np.unique(codes, return_index=True, return_inverse=True)
    return firsts[places].tobytes()


@pytest.mark.parametrize("model", ["paper", "learned"])
@pytest.mark.parametrize("options", [{}, {"sample": True}, {"novel": True}, {"informative": 0.6}])
def test_suggestions_are_informative_defined_distinct_and_exactly_scored(model, options):
    belief = askwell.belief(LATE)
    scores = askwell.ask(belief, 12, model=model, **options)
    assert len(scores) == 12
    assert all(score.eig > 0 and score.undefined == 0 for score in scores)
    assert scores == askwell.score(belief, [score.program for score in scores], model=model)
    partitions = [partition(belief, score.program) for score in scores if "draw" not in score.program]
    assert len(set(partitions)) == len(partitions)


def test_the_likeliest_come_first():
    logs = [score.log_prob for score in askwell.ask(MIDDLE, 8)]
    assert logs == sorted(logs, reverse=True)


def test_the_dial_trades_likelihood_for_information():
    human, middle, greedy = (askwell.ask(LATE, 1, informative=dial)[0] for dial in (0, 0.5, 1))
    assert human.eig <= middle.eig <= greedy.eig
    assert human.eig < greedy.eig
    assert human.log_prob > greedy.log_prob


def test_novel_questions_differ_by_more_than_literals_from_the_data_and_each_other():
    belief = askwell.belief(LATE)
    known = [belief.domain.read(program) for program in askwell.load_model("paper").asked]
    novel = [
        belief.domain.read(score.program) for score in askwell.ask(belief, 8, model="paper", novel=True, sample=True)
    ]
    assert len({program.template() for program in novel} - {program.template() for program in known}) == 8
    assert not {partition(belief, p) for p in novel} & {partition(belief, p) for p in known if not p.chances}


def test_two_spellings_of_one_random_question_are_one_suggestion():
    from askwell.suggestions.sieve import sift

    belief = askwell.belief(LATE)
    programs = [belief.domain.read(text) for text in ("(draw Red)", "(draw (color 2E))", "(draw Blue)", "(color 2E)")]
    assert list(sift(belief, programs, 4)) == ["(draw Red)", "(draw Blue)"]


def test_samples_follow_the_seed_and_not_the_jobs():
    def drawn(seed, jobs):
        return askwell.ask(askwell.belief(MIDDLE, jobs=jobs), sample=True, seed=seed)

    assert drawn(1, 1) == drawn(1, 2) != drawn(2, 1)


@pytest.mark.parametrize(("word", "name"), [("yes/no", "boolean"), ("Number", "number"), ("colour", "color")])
def test_the_type_is_kept_to(word, name):
    assert [score.type for score in askwell.ask(MIDDLE, 4, type=word)] == [name] * 4


@pytest.mark.parametrize("options", [{"n": 0}, {"informative": 2}, {"type": "animal"}, {"model": "papr"}, {"seed": -1}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        askwell.ask(LATE, **options)


def test_with_one_world_left_it_says_so_and_prints_no_rows(cli):
    status, out, err = cli("ask", FULL, "--json")
    assert (status, json.loads(out)) == (0, [])
    assert "one world" in err


def test_without_a_board_it_uses_the_example(cli):
    status, out, _ = cli("ask", "-n", 2)
    assert (status, out.count("?"), "example" in out) == (0, 2, True)


def test_every_real_board_gets_five_suggestions(shared):
    for path in (shared / "data/rothe/contexts").iterdir():
        belief = askwell.belief(path)
        assert len({score.program for score in askwell.ask(belief) if score.eig > 0}) == 5


def test_asking_for_more_than_there_are_gives_all_that_there_are():
    belief = askwell.belief("BBWWWW/WWWWWW/RRHWWW/WWWWWP/WWWWWP/WWWWWW")
    assert askwell.ask(belief, 10**30)[0].eig == pytest.approx(belief.entropy)
