"""Drawing programs at random. A kernel picks the rules, and only distinct derivations are built into terms."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from askwell.grammar.rules import START, Rule, Rules
from askwell.language import Term
from askwell.native import kernel

Floats = np.ndarray[Any, np.dtype[np.float64]]
Integers = np.ndarray[Any, np.dtype[np.int64]]
Picks = np.ndarray[Any, np.dtype[np.int32]]

_PICKS_AT_ONCE = 2**16


class Sample(NamedTuple):
    programs: list[Term]
    """Distinct, in the order first drawn."""
    counts: Integers
    """How often each was drawn."""
    attempts: int
    """The draws made, with those that overran: `counts / attempts` estimates q(x) without bias."""


def sample(rules: Rules, count: int, seed: int, max_size: int, max_chances: int) -> Sample:
    number = {symbol: place for place, symbol in enumerate(rules)}
    flat = [rule for own in rules.values() for rule in own]
    firsts = np.array([0, *accumulate(map(len, rules.values()))])
    thresholds = np.concatenate([np.cumsum([rule.probability for rule in own]) for own in rules.values()])
    children = np.full((len(flat), 1 + max(len(rule.children) for rule in flat)), -1)
    for row, rule in zip(children, flat, strict=True):
        row[: len(rule.children)] = [number[child] for child in reversed(rule.children)]
    stack = np.empty((max_size + 1) * children.shape[1] + 1, np.int64)
    picks, random = np.empty(_PICKS_AT_ONCE + len(stack), np.int32), np.random.default_rng(seed)
    spans = np.empty((len(picks), 2), np.int64)
    built: dict[bytes, Term] = {}
    shared: dict[tuple[Any, ...], Term] = {}
    drawn: Counter[Term] = Counter()
    attempts = 0
    while count:
        made = _draw(
            firsts, thresholds, children, number[START], max_size, random.random(len(picks)), stack, picks, spans
        )
        raw = picks.tobytes()
        for start, stop in (4 * spans[:made]).tolist():
            attempts += 1
            if derivation := raw[start:stop]:
                if derivation not in built:
                    built[derivation] = _build(memoryview(derivation).cast("i"), flat, shared)
                if (program := built[derivation]).chances <= max_chances:
                    drawn[program] += 1
                    if not (count := count - 1):
                        break
    return Sample(list(drawn), np.array([*drawn.values()], np.int64), attempts)


def _build(derivation: Sequence[int], rules: list[Rule], shared: dict[tuple[Any, ...], Term]) -> Term:
    """From rule numbers in prefix order. Equal subterms are shared, so later work on them is done once."""
    stack: list[Term] = []
    for pick in reversed(derivation):
        rule = rules[pick]
        args = tuple([stack.pop() for _ in rule.children])
        key = rule.head, args
        stack.append(shared.get(key) or shared.setdefault(key, rule.build(args)))
    return stack[0]


@kernel
def _draw(
    firsts: Integers,
    thresholds: Floats,
    children: Integers,
    start: int,
    max_size: int,
    uniforms: Floats,
    stack: Integers,
    picks: Picks,
    spans: Integers,
) -> int:
    """Returns the number of draws, each a span of `picks`; the span of one that overran is empty.

    A draw begins only while the longest would fit, as cutting the last one short would favour short programs.
    """
    at = made = 0
    while at + len(stack) < len(picks):
        spans[made, 0], stack[0], depth, size = at, start, 1, 0
        while depth and size <= max_size:
            depth -= 1
            rule, last = firsts[stack[depth]], firsts[stack[depth] + 1] - 1
            while rule < last and thresholds[rule] <= uniforms[at]:
                rule += 1
            picks[at] = rule
            at += 1
            size += children[rule, 0] >= 0
            for child in children[rule]:
                stack[depth] = child
                depth += child >= 0
        spans[made, 1] = at if size <= max_size else spans[made, 0]
        made += 1
    return made
