"""Parts of the board, as sets of tile codes."""

from collections.abc import Iterable
from typing import NamedTuple

from askwell.domains.battleship.rules import Rules

Region = frozenset[int]


class Place(NamedTuple):
    parts: tuple[Region, ...]
    joiner: str = "or"
    """Or "and", which may mean each part or all of them as one; or "both", which means each."""

    @property
    def region(self) -> Region:
        return frozenset().union(*self.parts)


def place(tiles: Iterable[int]) -> Place | None:
    region = frozenset(tiles)
    return Place((region,)) if region else None


def lines(rules: Rules, axis: str, numbers: Iterable[int]) -> Region:
    """The tiles of some rows or columns, counted from 0."""
    wanted, side = set(numbers), axis == "column"
    return frozenset(tile for tile in range(rules.tiles) if divmod(tile, rules.columns)[side] in wanted)
