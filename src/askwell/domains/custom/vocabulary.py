"""The language of a user's functions: they, their Enums' members, and the general primitives that suit them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import Any

import numpy as np

from askwell.domains.custom.functions import Function
from askwell.domains.custom.kinds import WORD, Kind, spoken
from askwell.errors import InputError
from askwell.language import BOOLEAN, NUMBER, Language, Primitive, Term, Type, general, literal, set_of

# The grammar has a copy of itself for each set of bound variables.
_MOST_VARIABLES = 3
_MOST_NUMBERS = 100


class Vocabulary(Language):
    def __init__(self, functions: Sequence[Function], numbers: Iterable[int]) -> None:
        kinds = [kind for function in functions for kind in (*function.parameters, function.result)]
        enums = _distinct(kind for kind in kinds if kind.is_enum)
        asked = _distinct(f.result for f in functions if f.result.is_enum and not f.result.is_set)
        in_sets = _distinct(kind for kind in kinds if kind.is_set)
        subjects = _distinct(k for f in functions if not f.result.is_set for k in f.parameters if k.is_enum)
        taken = {name.lower() for enum in enums for name in enum.__members__} | {f.name.lower() for f in functions}
        letters = [letter for letter in "xyzwvutsqonmlkjihgfedc" if letter not in taken][:_MOST_VARIABLES]
        variables = dict(zip(dict.fromkeys([*subjects, *in_sets]), letters, strict=False))
        types = {e: Type(e.__name__, spoken(e.__name__), len(e), variable=variables.get(e), ranged=True) for e in enums}
        types |= {bool: BOOLEAN, int: NUMBER}
        if repeated := _repeated(type.symbol for type in types.values()):
            raise InputError(f"the name {repeated} is taken by another type; rename the Enum")

        def type_of(kind: Kind) -> Type:
            return set_of(types[kind.base]) if kind.is_set else types[kind.base]

        results = [types[enum] for enum in asked]
        primitives = [*general.LOGIC, *general.equality(BOOLEAN, NUMBER, *results), *general.ORDER]
        primitives += general.read_only(general.equality(*(types[enum] for enum in enums if enum not in asked)))
        primitives += [literal(str(number), NUMBER, number) for number in numbers]
        primitives += [primitive for primitive in general.ARITHMETIC if primitive.parameters]
        if variables:
            primitives += [*general.AGGREGATES, *general.sameness(NUMBER, *results), *general.counting(NUMBER)]
        for enum in enums:
            type, plural = types[enum], f"{enum.__name__}s"
            if enum in variables or enum in in_sets:
                primitives += general.everything(f"All{plural}", type, range(len(enum)), f"the {type.name}s")
            if enum in variables:
                primitives += general.mapping(type, BOOLEAN, NUMBER, *results)
            if enum in in_sets:
                primitives += general.set_algebra(type)
            if enum in in_sets or (enum in asked and variables):
                primitives += general.counting(type)
        words = [*(word for p in primitives for word in (p.name, *p.spellings)), "set", "undefined"]
        own = [*(name for enum in enums for name in enum.__members__), *(function.name for function in functions)]
        if repeated := _repeated(name.lower() for name in (*dict.fromkeys(words), *own)):
            raise InputError(
                f"the name {repeated} is used twice or is built in (letter case does not count); rename it"
            )
        primitives += _members(enums, types, {name.lower() for name in (*words, *own, *variables.values())})
        primitives += [function.primitive(type_of) for function in functions]
        super().__init__(primitives, (BOOLEAN, NUMBER, *results))
        self.functions = functions

    def is_program(self, text: str) -> bool:
        """A function of the world alone is written bare."""
        return super().is_program(text) or ((term := self.atom(text.strip())) is not None and term.reads_world)

    def apply(self, name: str, *args: Term) -> Term:
        term = None if args else self.atom(name)
        return term if term and term.reads_world else super().apply(name, *args)


def usual_numbers(functions: Iterable[Function]) -> list[int]:
    """0 to 10, and those that the functions return; of very many, an even spread."""
    returned = [f.layers[1][f.layers[0] == 0] for f in functions if f.result.base is int]
    found = np.unique(np.concatenate([np.arange(11), *returned]))
    picks = np.linspace(0, len(found) - 1, min(len(found), _MOST_NUMBERS + 1)).round().astype(int)
    return sorted({*range(11), *found[picks].tolist()})


def _members(enums: list[type[Enum]], types: dict[Any, Type], taken: set[str]) -> Iterator[Primitive]:
    """A member's value, if it is text, is its wording; a word that only it has there is another name for it."""
    wordings = {(e, m.name): m.value if isinstance(m.value, str) else spoken(m.name) for e in enums for m in e}
    uses = Counter(word for wording in wordings.values() for word in set(wording.lower().split()))
    for enum in enums:
        for code, member in enumerate(enum):
            if not WORD.fullmatch(member.name):
                raise InputError(
                    f"expected each member of {enum.__name__} to be named by one word, found {member.name}"
                )
            wording = wordings[enum, member.name]
            own = [word for word in wording.lower().split() if uses[word] == 1]
            nicknames = [word for word in own if len(own) == 1 and WORD.fullmatch(word) and word not in taken]
            aliases = [name for name, other in enum.__members__.items() if other is member and name != member.name]
            yield literal(member.name, types[enum], code, wording, (*nicknames, *aliases))


def _distinct(kinds: Iterable[Kind]) -> list[Any]:
    return [*dict.fromkeys(kind.base for kind in kinds)]


def _repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)
