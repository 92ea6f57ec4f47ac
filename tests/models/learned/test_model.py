import json
import pickle

import numpy as np
import pytest
from models.learned.dice import DICE, PROGRAMS, THROWS, people

import askwell
from askwell.domains.battleship import battleship, read_rules
from askwell.grammar import Grammar
from askwell.models.catalogue import SHIPPED
from askwell.report.learned import section


@pytest.fixture(scope="module")
def fitted():
    return askwell.fit("learned", people(), domain=DICE)


@pytest.fixture(scope="module")
def shipped():
    return askwell.load_model("learned")


def log_probs(model, belief, programs):
    return model.predict(belief, [belief.domain.read(program) for program in programs])["log_prob"]


@pytest.mark.parametrize("throw", ["???", "?2?", "11?", "123"])
def test_probabilities_sum_to_one_on_any_board(fitted, throw, monkeypatch):
    assert fitted.weights
    estimated = fitted.predict(askwell.belief(throw, domain=DICE), PROGRAMS)
    assert np.exp(estimated["log_prob"]).sum() == pytest.approx(1, abs=3 * estimated["log_prob_error"][0])
    monkeypatch.setattr("askwell.models.learned.model.GRAIN", 1e-15)
    exact = fitted.predict(askwell.belief(throw, domain=DICE), PROGRAMS)
    assert np.exp(exact["log_prob"]).sum() == pytest.approx(1, abs=1e-12)
    assert not exact["log_prob_error"].any()


def test_probabilities_sum_to_one_over_battleships_endless_grammar(shipped):
    other = shipped.library.listing(1e-5, seed=7)
    predicted = shipped.predict(askwell.belief(), other.programs)
    total = other.weights @ np.exp(predicted["log_prob"] - shipped.library.log_probabilities(other.programs))
    assert abs(total - 1) < 3 * predicted["log_prob_error"][0] < 0.015


def test_it_covers_the_grammar_with_draw_and_nothing_else(shipped):
    belief = askwell.belief()
    inside = Grammar.of(belief.domain.language, chance=True).sample(400).programs
    assert any(program.chances for program in inside)
    assert np.isfinite(shipped.library.log_probabilities(inside)).all()
    outside = ["(== (size Red) 12)", "(topleft (set 1A 2B))", "(size Water)", "(== (draw Red) 1A)"]
    assert np.isnan(log_probs(shipped, belief, outside)).all()
    assert log_probs(shipped, belief, []).shape == (0,)


def test_candidates_agree_with_predictions_whatever_the_seed(shipped):
    belief = askwell.belief()
    assert len(shipped.candidates(belief, 0, 4).programs) > 2 * len(shipped.candidates(belief).programs)
    for seed, breadth in (0, 1), (1, 1), (0, 2):
        found = shipped.candidates(belief, seed, breadth)
        assert len(set(found.programs)) == len(found.programs)
        assert found.share.sum() == pytest.approx(1)
        assert found.log_prob == pytest.approx(shipped.predict(belief, found.programs)["log_prob"])


def test_it_knows_peoples_habits_and_still_invents(shipped):
    belief = askwell.belief()
    usual, odd = log_probs(shipped, belief, ["(not (== (color 3E) Water))", "(not (== Water (color 3E)))"])
    assert usual > -7 > odd
    novel = askwell.ask(belief, 10, model=shipped, novel=True)
    known = {belief.domain.read(program).template() for program in shipped.asked}
    assert len(novel) == 10
    assert all(score.eig > 0 and belief.domain.read(score.program).template() not in known for score in novel)


def test_an_answer_makes_its_question_rarer(shipped):
    belief = askwell.belief()
    before, after = (log_probs(shipped, b, ["(size Red)"]) for b in (belief, belief.given("(size Red)", 3)))
    assert after < before - 2


@pytest.mark.parametrize(
    "rules", [read_rules("collaborative"), read_rules("paper", shape="4x5", ships="Teal,Gold")], ids=["8x8", "4x5"]
)
def test_it_carries_over_to_other_rules(shipped, rules):
    domain = battleship(rules)
    belief = askwell.belief("/".join(["H" * domain.rules.columns] * domain.rules.rows), domain=domain)
    found = shipped.candidates(belief)
    assert 0.95 < np.exp(found.log_prob).sum() <= 1.001
    corners = [f"(topleft (coloredTiles {ship}))" for ship in domain.rules.ships]
    assert log_probs(shipped, belief, corners).min() > -6
    assert log_probs(askwell.load_model("learned", domain), belief, corners) == pytest.approx(
        log_probs(shipped, belief, corners)
    )


def test_cues_are_kept_only_if_people_follow_them(fitted):
    known, unknown = log_probs(fitted, askwell.belief("?4?", domain=DICE), ["(face second)", "(face third)"])
    assert unknown - known == pytest.approx(2, abs=0.7)
    blind = askwell.fit("learned", people(nats_a_bit=0), domain=DICE)
    known, unknown = log_probs(blind, askwell.belief("?4?", domain=DICE), ["(face second)", "(face third)"])
    assert unknown - known == pytest.approx(0, abs=0.4)


def test_the_tilt_leaves_each_kind_of_question_its_share(fitted):
    rows = people()
    expected = sum(np.exp(log_probs(fitted, askwell.belief(throw, domain=DICE), PROGRAMS)) for throw in THROWS)
    for start in "(face", "(total", "(===":
        share = expected[[program.startswith(start) for program in PROGRAMS]].sum() / len(THROWS)
        assert share == pytest.approx(np.mean([row["question"].startswith(start) for row in rows]), abs=0.02)


