import json
from itertools import product

import numpy as np
import pandas as pd
import pytest

import askwell
from askwell import AskwellError, Table


def bits(*chances):
    p = np.ravel(chances)
    return float(-(p[p > 0] * np.log2(p[p > 0])).sum())


def coin(p):
    return bits(p, 1 - p)


def belief(columns, noise=0.0, **options):
    return askwell.belief(domain=Table(pd.DataFrame(columns), **options), noise=noise)


@pytest.fixture(scope="module")
def animals():
    return askwell.belief(domain=Table("example"))


@pytest.mark.parametrize(
    ("english", "program"),
    [
        ("Is weight above 12 and habitat water?", "(and (> weight_kg 12) (== habitat water))"),
        ("weight >= -3.25", "(>= weight_kg -3.25)"),
        ("Is it a mammal or a bird?", "(or (== group mammal) (== group bird))"),
        ("Is habitat not water?", "(!= habitat water)"),
        ("Does it have fur?", "(== has_fur yes)"),
        ("is it not nocturnal", "(== is_nocturnal no)"),
        ("Does it have more than 4 legs?", "(> legs 4)"),
        ("Does it have legs?", "(> legs 0)"),
        ("Is it heavier than 1,000?", "(> weight_kg 1000)"),
        ("Is the lifespan between 1 and 5?", "(and (>= lifespan_years 1) (<= lifespan_years 5))"),
        ("What is the habitat?", "(value habitat)"),
        ("(and can_fly (not has_fur))", "(and (== can_fly yes) (== has_fur no))"),
        ("(> weight 1e3)", "(> weight_kg 1000)"),
        ("(> 3 LEGS)", "(< legs 3)"),
    ],
)
def test_questions_are_read(animals, english, program):
    assert animals.score(english).program == program


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("(== habtat water)", "did you mean habitat"),
        ("(== habitat lava)", "a value of habitat"),
        ("(> habitat water)", "numbers or dates"),
        ("(> weight nan)", "expected a number"),
        ("(and legs can_fly)", "compare it"),
        ("(== name dog)", "cannot be asked about"),
        ("Is habitat lava?", "lava"),
    ],
)
def test_mistakes_are_named(animals, question, message):
    with pytest.raises(AskwellError, match=message):
        animals.score(question)


def test_awkward_names_and_values_read_back():
    random = np.random.default_rng(0)
    known = belief(
        {
            "Weight (kg)": random.normal(size=40).round(2),
            "Größe": random.integers(-3, 3, 40),
            "price, net": random.random(40) * 1e-7,
            "colour": random.choice(["black", "white", "black and white", "red (dark)", "{0}", "12"], 40),
            "sold on": pd.to_datetime("2020-01-01") + pd.to_timedelta(random.integers(0, 999, 40), "D"),
            0: random.integers(0, 15, 40),
            "hasTail": random.random(40) < 0.5,
            "value": random.choice(["a b", "a_b", "TRUE"], 40),
        }
    )
    for score in askwell.ask(known, 60, type="any"):
        assert known.score(score.program).program == score.program
        assert known.score(score.english).eig == pytest.approx(score.eig), score.english


def test_equal_words_mean_each_columns_own_value():
    known = belief({"x": [2, 3, 4, 5], "y": [0, 1, 2, 3], "z": ["3", "p", "p", "q"]})
    assert known.distribution("(or (> x 3) (or (> y 3) (== z 3)))")[True] == 0.75


def test_a_blank_answers_as_the_known_values_are_distributed():
    known = belief({"x": [1, 2, 3, None]})
    assert known.score("(> x 2)").eig == pytest.approx(coin(1 / 3) * 3 / 4)
    assert known.given("(> x 2)", "yes").weights == pytest.approx([3 / 4, 1 / 4])
    assert known.distribution("(value x)") == pytest.approx({1: 1 / 3, 2: 1 / 3, 3: 1 / 3})
    # A blank has one value throughout a question.
    assert known.distribution("(and (> x 1) (< x 3))")[True] == pytest.approx(1 / 3)
    assert known.score("(or (> x 2) (<= x 2))").eig == 0


def test_a_weight_is_as_good_as_repeated_rows():
    frame = pd.DataFrame({"x": [1, 2, None, 4], "kind": list("ppqq"), "w": [3, 1, 2, 1]})
    weighted = belief(frame, weight="w", about="kind")
    repeated = belief(frame.loc[frame.index.repeat(frame.w)], about="kind", ignore="w")
    assert weighted.score("(> x 1)").eig == pytest.approx(repeated.score("(> x 1)").eig)


