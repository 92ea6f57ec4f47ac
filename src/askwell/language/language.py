"""A language: the primitives of one domain, indexed for reading and building programs."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from askwell.errors import InputError, LimitError, did_you_mean
from askwell.language.instructions import UNDEFINED
from askwell.language.primitives import Primitive, literal
from askwell.language.reader import Misfit, Reader
from askwell.language.terms import Term, variable
from askwell.language.types import BOOLEAN, NUMBER, Type

Answer = bool | int | float | str | None
"""An answer as people see it; None is undefined."""

_VARIABLE = re.compile(r"([a-z])([0-9]{0,9})")
_ELLIPSES = ("…", "...")
_YES_AND_NO = {"yes": "true", "y": "true", "1": "true", "no": "false", "n": "false", "0": "false"}
_TYPE_SPELLINGS = dict.fromkeys(("bool", "yes/no", "yes-no", "yesno"), "boolean") | {
    "colour": "color",
    "location": "tile",
}
_LONGEST_NUMBER = 4000


class Language:
    """The programs that can be written with some primitives. A subclass may add literals that cannot be listed."""

    max_chances = 2
    """How many random picks one program may make."""
    has_whole_grammar = True
    """False where the grammar lists only some of the literals, so that no search of it can prove a question best."""
    chance_in_grammar = False
    """Whether every grammar has the random primitives: they are how ordinary questions read unknown values."""

    def __init__(
        self, primitives: Iterable[Primitive], answers: Sequence[Type], hint: Callable[[str], str] = lambda word: ""
    ) -> None:
        """`answers` are the types that a whole question may have; `hint` advises on a word that is not known."""
        self.primitives = tuple(primitives)
        self.answers = tuple(answers)
        self._hint, self._members = hint, frozenset(self.primitives)
        self._atoms: dict[str, Term] = {}
        self._literals: dict[str, dict[int, Term]] = defaultdict(dict)
        self._functions: dict[str, list[Primitive]] = defaultdict(list)
        self._overloads: dict[tuple[str, ...], Primitive] = {}
        self._variables = {p.parameters[0].variable: p.parameters[0] for p in self.primitives if p.form == "lambda"}
        for primitive in self.primitives:
            names = [name.lower() for name in (primitive.name, *primitive.spellings)]
            if primitive.parameters:
                for name in names:
                    self._functions[name].append(primitive)
                    self._overloads.setdefault((name, *(type.kind for type in primitive.parameters)), primitive)
            else:
                term = Term(primitive)
                self._atoms |= dict.fromkeys(names, term)
                if primitive.form == "literal":
                    self._literals[primitive.result.kind][primitive.code] = term

    def __contains__(self, primitive: Primitive) -> bool:
        return primitive in self._members

    def read(self, text: str) -> Term:
        """A whole question from a program in any of its spellings."""
        return Reader(self).read(text)

    def is_program(self, text: str) -> bool:
        """Whether a question is a program (it starts with a parenthesis or is a lone literal) and not English."""
        text = text.strip()
        return text.startswith("(") or ((term := self.atom(text)) is not None and term.head.form == "literal")

    def answer_types(self, name: str | None) -> tuple[Type, ...]:
        """The types that a user's word for a kind of answer picks, or several words with commas; None picks all."""
        known = {type.name.lower(): [t for t in self.answers if t.name == type.name] for type in self.answers}
        known |= {"any": [*self.answers], "all": [*self.answers]}
        words = [word.strip() for word in (name or "any").lower().split(",")]
        words = [word if word in known else _TYPE_SPELLINGS.get(word, word) for word in words]
        for word in words:
            if word not in known:
                raise InputError(f"expected the answer type {', '.join(list(known)[:-2])} or any, found {word}")
        return tuple(dict.fromkeys(type for word in words for type in known[word]))

    def literals(self, type: Type) -> list[Term]:
        """The listed literals of a type and of those within it, by code."""
        found = self._literals.get(type.kind, {})
        return [found[code] for code in sorted(found) if type.within is None or found[code].type == type]

    def atom(self, word: str) -> Term | None:
        """The constant or variable that a word names."""
        word = word.lower()
        if term := self._atoms.get(word):
            return term
        if word.isascii() and word.isdigit():
            if len(word) > _LONGEST_NUMBER:
                raise LimitError(f"a number may not pass the limit of {_LONGEST_NUMBER:,} digits")
            number = int(word)
            return self._atoms.get(str(number)) or Term(literal(str(number), NUMBER, number, in_grammar=False))
        if (match := _VARIABLE.fullmatch(word)) and match[1] in self._variables:
            return variable(self._variables[match[1]], int(match[2]) if match[2] else None)
        return None

    def apply(self, name: str, *args: Term) -> Term:
        """A checked application; raises `Misfit` where no overload takes these arguments."""
        name = name.lower()
        if name == "set":
            return self._listing(args)
        primitive = self._overloads.get((name, *[arg.type.kind for arg in args]))
        if primitive is None:
            raise self._misfit(name, args)
        if primitive.form == "lambda" and args[0].head.form != "variable":
            raise Misfit(f"expected a variable, found {args[0]}", 1, self._variables_hint())
        return Term(primitive, args)

    def has_function(self, name: str) -> bool:
        return name.lower() in self._functions

    def set_word(self, word: str) -> Term | None:
        """What a word that only has meaning inside `(set …)` stands for: a named set, or an ellipsis."""
        if word in _ELLIPSES:
            return Term(literal("…", Type("…", "ellipsis"), 0))
        return self._atoms.get(f"(set {word.lower()})")

    def unknown(self, word: str, is_function: bool) -> Misfit:
        """Why a word cannot stand where it does."""
        if is_function:
            hint = did_you_mean(word, (p.name for p in self.primitives if p.parameters))
            if self.atom(word):
                hint = "a constant stands without parentheses"
            return Misfit(f"expected a function, found {word}", 0, hint)
        if self.has_function(word):
            return Misfit(f"expected a value, found the function {word}", 0, f"call it as ({word} …)")
        names = (term.removeprefix("(set ").removesuffix(")") for term in self._atoms.values())
        hint = f"write (set {word})" if self.set_word(word) else self._hint(word)
        hint = hint or (did_you_mean(word, names) if len(word) > 2 else "")
        return Misfit(f"expected a value, found the unknown word {word}", 0, hint)

    def show(self, type: Type, code: int) -> Answer:
        """The answer that a code stands for."""
        if code == UNDEFINED:
            return None
        if type == BOOLEAN:
            return bool(code)
        return code if type == NUMBER else str(self._literals[type.kind][code])

    def code(self, type: Type, answer: object) -> int:
        """The code of an answer as people give it: the inverse of `show`, with yes and no."""
        word = "undefined" if answer is None else str(answer).strip().lower()
        if word == "undefined":
            return UNDEFINED
        if type == NUMBER and (number := re.fullmatch(r"(?:\+|([-–−]))?([0-9]{1,18})(\.0*)?", word)):
            return -int(number[2]) if number[1] else int(number[2])
        term = self.atom(_YES_AND_NO.get(word.removesuffix(".0"), word) if type == BOOLEAN else word)
        if term is None or term.head.form != "literal" or term.type.kind != type.kind:
            known = ["yes", "no"] if type == BOOLEAN else self.literals(type.widest)
            examples = ", ".join(known[:6]) + (", …" if len(known) > 6 else "")
            raise InputError(f"expected {_a(type.widest)} as the answer ({examples}), found {answer}")
        return term.head.code

    def _listing(self, args: tuple[Term, ...]) -> Term:
        if len(args) == 1 and args[0].head.name.startswith("(set "):
            return args[0]
        if not args:
            raise Misfit("expected one or more members, found none", 0)
        primitive = self._overloads.get(("set", args[0].type.kind))
        if primitive is None:
            raise self._misfit("set", args[:1])
        member = primitive.parameters[0]
        every = self.literals(member)
        if args == (every[0], "…", every[-1]):
            args = tuple(every)
        for position, arg in enumerate(args, 1):
            if arg.type.kind != member.kind:
                hint = f"the only range is (set {every[0]} … {every[-1]})" if arg == "…" else ""
                raise Misfit(f"expected {_a(member)}, found {_a(arg.type)}", position, hint)
        if set(args) == set(every):
            return next(term for term in self._atoms.values() if term.type == primitive.result)
        # Two draws are independent, so they are no repeat.
        unrepeated = {position if arg.chances else arg: arg for position, arg in enumerate(args)}
        return Term(primitive, tuple(unrepeated.values()))

    def _misfit(self, name: str, args: tuple[Term, ...]) -> Misfit:
        overloads = self._functions.get(name)
        if not overloads:
            return self.unknown(name, is_function=True)
        fitting = [p for p in overloads if len(p.parameters) == len(args)]
        if not fitting:
            expected = " or ".join(sorted({str(len(p.parameters)) for p in overloads}))
            hint = f"nest them: ({name} a ({name} b c))" if len(args) > 2 and name in ("and", "or", "+") else ""
            plural = "" if expected == "1" else "s"
            return Misfit(f"{overloads[0].name} expected {expected} argument{plural}, found {len(args)}", 0, hint)
        for position, arg in enumerate(args):
            narrowed = [p for p in fitting if p.parameters[position].kind == arg.type.kind]
            if not narrowed:
                break
            fitting = narrowed
        expected = " or ".join(dict.fromkeys(_a(p.parameters[position]) for p in fitting))
        problem = f"{fitting[0].name} expected {expected}, found {_a(arg.type)}"
        return Misfit(problem, position + 1, self._misfit_hint(fitting[0], position, arg))

    def _misfit_hint(self, primitive: Primitive, position: int, arg: Term) -> str:
        """Name a one-argument function that would bridge the gap, or take the argument as it is."""
        if primitive.form in ("lambda", "map"):
            return self._variables_hint()
        unary = [p for p in self.primitives if [type.kind for type in p.parameters] == [arg.type.kind]]
        if bridges := [p.name for p in unary if p.result.kind == primitive.parameters[position].kind]:
            return "did you mean " + " or ".join(f"({name} …)" for name in dict.fromkeys(bridges)) + " here?"
        return did_you_mean(primitive.name, (p.name for p in unary))

    def _variables_hint(self) -> str:
        return ", ".join(f"{letter} ranges over {type.name}s" for letter, type in self._variables.items())


def _a(type: Type) -> str:
    return f"{'an' if type.name[0] in 'aeiou' else 'a'} {type.name}"
