"""Battleship: the game of Rothe, Lake and Gureckis (2017), and its relatives."""

from askwell.domains.battleship.board import Board
from askwell.domains.battleship.domain import Battleship, battleship
from askwell.domains.battleship.rule_files import read_rules
from askwell.domains.battleship.rules import PAPER, PRESETS, Rules

__all__ = ["PAPER", "PRESETS", "Battleship", "Board", "Rules", "battleship", "read_rules"]