def test_about_counts_only_that_column_and_never_asks_it():
    known = belief({"x": [1, 2, 3, 4], "y": [0, 1, 0, 1], "kind": list("pppq")}, about="kind")
    assert known.score("(> x 2)").eig == pytest.approx(coin(1 / 4) - 1 / 2)
    (first,) = askwell.ask(known, 1)
    assert (first.size, first.eig) == (1, pytest.approx(coin(1 / 4)))
    with pytest.raises(AskwellError, match="cannot be asked"):
        known.score("(== kind p)")


def test_costs_decide_between_equally_good_columns():
    columns = {"x": [0, 0, 1, 1], "y": [0, 1, 0, 1], "z": [0, 0, 0, 1]}
    assert "y" in askwell.ask(belief(columns, costs={"x": 2}))[0].program
    assert "z" in askwell.ask(belief(columns, costs={"z": 0.5}))[0].program
    table = belief(columns, costs={"x": 2}).domain
    assert [table.cost(table.read(q)) for q in ("(and y z)", "(and x y)", "(or x x)")] == [1, 3, 2]


@pytest.mark.parametrize(("seed", "about"), [*product(range(5), (None, "kind"))])
def test_ask_finds_what_trying_every_question_finds(seed, about):
    random = np.random.default_rng(seed)
    x, y, z, kind = random.integers(2, 6, (4, 30))
    frame = pd.DataFrame({"x": x, "y": np.array(list("..pqrs"))[y], "z": z > 4, "kind": kind, "w": random.random(30)})
    singles = np.array([z > 4, *(test for value in range(2, 6) for test in (x > value, x == value, y == value))])
    singles = np.r_[singles, ~singles]
    pairs = (singles[:, None] & singles).reshape(-1, 30)
    questions = np.unique((np.r_[pairs, ~pairs][:, None] & singles).reshape(-1, 30), axis=0)
    weights = (frame.w / frame.w.sum()).to_numpy()[:, None] * (np.eye(6)[kind] if about else np.eye(30))
    whole = weights.sum(axis=0)
    most = max(coin(yes.sum()) + bits(whole) - bits(yes, whole - yes) for yes in questions @ weights)
    known = belief(frame, weight="w", about=about, ignore=[] if about else ["kind"])
    assert askwell.ask(known)[0].eig == pytest.approx(most, abs=1e-5)


@pytest.mark.parametrize(("noise", "about"), [*product((0, 0.2), (None, "kind"))])
def test_with_blanks_and_noise_each_column_gets_its_best_threshold(noise, about):
    random = np.random.default_rng(1)
    x = np.where(random.random(60) < 0.3, np.nan, random.integers(0, 12, 60))
    known = belief({"x": x, "kind": random.integers(2, 5, 60)}, noise, about=about, ignore=[] if about else ["kind"])
    most = max(score.eig for score in known.score([f"(> x {value})" for value in range(12)]))
    assert known.score(next(known.domain.questions(known.posterior, noise, 1, [0]))).eig == pytest.approx(most)


def test_a_large_table_gives_up_its_hidden_rule():
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 1000, (40_000, 24))).add_prefix("x")
    frame["kind"] = (frame.x3 > 400) & (frame.x7 < 700) | (frame.x11 > 950)
    known = belief(frame, about="kind")
    assert askwell.ask(known, 1)[0].eig == pytest.approx(known.entropy)


@pytest.mark.parametrize("columns", [{"x": [5]}, {"x": [5, 5], "y": ["p", "p"]}])
def test_rows_that_are_alike_leave_nothing_to_ask(columns):
    assert askwell.ask(belief(columns)) == []


@pytest.mark.parametrize(
    ("values", "above", "below"),
    [([2, 3], 2, 3), ([2, 4], 3, 3), ([-0.31, -0.12], -0.2, -0.2), ([110, 870], 500, 500), ([1.1, 1.2], 1.15, 1.15)],
)
def test_thresholds_are_round(values, above, below):
    (column,) = Table(pd.DataFrame({"x": values})).columns
    assert (column.threshold(0, 1, True), column.threshold(0, 1, False)) == (above, below)


@pytest.mark.parametrize("values", [[1.0, np.nextafter(1, 2)], [-1e308, 1.7e308], [0, 5e-324], [2**53 - 1, 2**53]])
def test_thresholds_part_any_two_numbers(values):
    assert askwell.ask(belief({"x": values}))[0].eig == 1


def test_the_commands_agree(cli):
    table = "--table", "example", "--about", "group", "--given", "Does it have fur?", "no", "--json"
    (first, *_) = json.loads(cli("ask", *table)[1])
    assert json.loads(cli("score", first["english"], *table)[1])[0]["eig"] == pytest.approx(first["eig"])
    assert max(row["eig"] for row in json.loads(cli("best", "--max-size", 5, *table)[1])) >= first["eig"] - 1e-9


def test_a_question_is_asked_rather_than_its_denial():
    assert askwell.ask(belief({"name": ["cat", "fish"], "furry": ["yes", "no"]}))[0].english == "Is furry true?"
