"""Learning fragments, and how much each is used, from questions.

The candidates are the questions' own subterms, whole or with one hole cut. Each fold's questions are parsed with only
what the other folds taught, and a fragment's weight is its expected number of uses in those parses. So a fragment earns
weight by predicting questions that it did not come from, and a question that is new to the other folds trains the small
fragments and rules that invent questions.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from askwell.engine.worlds import Floats
from askwell.grammar import Grammar
from askwell.language import Term, Type
from askwell.models.learned.forest import Choices, Forest, Rule
from askwell.models.learned.fragments import QUESTION, abstracted, cuts, hole, is_one_of_many, types_by_symbol

Sources = dict[Rule, dict[Term, int]]
"""For each candidate, the forms of question that it is found in, with a bit for each fold that they are known without.

A candidate's grant is in proportion to its number of forms, as in Kneser-Ney smoothing: a part that many different
questions share is likely to be in the next new one.
"""

# More passes let two folds that share an odd question talk each other into it.
_PASSES = 4
# The uses that are granted before any is counted. These are only where the search for each kind's grant starts.
_GRANTED_TO_A_SYMBOL, _GRANTED_TO_A_FRAGMENT = 1.0, 0.2
# A subterm has as many cuts as nodes, and a long one is never asked again.
_LARGEST_FRAGMENT = 16


class Induced(NamedTuple):
    rules: list[Rule]
    uses: Floats
    """[rule, fold]"""
    granted: Floats
    """For each rule; positive."""


def induce(grammar: Grammar, folds: Sequence[Counter[Term]], fragments: bool = True) -> Induced:
    """By expectation-maximisation of the likelihood of each fold given the others."""
    own, kinds = own_rules(grammar), _candidates(folds) if fragments else []
    rules = list(dict.fromkeys([*own, *(rule for kind in kinds for rule in kind)]))
    programs = sorted({program for fold in folds for program in fold})
    forest = Forest(Choices(rules, grammar.language), programs)
    counts = np.array([[fold[program] for fold in folds] for program in programs], float)

    # [kind, rule, fold]: a rule's part in its kind's grant when that fold is held out. The last holds nothing out.
    parts = np.zeros((1 + len(kinds), len(rules), len(folds) + 1))
    parts[0] = [[own.get(rule, 0.0)] for rule in rules]
    for part, kind in zip(parts[1:], kinds, strict=True):
        for row, rule in zip(part, rules, strict=True):
            for without in kind.get(rule, {}).values():
                row += without >> np.arange(len(folds) + 1) & 1
    is_whole = np.array([[symbol == QUESTION] for symbol, _ in rules])
    parts = np.concatenate([parts * is_whole, parts * ~is_whole])
    grants = first_grants = np.tile([_GRANTED_TO_A_SYMBOL, *[_GRANTED_TO_A_FRAGMENT] * len(kinds)], 2)

    held_out, uses = parts[..., :-1], np.zeros((len(rules), len(folds)))
    for _ in range(_PASSES):
        granted = np.tensordot(grants, held_out, 1)
        weights = granted + np.maximum(uses.sum(axis=1, keepdims=True) - uses, 0) * (granted > 0)
        uses, chances = forest.expected(weights, counts)
        # Minka's fixed point for a Dirichlet prior, with one imagined use at the first grant.
        earned = grants * np.tensordot(held_out, uses / np.maximum(weights, 1e-300))
        grants = (earned + 1) / (np.tensordot(held_out, chances) + 1 / first_grants)
    return Induced(rules, uses, grants @ parts[..., -1])


def own_rules(grammar: Grammar) -> dict[Rule, float]:
    """The grammar's rules as fragments, with their probabilities where the most variables are in scope."""
    types, rules = types_by_symbol(grammar.language), defaultdict[Rule, float](float)
    widest = {symbol.name: symbol for symbol in sorted(grammar.table, key=lambda symbol: len(symbol.scope))}
    for name, symbol in widest.items():
        for rule in grammar.rules(symbol):
            fragment = abstracted(rule.build(tuple(hole(types[child.name]) for child in rule.children)))
            rules[types[name], fragment] += rule.probability
    return dict(rules)


def _candidates(folds: Sequence[Counter[Term]]) -> list[Sources]:
    """Subterms as they are; with slots for their numbers too; and with one hole."""
    found_without = defaultdict[Term, int](int)
    for number, fold in enumerate(folds):
        for program in sorted(fold):
            found_without[abstracted(program)] |= (2 << len(folds)) - 1 ^ 1 << number
    kinds: list[Sources] = [defaultdict(lambda: defaultdict(int)) for _ in range(3)]
    for question, without in found_without.items():
        form = abstracted(question, is_one_of_many, ordered=False)
        for symbol, subterm in _subterms(question, QUESTION):
            if subterm.args and (subterm.size <= _LARGEST_FRAGMENT or symbol == QUESTION):
                for kind, fragment in _fragments_of(subterm):
                    kinds[kind][symbol, fragment][form] |= without
    return kinds


def _fragments_of(subterm: Term) -> list[tuple[int, Term]]:
    part = abstracted(subterm)
    found = [(0, part)]
    if (numbered := abstracted(part, is_one_of_many)) != part:
        found.append((1, numbered))
    if part.size <= _LARGEST_FRAGMENT:
        found += [(2, abstracted(cut, is_one_of_many)) for cut in cuts(part)]
    return found + [(kind, abstracted(fragment, ordered=False)) for kind, fragment in found]


def _subterms(term: Term, symbol: Type) -> Iterator[Rule]:
    """Each with the symbol of its place."""
    yield symbol, term
    for arg, type in zip(term.args, term.head.parameters, strict=True):
        yield from _subterms(arg, type)
