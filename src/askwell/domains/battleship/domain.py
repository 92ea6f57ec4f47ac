"""Battleship as a domain."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askwell.domain import Domain, Heard
from askwell.domains.battleship.arrangements import every_option
from askwell.domains.battleship.board import Board
from askwell.domains.battleship.dealing import example
from askwell.domains.battleship.english import battleship_english
from askwell.domains.battleship.placements import placements
from askwell.domains.battleship.posterior import MOST_EVER_LISTED, MOST_LISTED, posterior, posterior_given
from askwell.domains.battleship.primitives import battleship_language
from askwell.domains.battleship.priors import PRIORS
from askwell.domains.battleship.reading import read_board
from askwell.domains.battleship.rules import PAPER, Rules
from askwell.domains.battleship.sampling import SAMPLE_SIZE
from askwell.engine import Worlds
from askwell.english import English
from askwell.language import Term

EXAMPLE = "HHWHHH/HHHHRH/WHHHHH/HBHWHH/HHHHHW/HHWHHH"


class Battleship(Domain):
    name = "battleship"
    priors = PRIORS
    default_model = "learned"
    is_light = True

    def __init__(self, rules: Rules, most_listed: int | None = None, sample_size: int = SAMPLE_SIZE) -> None:
        """A posterior of more than `most_listed` worlds gives way to a sample."""
        self.rules, self.language = rules, battleship_language(rules)
        self._arguments = rules, most_listed, sample_size
        bound = prod(every_option(rules).sum(axis=1).tolist())
        if most_listed is None:
            most_listed = MOST_EVER_LISTED if bound <= MOST_EVER_LISTED else MOST_LISTED
        self.most_listed, self.sample_size, self.may_sample = most_listed, sample_size, bound > most_listed

    def __reduce__(self) -> tuple[Any, ...]:
        return battleship, self._arguments

    @cached_property
    def english(self) -> English:
        return battleship_english(self.rules, self.language)

    def situation(self, source: Any) -> Board:
        if source is not None:
            return read_board(source, self.rules)
        return replace(read_board(EXAMPLE, PAPER), name="example") if self.rules == PAPER else example(self.rules)

    def worlds(self, situation: Board, prior: str, seed: int) -> Worlds:
        return posterior(situation, prior, seed, self.most_listed, self.sample_size)

    def redraw(
        self, situation: Board, prior: str, seed: int, heard: Sequence[Heard], guide: Worlds | None
    ) -> Worlds | None:
        return posterior_given(situation, prior, heard, guide, seed, self.most_listed, self.sample_size)

    def code(self, program: Term, answer: object) -> int:
        """A row or column that is named by a letter may be answered with it."""
        rules = self.rules
        if program.head.name == ("rowL" if rules.letters == "rows" else "colL"):
            lines = range(rules.rows if rules.letters == "rows" else rules.columns)
            name = rules.row_name if rules.letters == "rows" else rules.column_name
            answer = {name(line): line + 1 for line in lines}.get(str(answer).strip().upper(), answer)
        return super().code(program, answer)

    def arrays(self, worlds: Worlds) -> NDArray[np.int8]:
        """[world, row, column]: 0 water, and the ships from 1."""
        covers = placements(self.rules).covers.astype(np.int8)
        boards = np.zeros((len(worlds), self.rules.tiles), np.int8)
        for code, column in enumerate(worlds.columns, 1):
            boards += (covers * np.int8(code))[column]
        return boards.reshape(-1, self.rules.rows, self.rules.columns)


def battleship(rules: Rules = PAPER, most_listed: int | None = None, sample_size: int = SAMPLE_SIZE) -> Battleship:
    """The one domain of these rules, so that its language and tables are built once."""
    return _built(rules, most_listed, sample_size)


_built = cache(Battleship)
