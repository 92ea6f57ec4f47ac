"""Find the question worth asking."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from askwell.api.asking import ask as ask
    from askwell.api.beliefs import answer as answer
    from askwell.api.beliefs import belief as belief
    from askwell.api.modelling import evaluate as evaluate
    from askwell.api.modelling import fit as fit
    from askwell.api.modelling import load_model as load_model
    from askwell.api.playing import play as play
    from askwell.api.plotting import plot as plot
    from askwell.api.scoring import score as score
    from askwell.api.searching import best as best
    from askwell.api.studying import distance as distance
    from askwell.api.studying import load_study as load_study
    from askwell.api.translating import translate as translate
    from askwell.api.trees import tree as tree
    from askwell.domain import Domain as Domain
    from askwell.domains.custom import define as define
    from askwell.domains.table import Interview as Interview
    from askwell.domains.table import Table as Table
    from askwell.errors import AskwellError as AskwellError
    from askwell.game import Agent as Agent
    from askwell.game import Game as Game
    from askwell.models import Feature as Feature
    from askwell.observer import Belief as Belief
    from askwell.observer import Results as Results
    from askwell.observer import Score as Score
    from askwell.report import reproduce as reproduce

# Each name is imported when first used, so that a command pays only for what it runs.
_HOMES = {
    "api.asking": ["ask"],
    "api.beliefs": ["answer", "belief"],
    "api.modelling": ["evaluate", "fit", "load_model"],
    "api.playing": ["play"],
    "api.plotting": ["plot"],
    "api.scoring": ["score"],
    "api.searching": ["best"],
    "api.studying": ["distance", "load_study"],
    "api.translating": ["translate"],
    "api.trees": ["tree"],
    "domain": ["Domain"],
    "domains.custom": ["define"],
    "domains.table": ["Interview", "Table"],
    "errors": ["AskwellError"],
    "game": ["Agent", "Game"],
    "models": ["Feature"],
    "observer": ["Belief", "Results", "Score"],
    "report": ["reproduce"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'askwell' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"askwell.{_HOME_OF[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
