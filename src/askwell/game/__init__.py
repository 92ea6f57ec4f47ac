"""Whole matches of Battleship: the referee, what a player sees, and a player."""

from askwell.game.agent import Agent
from askwell.game.match import Game
from askwell.game.observation import Action, Observation, Turn

__all__ = ["Action", "Agent", "Game", "Observation", "Turn"]
