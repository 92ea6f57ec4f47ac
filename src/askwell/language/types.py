"""Types, which are also the grammar's symbols."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Type:
    """A kind of value. At run time a scalar is an integer code, and a set is a collection of codes."""

    symbol: str
    """Its name in the grammar: `N`, `setL`."""
    name: str
    """Its name in output and messages: `number`, `set of tiles`."""
    size: int | None = None
    """Codes run from 0 to size - 1; None where there is no bound."""
    within: Type | None = None
    """The wider type that the reader takes in its place, as any colour may stand for a ship."""
    variable: str | None = None
    """The letter of the lambda variables that range over it."""
    ranged: bool = False
    """Whether its literals share one grammar rule, followed by a uniform pick."""
    element: Type | None = None
    """What a set holds, or what a function yields."""
    parameter: Type | None = None
    """What a function takes."""
    kind: str = field(init=False, repr=False, compare=False)
    """Equal for two types exactly when the reader takes one for the other."""

    def __post_init__(self) -> None:
        if self.element is None:
            kind = self.within.kind if self.within else self.symbol
        else:
            kind = f"{self.parameter.kind if self.parameter else 'set'}:{self.element.kind}"
        object.__setattr__(self, "kind", kind)

    def __hash__(self) -> int:
        return hash(self.symbol)

    def __str__(self) -> str:
        return self.symbol

    @property
    def widest(self) -> Type:
        return self.within.widest if self.within else self


def set_of(element: Type) -> Type:
    return Type(f"set{element.symbol}", f"set of {element.name}s", element=element)


def function_of(parameter: Type, result: Type) -> Type:
    name = f"lambda from {parameter.name} to {result.name}"
    return Type(f"f{parameter.variable}{result.symbol}", name, element=result, parameter=parameter)


BOOLEAN = Type("B", "boolean", size=2)
NUMBER = Type("N", "number", ranged=True)
