"""The primitives that belong to no game (the unmarked rules of the paper's Tables SI-1 and SI-2).

Those that suit many types come from functions of the type; a domain lists the ones that it wants.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from askwell.language.primitives import Primitive, literal
from askwell.language.sets import Bag, Collection, all_equal, all_true, any_true, distinct, total
from askwell.language.types import BOOLEAN as B
from askwell.language.types import NUMBER as N
from askwell.language.types import Type, function_of, set_of
from askwell.language.values import Value, equal, less, without

LOGIC = (
    literal("TRUE", B, 1, "true"),
    literal("FALSE", B, 0, "false"),
    Primitive("not", (B,), B, lambda a: a ^ 1, "it is false that {0} | Is it false that {0}?"),
    Primitive("and", (B, B), B, operator.and_, "{0} and {1}"),
    Primitive("or", (B, B), B, operator.or_, "{0} or {1}"),
)

ORDER = (
    Primitive(">", (N, N), B, lambda a, b: less(b, a), "{0} is more than {1}"),
    Primitive("<", (N, N), B, less, "{0} is less than {1}"),
)

ARITHMETIC = (
    *(literal(str(number), N, number) for number in range(11)),
    Primitive("+", (N, N), N, operator.add, "{0} plus {1}"),
    Primitive("+", (B, B), N, operator.add, "the number of true statements among {0} and {1}"),
    Primitive("-", (N, N), N, operator.sub, "{0} minus {1}", ("–", "−")),
)

AGGREGATES = (
    Primitive("any", (set_of(B),), B, any_true, "any of {0} is true"),
    Primitive("all", (set_of(B),), B, all_true, "all of {0} are true"),
    Primitive("++", (set_of(N),), N, total, "the sum of {0}", ("+",)),
    Primitive("++", (set_of(B),), N, total, "the number of true statements among {0}", ("+",)),
)


def read_only(primitives: Iterable[Primitive]) -> list[Primitive]:
    """The same primitives, kept out of the grammar."""
    return [replace(primitive, in_grammar=False) for primitive in primitives]


def equality(*types: Type) -> list[Primitive]:
    wordings = {B: "{0} if and only if {1}", N: "{0} is equal to {1}"}
    return [Primitive("==", (type, type), B, equal, wordings.get(type, "{0} is {1}"), ("=",)) for type in types]


def sameness(*types: Type) -> list[Primitive]:
    return [Primitive("===", (set_of(type),), B, all_equal, "{0} are all the same", ("=",)) for type in types]


def mapping(over: Type, *results: Type) -> list[Primitive]:
    """`(map (lambda v body) set)` over sets of one type, for bodies of each of the others."""
    primitives = []
    for result in results:
        function = function_of(over, result)
        primitives += [
            Primitive("lambda", (over, result), function, None, "{1}", ("λ",), form="lambda"),
            Primitive("map", (function, set_of(over)), set_of(result), None, "{0} for each of {1}", form="map"),
        ]
    return primitives


def everything(name: str, type: Type, codes: Sequence[int], wording: str) -> list[Primitive]:
    """`(set NAME)`, the set of all these codes; and `(set a b …)`, which lists members of the type."""
    whole = _without_repeats(type)(Bag(dict.fromkeys(codes, 1)))
    return [
        Primitive(f"(set {name})", (), set_of(type), lambda: whole, wording),
        Primitive("set", (type,), set_of(type), _listing(type), "{0}", in_grammar=False, form="set"),
    ]


def counting(type: Type) -> list[Primitive]:
    many = set_of(type)
    return [
        Primitive("setSize", (many,), N, lambda members: members.count(), "the number of {0}"),
        Primitive("unique", (many,), many, _without_repeats(type), f"the distinct {type.name}s among {{0}}"),
    ]


def set_algebra(type: Type) -> list[Primitive]:
    many, size, those = set_of(type), type.size, f"the {type.name}s in "
    assert size is not None, "set algebra needs a type with finitely many values"

    def on_bits(operation: Callable[[Value, Value], Value]) -> Callable[[Collection, Collection], Collection]:
        return lambda a, b: a.bits(size).combine(operation, b.bits(size))

    def is_subset(a: Collection, b: Collection) -> Value:
        return a.bits(size).combine(without, b.bits(size)).is_empty()

    return [
        Primitive("isSubset", (many, many), B, is_subset, "all of {0} are among {1}"),
        Primitive("setDifference", (many, many), many, on_bits(without), those + "{0} but not in {1}"),
        Primitive("union", (many, many), many, on_bits(operator.or_), those + "either {0} or {1}"),
        Primitive("intersection", (many, many), many, on_bits(operator.and_), those + "both {0} and {1}"),
    ]


def _without_repeats(type: Type) -> Callable[[Collection], Collection]:
    size = type.size
    return distinct if size is None else lambda members: members.bits(size)


def _listing(type: Type) -> Callable[..., Collection]:
    without_repeats = _without_repeats(type)
    return lambda *members: without_repeats(Bag(dict.fromkeys(members, 1)))
