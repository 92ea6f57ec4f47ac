"""Battleship: the game of Rothe, Lake and Gureckis (2017), and its relatives."""
