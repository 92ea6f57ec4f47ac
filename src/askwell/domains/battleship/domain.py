"""Battleship as a domain."""

from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askwell.domain import Domain
from askwell.domains.battleship.board import Board
from askwell.domains.battleship.english import battleship_english
from askwell.domains.battleship.placements import placements
from askwell.domains.battleship.posterior import PRIORS, posterior
from askwell.domains.battleship.primitives import battleship_language
from askwell.domains.battleship.reading import read_board
from askwell.domains.battleship.rules import PAPER, Rules
from askwell.engine import Worlds
from askwell.english import English

EXAMPLE = "HHWHHH/HHHHRH/WHHHHH/HBHWHH/HHHHHW/HHWHHH"


class Battleship(Domain):
    name = "battleship"
    priors = PRIORS
    default_model = "learned"

    def __init__(self, rules: Rules) -> None:
        self.rules, self.language = rules, battleship_language(rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return battleship, (self.rules,)

    @cached_property
    def english(self) -> English:
        return battleship_english(self.rules, self.language)

    def situation(self, source: Any) -> Board:
        if source is None:
            return Board(self.rules, read_board(EXAMPLE, self.rules).tiles, "example")
        return read_board(source, self.rules)

    def worlds(self, situation: Board, prior: str, seed: int) -> Worlds:
        return posterior(situation, prior)

    def arrays(self, worlds: Worlds) -> NDArray[np.int8]:
        """[world, row, column]: 0 water, and the ships from 1."""
        covers = placements(self.rules).covers.astype(np.int8)
        boards = np.zeros((len(worlds), self.rules.tiles), np.int8)
        for code, column in enumerate(worlds.columns, 1):
            boards += (covers * np.int8(code))[column]
        return boards.reshape(-1, self.rules.rows, self.rules.columns)


@cache
def battleship(rules: Rules = PAPER) -> Battleship:
    return Battleship(rules)
