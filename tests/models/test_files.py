import json

import pytest
from models.toy import DICE, OPTIONS, people

import askwell
from askwell import AskwellError, Feature
from askwell.models.catalogue import LESIONS, SHIPPED

TEXT = (SHIPPED / "paper.json").read_text()
PAPER = json.loads(TEXT)


@pytest.mark.parametrize("kind", ["paper", "reuse"])
def test_a_file_keeps_the_whole_model(tmp_path, kind):
    model = askwell.fit(kind, people(10), seed=7, **OPTIONS)
    model.save(tmp_path / "one.json")
    loaded = askwell.load_model(tmp_path / "one.json", DICE)
    loaded.save(tmp_path / "other.json")
    assert (tmp_path / "one.json").read_bytes() == (tmp_path / "other.json").read_bytes()
    assert loaded.to_dict() == model.to_dict()
    assert loaded.record["settings"]["seed"] == 7
    assert set(loaded.asked) == {row["question"] for row in people(10)}


def test_a_file_asks_for_the_code_that_it_cannot_hold(tmp_path):
    length = Feature("length", len)
    askwell.fit("paper", people(10), features=[length], **OPTIONS).save(path := tmp_path / "model.json")
    for domain, message in (None, "give that domain"), ("battleship", "dice, not battleship"), (DICE, r"\(length\)"):
        with pytest.raises(AskwellError, match=message):
            askwell.load_model(path, domain)
    assert "length" in askwell.load_model(path, DICE, features=[length]).weights


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT[:2000], "cut short"),
        (TEXT[:9], "cut short"),
        ("", "empty|not an askwell model"),
        ("H,H,W\nH,H,H\n", "not an askwell model"),
        ("[" * 100_000, "not an askwell model"),
        ({"weights": [1, 2]}, "not an askwell model"),
        (PAPER | {"version": 2}, "version 2, newer"),
        (PAPER | {"kind": ["paper"]}, "damaged"),
        (PAPER | {"domain": "run_me.py"}, "give that domain"),
        (PAPER | {"asked": "(size Red)"}, "damaged"),
        (PAPER | {"parameters": {}}, "lacks 'weights'"),
        (TEXT.replace('"eig": -0.', '"eig": NaN, "other": 0.'), "damaged .the weight of eig"),
        (TEXT.replace('"eig":', '"egg":'), "damaged .the weight of egg"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_is_no_model_is_explained(tmp_path, content, message):
    (tmp_path / "model.json").write_text(content if isinstance(content, str) else json.dumps(content))
    with pytest.raises(AskwellError, match=message):
        askwell.load_model(tmp_path / "model.json")


def test_a_file_that_an_editor_saved_again_still_loads(tmp_path):
    (tmp_path / "model.json").write_text(TEXT, encoding="utf-16", newline="\r\n")
    assert askwell.load_model(tmp_path / "model.json").weights == PAPER["parameters"]["weights"]


def test_a_wrong_name_gets_a_hint():
    with pytest.raises(AskwellError, match="did you mean paper-no-type"):
        askwell.load_model("paper-no-types")


@pytest.mark.parametrize("name", ["paper", *LESIONS])
def test_the_shipped_models_record_the_public_data(shared, name):
    record = askwell.load_model(name).record
    assert record["data"]["sha256"] == askwell.load_study(shared / "data/rothe").digest()
    assert (record["settings"]["samples"], record["settings"]["without"]) == (150_000, [*LESIONS.get(name, ())])
