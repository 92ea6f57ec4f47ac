import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import oracle
import pytest

import askwell
from askwell.engine import answers, fingerprints, information, lower
from askwell.errors import LimitError

EMPTY = np.full((6, 6), -1)


@pytest.fixture(scope="module")
def belief():
    return askwell.belief("HHWHHH/HHHHHH/WHHHHH/HHHWHH/HHHHHW/HBWHHH")


@pytest.fixture(scope="module")
def programs(belief):
    rng, language = random.Random(3), belief.domain.language
    return [language.read(oracle.random_program(language, rng, rng.randint(1, 4))) for _ in range(300)]


def test_results_are_the_same_bits_whatever_the_threads_or_the_batch(belief, programs):
    alone = replace(belief, jobs=1).information(programs)
    assert np.array_equal(alone.eig, replace(belief, jobs=3).information(programs).eig)
    with ThreadPoolExecutor(4) as pool:
        assert alone.eig.tolist() == [score.eig for score in pool.map(belief.score, programs)]
    assert 0 == alone.eig.min() < 1 < alone.eig.max() <= belief.entropy


def test_fingerprints_are_equal_exactly_for_equal_splits(belief, programs):
    batch = lower(programs, belief.domain.language)

    def split(codes):
        _, first, cell = np.unique(codes, return_index=True, return_inverse=True)
        return first[cell].tobytes()

    pairs = set(zip(fingerprints(batch, belief.posterior), map(split, answers(batch, belief.posterior)), strict=True))
    assert 30 < len(pairs) == len({hash for hash, _ in pairs}) == len({split for _, split in pairs}) < len(programs)


def test_answers_too_wide_to_tally_are_still_exact(belief):
    narrow, wide = (f"(++ (map (lambda y {n}) (coloredTiles (color 1A))))" for n in (1, 10**15))
    assert belief.score(wide).eig == pytest.approx(belief.score(narrow).eig)
    batch = lower([belief.domain.read(narrow), belief.domain.read(wide)], belief.domain.language)
    assert len(set(fingerprints(batch, belief.posterior))) == 1


def test_huge_numbers_are_exact_or_refused(belief):
    huge = 10**30
    assert belief.score(f"(- (+ {huge} 3) {huge})").eig == 0
    assert belief.distribution(f"(< (size Red) {huge})") == {True: pytest.approx(1)}
    tripled = "(size Red)"
    for _ in range(45):
        tripled = f"(++ (map (lambda x {tripled}) (set AllColors)))"
    for question in f"(+ (size Red) {huge})", f"(> {tripled} 5)", f"(+ (size Red) {2**62})":
        with pytest.raises(LimitError, match=r"2\^61"):
            belief.score(question)


def test_information_about_a_target(belief):
    language = belief.domain.language
    (target,) = answers(lower([language.read("(size Red)")], language), belief.posterior)
    about = replace(belief.posterior, target=target)
    questions = ["(size Red)", "(== (size Red) 2)", "(draw Red)", "(rowL 1A)"]
    eig = information(lower([*map(language.read, questions)], language), about).eig
    assert eig[:2] == pytest.approx([about.entropy, belief.score(questions[1]).eig])
    assert 0 == eig[3] < eig[2] < 0.1


def test_the_sizes_prior_is_uniform_over_sizes():
    empty = askwell.belief(EMPTY)
    assert len(empty) == 1_653_456
    assert empty.distribution("(size Red)") == pytest.approx(dict.fromkeys([2, 3, 4], 1 / 3))


def nested_loops(levels):
    body = "(color 1A)"
    body = f"(== {body} (color (topleft (set {' '.join(f'y{level}' for level in range(levels))}))))"
    for level in range(levels):
        body = f"(any (map (lambda y{level} {body}) (coloredTiles Water)))"
    return body


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (nested_loops(5), "one minute"),
        (nested_loops(40), "one minute"),
        ("(topleft (set (draw Red) (draw Red) (draw Red)))", "3 uses of draw, past the limit of 2"),
        ("(topleft (map (lambda x (draw x)) (set AllColors)))", "inside a lambda"),
    ],
)
def test_work_past_a_limit_is_refused_and_the_rest_runs(belief, question, message):
    refused, scored = belief.score([question, nested_loops(2)])
    assert message in refused.error
    assert refused.eig is None
    assert scored.error is None
