"""Whole matches of Battleship: the referee, what a player sees, and a player."""

from askwell.game.match import Game
from askwell.game.observation import Action, Observation, Turn

__all__ = ["Action", "Game", "Observation", "Turn"]
