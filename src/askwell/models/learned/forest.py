"""Every derivation of some programs from some fragments, with the sums over them (inside and outside)."""

from collections import defaultdict
from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from askwell.engine.worlds import Floats, Integers
from askwell.language import Language, Term, Type
from askwell.models.learned.fragments import QUESTION, Fillings, Hole, Scope, holes, match

Rule = tuple[Type, Term]
"""A symbol, and a fragment that it may become."""
Place = tuple[str, Scope]
"""A symbol's name, with the variables in scope."""

TOP: Place = QUESTION.symbol, frozenset()
_CERTAIN, _IMPOSSIBLE = 0, 1
_TINY = 1e-300


class Choice(NamedTuple):
    """One rule, as parsing and generating need it."""

    number: int
    fragment: Term
    holes: list[Place]
    fillings: Fillings


class Choices(dict[Place, list[Choice]]):
    """The rules that may be picked in each place: those whose variables are in scope, and whose slots can be filled."""

    def __init__(self, rules: Sequence[Rule], language: Language) -> None:
        self.rules = rules
        self._fillings = [Fillings(fragment, language) for _, fragment in rules]
        self._alike: dict[object, list[Choice]] = {}

    def __missing__(self, place: Place) -> list[Choice]:
        name, scope = place
        self[place] = [
            Choice(number, fragment, [(type.symbol, scope | bound) for type, bound in holes(fragment)], fillings)
            for number, ((symbol, fragment), fillings) in enumerate(zip(self.rules, self._fillings, strict=True))
            if symbol.symbol == name and fragment.free <= scope and fillings.number
        ]
        return self[place]

    def like(self, place: Place, term: Term) -> list[Choice]:
        """Those whose top two levels fit the term's."""
        key = place, _head(term), *map(_head, term.args)
        if key not in self._alike:
            self._alike[key] = [
                choice
                for choice in self[place]
                if _head(choice.fragment) == key[1]
                and all(
                    isinstance(p.head, Hole) or _head(p) == h
                    for p, h in zip(choice.fragment.args, key[2:], strict=True)
                )
            ]
        return self._alike[key]


class Expected(NamedTuple):
    """[rule, column]. The slope of the log-likelihood in a rule's weight is `uses / weight - chances`."""

    uses: Floats
    chances: Floats
    """The uses that a unit of weight would get, on the visits to the places where the rule may be picked."""


class _Level(NamedTuple):
    """Ways of deriving a node by one rule, all from nodes of lower levels; an entry a way."""

    node: Integers
    place: Integers
    rule: Integers
    children: Integers


class Forest:
    """A node is a subterm in a place. Weights are [rule, column], so one pass serves many grammars of these rules."""

    def __init__(self, choices: Choices, programs: Sequence[Term]) -> None:
        self._choices = choices
        self._nodes: dict[tuple[Place, Term], int] = {}
        self._places: dict[Place, int] = {}
        self._heights = [0, 0]
        self._ways: dict[int, list[tuple[int, int, int, list[int]]]] = defaultdict(list)
        self._roots = np.array([self._node(TOP, program) for program in programs], np.int64)
        self._levels = [_level(self._ways[height]) for height in sorted(self._ways)]
        self._allowed = np.zeros((len(self._places), len(choices.rules)))
        self._log_fillings = np.zeros((len(choices.rules), 1))
        for allowed, place in zip(self._allowed, self._places, strict=True):
            for number, _, _, fillings in choices[place]:
                allowed[number], self._log_fillings[number] = 1, log(fillings.number)

    def log_probabilities(self, weights: Floats) -> Floats:
        """[program, column]; -inf where there is no derivation."""
        return self._inside(weights)[0][self._roots]

    def expected(self, weights: Floats, counts: Floats) -> Expected:
        """In deriving each program `counts` times, [program, column]."""
        inside, scores = self._inside(weights)
        visits, uses, totals = np.zeros_like(inside), np.zeros_like(weights), self._allowed @ weights + _TINY
        picks = np.zeros_like(totals)
        np.add.at(visits, self._roots, counts)
        for level, score in zip(reversed(self._levels), reversed(scores), strict=True):
            # Where a node has no derivation, -inf less a finite number is still a share of 0.
            taken = visits[level.node] * np.exp(score - np.maximum(inside[level.node], -1 / _TINY))
            np.add.at(uses, level.rule, taken)
            np.add.at(picks, level.place, taken)
            for child in level.children.T:
                np.add.at(visits, child, taken)
        return Expected(uses, self._allowed.T @ (picks / totals))

    def _inside(self, weights: Floats) -> tuple[Floats, list[Floats]]:
        with np.errstate(divide="ignore"):
            log_weights = np.log(weights) - self._log_fillings
        log_totals = np.log(self._allowed @ weights + _TINY)
        inside, scores = np.full((len(self._heights), weights.shape[1]), -np.inf), []
        inside[_CERTAIN] = 0
        for level in self._levels:
            scores.append(log_weights[level.rule] - log_totals[level.place] + inside[level.children].sum(axis=1))
            nodes, starts = np.unique(level.node, return_index=True)
            inside[nodes] = np.logaddexp.reduceat(scores[-1], starts)
        return inside, scores

    def _node(self, place: Place, term: Term) -> int:
        if (node := self._nodes.get((place, term))) is not None:
            return node
        ways = []
        for rule, fragment, places, _ in self._choices.like(place, term):
            if (fillers := match(fragment, term)) is not None:
                children = [*map(self._node, places, fillers)]
                if _IMPOSSIBLE not in children:
                    ways.append((rule, children or [_CERTAIN]))
        node = self._nodes[place, term] = len(self._heights) if ways else _IMPOSSIBLE
        if ways:
            self._heights.append(1 + max([self._heights[child] for _, children in ways for child in children]))
            number = self._places.setdefault(place, len(self._places))
            self._ways[self._heights[node]] += [(node, number, rule, children) for rule, children in ways]
        return node


def _head(term: Term) -> object:
    return term.head if term.args else term.type.symbol


def _level(ways: list[tuple[int, int, int, list[int]]]) -> _Level:
    width = max(len(children) for *_, children in ways)
    table = np.array([[*way, *children, *[_CERTAIN] * (width - len(children))] for *way, children in ways], np.int64)
    return _Level(table[:, 0], table[:, 1], table[:, 2], table[:, 3:])
