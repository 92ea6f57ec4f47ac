"""Options that several commands share. A command takes a group as one keyword parameter."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cyclopts import Parameter

from askwell.errors import InputError

if TYPE_CHECKING:
    from askwell.domain import Domain
    from askwell.observer import Belief


@Parameter(name="*", group="Domain")
@dataclass(frozen=True, kw_only=True)
class Game:
    domain: str | None = None
    "battleship (the default), monsters, or a Python file of your own."
    rules: str | None = None
    "Battleship's rules: paper (the default), collaborative, classic, or a rules file."
    shape: str | None = None
    "The board's rows and columns, such as 8x8."
    ships: str | None = None
    "The ships' colours, such as Blue,Red,Purple."
    lengths: str | None = None
    "Lengths for all ships (2-4), or for each (5,4,3,3,2)."
    table: Path | None = None
    "A CSV, Excel or Parquet file with a candidate a row."
    weight: str | None = None
    "The table's column of prior weights."
    about: str | None = None
    "Seek information about this column only, and never ask it."
    label: str | None = None
    "The table's column of names."
    cost: list[str] = field(default_factory=list)
    "COLUMN=COST; may be repeated."
    ignore: list[str] = field(default_factory=list)
    "A column never to ask about; may be repeated."

    def load(self) -> Domain:
        for_battleship = any([self.rules, self.shape, self.ships, self.lengths])
        if for_battleship + bool(self.table) + (self.domain not in (None, "battleship")) > 1:
            raise InputError("--domain, --table and Battleship's rules exclude each other")
        if self.table:
            from askwell.domains.table import Table

            costs = {column: cost for column, _, cost in (pair.rpartition("=") for pair in self.cost)}
            return Table(
                self.table, weight=self.weight, about=self.about, label=self.label, costs=costs, ignore=self.ignore
            )
        if self.weight or self.about or self.label or self.cost or self.ignore:
            raise InputError("--weight, --about, --label, --cost and --ignore need --table")
        if for_battleship:
            from askwell.domains.battleship import battleship, read_rules

            return battleship(read_rules(self.rules, shape=self.shape, ships=self.ships, lengths=self.lengths))
        from askwell.domains import load_domain

        return load_domain(self.domain)


@Parameter(name="*", group="Belief")
@dataclass(frozen=True, kw_only=True)
class Evidence:
    prior: str | None = None
    "sizes (the paper's, and the default) or uniform."
    given: list[tuple[str, str]] = field(default_factory=list)
    "QUESTION ANSWER, heard earlier; may be repeated."
    noise: float = 0.0
    "The chance that an answer is wrong, below 0.5."
    seed: int = 0
    "For whatever is random; equal seeds give equal results."
    jobs: int | None = None
    "Threads to use; all cores by default."

    def belief(self, board: str | None, domain: Domain) -> Belief:
        from askwell.api.beliefs import belief

        return belief(board_source(board), domain=domain, **vars(self))


def board_source(board: str | None) -> Any:
    """What a BOARD argument stands for: `-` is standard input."""
    if board == "-":
        from askwell.files.text import decode

        data = sys.stdin.buffer.read()
        return data if data.startswith(b"\x93NUMPY") else decode(data, "standard input")
    return board
