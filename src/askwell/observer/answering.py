"""The three forms of a question (text, a function, a vector), and the answers that each gets."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from askwell.engine import Response, lower, response_to, response_with
from askwell.errors import InputError
from askwell.language.instructions import UNDEFINED

if TYPE_CHECKING:
    from askwell.observer.belief import Belief

Question: TypeAlias = str | Callable[[Any], Any] | NDArray[Any]
"""A program or English; a Python function of one world; or an array with the answer in each world."""


class Reply(NamedTuple):
    response: Response
    show: Callable[[int], Any]
    """From a code to its answer."""
    code_of: Callable[[Any], int]


def reply_to(question: Question, belief: Belief) -> Reply:
    domain, worlds = belief.domain, belief.posterior
    if isinstance(question, str):
        program = domain.read(question)
        response = response_to(lower([program], domain.language), worlds, belief.noise, belief.jobs)
        return Reply(
            response, lambda code: domain.language.show(program.type, code), lambda said: domain.code(program, said)
        )
    said = [plain(question(world)) for world in belief.worlds] if callable(question) else plain(question)
    if not isinstance(said, list | tuple) or len(said) != len(worlds):
        raise InputError(f"expected a program, English, a function, or an answer for each of {len(worlds):,} worlds")
    is_boolean = all(isinstance(answer, bool) for answer in said if answer is not None)
    code_of: dict[Any, int] = {None: UNDEFINED, False: 0, True: 1} if is_boolean else {None: UNDEFINED}
    codes = np.array([code_of.setdefault(answer, len(code_of)) for answer in said])
    answer_of = {code: answer for answer, code in code_of.items()}
    response = response_with(codes, worlds, is_boolean, belief.noise)
    code_of |= {"yes": 1, "no": 0} if is_boolean else {}
    return Reply(response, answer_of.__getitem__, lambda answer: code_of.get(plain(answer), -1))


def is_one(question: Any) -> bool:
    """Whether this is one question, and not several."""
    if isinstance(question, np.ndarray):
        # An array of texts could be answers or questions; only questions have spaces.
        return question.ndim == 1 and not any(" " in cell for cell in question[:100] if isinstance(cell, str))
    if isinstance(question, list | tuple) or (hasattr(question, "iloc") and question.ndim == 1):
        # Numbers or truth values are a vector of answers; blanks alone are rows with no question.
        cells = (cell for cell in question if not (cell is None or _is_missing(cell)))
        return isinstance(next(cells, ""), Real | np.bool_) and all(isinstance(cell, Real | np.bool_) for cell in cells)
    return isinstance(question, str) or callable(question) or not isinstance(question, Iterable)


def label(question: Any) -> str:
    return question if isinstance(question, str) else getattr(question, "__name__", "given answers")


def spoken(answer: Any) -> str:
    return "undefined" if answer is None else {"True": "yes", "False": "no"}.get(str(answer), str(answer))


def plain(answer: Any) -> Any:
    """An answer from a user's function as a hashable Python value; NaN is undefined."""
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if isinstance(answer, list | tuple):
        return tuple(map(plain, answer))
    return frozenset(answer) if isinstance(answer, set) else None if _is_missing(answer) else answer


def _is_missing(cell: Any) -> bool:
    """NaN, or pandas' NA, which cannot be compared."""
    return cell != cell if isinstance(cell, float | np.floating) else type(cell).__name__ in ("NAType", "NaTType")
