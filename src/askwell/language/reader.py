"""From the text of a program, in any spelling, to a typed term; or to an error that points at the mistake."""

from __future__ import annotations

import re
from operator import length_hint
from typing import TYPE_CHECKING, Any

from askwell.errors import LimitError, QuestionError
from askwell.language.terms import Term, with_canonical_variables

if TYPE_CHECKING:
    from askwell.language.language import Language

MAX_SIZE = 2000
MAX_DEPTH = 200

# A token is a word, a closing parenthesis, or an opening one with the function's name after it.
_TOKEN = re.compile(r"\(\s*[^\s()]*|\)|[^\s()]+")
_OPENING_GAP = re.compile(r"\(\s+")
_NUMBERED_LAMBDA = re.compile(r"\(lambda \w\d")
_EXCERPT = 60


class Misfit(QuestionError):
    """A mistake that has no place in a text yet. `position` is 0 for the function, or an argument's number."""

    def __init__(self, problem: str, position: int = 0, hint: str = "") -> None:
        super().__init__(problem)
        self.position, self.hint = position, hint


class Reader:
    """Reads programs. Those read by one reader share their equal subterms, so later work on them is done once."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._known: dict[Any, Term] = {}
        self._is_numbered = False

    def read(self, text: str) -> Term:
        # The tokens of _TOKEN, three times as fast.
        tokens = _OPENING_GAP.sub("(", text).replace("(", " (").replace(")", " ) ").split()
        known = self._known
        frame: list[Any] = []
        stack: list[list[Any]] = []
        pending = iter(tokens)
        try:
            for token in pending:
                if token == ")":
                    key = tuple(frame)
                    if not stack:
                        raise Misfit("expected the end of the program, found )")
                    frame = stack.pop()
                    frame.append(known.get(key) or self._application(key))
                elif token[0] == "(":
                    stack.append(frame)
                    frame = [token]
                else:
                    frame.append(known.get(token) or self._atom(token, frame))
        except Misfit as misfit:
            at = len(tokens) - length_hint(pending) - 1
            if token == ")" and key and not isinstance(key[0], Term):
                at = _parts(tokens, at)[misfit.position]
            raise self._error(text, tokens, at, misfit) from None
        if stack or len(frame) != 1 or frame[0].free or frame[0].type.widest not in self.language.answers:
            raise self._error(text, tokens, *self._not_a_question(tokens, stack, frame))
        program: Term = frame[0]
        return with_canonical_variables(program) if self._is_numbered and _NUMBERED_LAMBDA.search(program) else program

    def _atom(self, word: str, frame: list[Any]) -> Term:
        if term := self.language.atom(word):
            self._known[word] = term
            self._is_numbered |= term.head.form == "variable" and len(term) > 1
            return term
        if frame and _name(frame[0]).lower() == "set" and (term := self.language.set_word(word)):
            return term
        raise self.language.unknown(word, is_function=False)

    def _application(self, key: tuple[Any, ...]) -> Term:
        term = self._known[key] = within_limits(self.language.apply(_name(key[0]), *key[1:]))
        return term

    def _not_a_question(self, tokens: list[str], stack: list[Any], frame: list[Any]) -> tuple[int, Misfit]:
        if stack:
            if len(stack) > MAX_DEPTH:
                raise LimitError(f"a program may not pass the limit of {MAX_DEPTH} levels")
            return len(tokens), Misfit("expected ), found the end of the program", hint=f"add {')' * len(stack)}")
        if not frame:
            return 0, Misfit("expected a program, found nothing")
        if len(frame) > 1:
            second = _parts(["(", *tokens, ")"], len(tokens) + 1)[2] - 1
            return second, Misfit(f"expected the end of the program, found {tokens[second]}")
        if frame[0].free:
            at = self._first_unbound(tokens)
            hint = f"bind it as (map (lambda {tokens[at]} …) …)"
            return at, Misfit(f"expected a value, found the unbound variable {tokens[at]}", hint=hint)
        expected = ", ".join(type.name for type in self.language.answers)
        return 0, Misfit(f"expected a question with a one-word answer ({expected}), found a {frame[0].type.name}")

    def _first_unbound(self, tokens: list[str]) -> int:
        binders: list[Term | None] = []
        for at, token in enumerate(tokens):
            if token == ")":
                binders.pop()
            elif token[0] == "(":
                binders.append(self._known.get(tokens[at + 1]) if _name(token).lower() in ("lambda", "λ") else None)
            elif (term := self._known.get(token)) and term.free and term not in binders:
                return at
        raise AssertionError("every variable is bound")

    def _error(self, text: str, tokens: list[str], at: int, misfit: Misfit) -> QuestionError:
        # An unknown function explains more than whatever went wrong among its arguments.
        for earlier, token in enumerate(tokens[: at + 1]):
            if token[0] == "(" and not self.language.has_function(_name(token)):
                at, misfit = earlier, self.language.unknown(_name(token) or "no name", is_function=True)
                break
        spans = [match.span() for match in _TOKEN.finditer(text)] + [(len(text.rstrip()),) * 2]
        return QuestionError(point_at(text, *spans[at], str(misfit)[:300], misfit.hint))


def within_limits(term: Term) -> Term:
    if term.size > MAX_SIZE:
        raise LimitError(f"a program may not pass the limit of {MAX_SIZE:,} applications")
    if term.depth > MAX_DEPTH:
        raise LimitError(f"a program may not pass the limit of {MAX_DEPTH} levels")
    return term


def point_at(text: str, start: int, end: int, problem: str, hint: str = "") -> str:
    """A message that shows the line of a mistake, with carets under it."""
    number = text.count("\n", 0, start) + 1
    column = start - text.rfind("\n", 0, start) - 1
    line = text.split("\n")[number - 1].replace("\t", " ").rstrip()
    left = max(0, column - _EXCERPT)
    excerpt = ("…" if left else "") + line[left : column + _EXCERPT] + ("…" if len(line) > column + _EXCERPT else "")
    carets = " " * (column - left + bool(left)) + "^" * min(max(end - start, 1), _EXCERPT)
    message = f"line {number}, column {column + 1}: {problem}\n  {excerpt}\n  {carets}"
    return f"{message}\n  hint: {hint}" if hint else message


def _name(opening: str) -> str:
    return opening[1:]


def _parts(tokens: list[str], closing: int) -> list[int]:
    """Where the function and each argument start, in the application that ends at this token."""
    starts, depth = [], 0
    for at in range(closing - 1, -1, -1):
        depth += (tokens[at] == ")") - (tokens[at][0] == "(")
        if depth <= 0:
            starts.append(at)
        if depth < 0:
            break
    return starts[::-1]
