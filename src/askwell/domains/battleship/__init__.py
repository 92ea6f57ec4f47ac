"""Battleship: the game of Rothe, Lake and Gureckis (2017), and its relatives."""

from askwell.domains.battleship.board import Board
from askwell.domains.battleship.domain import Battleship, battleship
from askwell.domains.battleship.rules import PAPER, Rules

__all__ = ["PAPER", "Battleship", "Board", "Rules", "battleship"]
