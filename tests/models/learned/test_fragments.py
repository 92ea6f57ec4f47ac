from collections import Counter
from math import prod
from random import Random

import numpy as np
import pytest
from models.learned.dice import DICE, GRAMMAR, PROGRAMS, folds, people

from askwell.domains import load_domain
from askwell.models.learned.forest import Choices, Forest
from askwell.models.learned.fragments import (
    QUESTION,
    Fillings,
    abstracted,
    cuts,
    filled,
    holes,
    is_one_of_many,
    match,
)
from askwell.models.learned.induction import induce
from askwell.models.learned.library import Library
from askwell.models.learned.reading import FragmentReader

SHIPS = load_domain("battleship").language


def fragment(text):
    return FragmentReader(SHIPS).read(text)


@pytest.fixture(scope="module")
def library():
    rules, uses, granted = induce(GRAMMAR, folds(people()))
    return Library(DICE.language, rules, granted + uses.sum(axis=1), uses.sum(axis=1))


@pytest.mark.parametrize(
    ("text", "program", "fillers"),
    [
        ("(== (size S#1) <N>)", "(== (size Red) (size Blue))", ["(size Blue)"]),
        ("(== (size S#1) N#1)", "(== (size Red) 3)", []),
        ("(== (size S#1) N#1)", "(== (size Red) 11)", None),
        ("(== (color L#1) S#1)", "(== (color 1A) Water)", None),
        ("(touch S#1 S#2)", "(touch Blue Red)", []),
        ("(touch S#1 S#2)", "(touch Red Blue)", None),
        ("(touch S#a S#b)", "(touch Red Blue)", []),
        ("(touch S#a S#b)", "(touch Red Red)", None),
        ("(touch S#1 S#1)", "(touch Red Blue)", None),
    ],
)
def test_what_a_fragment_matches(text, program, fillers):
    assert match(fragment(text), SHIPS.read(program)) == fillers


@pytest.mark.parametrize(
    ("text", "number"), [("(touch S#1 S#2)", 3), ("(touch S#a S#b)", 6), ("(== (color L#1) S#1)", 108), ("H", 1)]
)
def test_fillings_are_counted_listed_and_drawn_alike(text, number):
    part, random = fragment(text), Random(0)
    fillings = Fillings(part, SHIPS)
    listed = {filled(part, literals) for literals in fillings}
    assert fillings.number == len(listed) == number
    assert {filled(part, fillings.draw(random)) for _ in range(20 * number)} == listed


def test_a_program_is_a_case_of_each_of_its_cuts_which_print_and_read_back():
    program = SHIPS.read("(any (map (lambda y (== (rowL y) 2)) (union (coloredTiles Red) (set AllTiles))))")
    parts = [abstracted(cut, is_one_of_many) for cut in cuts(program)]
    assert len(set(parts)) == 8
    for part in parts:
        assert fragment(part) == part
        fillers = tuple(match(part, program))
        assert program in [filled(part, literals, fillers) for literals in Fillings(part, SHIPS)]


def test_every_program_has_some_probability_and_they_sum_to_one(library):
    probabilities = np.exp(library.log_probabilities(PROGRAMS))
    assert probabilities.min() > 0
    assert probabilities.sum() == pytest.approx(1, abs=1e-12)


def test_a_probability_is_the_sum_over_derivations(library):
    def generate(symbol, scope):
        allowed = [
            (f, w) for (s, f), w in zip(library.rules, library.weights, strict=True) if s == symbol and f.free <= scope
        ]
        for part, weight in allowed:
            fillings, ways = Fillings(part, DICE.language), [()]
            for type, bound in holes(part):
                ways = [(*way, last) for last in generate(type, scope | bound) for way in ways]
            share = weight / sum(w for _, w in allowed) / fillings.number
            for literals in fillings:
                for way in ways:
                    yield filled(part, literals, tuple(term for term, _ in way)), share * prod(p for _, p in way)

    derivations, naive = list(generate(QUESTION, frozenset())), dict.fromkeys(PROGRAMS, 0.0)
    for program, probability in derivations:
        naive[program] += probability
    assert len(derivations) > 1.5 * len(PROGRAMS)
    assert np.exp(library.log_probabilities(PROGRAMS)) == pytest.approx([*naive.values()], rel=1e-9)


def test_expected_uses_give_the_slope_of_the_likelihood(library):
    forest, weights = Forest(Choices(library.rules, DICE.language), PROGRAMS[::9]), library.weights[:, None]
    uses, chances = forest.expected(weights, np.ones((len(PROGRAMS[::9]), 1)))
    nudged = weights * (1 + 1e-7 * np.eye(len(weights)))
    slopes = (forest.log_probabilities(nudged) - forest.log_probabilities(weights)).sum(axis=0) / 1e-7
    assert slopes == pytest.approx((uses - chances * weights)[:, 0], abs=1e-4)


def test_a_listing_estimates_every_probability_without_bias(library):
    places, seeds = {program: place for place, program in enumerate(PROGRAMS)}, 100
    mean = np.zeros(len(PROGRAMS))
    for seed in range(seeds):
        listing = library.listing(1e-3, seed)
        np.add.at(mean, [places[program] for program in listing.programs], listing.weights / seeds)
    exact = np.exp(library.log_probabilities(PROGRAMS))
    assert (np.abs(mean - exact) < 4 * np.sqrt(exact * 1e-3 / seeds) + 3e-3 / seeds).all()
    assert mean.sum() == pytest.approx(1, abs=1e-3)


def test_what_is_learned_of_one_individual_holds_for_all():
    asked = [{DICE.read("(> (face first) 3)"): 5}] * 4
    rules, uses, granted = induce(GRAMMAR, [*map(Counter, asked)])
    library = Library(DICE.language, rules, granted + uses.sum(axis=1), uses.sum(axis=1))
    first, third = np.exp(library.log_probabilities([DICE.read(f"(> (face {die}) 3)") for die in ("first", "third")]))
    assert first == pytest.approx(third)
    assert first > 0.25
