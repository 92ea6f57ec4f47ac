"""What every model of people's questions offers: p(x | board) = exp(-energy) / Z(board)."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from askwell.domain import Domain
from askwell.engine.worlds import Floats
from askwell.language import Term
from askwell.observer import Belief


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
    name: str
    domain: Domain
    asked: Sequence[str]
    """The distinct programs that it was fitted to, which `ask --novel` avoids."""
    fields: tuple[str, ...] = ("energy", "log_prob")

    @abstractmethod
    def predict(self, belief: Belief, programs: Sequence[Term]) -> dict[str, Floats]:
        """A column for each of `fields`; NaN outside the model's grammar."""

    @abstractmethod
    def candidates(self, belief: Belief, seed: int = 0) -> Candidates:
        """Quick enough for a person who is waiting: about half a second on any belief."""
