import runpy
from pathlib import Path

import pytest

import askwell
from askwell.domains import load_domain
from askwell.grammar import Grammar

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "monsters_study.py"))
CLEAN = "monster,shape,legs\nr,Square,3\nb,?,2\np,Circle,?\n"
HIDDEN = "r,?,?/b,?,?/p,?,?"


def monsters(board):
    return askwell.belief(board, domain="monsters")


def test_every_published_eig_is_matched_from_the_program_as_written(shared):
    study = EXAMPLE["with_eig"](EXAMPLE["questions"](shared / "data/monsters/study1.csv"))
    assert len(study) == 388
    assert study.eig.tolist() == pytest.approx(study.EIG.tolist(), abs=1e-12)
    assert study.groupby("board").trial_index.nunique().tolist() == [1] * study.trial_index.nunique()
    language = load_domain("monsters").language
    assert Grammar.of(language).log_probabilities([*map(language.read, study.question)]).min() > -100


def test_there_are_216_equally_likely_worlds():
    belief = monsters(HIDDEN)
    assert belief.weights.tolist() == pytest.approx([1 / 216] * 216)
    assert belief.score(lambda world: world["r"].legs).eig == pytest.approx(belief.score("(legs r)").eig)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("(shape p)", "Circle"),
        ("(setSize (legsObjects 3))", 2),
        ("(setSize (legsObjects 0))", 0),
        ("(setSize (legsObjects 1000000))", 0),
        ("(setSize (legsObjects (- (legs p) 100)))", 0),
        ("(setSize (legsObjects (+ (legs p) 2)))", 2),
        ("(setSize (map (lambda x (shape x)) (set b r p)))", 3),
        ("(setSize (unique (map (lambda x (shape x)) (set b r p))))", 2),
        ("(setSize (unique (map (lambda x0 (legs x0)) (set r b))))", 1),
        ("(=== (map (lambda x (shape x)) (legsObjects 3)))", False),
        ("(=== (map (lambda x (shape x)) (legsObjects 2)))", True),
        ("(++ (map (lambda x (legs x)) (shapeObjects (shape b))))", 4),
        ("(isSubset (shapeObjects Square) (legsObjects 3))", True),
        ("How many legs does the purple monster have?", 1),
    ],
)
def test_answers(question, answer):
    assert askwell.answer("r,Square,3/b,Circle,3/p,Circle,1", question, domain="monsters") == answer


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-16"),
        b"\xef\xbb\xbf" + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace(",", ";").upper().encode(),
        CLEAN.replace(",", "\t").replace("?", "").encode(),
        b"Trial 3\n\nlegs, Monster, shape\n2, b, NA\n3.0, r, square\n?, p, circle\n\n",
        b'"","monster","shape","legs"\n"1","red","Square",3\n"2","blue","?",2\n"3","purple","Circle",NA\n',
        CLEAN.partition("\n")[2].encode(),
        CLEAN.replace("\n", ",notes\n").encode(),
        b"question,answer\n(shape r),Square\n(legs r),3\n(legs b),2\nWhat shape is the purple monster's head?,Circle",
    ],
)
def test_a_situation_as_people_save_it(data, tmp_path):
    (tmp_path / "trial.csv").write_bytes(data)
    belief = monsters(tmp_path / "trial.csv")
    assert belief.situation.name == "trial"
    assert belief.worlds.tolist() == monsters(CLEAN).worlds.tolist()
    assert len(monsters(str(belief.situation))) == len(belief) == 6


def test_a_situation_from_a_data_frame_or_a_workbook(tmp_path):
    import pandas as pd

    frame = pd.DataFrame({"monster": [*"rbp"], "shape": ["Square", None, "Circle"], "legs": [3, 2, None]})
    frame.to_excel(tmp_path / "trial.xlsx", index=False)
    assert {str(monsters(source).situation) for source in (frame, tmp_path / "trial.xlsx")} == {CLEAN.strip()}


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (CLEAN.replace("Square", "Oval"), r"line 2: expected a shape as the answer \(Square, Circle\), found Oval"),
        (CLEAN.replace("3", "4"), r"\(legs r\) can only be 1 or 2 or 3, not 4"),
        (CLEAN.replace("b,", "g,"), r"line 3: expected a monster \(r, b, p\), found g"),
        (CLEAN + "r,Circle,3", r"line 5: \(shape r\) is given twice"),
        (CLEAN.replace("legs", "arms"), "expected the columns shape, legs, found arms"),
        (CLEAN.replace("b,?,2", "b,?,2,2"), "line 3: there are more cells"),
        ("H,H,H\nH,W,H", "expected the header monster,shape,legs or question,answer"),
        ("nowhere.csv", "cannot read nowhere.csv"),
        ("", "is empty"),
        ("monster,shape,legs", "has no rows"),
        ("trial3", "cannot read trial3"),
        (7, "expected a situation as a path, text or a DataFrame"),
    ],
)
def test_a_bad_situation_is_refused_with_its_place(board, message):
    with pytest.raises(askwell.AskwellError, match=message):
        monsters(board)
