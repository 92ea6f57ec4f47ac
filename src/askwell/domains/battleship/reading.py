"""Boards from files, text and arrays."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from askwell.domains.battleship.board import HIDDEN, WATER, Board
from askwell.domains.battleship.rules import Rules


def read_board(source: Any, rules: Rules) -> Board:
    if isinstance(source, Board):
        return source
    name = "board"
    if isinstance(source, os.PathLike) or (isinstance(source, str) and os.path.isfile(source)):
        name, source = Path(source).stem, Path(source).read_text()
    if isinstance(source, str):
        codes = {"H": HIDDEN, "W": WATER} | {ship[0]: code for code, ship in enumerate(rules.ships, 1)}
        source = [[codes[tile] for tile in row.replace(",", "")] for row in source.replace("/", " ").split()]
    return Board(rules, np.array(source, np.int8), name)
