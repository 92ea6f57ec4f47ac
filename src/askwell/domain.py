"""What a game must say about itself for everything else to work on it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from askwell.english import English
from askwell.language import Language, Reader, Term

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from numpy.typing import NDArray

    from askwell.engine import Worlds


class Situation(Protocol):
    """What has been seen so far, such as a partly revealed board. It draws itself, as text, for Rich and in Jupyter."""

    @property
    def name(self) -> str: ...


class Heard(NamedTuple):
    """An answer that was heard, as a test that any worlds can be put to."""

    program: Term | None
    """None for a question that is a Python function."""
    likelihood: Callable[[Worlds], NDArray[Any]]
    """P(hearing it | world), for each world."""


class Domain(ABC):
    """A language of questions, and the worlds that a situation leaves possible."""

    name: str
    language: Language
    priors: tuple[str, ...] = ("uniform",)
    """The first is the default."""
    default_model: str | None = None
    """The model that `ask` uses. With none, it ranks by information per cost, then by simplicity."""
    default_type: str | None = None
    """The answer type that `ask` and `best` keep to, unless told another."""
    may_sample = False
    """Whether some situations leave too many worlds to list, so that scores need an `eig_error`."""
    is_light = False
    """Whether it holds so little data that caches may keep it, and bulk work may send it to other processes."""

    @abstractmethod
    def situation(self, source: Any) -> Situation:
        """From a path, text, an array, or a situation as it is; from None, a built-in example."""

    @abstractmethod
    def worlds(self, situation: Any, prior: str, seed: int) -> Worlds:
        """The posterior; raises `ImpossibleError`, saying what conflicts, if no world is left."""

    @abstractmethod
    def arrays(self, worlds: Worlds) -> NDArray[Any]:
        """The worlds as users' own functions take them, along the first axis."""

    def properties(self, worlds: Worlds) -> NDArray[Any]:
        """[property, world], as integer codes: the things whose uncertainty expected savings adds up."""
        return self.arrays(worlds).reshape(len(worlds), -1).T

    def redraw(
        self, situation: Any, prior: str, seed: int, heard: Sequence[Heard], guide: Worlds | None
    ) -> Worlds | None:
        """In a domain that samples, a fresh posterior given some answers; None if it is certain that none is left.

        `guide` is what the answers leave of the last sample.
        """
        return guide

    def code(self, program: Term, answer: object) -> int:
        """The code of an answer to a program, as people give it."""
        return self.language.code(program.type, answer)

    def proposals(self, worlds: Worlds, noise: float) -> list[Term] | None:
        """Promising questions, from a domain that can find them better than a search of its grammar can."""
        return None

    def cost(self, program: Term) -> float:
        """What it costs to have a question answered."""
        return 1.0

    @cached_property
    def english(self) -> English:
        return English(self.language)

    def read(self, question: str, reader: Reader | None = None) -> Term:
        """The program that a question stands for, whether it is written as one or in English."""
        if isinstance(question, Term) and question.head in self.language:
            return question
        if self.language.is_program(question):
            return (reader or Reader(self.language)).read(question)
        return self.english.parse(question)
