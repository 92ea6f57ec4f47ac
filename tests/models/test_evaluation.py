import numpy as np
import pytest
from models.toy import OPTIONS, PROGRAMS, people, probabilities
from scipy.stats import spearmanr

import askwell
from askwell import AskwellError

ROWS = people(40)


@pytest.mark.parametrize("model", ["paper", "reuse"])
@pytest.mark.parametrize(("column", "value"), [("board", "???"), ("person", 0)])
def test_nothing_that_is_held_out_reaches_the_fit(model, column, value):
    options = OPTIONS | {"sampler": "plain" if column == "board" else "hybrid"}
    changed = [row | {"question": "(sum f1 f6)"} if row[column] == value else row for row in ROWS]
    one, other = (askwell.evaluate(model, rows, hold_out=column, **options).models for rows in (ROWS, changed))
    alone = askwell.fit(model, [row for row in ROWS if row[column] != value], **options)
    part = "weights" if model == "paper" else "counts"
    for fitted in one[0], other[0]:
        assert getattr(fitted, part) == pytest.approx(getattr(alone, part), abs=1e-9)
    assert getattr(one[1], part) != pytest.approx(getattr(other[1], part), abs=1e-3)


def test_a_row_is_the_likelihood_and_rank_correlation_of_its_questions():
    result = askwell.evaluate("paper", ROWS, **OPTIONS)
    log_p = dict(zip(PROGRAMS, np.log(probabilities("???", result.models[0].weights)).round(9), strict=True))
    asked = [row["question"] for row in ROWS[:40]]

    def rho(questions):
        return spearmanr([asked.count(q) for q in questions], [log_p[q] for q in questions]).statistic

    expected = {"questions": 40, "log_likelihood": sum(map(log_p.get, asked)), "rho": rho(asked)}
    expected["rho_distinct"] = rho(list(set(asked)))
    assert {name: result[0][name] for name in expected} == pytest.approx(expected)
    assert [row["log_prob"] for row in result.questions[:40]] == pytest.approx([*map(log_p.get, asked)])
    assert [(row["row"], row["person"]) for row in result.questions] == [(n + 1, n % 5) for n in range(160)]


def test_folds_share_models_and_still_predict_everyone():
    result = askwell.evaluate("paper", ROWS, hold_out="person", folds=2, **OPTIONS)
    assert [(row["person"], row["questions"]) for row in result] == [(str(person), 32) for person in range(5)]
    assert len(set(result.models)) == 2


def test_groups_are_apart_and_one_with_nothing_to_learn_from_says_so():
    lone = {"board": "???", "question": "f1", "age": "child"}
    *adults, child = askwell.evaluate("paper", [*(row | {"age": "adult"} for row in ROWS), lone], by="age", **OPTIONS)
    alone = askwell.evaluate("paper", ROWS, **OPTIONS)
    assert [row["log_likelihood"] for row in adults] == pytest.approx([row["log_likelihood"] for row in alone])
    assert (child["age"], child["questions"], child["log_likelihood"]) == ("child", 0, None)
    assert "nothing is left" in child["error"]


def test_a_fitted_model_is_refitted_with_its_settings_or_tested_as_it_is():
    model = askwell.fit("paper", ROWS, without="type", **OPTIONS)
    assert askwell.evaluate(model, ROWS) == askwell.evaluate("paper-no-type", ROWS, **OPTIONS)
    as_it_is = askwell.evaluate(model, ROWS, refit=False)
    assert as_it_is.log_likelihood == pytest.approx(model.record["fit"]["log_likelihood"])


def test_one_board_cannot_be_held_out():
    with pytest.raises(AskwellError, match="at least two"):
        askwell.evaluate("paper", ROWS[:40], **OPTIONS)


def test_the_likelihood_on_the_public_data_hardly_moves_with_the_seed(shared):
    one, other = (
        askwell.evaluate("paper", shared / "data/rothe", boards="3-18", samples=15_000, seed=seed) for seed in (1, 2)
    )
    assert 0 < abs(one.log_likelihood - other.log_likelihood) < 0.02
    total = one.summary()
    assert (total["questions"], total["left_out"]) == (530, 12)
    assert (total["log_likelihood"] / 16, total["rho"]) == pytest.approx((-233, 0.67), rel=0.01)
