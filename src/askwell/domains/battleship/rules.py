"""What varies between games of Battleship: the board, the ships, how tiles are named, and what a match allows."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import Literal

from askwell.errors import InputError, LimitError

MAX_TILES = 128
MAX_SHIPS = 8
COLORS = ("Blue", "Red", "Purple", "Green", "Orange", "Yellow", "Cyan", "Magenta")
"""The ships' names where only their number is given."""
_TAKEN = {"water", "hidden", "true", "false", "yes", "no", "horizontal", "vertical", "undefined", "set", "unrevealed"}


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
    shots: int | None = None
    """How many a match allows; None for as many as it takes."""
    questions: int = 3
    """How many a match allows."""
    yes_no_only: bool = False
    """Whether a match allows only yes/no questions."""
    tell_lengths: bool = False
    """Whether a match starts by telling the ships' lengths, without their colours."""
    tell_sinkings: bool = False
    """Whether a match announces each sinking, with the ship's colour and length."""

    def __post_init__(self) -> None:
        if min(self.rows, self.columns) < 1:
            raise InputError(f"expected a board of at least one row and one column, found {self.rows}x{self.columns}")
        if self.tiles > MAX_TILES:
            raise LimitError(f"a board may not pass the limit of {MAX_TILES} tiles; this one has {self.tiles:,}")
        if len(self.ships) > MAX_SHIPS:
            raise LimitError(f"a board may not pass the limit of {MAX_SHIPS} ships; this one has {len(self.ships)}")
        if self.letters not in ("columns", "rows"):
            raise InputError(f"expected letters to be columns or rows, found {self.letters}")
        if self.shots is not None and self.shots < 1:
            raise InputError(f"expected at least 1 shot, found {self.shots}")
        if self.questions < 0:
            raise InputError(f"expected 0 or more questions, found {self.questions}")
        self._check_names()
        self._check_lengths()

    def _check_names(self) -> None:
        if not self.ships:
            raise InputError("expected at least one ship, found none")
        for position, ship in enumerate(self.ships):
            if not (ship.isascii() and ship.isalpha() and 1 < len(ship) <= 20):
                raise InputError(f"expected a ship's name to be one word of 2 to 20 letters A-Z, found {ship!r}")
            if ship.lower() in _TAKEN:
                raise InputError(f"a ship cannot be called {ship}, which has another meaning in questions")
            if ship.lower() in map(str.lower, self.ships[:position]):
                raise InputError(f"two ships are called {ship}")

    def _check_lengths(self) -> None:
        if len(self.lengths) != len(self.ships):
            raise InputError(f"expected lengths for {len(self.ships)} ships, found them for {len(self.lengths)}")
        shape, longest = f"{self.rows}x{self.columns}", max(self.rows, self.columns)
        for ship, lengths in zip(self.ships, self.lengths, strict=True):
            if not lengths or list(lengths) != sorted(set(lengths)) or lengths[0] < 1:
                raise InputError(f"expected {ship}'s lengths to rise from 1 or more, found {list(lengths)}")
            if lengths[0] > longest:
                raise InputError(f"{ship} cannot be {lengths[0]} tiles long on a {shape} board")
        if (least := sum(lengths[0] for lengths in self.lengths)) > self.tiles:
            raise InputError(f"the ships cover at least {least} tiles, but a {shape} board has {self.tiles}")

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """Each ship's letter on a board: its initial, or else the last free letter of its name (K for Black)."""
        initials = [ship[0].upper() for ship in self.ships]
        symbols: list[str] = []
        for ship, initial in zip(self.ships, initials, strict=True):
            spare = (
                letter for letter in ship.upper()[::-1] + ascii_uppercase if letter not in [*"HW", *symbols, *initials]
            )
            symbols.append(next(spare) if initial in [*"HW", *symbols] else initial)
        return tuple(symbols)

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


PAPER = Rules(6, 6, COLORS[:3], ((2, 3, 4),) * 3)
"""Rothe, Lake and Gureckis (2017)."""
COLLABORATIVE = Rules(
    8,
    8,
    ("Red", "Green", "Purple", "Orange"),
    ((2, 3, 4, 5),) * 4,
    letters="rows",
    shots=40,
    questions=15,
    yes_no_only=True,
    tell_lengths=True,
    tell_sinkings=True,
)
"""Grand, Pepe, Tenenbaum and Andreas (2025)."""
CLASSIC = Rules(
    10, 10, COLORS[:5], ((5,), (4,), (3,), (3,), (2,)), "rows", questions=15, yes_no_only=True, tell_sinkings=True
)
PRESETS = {"paper": PAPER, "collaborative": COLLABORATIVE, "classic": CLASSIC}
