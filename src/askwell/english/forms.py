"""A wording, taken apart: its statement, its question, its denial, and where it needs brackets."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import Formatter

from askwell.language import BOOLEAN, Type

# How loosely a phrase hangs together, a bit each, so that one mask says which arguments need brackets.
TIGHT, COMPOUND, CLAUSE, AND, OR, LOOSE = (1 << bit for bit in range(6))
_CONNECTED = AND | OR | LOOSE

_AUXILIARY = re.compile(r"(.+?) (is|are|was|were|can|will|must|does|do) (.+)", re.DOTALL)
_VERB = re.compile(r"((?:the )?\{\d+\}|it|.+?(?= has )) ([a-z]+[^s ]s)( .+|)", re.DOTALL)
_LAST_CLAUSE = re.compile(r"true that \{(\d+)\}\?$")
# "Some ship is not red" does not deny "some ship is red".
_SCOPED = re.compile(r"\b(some|any|all|every|each|both|most|no|not|none|there|least|more|fewer|exactly|part|or|and)\b")
_SCOPED_AFTER_VERB = re.compile(r"\b(some|all|every|each|both|no|not|or|and)\b")


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in a wording for one of a pattern's holes."""

    hole: int
    type: Type
    name: str = ""
    """The naming that fills it; with none, the argument's own wording does."""
    is_word: bool = False
    """Whether what fills it is a fixed name, which never needs brackets."""


@dataclass(frozen=True, slots=True)
class Form:
    """Templates for `str.format`, whose fields number the slots."""

    statement: str
    question: str
    level: int = TIGHT
    brackets: int = 0
    """The levels of the arguments that go in brackets."""
    denial: Form | None = None
    subject: str = ""
    complement: str = ""
    """What follows "is", in a clause with that verb."""
    action: str = ""
    """In a clause with another verb, what follows "does …": "touch {1}"."""
    actions: str = ""
    """The same after the subject: "touches {1}"."""
    last_clause: int | None = None
    """The slot of a clause that ends the question for a noun phrase, and so needs no brackets there."""


def form_of(wording: str, result: Type, slots: Sequence[Slot]) -> Form:
    """From "statement" or "statement | Question?"."""
    statement, _, question = wording.rpartition(" | ") if " | " in wording and wording[-1] == "?" else (wording, "", "")
    fields = [slots[int(field)] for _, field, _, _ in Formatter().parse(statement) if field]
    phrases = [slot for slot in fields if not slot.is_word]
    if result != BOOLEAN:
        is_tight = not phrases or (
            len(phrases) == 1 and statement[0] != "{" and phrases[0].type.kind not in (result.kind, BOOLEAN.kind)
        )
        last = _LAST_CLAUSE.search(question)
        level, question = TIGHT if is_tight else COMPOUND, question or f"What is {statement}?"
        return Form(statement, question, level, ~TIGHT, last_clause=int(last[1]) if last else None)
    if any(slot.type == BOOLEAN and not slot.name for slot in phrases):
        level = {"{0} and {1}": AND, "{0} or {1}": OR}.get(statement, LOOSE)
        return Form(statement, question or f"Is it true that {statement}?", level, _CONNECTED & ~level | LOOSE)
    return _clause(statement, question)


def _clause(statement: str, question: str) -> Form:
    complement = action = actions = ""
    copular, active = _AUXILIARY.fullmatch(statement), _VERB.fullmatch(statement)
    if copular and not (active and active.end(1) < copular.end(1)):
        subject, auxiliary, rest = copular.groups()
        complement = rest if auxiliary == "is" else ""
    elif active:
        subject, auxiliary, rest = active[1], "does", _base(active[2]) + active[3]
        action, actions = rest, active[2] + active[3]
    else:
        return Form(statement, question or f"Is it true that {statement}?", CLAUSE, CLAUSE | _CONNECTED)

    def clause(statement: str, question: str, denial: Form | None, being: str, do: str, does: str) -> Form:
        return Form(statement, question, CLAUSE, CLAUSE | _CONNECTED, denial, subject, being, do, does)

    asking = f"{auxiliary.capitalize()} {subject}"
    if _SCOPED.search(subject):
        return Form(statement, question or f"{asking} {rest}?", CLAUSE, CLAUSE | _CONNECTED)
    denial = None
    if not _SCOPED_AFTER_VERB.search(rest):
        predicate = complement and f"not {rest}", action and f"not {rest}", action and f"does not {rest}"
        denial = clause(f"{subject} {auxiliary} not {rest}", f"{asking} not {rest}?", None, *predicate)
    return clause(statement, question or f"{asking} {rest}?", denial, complement, action, actions)


def _base(verb: str) -> str:
    """The verb without its -s."""
    if verb == "has":
        return "have"
    if verb.endswith("ies") and len(verb) > 4:
        return verb[:-3] + "y"
    return verb[:-2] if verb.endswith(("ches", "shes", "sses", "xes", "zzes", "oes")) else verb[:-1]
