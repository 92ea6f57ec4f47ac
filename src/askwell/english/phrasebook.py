"""A grammar whose rules carry their meanings."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from askwell.english.tokens import tidy, tokens_of
from askwell.language import Language, Term

QUESTION = "QUESTION"
"""The category of a whole question."""
FILLER = "FILLER"
"""The category of words that may be left out anywhere."""
TOPIC = "TOPIC"
"""The category of an opening such as "As for red", whose value is the literal that a later "it" stands for."""

# A reading costs the sum over its rules, and the cheapest wins. A domain's own rules cost from 0 to a few.
GENERAL, LITERAL = 20, 40

_PATTERN_TOKEN = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")


class Doubt(Exception):
    """Raised by a meaning whose words are understood but have no one program. It spoils any phrase around it."""

    def __init__(self, reason: str, *nearest: Term) -> None:
        self.reason, self.nearest = reason, nearest


class Category(str):
    """A symbol that stands for a kind of phrase, and not for itself."""

    __slots__ = ()


class Rule(NamedTuple):
    category: str
    meaning: Callable[..., Any] | None
    cost: int


class Node:
    """A place in the trie of rules."""

    __slots__ = ("categories", "rules", "words")

    def __init__(self) -> None:
        self.words: dict[str, Node] = {}
        self.categories: dict[str, Node] = {}
        self.rules: list[Rule] = []


class Phrasebook:
    """The rules that a parser reads by. Each type's `kind` is the category of its terms."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.root = Node()
        self.vocabulary: set[str] = set()
        self.synonyms: dict[str, str] = {}
        """The word of the rules that each other word stands for."""
        self.optional: set[str] = set()
        """Words that carry no meaning, unless a rule asks for them."""
        self.reasons: dict[str, str] = {}
        """Why some words cannot be used. They are never taken for misspellings."""
        self.covered: set[str] = set()
        """The kinds whose noun phrases a domain reads in its own way, so that the general rules keep out."""
        self.lookups: list[Callable[[str], Iterable[Term]]] = []
        # A long chain is regrouped once, and not for each place at which it can be cut.
        self._chained = lru_cache(4096)(self._chain)

    def rule(self, category: str, pattern: str, meaning: Callable[..., Any] | None = None, cost: int = 0) -> None:
        """A pattern has words, Categories, (alternatives|like these) and [optional parts].

        `meaning` takes the value of each category in order, and returns a hashable value, or None if the rule does
        not apply after all. A rule without a meaning makes a class of words, which has no value.
        """
        for symbols in _expand(iter(_PATTERN_TOKEN.findall(pattern))):
            self.add(category, symbols, meaning, cost)

    def values(self, category: str, values: Mapping[Any, str], cost: int = 0) -> None:
        """Fixed values, each with its pattern."""
        for value, pattern in values.items():
            self.rule(category, pattern, constant(value), cost)

    def same(self, synonyms: Mapping[str, str]) -> None:
        """Each word with the others that stand for it, separated by spaces. Declare them before rules use them."""
        self.synonyms |= {
            other: word.casefold() for word, others in synonyms.items() for other in others.casefold().split()
        }

    def lookup(self, find: Callable[[str], Iterable[Term]]) -> None:
        """For names that cannot be listed: `find` gets each run of up to 12 words, as typed."""
        self.lookups.append(find)

    def add(self, category: str, symbols: Sequence[str], meaning: Callable[..., Any] | None, cost: int) -> None:
        node = self.root
        for symbol in symbols:
            if isinstance(symbol, Category):
                children = node.categories
            else:
                children, symbol = node.words, self.synonyms.get(symbol, symbol)
                self.vocabulary.add(symbol)
            node = children.get(symbol) or children.setdefault(str(symbol), Node())
        if (rule := Rule(category, meaning, cost)) not in node.rules:
            node.rules.append(rule)

    @staticmethod
    def categories(*names: str) -> list[Category]:
        return [*map(Category, names)]

    def words(self, text: str) -> list[str]:
        return [self.synonyms.get(token.word, token.word) for token in tokens_of(tidy(text))]

    def apply(self, name: str, *args: Term) -> Term:
        """As `Language.apply`, but a chain of `and` or of `or` has one shape, however it was grouped."""
        if name in ("and", "or") and args[0].head.name == name and args[0].args:
            return self._chained(name, *args)
        return self.language.apply(name, *args)

    def _chain(self, connective: str, chain: Term, last: Term) -> Term:
        first, rest = chain.args
        return self.apply(connective, first, self.apply(connective, rest, last))


def constant(value: Any) -> Callable[..., Any]:
    return lambda *_: value


def itself(value: Any) -> Any:
    return value


def _expand(tokens: Iterator[str]) -> list[tuple[str, ...]]:
    """Every sequence of symbols that a pattern stands for, up to its closing bracket."""
    done: list[tuple[str, ...]] = []
    current: list[tuple[str, ...]] = [()]
    for token in tokens:
        if token in ")]":
            break
        if token == "|":
            done, current = done + current, [()]
            continue
        if token in "([":
            options = _expand(tokens) + [()] * (token == "[")
        else:
            options = [(token if token.lower() == token else Category(token),)]
        current = [start + option for start in current for option in options]
    return done + current
