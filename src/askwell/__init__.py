"""Find the question worth asking."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from askwell.api.beliefs import answer as answer
    from askwell.api.beliefs import belief as belief
    from askwell.errors import AskwellError as AskwellError
    from askwell.observer import Belief as Belief

# Each name is imported when first used, so that a command pays only for what it runs.
_HOMES = {
    "api.beliefs": ["answer", "belief"],
    "api.asking": ["ask"],
    "api.searching": ["best"],
    "api.translating": ["translate"],
    "api.modelling": ["evaluate", "fit", "load_model", "reproduce"],
    "api.scoring": ["score"],
    "api.studying": ["distance", "load_study"],
    "domain": ["Domain"],
    "domains.custom": ["define"],
    "domains.table": ["Table"],
    "errors": ["AskwellError"],
    "game": ["Game"],
    "models": ["Feature"],
    "observer": ["Belief", "Results", "Score"],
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
