"""Searching a grammar for its most informative programs. It knows no game and no model."""

from askwell.search.frontier import Frontier, frontier
from askwell.search.search import informative_programs

__all__ = ["Frontier", "frontier", "informative_programs"]
