import csv
import pickle

import numpy as np
import pytest
from models.toy import DICE, OPTIONS, PROGRAMS, WEIGHTS, people, probabilities

import askwell
from askwell import AskwellError, Feature
from askwell.models.newton import Observed, fit_weights
from askwell.models.training import LeftOutWarning

FEW = people(40)


@pytest.mark.parametrize("sampler", ["hybrid", "plain"])
def test_fitting_recovers_known_weights(sampler):
    true = WEIGHTS | {"third": 0.6}
    third = Feature("third", lambda program: "third" in program)
    model = askwell.fit("paper", people(2000, true), domain=DICE, samples=40_000, sampler=sampler, features=[third])
    assert list(model.weights) == list(true)
    for name, weight in true.items():
        assert model.weights[name] == pytest.approx(weight, abs=3 * model.errors[name])
        assert model.errors[name] < 0.15


def test_predictions_are_the_definition_and_sum_to_one():
    model, belief = askwell.fit("paper", FEW, **OPTIONS), askwell.belief("??4", domain=DICE)
    outside = DICE.read("(not (is f1 (face first)))")
    *log_prob, none = model.predict(belief, [*PROGRAMS, outside])["log_prob"]
    assert np.exp(log_prob) == pytest.approx(probabilities("??4", model.weights))
    assert np.isnan(none)
    found = model.candidates(belief)
    assert dict(zip(found.programs, found.share, strict=True)) == pytest.approx(
        dict(zip(PROGRAMS, np.exp(log_prob), strict=True))
    )


def test_the_reuse_baseline_is_smoothed_counts_that_sum_to_one():
    rows = [{"board": "???", "question": question} for question in ["(face first)"] * 3 + ["f1"]]
    model = askwell.fit("reuse", rows, **OPTIONS)
    p = dict(
        zip(PROGRAMS, np.exp(model.predict(askwell.belief("1??", domain=DICE), PROGRAMS)["log_prob"]), strict=True)
    )
    assert sum(p.values()) == pytest.approx(1)
    assert p["(face first)"] - p["(face second)"] == pytest.approx(3 / (4 + 2))


@pytest.mark.parametrize("start", [0.0, 50.0, -300.0])
def test_newton_finds_the_log_odds_from_any_start(start):
    coin = Observed(np.array([[0.0], [1.0]]), np.zeros(2), np.array([10.0]), 40)
    fit = fit_weights([coin], np.array([start]), ridge=1e-9)
    assert fit.weights == pytest.approx([np.log(30 / 10)], abs=1e-4)
    assert fit.errors == pytest.approx([np.sqrt(1 / 10 + 1 / 30)], rel=1e-3)


def test_a_feature_may_use_the_belief_and_eig_in_any_units():
    def fitted(unit):
        share = Feature("share", lambda program, belief, eig: unit * eig / belief.entropy)
        return askwell.fit("paper", FEW, features=share, **OPTIONS).weights["share"] * unit

    assert fitted(1e9) == pytest.approx(fitted(1e3), rel=1e-3)


def test_a_feature_of_one_rare_question_cannot_give_it_more_than_certainty():
    rare = "(+ (+ (size Red) 7) (rowL (topleft (coloredTiles Blue))))"
    rows = [{"board": "BBWWWW/WWWWWW/RRHHHH/WWWWWW/HHHHHH/WWWWWW", "question": rare}]
    model = askwell.fit("paper", rows, samples=100, features=[Feature("rare", lambda program: program == rare)])
    assert -0.5 < model.record["fit"]["log_likelihood"] <= 0


@pytest.mark.parametrize(
    ("name", "without", "left"),
    [
        ("paper-no-information", (), "complexity type_boolean type_number type_face reads_board"),
        ("paper-no-type", "eig_zero", "eig complexity reads_board"),
        ("paper-no-complexity", ["type", "information", "reads_board"], ""),
    ],
)
def test_any_feature_can_be_lesioned(name, without, left):
    assert list(askwell.fit(name, FEW, without=without, **OPTIONS).weights) == left.split()


def test_each_group_is_fitted_as_if_it_were_alone():
    others = people(40, WEIGHTS | {"eig": 1}, age="child")
    models = askwell.fit("paper", [row | {"age": "adult"} for row in FEW] + others, by="age", **OPTIONS)
    assert models["child"].weights == pytest.approx(askwell.fit("paper", others, **OPTIONS).weights, abs=1e-9)
    assert models["adult"].weights["eig"] < 0 < models["child"].weights["eig"]


def test_rows_that_cannot_be_used_are_reported():
    rows = [{"board": "???", "question": "(not (is f1 f2))"}, {"board": "???", "question": "(fase first)"}, *FEW]
    with pytest.warns(LeftOutWarning, match=r"row 1: outside the grammar.*\(not[\s\S]*row 2: [\s\S]*did you mean face"):
        model = askwell.fit("paper", rows, **OPTIONS)
    assert [row["row"] for row in model.record["data"]["left_out"]] == [1, 2]
    assert model.weights == askwell.fit("paper", FEW, **OPTIONS).weights
    with pytest.raises(AskwellError, match=r"no question that the model paper can use; row 1"):
        askwell.fit("paper", rows[:2], **OPTIONS)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"without": "complexty"}, "did you mean complexity"),
        ({"features": [Feature("eig", len)]}, "already a feature named eig"),
        ({"features": [len]}, "askwell.Feature"),
        ({"features": [Feature("bad", lambda program: 1 / 0)]}, "feature bad failed on .*ZeroDivision"),
        ({"features": [Feature("bad", lambda program: np.nan)]}, "must be finite"),
        ({"sampler": "magic"}, "hybrid or plain"),
        ({"seed": -1}, "seed to be a whole number"),
        ({"samples": 10**9}, "limit"),
        ({"sample": 5}, "no option named sample"),
        ({"by": "age"}, "no column named age"),
    ],
)
def test_a_bad_option_is_explained(options, message):
    with pytest.raises(AskwellError, match=message):
        askwell.fit("paper", FEW, **OPTIONS | options)


def test_a_shipped_model_serves_other_rules_and_other_processes():
    model = pickle.loads(pickle.dumps(askwell.load_model("paper")))
    belief = askwell.belief("/".join(["WWWWWWWW"] * 4 + ["HHHHHWWW"] * 4), domain="collaborative")
    (log_prob,) = model.predict(belief, [belief.domain.read("(size Orange)")])["log_prob"]
    assert -6 < log_prob < -2
    with pytest.raises(AskwellError, match="for battleship, not dice"):
        model.predict(askwell.belief("???", domain=DICE), PROGRAMS)


def test_the_shipped_energies_follow_the_printed_ones(shared):
    model = askwell.load_model("paper")
    with open(shared / "cases/paper_novel.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    scores = askwell.score(shared / "data/rothe/contexts", rows, model=model)
    assert np.corrcoef([score.energy for score in scores], [float(row["paper_energy"]) for row in rows])[0, 1] > 0.95
