"""Programs as trees."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from askwell.language.primitives import Primitive
from askwell.language.types import Type

_NOTHING: frozenset[Term] = frozenset()
_ENDLESS = 10**6


class Term(str):
    """A program or a part of one: its canonical text, with the tree attached.

    Being a string, it prints, compares and hashes as its text. The constructor trusts the types of its
    arguments; `Language.apply` and the reader check them. A lambda's arguments are its variable and its body.
    """

    __slots__ = ("args", "chances", "depth", "free", "head", "reads_world", "size", "type")
    head: Primitive
    args: tuple[Term, ...]
    type: Type
    size: int
    """Applications: a lambda counts, a constant set does not."""
    depth: int
    free: frozenset[Term]
    """The variables that it uses and does not bind."""
    reads_world: bool
    chances: int
    """Random picks; a huge number where one is inside a lambda."""

    def __new__(cls, head: Primitive, args: tuple[Term, ...] = ()) -> Term:
        self = str.__new__(cls, f"({head.name} {' '.join(args)})" if args else head.name)
        size = depth = 0
        free, reads_world, chances = _NOTHING, head.reads_world, +head.chance
        for arg in args:
            size += arg.size
            chances += arg.chances
            if arg.depth > depth:
                depth = arg.depth
            if arg.free:
                free = free | arg.free if free else arg.free
            if arg.reads_world:
                reads_world = True
        if args:
            size += 1
            depth += 1
        if (form := head.form) != "call":
            if form == "lambda":
                free = free - {args[0]}
                chances = chances and _ENDLESS
            elif form == "variable":
                free = frozenset([self])
            elif form == "set" and all(arg.head.form == "literal" for arg in args):
                size = 0
        self.head, self.args, self.type = head, args, head.result
        self.size, self.depth, self.free, self.reads_world, self.chances = size, depth, free, reads_world, chances
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Meanings are functions, so a term travels to another process as text.
        return str, (str(self),)

    def template(self) -> str:
        """The text with each literal blanked: `(size _)` for any ship's size."""
        if not self.args:
            return "_" if self.head.form == "literal" else str(self)
        return f"({self.head.name} {' '.join(arg.template() for arg in self.args)})"

    def walk(self) -> Iterator[Term]:
        """Every subterm, parents first."""
        pending = [self]
        while pending:
            term = pending.pop()
            yield term
            pending += reversed(term.args)


def variable(type: Type, number: int | None = None) -> Term:
    name = f"{type.variable}{'' if number is None else number}"
    return Term(Primitive(name, (), type, form="variable"))


def with_canonical_variables(program: Term) -> Term:
    """The same program with bare `x` and `y`, numbered only where a body uses an outer variable of its type."""

    def uses_an_outer(function: Term, name: Term) -> bool:
        return any(other.type == name.type for other in function.free)

    def is_used_within_another(name: Term, body: Term) -> bool:
        if name not in body.free:
            return False
        if body.head.form == "lambda" and body.args[0].type == name.type:
            return True
        return any(is_used_within_another(name, arg) for arg in body.args)

    def rename(term: Term, names: dict[Term, Term]) -> Term:
        if term.head.form == "variable":
            return names[term]
        if term.head.form == "lambda":
            old, body = term.args
            new = variable(old.type)
            if uses_an_outer(term, old) or is_used_within_another(old, body):
                taken = [int(names[outer][1:]) for outer in term.free if outer.type == old.type]
                new = variable(old.type, max(taken, default=-1) + 1)
            return Term(term.head, (new, rename(body, {**names, old: new})))
        return Term(term.head, tuple([rename(arg, names) for arg in term.args])) if term.args else term

    return rename(program, {})
