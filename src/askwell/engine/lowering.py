"""From programs to instructions, once for all beliefs. Loops are unrolled and constants fold on the way."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import prod
from typing import Any

import numpy as np

from askwell.engine.worlds import Integers
from askwell.errors import AskwellError, LimitError
from askwell.language import Language, Term
from askwell.language.sets import Bag, Bits, Collection
from askwell.language.values import Tape, Value, guard, keep

TOO_SLOW = "this question is past the limit of one minute: "
# A step, one subterm under one binding of its variables, takes about 15 microseconds and 500 bytes at this scale.
_MOST_STEPS = 4_000_000
_STEPS_BEFORE_ESTIMATING = 20_000

Lowered = tuple[Any, Value]
"""A value or collection, and whether it is undefined."""


@dataclass(frozen=True, eq=False)
class Batch:
    """Programs as instructions. It is plain data, so it can go to other threads, processes and machines."""

    code: Integers
    """[instruction, 3]: op and operands."""
    tables: Integers
    table_starts: Integers
    roots: Integers
    """For each program, the instruction that yields its answer."""
    lengths: Integers
    """For each program, the instructions that it added: its cost."""
    two_valued: list[bool]
    """For each program, whether noise flips its answer."""
    random: dict[int, Batch] = field(default_factory=dict)
    """The programs that make random picks, each a batch of its own. Their roots here mean nothing."""
    options: tuple[int, ...] = ()
    """In such a batch, each pick's number of outcomes. The roots are the answer, then each weight and total."""
    errors: dict[int, AskwellError] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.two_valued)


def lower(programs: Sequence[Term], language: Language) -> Batch:
    """A program past a limit lands in the batch's `errors`, and the others still run."""
    tracer = Tracer()
    roots, lengths, random, errors = [], [], {}, {}
    for number, program in enumerate(programs):
        start, root = len(tracer.tape.code), 0
        try:
            if program.chances:
                random[number] = _lower_random(program, language)
            else:
                root = tracer.root(program)
        except LimitError as error:
            errors[number] = error
        roots.append(root)
        lengths.append(len(tracer.tape.code) - start)
    return batch_of(tracer.tape, programs, roots, lengths, random=random, errors=errors)


def _lower_random(program: Term, language: Language) -> Batch:
    if program.chances > language.max_chances:
        name = next(term.head.name for term in program.walk() if term.head.chance)
        if any(term.head.form == "lambda" and term.chances for term in program.walk()):
            raise LimitError(f"a {name} inside a lambda cannot be scored exactly; move it outside")
        raise LimitError(f"this has {program.chances} uses of {name}, past the limit of {language.max_chances}")
    tracer = Tracer()
    tape, roots = tracer.tape, [tracer.root(program)]
    for chance in tape.chances.values():
        roots += tape.locate(chance.weight), tape.locate(chance.total)
    options = tuple(chance.options for chance in tape.chances.values())
    return batch_of(tape, [program], roots, [len(tape.code)], options=options)


def batch_of(tape: Tape, programs: Sequence[Term], roots: list[int], lengths: list[int], **rest: Any) -> Batch:
    tables = [table.entries for table in tape.tables]
    return Batch(
        tape.finish(),
        tables[0] if len(tables) == 1 else np.concatenate([*tables, np.zeros(0, np.int64)]),
        np.array([0, *accumulate(map(len, tables))], np.int64),
        np.array(roots, np.int64),
        np.array(lengths, np.int64),
        [program.type.size == 2 for program in programs],
        **rest,
    )


