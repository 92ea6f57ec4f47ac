"""The record that declares a primitive, once, for the reader, the grammar, the engine and English."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from askwell.language.types import Type

Form = Literal["call", "literal", "variable", "lambda", "map", "set"]


@dataclass(frozen=True, eq=False)
class Primitive:
    """A function, constant or special form of a language. Overloads are separate primitives with one name."""

    name: str
    parameters: tuple[Type, ...]
    result: Type
    meaning: Callable[..., Any] | None = None
    """From the arguments' values to the result's, written with `askwell.language.values` and `.sets`."""
    wording: str = ""
    """English, with {0} and {1} for the arguments."""
    spellings: tuple[str, ...] = ()
    """Other names that the reader takes."""
    undefined: Callable[..., Any] | None = None
    """From the arguments' values to whether the result is undefined."""
    reads_world: bool = False
    """If so, `meaning` and `undefined` take the world (a `Tape`) before the arguments."""
    chance: bool = False
    """Whether the meaning makes a random pick, so that each occurrence is traced afresh."""
    in_grammar: bool = True
    """False for what the reader takes but the grammar does not generate."""
    form: Form = "call"
    code: int = 0
    """A literal's value."""

    def __repr__(self) -> str:
        return f"<{self.name}: {' '.join(map(str, self.parameters))} -> {self.result}>"


def literal(
    name: str, type: Type, code: int, wording: str = "", spellings: tuple[str, ...] = (), in_grammar: bool = True
) -> Primitive:
    return Primitive(name, (), type, None, wording or name, spellings, in_grammar=in_grammar, form="literal", code=code)
