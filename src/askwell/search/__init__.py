"""Searching a grammar for its most informative programs. It knows no game and no model."""

from askwell.search.frontier import Frontier, find_frontier
from askwell.search.search import informative_programs

__all__ = ["Frontier", "find_frontier", "informative_programs"]
