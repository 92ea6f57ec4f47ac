"""The language of Battleship: Tables SI-1 and SI-2 of the paper, for any rules."""

import operator
import re
from functools import reduce

from askwell.domains.battleship.board import WATER
from askwell.domains.battleship.placements import placements
from askwell.domains.battleship.rules import Rules
from askwell.language import BOOLEAN as B
from askwell.language import NUMBER as N
from askwell.language import Language, Primitive, Type, general, literal, set_of
from askwell.language.sets import Bits, Collection
from askwell.language.values import Table, Tape, Value, choose, equal, keep, without


class Meanings:
    """What the primitives that read the board compute. Column k of a world is the placement of ship k + 1."""

    def __init__(self, rules: Rules) -> None:
        laid = placements(rules)
        self.size = rules.tiles
        self.ships = range(1, len(rules.ships) + 1)
        self.every_tile = Bits.of(range(self.size), self.size)
        self._length, self._horizontal = Table(laid.length), Table(laid.horizontal)
        self._words, self._halo = [Table(word) for word in laid.words], [Table(word) for word in laid.halo]

    def length(self, world: Tape, ship: Value) -> Value:
        return self._of_ship(world, self._length, ship)

    def orientation(self, world: Tape, ship: Value) -> Value:
        return self._of_ship(world, self._horizontal, ship)

    def touch(self, world: Tape, one: Value, other: Value) -> Value:
        near = Bits([self._of_ship(world, word, one) for word in self._halo], self.size)
        return near.combine(operator.and_, self.tiles(world, other)).is_empty() ^ 1

    def tiles(self, world: Tape, color: Value) -> Bits:
        by_color = world.once(self._tiles_by_color)
        colors = range(len(by_color))
        words = zip(*(tiles.words for tiles in by_color), strict=True)
        return Bits([choose(color, word.__getitem__, colors) for word in words], self.size)

    def color(self, world: Tape, tile: Value) -> Value:
        color: Value = 0
        for digit, tiles in enumerate(world.once(self._tiles_by_binary_digit)):
            color |= keep(1 << digit, tiles.has(tile)) if digit else tiles.has(tile)
        return color

    def draw(self, world: Tape, color: Value) -> Value:
        tiles = self.tiles(world, color)
        # With no water left the draw is undefined, and still needs one outcome to carry that.
        tiles = Bits([tiles.words[0] | tiles.is_empty(), *tiles.words[1:]], self.size)
        return world.chance(self.size, tiles.has, tiles.count())

    def has_no_tiles(self, world: Tape, color: Value) -> Value:
        return self.tiles(world, color).is_empty()

    def unrevealed(self, world: Tape) -> Bits:
        return Bits([world.fact(word) for word in range(len(self._words))], self.size)

    def _of_ship(self, world: Tape, table: Table, ship: Value) -> Value:
        return choose(ship, lambda code: table[world.column(code - 1)], self.ships)

    def _tiles_by_color(self, world: Tape) -> list[Bits]:
        ships = [Bits([word[world.column(ship - 1)] for word in self._words], self.size) for ship in self.ships]
        return [self.every_tile.combine(without, _union(ships)), *ships]

    def _tiles_by_binary_digit(self, world: Tape) -> list[Bits]:
        """For each binary digit of a colour's code, the tiles where it is 1: fewer tests than one a ship."""
        by_color = world.once(self._tiles_by_color)
        digits = range(len(self.ships).bit_length())
        return [_union([by_color[ship] for ship in self.ships if ship >> digit & 1]) for digit in digits]


def _union(sets: list[Bits]) -> Bits:
    return reduce(lambda a, b: a.combine(operator.or_, b), sets)


def battleship_language(rules: Rules) -> Language:
    board, tiles = Meanings(rules), range(rules.tiles)
    C = Type("C", "color", size=len(rules.ships) + 1)
    S = Type("S", "ship", size=C.size, within=C, variable="x")
    O = Type("O", "orientation", size=2)  # noqa: E741
    L = Type("L", "tile", size=rules.tiles, variable="y", ranged=True)
    setL = set_of(L)
    row, column = Table([t // rules.columns + 1 for t in tiles]), Table([t % rules.columns + 1 for t in tiles])

    def on_water(world: Tape, *ships: Value) -> Value:
        return reduce(operator.or_, [equal(ship, WATER) for ship in ships])

    def is_empty(members: Collection) -> Value:
        return members.is_empty()

    def first(members: Collection) -> Value:
        return members.bits(rules.tiles).first()

    def last(members: Collection) -> Value:
        return members.bits(rules.tiles).last()

    primitives = [
        *general.LOGIC,
        *general.equality(B, N, O, C),
        *general.sameness(N),
        *general.AGGREGATES,
        *general.ORDER,
        *general.ARITHMETIC,
        *(literal(ship, S, code, f"the {ship.lower()} ship") for code, ship in enumerate(rules.ships, 1)),
        literal("Water", C, WATER, "water"),
        literal("H", O, 1, "horizontal", ("horizontal",)),
        literal("V", O, 0, "vertical", ("vertical",)),
        *(literal(rules.tile_name(tile), L, tile, spellings=_tile_spellings(rules, tile)) for tile in tiles),
        Primitive("touch", (S, S), B, board.touch, "{0} touches {1}", undefined=on_water, reads_world=True),
        Primitive("size", (S,), N, board.length, "the size of {0}", undefined=on_water, reads_world=True),
        Primitive("orient", (S,), O, board.orientation, "the orientation of {0}", undefined=on_water, reads_world=True),
        Primitive("color", (L,), C, board.color, "the color of {0}", reads_world=True),
        Primitive("rowL", (L,), N, row.__getitem__, "the row number of {0}", ("row",)),
        Primitive("colL", (L,), N, column.__getitem__, "the column number of {0}", ("col",)),
        Primitive("topleft", (setL,), L, first, "the top left of {0}", undefined=is_empty),
        Primitive("bottomright", (setL,), L, last, "the bottom right of {0}", undefined=is_empty),
        Primitive(
            "draw",
            (C,),
            L,
            board.draw,
            "a random tile of {0}",
            undefined=board.has_no_tiles,
            reads_world=True,
            chance=True,
        ),
        Primitive("coloredTiles", (C,), setL, board.tiles, "the tiles of {0}", reads_world=True),
        *general.everything("AllColors", S, board.ships, "the ships"),
        *general.everything("AllTiles", L, tiles, "the tiles of the board"),
        Primitive(
            "(set Unrevealed)", (), setL, board.unrevealed, "the unrevealed tiles", reads_world=True, in_grammar=False
        ),
        *general.set_algebra(L),
        *general.counting(L),
        *general.mapping(L, B),
        *general.mapping(S, B, N, L),
        *general.read_only([*general.equality(L), *general.mapping(L, N, L)]),
    ]

    def hint(word: str) -> str:
        if re.fullmatch(r"(?i)\d+-?[a-z]|[a-z]-?\d+|\d+-\d+", word):
            return f"that tile is off the board, which runs from {rules.tile_name(0)} to {rules.tile_name(tiles[-1])}"
        return ""

    return Language(primitives, (B, N, C, O, L), hint)


def _tile_spellings(rules: Rules, tile: int) -> tuple[str, ...]:
    row, column = divmod(tile, rules.columns)
    a, b = rules.row_name(row), rules.column_name(column)
    return b + a, f"{a}-{b}", f"{b}-{a}", f"{row + 1}-{column + 1}"
