"""The rules that a language's primitives imply, with the paper's probabilities: uniform for each symbol."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import inf, log
from typing import NamedTuple

from askwell.language import Language, Primitive, Term, Type
from askwell.language.terms import variable


class Symbol(NamedTuple):
    """A type, at a place where some variables are bound."""

    name: str
    scope: str = ""
    """The variables' letters, in order."""


class Rule(NamedTuple):
    """One way to write a symbol. Rules that only pick another symbol or a literal are multiplied out."""

    probability: float
    head: Primitive
    children: tuple[Symbol, ...] = ()
    bound: tuple[Term, ...] = ()
    """A lambda's variable, which comes before its child."""

    @property
    def cost(self) -> float:
        return -log(self.probability)

    def build(self, args: tuple[Term, ...] = ()) -> Term:
        return Term(self.head, self.bound + args)


START = Symbol("question")
Rules = Mapping[Symbol, Sequence[Rule]]


def uniform_rules(language: Language, chance: bool, answers: Sequence[Type]) -> Rules:
    """For each symbol that a question can reach. A rule that could never finish is left out."""
    primitives = [p for p in language.primitives if p.in_grammar and (chance or not p.chance)]
    variables = {p.parameters[0].symbol: variable(p.parameters[0]) for p in primitives if p.form == "lambda"}
    types = {type.symbol: type for p in primitives for type in (p.result, *p.parameters)}
    by_result = defaultdict(list)
    for primitive in primitives:
        by_result[primitive.result.symbol].append(primitive)

    def choices(symbol: Symbol) -> Iterator[list[Rule]]:
        """The symbol's equally likely alternatives, each as the rules that it comes down to."""
        if symbol == START:
            yield from (rules_of(Symbol(type.symbol)) for type in answers if type.symbol in types)
            return
        type, own = types[symbol.name], by_result[symbol.name]
        yield from (rules_of(Symbol(name, symbol.scope)) for name in types if types[name].within == type)
        ranged = [p for p in own if p.form == "literal" and type.ranged]
        yield [Rule(1 / len(ranged), p) for p in ranged]
        if symbol.name in variables and variables[symbol.name] in symbol.scope:
            yield [Rule(1.0, variables[symbol.name].head)]
        for primitive in own:
            rule = _application(primitive, symbol.scope)
            if not (ranged and primitive.form == "literal") and finishing.issuperset(rule.children):
                yield [rule]

    def rules_of(symbol: Symbol) -> list[Rule]:
        alternatives = [rules for rules in choices(symbol) if rules]
        return [r._replace(probability=r.probability / len(alternatives)) for rules in alternatives for r in rules]

    letters = sorted(set(variables.values()))
    scopes = ["".join(some) for count in range(len(letters) + 1) for some in combinations(letters, count)]
    symbols = [Symbol(name, scope) for name in types for scope in scopes]
    finishing: set[Symbol] = set()
    while found := [symbol for symbol in symbols if symbol not in finishing and any(choices(symbol))]:
        finishing.update(found)
    reached, pending = {}, [START]
    for symbol in pending:
        if symbol not in reached:
            reached[symbol] = rules_of(symbol)
            pending += [child for rule in reached[symbol] for child in rule.children]
    return reached


def _application(primitive: Primitive, scope: str) -> Rule:
    parameters: Sequence[Type] = primitive.parameters
    bound: tuple[Term, ...] = ()
    if primitive.form == "lambda":
        bound, parameters = (variable(parameters[0]),), parameters[1:]
        scope = "".join(sorted({*scope, *bound}))
    return Rule(1.0, primitive, tuple(Symbol(type.symbol, scope) for type in parameters), bound)


def least_costs(rules: Rules) -> dict[Symbol, float]:
    """-ln q of each symbol's likeliest program."""
    least = dict.fromkeys(rules, inf)
    while True:
        lower = {
            symbol: min((rule.cost + sum(least[child] for child in rule.children) for rule in own), default=inf)
            for symbol, own in rules.items()
        }
        if lower == least:
            return least
        least = lower