class Tracer:
    """Runs programs on traced values. A subterm is traced once for each binding of the variables that it uses."""

    def __init__(self) -> None:
        self.tape = Tape()
        self.tape.locate(0)
        self._done: dict[Any, Lowered] = {}
        self._bound: dict[Term, Value] = {}
        self._estimate_at = 0

    def root(self, program: Term) -> int:
        self.tape.program = program
        self._estimate_at = len(self._done) + _STEPS_BEFORE_ESTIMATING
        value, undefined = self._trace(program)
        return self.tape.locate(value if undefined == 0 else guard(value, undefined))

    def trace(self, term: Term, bindings: Iterable[tuple[Term, int]] = ()) -> Lowered:
        """Any part of a program, with its variables bound. Nothing here refuses one that is too slow."""
        self._bound.update(bindings)
        self._estimate_at = 2**62
        return self._trace(term)

    def _trace(self, term: Term) -> Lowered:
        key = (term, *map(self._bound.__getitem__, term.free)) if term.free else term
        done = self._done
        if lowered := done.get(key):
            return lowered
        head = term.head
        if head.meaning:
            args: list[Any] = [self.tape] if head.reads_world else []
            undefined: Value = 0
            for arg in term.args:
                value, unknown = done.get(arg) or self._trace(arg)
                args.append(value)
                if unknown is not undefined:
                    undefined |= unknown
                    if unknown == 1:
                        return (Bag({}) if term.type.element else 0), 1
            if head.undefined:
                undefined |= head.undefined(*args)
            lowered = head.meaning(*args), undefined
        elif head.form == "map":
            lowered = self._map(*term.args)
        else:
            lowered = (self._bound[term] if term.free else head.code), 0
        if not term.chances:
            done[key] = lowered
        return lowered

    def _map(self, function: Term, over: Term) -> Lowered:
        collection, undefined = self._trace(over)
        results: dict[Value, Value] = {}
        for (value, unknown), times in self._bodies(function, collection):
            results[value] = results[value] + times if value in results else times
            if unknown != 0:
                undefined |= keep(unknown, times)
        return Bag(results), undefined

    def _bodies(self, function: Term, collection: Collection) -> list[tuple[Lowered, Value]]:
        """What the body yields for the members, and for how many of them."""
        variable, body = function.args
        if variable not in body.free:
            return [(self._trace(body), collection.count())]
        if len(self._done) > self._estimate_at:
            self._refuse_endless_loops()
        outer = self._bound.get(variable, 0)

        def body_at(member: Value) -> Lowered:
            self._bound[variable] = member
            return self._trace(body)

        if isinstance(collection, Bits):
            # Members with one result are counted together, so "in row 2" costs one mask and not 36 tests.
            alike: dict[Lowered, list[int]] = {}
            for code in collection.candidates():
                alike.setdefault(body_at(code), []).append(code)
            bodies = [(result, collection.count_among(codes)) for result, codes in alike.items()]
        else:
            bodies = [(body_at(member), times) for member, times in collection.members.items()]
        self._bound[variable] = outer
        return bodies

    def _refuse_endless_loops(self) -> None:
        steps = _steps(self.tape.program, {}, 1)
        if steps > _MOST_STEPS:
            raise LimitError(f"{TOO_SLOW}its loops nest too deeply")
        self._estimate_at += _MOST_STEPS


def _steps(term: Term, values: dict[Term, int], visits: int) -> int:
    """An upper bound on the steps of tracing a term, given how many `values` each variable takes."""
    visits = min(visits, prod(values[variable] for variable in term.free))
    if term.head.form != "map":
        return visits + sum(_steps(arg, values, visits) for arg in term.args if arg.args)
    (variable, body), over = term.args[0].args, term.args[1]
    members = _most_members(over)
    # A list's members are traced values, new at each visit; a set's are among its type's few codes.
    taken = members * visits if over.head.form == "map" and over.free else members
    return visits * members + _steps(over, values, visits) + _steps(body, {**values, variable: taken}, visits * members)


def _most_members(collection: Term) -> int:
    if collection.head.form == "map":
        return _most_members(collection.args[1])
    if collection.head.form == "set":
        return len(collection.args) if not collection.reads_world else _size_of_element(collection)
    if not collection.args and not collection.reads_world and collection.head.meaning:
        return len(collection.head.meaning().members)
    return _size_of_element(collection)


def _size_of_element(collection: Term) -> int:
    assert collection.type.element
    return collection.type.element.size or 1
