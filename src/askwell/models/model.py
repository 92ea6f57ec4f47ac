"""What every model of people's questions offers: p(x | board) = exp(-energy) / Z(board)."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from askwell.domain import Domain
from askwell.engine.worlds import Floats
from askwell.errors import InputError
from askwell.files.paths import written_whole
from askwell.language import Term
from askwell.models.features import Feature
from askwell.observer import Belief, Results

FORMAT, VERSION = "askwell model", 1


class Candidates(NamedTuple):
    """Programs that stand for a model's whole distribution on one belief: its likeliest, and a sample of the rest."""

    programs: Sequence[Term]
    energy: Floats
    log_prob: Floats
    """ln p(program | belief), with Z estimated."""
    share: Floats
    """How much of the distribution each stands for; these sum to 1, and drawing by them samples the model."""
    eig: Floats
    """On a large belief this may come from a sample of its worlds: `ask` scores its shortlist exactly."""
    undefined: Floats


class Model(ABC):
    kind: ClassVar[str]
    """What a model file calls this class."""
    name: str = "model"
    domain: Domain
    asked: Sequence[str] = ()
    """The distinct programs that it was fitted to, which `ask --novel` avoids."""
    record: Mapping[str, Any] = {}
    """The `settings`; the `data`, with the rows that were left out and why; and the quality of the `fit`."""
    own: Sequence[Feature] = ()
    """The features of a user's own that it weighs."""
    fields: tuple[str, ...] = ("energy", "log_prob")

    @abstractmethod
    def predict(self, belief: Belief, programs: Sequence[Term]) -> dict[str, Floats]:
        """A column for each of `fields`; NaN outside the model's grammar."""

    @abstractmethod
    def candidates(self, belief: Belief, seed: int = 0, breadth: int = 1) -> Candidates:
        """Quick enough for a person who is waiting: about half a second on any belief.

        A `breadth` above 1 gives about so many times the candidates, in as many times the time.
        """

    @abstractmethod
    def summary(self) -> Results[dict[str, Any]]:
        """What was learned, as a table."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The parameters, for JSON."""

    @classmethod
    @abstractmethod
    def from_dict(cls, data: Mapping[str, Any], domain: Domain, features: Sequence[Feature] = ()) -> Self:
        """The inverse of `to_dict`. Damaged data raises a LookupError, TypeError, AttributeError or ValueError."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a JSON file that `askwell.load_model` reads."""
        header = {
            "format": FORMAT,
            "version": VERSION,
            "kind": self.kind,
            "name": self.name,
            "domain": self.domain.name,
        }
        content = header | dict(self.record) | {"parameters": self.to_dict(), "asked": list(self.asked)}
        with written_whole(path) as file:
            file.write(json.dumps(content, indent=1, allow_nan=False).encode() + b"\n")

    def check_domain(self, domain: Domain) -> None:
        if domain.name != self.domain.name:
            raise InputError(f"the model {self.name} is for {self.domain.name}, not {domain.name}")

    def __repr__(self) -> str:
        return f"<Model {self.name} of {self.domain.name}>"

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()
