from functools import cache

import numpy as np
import pytest

from askwell import AskwellError, distance
from askwell.domains import load_domain
from askwell.grammar import Grammar


@cache
def forest_distance(one, other):
    """The textbook recursion on the last root of each forest."""
    if not one or not other:
        return sum(1 for tree in one + other for _ in tree.walk())
    a, b = one[-1], other[-1]
    return min(
        forest_distance(one[:-1] + a.args, other) + 1,
        forest_distance(one, other[:-1] + b.args) + 1,
        forest_distance(one[:-1], other[:-1]) + forest_distance(a.args, b.args) + (a.head.name != b.head.name),
    )


@pytest.mark.parametrize(
    ("one", "other", "edits"),
    [
        ("(size Red)", "(SIZE red)", 0),
        ("(size Red)", "(size Blue)", 1),
        ("(size Red)", "(orient Blue)", 2),
        ("(size Red)", "(= (size Red) 3)", 2),
        ("(touch Red Blue)", "(not (touch Red Blue))", 1),
        ("(+ (map (λ x0 (size x0)) (set Blue Red Purple)))", "(++ (map (lambda x (size x)) (set AllColors)))", 0),
    ],
)
def test_known_distances(one, other, edits):
    assert distance(one, other) == distance(other, one) == edits


def test_it_agrees_with_the_definition_and_is_a_metric():
    from askwell.models.support import Support

    programs = [p for p in Support.of(Grammar.of(load_domain().language), 0, 400, 0).programs if p.size <= 6][-30:]
    found = distance(programs)
    assert found.tolist() == [[forest_distance((a,), (b,)) for b in programs] for a in programs]
    assert np.all(found[:, None, :] <= found[:, :, None] + found[None])


def test_each_list_is_an_axis():
    assert distance("(size Red)", ["(size Red)", "3", "(size Red)"]).tolist() == [0, 2, 0]
    assert distance(["1", "2"], ["1", "2", "3"]).shape == (2, 3)
    assert distance([], ["1"]).shape == (0, 1)
    with pytest.raises(AskwellError, match="two questions or a list"):
        distance("(size Red)")
