import io
import json
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import askwell
from askwell import AskwellError, Interview, Table


@pytest.fixture(scope="module")
def animals():
    return Table("example", ignore=["lifespan", "is nocturnal"])


def truth(table, row, question):
    return next(iter(alone(table, row).distribution(question.program)))


def alone(table, row):
    everyone = askwell.belief(domain=table)
    return everyone.given(everyone.worlds == row, True)


def leaves(tree):
    return [node for _, _, node in tree.root.walk() if not node.program]


def test_the_tree_ends_at_every_candidate_in_nearly_the_fewest_questions(animals):
    tree = askwell.tree(animals)
    assert sorted(leaf.outcome() for leaf in leaves(tree)) == sorted(animals.candidates.labels)
    assert tree.mean_questions == pytest.approx(5.4)  # a Huffman code for 40
    assert sum(node.probability * node.eig for _, _, node in tree.root.walk()) == pytest.approx(np.log2(40))


def test_the_tree_solves_parity_where_no_one_question_helps():
    frame = pd.DataFrame(product((0, 1), repeat=4), columns=list("wxyz"))
    assert askwell.tree(Table(frame.assign(odd=frame.sum(axis=1) % 2), about="odd")).figures()["identified"] == 1


def test_rows_that_are_alike_share_a_leaf():
    tree = askwell.tree(pd.DataFrame({"name": list("abc"), "x": [1, 1, 2]}))
    assert {leaf.outcome() for leaf in leaves(tree)} == {"a 50%, b 50%", "c"}


def test_a_blank_is_asked_about_once():
    tree = askwell.tree(pd.DataFrame({"name": list("abc"), "x": ["yes", "no", None]}))
    assert {leaf.outcome() for leaf in leaves(tree)} == {"a 67%, c 33%", "b 67%, c 33%"}


def test_a_likely_candidate_is_still_confirmed():
    table = Table(pd.DataFrame({"x": [1, 2, 3], "w": [1e6, 1, 1e-6]}), weight="w")
    assert len(leaves(askwell.tree(table))) == 3
    assert askwell.tree(table, confidence=0.95).mean_questions == 0


def test_limits_cut_the_tree_and_say_so(animals):
    assert askwell.tree(animals, depth=2).figures().items() >= {"most_questions": 2, "complete": False}.items()
    assert askwell.tree(animals, limit=5).figures()["questions"] == 5
    assert {node.program.size for _, _, node in askwell.tree(animals, conditions=1).root.walk() if node.program} == {1}
    with pytest.raises(AskwellError, match="1 to 3 conditions"):
        askwell.tree(animals, conditions=4)


def test_the_tree_asks_less_than_an_entropy_tree():
    from sklearn.datasets import load_wine
    from sklearn.tree import DecisionTreeClassifier

    wine = load_wine(as_frame=True)
    theirs = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(wine.data, wine.target)
    figures = askwell.tree(Table(wine.frame, about="target")).figures()
    assert figures["identified"] == pytest.approx(1)
    assert figures["mean_questions"] < 0.7 * (theirs.decision_path(wine.data).sum() / len(wine.data) - 1)


def test_the_command_writes_json_and_pictures_in_which_text_stays_text(cli, tmp_path):
    (tmp_path / "t.csv").write_text("name,size\n$a^$ <b>,1\nc & d,5\n")
    status, *_ = cli(
        "tree", "--table", tmp_path / "t.csv", *(f"--out={tmp_path}/t.{e}" for e in ("json", "svg", "png"))
    )
    root = json.loads((tmp_path / "t.json").read_text())["tree"]
    assert (status, root["test"]) == (0, {"column": "size", "relation": ">", "value": 3})
    assert root["yes"]["candidates"] == [{"name": "c & d", "probability": 1}]
    assert "$a^$ <b>" in ElementTree.parse(tmp_path / "t.svg").getroot().itertext()
    assert (tmp_path / "t.png").read_bytes().startswith(b"\x89PNG")
    assert cli("tree", "--table", "example", "--out", tmp_path / "t.gif")[0] == 2


@pytest.mark.parametrize(("row", "noise"), [*product((0, 17, 39), (0, 0.1))])
def test_an_interview_finds_the_candidate_despite_a_lie_if_lies_are_expected(animals, row, noise):
    interview = Interview(askwell.belief(domain=animals, noise=noise))
    while question := interview.question:
        interview = interview.answered(truth(animals, row, question) != (noise > 0 and len(interview.history) == 1))
    assert interview.leaders(1)[0][0] == animals.candidates.labels[row]
    assert len(interview.history) <= (20 if noise else 6)


def test_what_a_person_does_not_know_is_not_asked_again(animals):
    interview = start = Interview(askwell.belief(domain=animals))
    while interview.question:
        interview = interview.answered(None)
    assert len(interview.history) <= 2 * len(animals.columns)
    assert interview.leaders() == start.leaders()
    assert start.answered(True).undone() is start.undone() is start


def test_twenty_questions_at_the_terminal(cli, monkeypatch, tmp_path):
    (tmp_path / "t.csv").write_text("name,size\nant,1\nbee,2\ncat,7\ndog,9\n")
    monkeypatch.setattr("sys.stdin", io.StringIO("n\nundo\nwhat\nYes\nno\n"))
    status, output, talk = cli("play", "--table", tmp_path / "t.csv", "--json")
    assert (status, [(row["answer"], row["leader"]) for row in json.loads(output)]) == (
        0,
        [(True, "cat"), (False, "cat")],
    )
    assert "It is cat." in talk