def test_nothing_of_a_held_out_board_reaches_its_fit():
    rows = people(10)
    changed = [row | {"question": "(< 2 (total third third))"} if row["board"] == THROWS[0] else row for row in rows]
    one, other = (askwell.evaluate("learned", data, domain=DICE).models for data in (rows, changed))
    assert [a.to_dict() == b.to_dict() for a, b in zip(one, other, strict=True)].count(True) == 1


@pytest.mark.parametrize("questions", [["(face first)"], ["3"], ["(face first)"] * 2, ["(face first)", "(> 2 1)"] * 9])
@pytest.mark.parametrize("throw", ["???", "123"])
def test_it_learns_from_very_little(questions, throw):
    model = askwell.fit("learned", [{"board": throw, "question": question} for question in questions], domain=DICE)
    probabilities = np.exp(log_probs(model, askwell.belief("??1", domain=DICE), PROGRAMS))
    assert probabilities.sum() == pytest.approx(1, abs=5e-3)


def test_more_boards_than_folds():
    throws = [f"{a}{b}?" for a in range(1, 7) for b in range(1, 6)]
    rows = [{"board": throw, "question": "(face third)"} for throw in throws]
    assert (
        np.exp(
            log_probs(askwell.fit("learned", rows, domain=DICE), askwell.belief("66?", domain=DICE), ["(face third)"])
        )
        > 0.7
    )


def test_lesions_and_a_users_own_feature(tmp_path):
    bare = askwell.fit("learned", people(), domain=DICE, without=["fragments", "cues"])
    assert (bare.weights, bare.fragments(0)) == ({}, [])
    with pytest.raises(askwell.AskwellError, match="did you mean rivals"):
        askwell.fit("learned", people(), domain=DICE, without="rival")
    third = askwell.Feature("third", lambda program: "third" in program)
    rows = [row for row in people() if "third" not in row["question"]]
    model = askwell.fit("learned", rows, domain=DICE, features=[third])
    assert model.weights["third"] > 2
    model.save(tmp_path / "model.json")
    assert askwell.load_model(tmp_path / "model.json", DICE, features=[third]).weights == model.weights
    with pytest.raises(askwell.AskwellError, match="features of your own"):
        askwell.load_model(tmp_path / "model.json", DICE)


def test_a_saved_or_pickled_model_predicts_the_same(fitted, shipped, tmp_path):
    fitted.save(tmp_path / "model.json")
    loaded, belief = askwell.load_model(tmp_path / "model.json", DICE), askwell.belief("?2?", domain=DICE)
    assert log_probs(loaded, belief, PROGRAMS) == pytest.approx(log_probs(fitted, belief, PROGRAMS), abs=1e-6)
    copy = pickle.loads(pickle.dumps(shipped))
    assert (copy.name, copy.asked, copy.to_dict()) == (shipped.name, shipped.asked, shipped.to_dict())


@pytest.mark.parametrize(
    "rule",
    [
        "question 1 1 (size",
        "question 1 1 (size 3))",
        "question 1 1 (sise S#1)",
        "question nan 1 H",
        "N -1 0 3",
        "N 1 0 <N>",
        "N 1 0 H",
        "Q 1 0 3",
        "N 1 0 Teal",
        "",
        3,
    ],
)
def test_a_damaged_rule_is_refused(rule, tmp_path):
    content = json.loads((SHIPPED / "learned.json").read_text())
    content["parameters"]["rules"] = [rule]
    (tmp_path / "model.json").write_text(json.dumps(content))
    with pytest.raises(askwell.AskwellError, match=r"model\.json"):
        askwell.load_model(tmp_path / "model.json")


@pytest.mark.parametrize(
    ("domain", "question"),
    [("monsters", "(== (shape r) Circle)"), (askwell.Table("example"), "(== legs 4)")],
    ids=["monsters", "table"],
)
def test_it_learns_in_other_domains(domain, question, tmp_path):
    belief = askwell.belief(domain=domain)
    rows = [{"board": belief.situation, "question": question}] * 40
    askwell.fit("learned", rows, domain=belief.domain).save(tmp_path / "model.json")
    assert log_probs(askwell.load_model(tmp_path / "model.json", belief.domain), belief, [question]) > -2


def test_the_reports_section():
    study = askwell.load_study(people(), domain=DICE)
    tables = {block.name: block.rows for block in section(study, {"domain": DICE}, lambda *_: None, 2).blocks[1:]}
    full, *_, bare = tables["learned_ablation"]
    assert full["loss"] == 0
    assert bare["loss"] == pytest.approx(full["log_likelihood"] - bare["log_likelihood"])
    assert bare["loss"] > 3 * bare["standard_error"] > 0
    assert "(> (face D#1) 3)" in [row["fragment"] for row in tables["learned_fragments"]]


def test_it_predicts_held_out_people(shared):
    evaluation = askwell.evaluate("learned", shared / "data/rothe")
    assert (len(evaluation), evaluation.summary()["questions"]) == (18, 605)
    assert evaluation.log_likelihood > -4.0


def test_the_shipped_model_is_what_a_fit_gives(shared, shipped):
    refitted = askwell.fit("learned", shared / "data/rothe")
    assert refitted.weights == pytest.approx(shipped.weights, abs=1e-4)
