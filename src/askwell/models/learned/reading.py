"""Reading fragments back from their text."""

import re
from collections import defaultdict

from askwell.errors import InputError
from askwell.language import Language, Primitive, Term, Type
from askwell.language.terms import variable
from askwell.models.learned.fragments import QUESTION, hole, slot, types_by_symbol

# A function's name after its parenthesis, or a leaf (a named set is one), or a closing parenthesis.
_TOKEN = re.compile(r"\((?!set )([^\s()]+)|(\(set [^\s()]+\)|[^\s()]+)|\)")
_SLOT = re.compile("(.+)#(?:([1-9][0-9]{0,2})|([a-z]+))")


class FragmentReader:
    """A word may have several meanings, as `4` has in two columns of a table; the types around it settle which."""

    def __init__(self, language: Language) -> None:
        self.types, self._answers = types_by_symbol(language), language.answers
        self._functions: dict[str, list[Primitive]] = defaultdict(list)
        self._leaves = defaultdict(list, {str(hole(type)): [hole(type)] for type in self.types.values()})
        for primitive in language.primitives:
            if not primitive.parameters:
                self._leaves[primitive.name].append(Term(primitive))
                continue
            self._functions[primitive.name].append(primitive)
            if primitive.form == "lambda":
                bound = variable(primitive.parameters[0])
                self._leaves[bound] = [bound]

    def read(self, text: str, symbol: Type = QUESTION) -> Term:
        """Text that is no fragment for this symbol raises a ValueError or a LookupError."""
        pending: list[tuple[str, list[list[Term]]]] = [("", [])]
        for function, leaf in _TOKEN.findall(text):
            if function:
                pending.append((function, []))
            else:
                meanings = self._leaf(leaf) if leaf else self._applications(*pending.pop())
                pending[-1][1].append(meanings)
        ((_, (meanings,)),) = pending
        for type in self._answers if symbol == QUESTION else [symbol]:
            if fragment := _of_type(meanings, type):
                return fragment
        raise ValueError(f"{text} is not a {symbol.name}")

    def _leaf(self, word: str) -> list[Term]:
        if word in self._leaves:
            return self._leaves[word]
        if (found := _SLOT.fullmatch(word)) and found[1] in self.types:
            rank = int(found[2]) - 1 if found[2] else 26 * (len(found[3]) - 1) + ord(found[3][0]) - ord("a")
            return [slot(self.types[found[1]], rank, bool(found[2]))]
        raise InputError(f"it was fitted in a language with the word {word[:80]}, which this one lacks")

    def _applications(self, name: str, args: list[list[Term]]) -> list[Term]:
        if name not in self._functions:
            raise InputError(f"it was fitted in a language with the function {name[:80]}, which this one lacks")
        found = []
        for primitive in self._functions[name]:
            fitting = tuple(filter(None, map(_of_type, args, primitive.parameters)))
            if len(fitting) == len(args) == len(primitive.parameters):
                found.append(Term(primitive, fitting))
        return found


def _of_type(meanings: list[Term], type: Type) -> Term | None:
    return next((term for term in meanings if term.type.kind == type.kind), None)
