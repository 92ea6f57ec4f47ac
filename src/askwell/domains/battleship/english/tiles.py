"""What phrases about tiles mean: descriptions of them, and programs that count or test those that fit."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple, TypeAlias

from askwell.domains.battleship.english.regions import Place, Region, lines
from askwell.domains.battleship.rules import Rules
from askwell.english.comparisons import Test
from askwell.english.phrasebook import Doubt, Phrasebook
from askwell.language import Term
from askwell.language.terms import variable

Determiner: TypeAlias = str | Test
"""One of "a", "any", "all", "no" and "how many"; or a test of how many."""


class Tiles(NamedTuple):
    """The tiles that fit a description; None leaves a respect open."""

    colors: frozenset[Term] | None = None
    place: Place | None = None
    hidden: bool | None = None
    solid: bool = False
    """Whether they are called parts or blocks, which are of ships unless a color is named."""


class Grid:
    def __init__(self, rules: Rules, book: Phrasebook) -> None:
        self.rules, self.book, self.apply = rules, book, book.apply
        self.water, *ships = map(book.language.read, ("Water", *rules.ships))
        self.ships, self.every_color = tuple(ships), frozenset([self.water, *ships])
        self.ship_colors = frozenset(ships)
        self.tiles = book.language.literals(book.language.read(rules.tile_name(0)).type)
        self.everywhere = frozenset(range(rules.tiles))
        self.y = variable(self.tiles[0].type)
        self.every_tile, self.every_ship = self.apply("set", *self.tiles), self.apply("set", *ships)
        self._tests = {
            lines(rules, axis, numbers): (operator, f"{axis[:3]}L", self.number(bound))
            for axis, count in (("row", rules.rows), ("column", rules.columns))
            for n in range(count)
            for operator, bound, numbers in (("<", n + 2, range(n + 1)), (">", n, range(n, count)))
        } | {
            lines(rules, axis, [n]): ("==", f"{axis[:3]}L", self.number(n + 1))
            for axis, count in (("row", rules.rows), ("column", rules.columns))
            for n in range(count)
        }

    def number(self, number: int) -> Term:
        return self.book.language.read(str(number))

    def chain(self, connective: str, terms: Iterable[Term]) -> Term:
        return reduce(lambda rest, term: self.apply(connective, term, rest), reversed(list(terms)))

    def both(self, one: Tiles, other: Tiles) -> Tiles | None:
        """None for a description that nothing could fit, which nobody means."""
        colors, place = one.colors or other.colors, one.place or other.place
        if one.colors and other.colors:
            colors = one.colors & other.colors
            if not colors or not one.colors | other.colors <= self.every_color:
                return None
        if one.place and other.place:
            if not (region := one.place.region & other.place.region):
                return None
            place = Place((region,))
        if {one.hidden, other.hidden} == {True, False}:
            return None
        return Tiles(colors, place, other.hidden if one.hidden is None else one.hidden, one.solid or other.solid)

    def either(self, one: Tiles, other: Tiles) -> Tiles | None:
        if one.colors and other.colors and one[1:3] == other[1:3] == (None, None):
            return Tiles(one.colors | other.colors)
        if one.place and other.place and one == Tiles(place=one.place) and other == Tiles(place=other.place):
            return Tiles(place=Place(one.place.parts + other.place.parts))
        return None

    def opposite(self, tiles: Tiles) -> Tiles | None:
        match tiles:
            case (frozenset() as colors, None, None, _) if colors < self.every_color:
                return Tiles(self.every_color - colors)
            case (None, Place() as place, None, _) if place.region != self.everywhere:
                return Tiles(place=Place((self.everywhere - place.region,)))
            case (None, None, bool(hidden), _):
                return Tiles(hidden=not hidden)
        return None

    def quantified(self, determiner: Determiner, noun: Tiles, predicate: Tiles) -> Term | None:
        if determiner == "all":
            # "The red ship" is no claim that all red tiles are a ship.
            if noun.colors and predicate.colors and not (noun.place and noun.colors > predicate.colors):
                return None
            return self.every(noun if predicate.colors else self._solid(noun), predicate)
        if (tiles := self.both(noun, predicate)) is None:
            return None
        tiles = self._solid(tiles)
        if tiles.hidden is None and not tiles.place and (not tiles.colors or determiner in ("a", "any", "no")):
            return None
        if tiles.hidden is None and not tiles.colors:
            nearest = filter(None, [self.quantified(determiner, tiles._replace(solid=True), tiles)])
            raise Doubt("it does not say which tiles are meant: ship tiles, water, or those of one color", *nearest)
        if determiner == "how many":
            return self.count(tiles)
        if isinstance(determiner, Test):
            return None if tiles.place and len(tiles.place.region) == 1 else determiner.of(self.book, self.count(tiles))
        found = self.exists(tiles, "a" if determiner == "a" else "any")
        return self.apply("not", found) if determiner == "no" else found

    def exists(self, tiles: Tiles, determiner: str = "any") -> Term:
        place = tiles.place
        if place and place.joiner != "or" and (determiner != "any" or place.joiner == "both"):
            each = self.chain("and", (self.exists(tiles._replace(place=Place((part,)))) for part in place.parts))
            if determiner == "a" and place.joiner == "and" and len(place.region) > len(place.parts):
                raise Doubt('"and" may mean each of those places, or any of them', each, self.exists(tiles))
            return each
        if place and tiles.colors and tiles.hidden is None:
            region = place.region
            if len(region) == 1:
                return self.has_color(self.tiles[min(region)], tiles.colors)
            if region in self._tests:
                return self._over("any", self.is_in(self.y, region), self.members(Tiles(tiles.colors)))
            return self._over("any", self.has_color(self.y, tiles.colors), self._listed(region))
        return self.apply(">", self.count(tiles), self.number(0))

    def count(self, tiles: Tiles) -> Term:
        match tiles:
            case (frozenset() as colors, None, None, _) if colors == self.ship_colors:
                x = variable(self.ships[0].type)
                return self.apply(
                    "++", self.apply("map", self.apply("lambda", x, self.apply("size", x)), self.every_ship)
                )
            case (frozenset() as colors, None, None, _) if colors <= self.ship_colors:
                return self.chain("+", (self.apply("size", ship) for ship in self._in_order(colors)))
            case (frozenset() as colors, Place() as place, None, _):
                if place.region in self._tests:
                    return self._over("++", self.is_in(self.y, place.region), self.members(Tiles(colors)))
                if colors != self.ship_colors:
                    return self._over("++", self.has_color(self.y, colors), self._listed(place.region))
        return self.apply("setSize", self.members(tiles))

    def every(self, noun: Tiles, predicate: Tiles) -> Term:
        is_lines = noun.place and noun == Tiles(place=noun.place) and noun.place.region in self._tests
        if is_lines and predicate.colors and (others := self.opposite(predicate)):
            # Unlike a list of tiles, this stays within the grammar that models are fitted on.
            return self.apply("not", self.exists(Tiles(others.colors, noun.place)))
        match predicate:
            case (frozenset() as colors, None, None, _):
                return self._over("all", self.has_color(self.y, colors), self.members(noun))
            case (None, Place() as place, None, _) if place.region in self._tests:
                return self._over("all", self.is_in(self.y, place.region), self.members(noun))
        return self.apply("isSubset", self.members(noun), self.members(predicate))

    def fits(self, tile: Term, tiles: Tiles) -> Term | None:
        """Whether a tile that depends on the board fits a description."""
        match tiles:
            case (frozenset() as colors, None, None, _):
                return self.has_color(tile, colors)
            case (None, Place() as place, None, _):
                return self.is_in(tile, place.region) if place.joiner == "or" else None
        return self.apply("isSubset", self.apply("set", tile), self.members(tiles))

    def has_color(self, tile: Term, colors: frozenset[Term]) -> Term:
        color = self.apply("color", tile)
        if colors == self.every_color:
            raise Doubt(
                "it offers a choice; ask for one of the two, or for the color",
                self.has_color(tile, self.ship_colors),
                color,
            )
        if len(colors) > 1 and colors <= self.every_color and len(others := self.every_color - colors) == 1:
            return self.apply("not", self.apply("==", color, *others))
        return self.chain("or", (self.apply("==", color, one) for one in self._in_order(colors)))

    def is_in(self, tile: Term, region: Region) -> Term:
        if region in self._tests:
            operator, coordinate, bound = self._tests[region]
            return self.apply(operator, self.apply(coordinate, tile), bound)
        if len(region) == 1:
            return self.apply("==", tile, self.tiles[min(region)])
        return self.apply("isSubset", self.apply("set", tile), self._listed(region))

    def members(self, tiles: Tiles) -> Term:
        members = self._listed(tiles.place.region) if tiles.place else self.every_tile
        if tiles.hidden is not None:
            unrevealed = self.book.language.set_word("Unrevealed")
            assert unrevealed
            members = (
                self._narrowed(members, unrevealed)
                if tiles.hidden
                else self.apply("setDifference", members, unrevealed)
            )
        if tiles.colors == self.ship_colors:
            return self.apply("setDifference", members, self.apply("coloredTiles", self.water))
        if tiles.colors:
            colored = (self.apply("coloredTiles", color) for color in self._in_order(tiles.colors))
            return self._narrowed(members, self.chain("union", colored))
        return members

    def _solid(self, tiles: Tiles) -> Tiles:
        return tiles._replace(colors=self.ship_colors) if tiles.solid and not tiles.colors else tiles

    def _narrowed(self, members: Term, to: Term) -> Term:
        return to if members == self.every_tile else self.apply("intersection", to, members)

    def _listed(self, region: Region) -> Term:
        return self.apply("set", *(self.tiles[code] for code in sorted(region)))

    def _over(self, aggregate: str, body: Term, members: Term) -> Term:
        return self.apply(aggregate, self.apply("map", self.apply("lambda", self.y, body), members))

    @staticmethod
    def _in_order(colors: Iterable[Term]) -> list[Term]:
        return sorted(colors, key=lambda color: (color.head.code, color))
