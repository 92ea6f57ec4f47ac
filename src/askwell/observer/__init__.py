"""The ideal observer: beliefs, what questions are worth to them, and how answers change them."""

from askwell.observer.belief import Belief
from askwell.observer.results import Results, Score

__all__ = ["Belief", "Results", "Score"]
