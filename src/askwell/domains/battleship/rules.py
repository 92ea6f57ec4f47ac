"""What varies between games of Battleship: the board's shape, the ships and their lengths, and how tiles are named."""

from dataclasses import dataclass
from typing import Literal

from askwell.errors import LimitError

MAX_TILES = 128
MAX_SHIPS = 8


@dataclass(frozen=True)
class Rules:
    rows: int
    columns: int
    ships: tuple[str, ...]
    """Their colours; the first has the code 1, after 0 for water."""
    lengths: tuple[tuple[int, ...], ...]
    """The lengths that each ship may have."""
    letters: Literal["columns", "rows"] = "columns"
    """The axis that is named by letters."""

    def __post_init__(self) -> None:
        if self.tiles > MAX_TILES:
            raise LimitError(f"a board may not pass the limit of {MAX_TILES} tiles; this one has {self.tiles:,}")
        if len(self.ships) > MAX_SHIPS:
            raise LimitError(f"a board may not pass the limit of {MAX_SHIPS} ships; this one has {len(self.ships)}")

    @property
    def tiles(self) -> int:
        return self.rows * self.columns

    def row_name(self, row: int) -> str:
        """The label of a row that is counted from 0."""
        return _letters(row) if self.letters == "rows" else str(row + 1)

    def column_name(self, column: int) -> str:
        return _letters(column) if self.letters == "columns" else str(column + 1)

    def tile_name(self, tile: int) -> str:
        """Row, then column, of a tile that is counted from 0 in reading order."""
        return self.row_name(tile // self.columns) + self.column_name(tile % self.columns)


def _letters(position: int) -> str:
    """A to Z, then AA, as in a spreadsheet."""
    return (_letters(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)


PAPER = Rules(6, 6, ("Blue", "Red", "Purple"), ((2, 3, 4),) * 3)
