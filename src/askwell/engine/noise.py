"""An answerer who errs: with probability `noise`, a defined answer is replaced by one of the other defined ones."""

from math import log2
from typing import TypeVar

from askwell.engine.worlds import Floats

P = TypeVar("P", float, Floats)


def heard(true: P, defined: P, others: int, noise: float) -> P:
    """The probability of hearing a defined answer, from that of its being true and that of any defined answer."""
    return (1 - noise) * true + noise * (defined - true) / others if others else true


def surprise(p: float) -> float:
    """One term of an entropy."""
    return -p * log2(p) if p > 0 else 0.0


def entropy_of_noise(others: int, noise: float) -> float:
    """H(heard | true) for a defined answer."""
    return surprise(1 - noise) + others * surprise(noise / others) if others else 0.0
