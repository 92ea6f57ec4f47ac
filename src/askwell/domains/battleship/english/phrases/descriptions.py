"""Tiles by description. `TILENOUN` picks some out, `BEING` is said of them, and `TILES` has a determiner."""

from __future__ import annotations

from functools import partial

from askwell.domains.battleship.english.regions import Place
from askwell.domains.battleship.english.ships import Fleet, Ships
from askwell.domains.battleship.english.tiles import Determiner, Tiles
from askwell.english.phrasebook import QUESTION, Phrasebook, itself
from askwell.language import Term

_ANY_TILE = Tiles()


def add(book: Phrasebook, fleet: Fleet) -> None:
    _add_descriptions(book, fleet)
    _add_quantities(book, fleet)
    _add_places(book, fleet)
    _add_colors(book, fleet)


def _colored(*colors: Term) -> Tiles:
    return Tiles(frozenset(colors))


def _add_descriptions(book: Phrasebook, fleet: Fleet) -> None:
    rule, grid = book.rule, fleet.grid
    ships, water = _colored(*grid.ships), _colored(grid.water)

    def owned(owners: Ships) -> Tiles | None:
        colors = fleet.owners(owners)
        return Tiles(colors) if colors else None

    def owned_by_one(owners: Ships) -> Tiles | None:
        """A tile can be "a ship", but not "all the ships"."""
        if owners == Ships("no", grid.ships):
            return water
        return owned(owners) if owners.only or owners.determiner != "all" else None

    book.values("KIND", {water: "water|empty|open|clear|free|non (ship|occupied)"})
    book.values("KIND", {ships: "occupied [in]|used|non (water|empty)|nonempty"})
    book.values("KIND", {Tiles(hidden=True): "[still] hidden|remaining", Tiles(hidden=False): "[already] revealed"})
    rule("KIND", "COLOR [occupied|[in] color]", _colored)
    rule("KIND", "KINDS", itself)
    rule("KINDS", "KIND or KIND", grid.either)
    rule("KINDS", "KIND KINDS", grid.either, 1)

    book.values("TILENOUN", {_ANY_TILE: "[board] (tile|tiles|location|locations)", Tiles(solid=True): "part|parts"})
    book.values("TILENOUN", {ships: "SHIPNOUN UNIT", water: "water"})
    rule("TILENOUN", "COLOR SHIPNOUN UNIT", _colored)
    rule("TILENOUN", "COLOR color | color COLOR", _colored, 5)
    rule("TILENOUN", "COLOR and COLOR [SHIPNOUN] UNIT", _colored, 3)
    rule("TILENOUN", "COLOR", _colored, 5)
    rule("TILENOUN", "KIND TILENOUN | TILENOUN OWNED | TILENOUN THAT (BEING|HOLDING)", grid.both)
    rule("TILENOUN", "TILENOUN (BEING|HOLDING)", grid.both, 1)
    rule("OWNED", "(of|from|for) SHIPS", owned)
    book.values("OWNED", {ships: "of ship", water: "of water"}, 1)
    rule("OWNED", "of PLACE", lambda place: Tiles(place=place))

    rule("BEING", "KIND | (occupied|covered) (by|with|in) KIND | [a|any] KIND UNIT", itself)
    rule("BEING", "AT", lambda place: Tiles(place=place))
    rule("OWNING", "(occupied [up]|covered|used [up]|take up) (by|with|for|in)|belong to|[a] (part|parts) of")
    rule("OWNING", "apart of")  # for "a part of"
    rule("OWNING", "make [up]|comprise|compose|form|IN|for|(allocated|assigned|dedicated) to")
    rule("OWNING", "(associated|go) with|(needed|used) (for|to (make [up]|form|complete|build))|correspond to")
    rule("BEING", "OWNING SHIPS", owned, 1)
    rule("BEING", "SHIPS (FILL|on|in)", lambda owners: None if owners.determiner == "a" else owned(owners), 1)
    rule("BEING", "SHIPS", owned_by_one, 2)
    rule("BEING", "[a] TILENOUN", lambda tiles: tiles if tiles.colors and not tiles.place else None, 3)
    book.values("BEING", {ships: "OWNING ship|a (hit|color)", water: "a miss|(free|clear|empty) of ships"}, 3)
    rule("BEING", "[have] same color as L", lambda tile: _colored(book.apply("color", tile)))
    rule("BEING", "NOT BEING", grid.opposite)
    rule("BEING", "(=|==|equal [to]) KIND", itself)
    rule("BEING", "[either] BEING or BEING", grid.either, 1)
    rule("BEING", "neither BEING nor BEING", lambda a, b: (both := grid.either(a, b)) and grid.opposite(both))
    # Said of one tile, "has a ship" is "is a ship"; but not so of a row.
    rule("HOLDING", "HAVE SHIPS [IN (it|them)]", owned_by_one)
    rule("HOLDING", "HAVE [a|any] TILENOUN [IN (it|them)]", lambda tiles: tiles if tiles.colors else None, 1)
    rule("BEING", "hit SHIPS", owned_by_one)
    rule("BEING", "1 of TILENOUN", lambda tiles: tiles if tiles.colors and not tiles.place else None, 3)
    book.values("HOLDING", {ships: "HAVE [a] color [IN (it|them)]"})
    rule("HOLDING", "not HOLDING", grid.opposite)


def _add_quantities(book: Phrasebook, fleet: Fleet) -> None:
    rule, grid = book.rule, fleet.grid

    def exist(determiner: Determiner, noun: Tiles) -> Term | None:
        return None if determiner == "all" else grid.quantified(determiner, noun, _ANY_TILE)

    def said_of(tiles: tuple[Determiner, Tiles], being: Tiles) -> Term | None:
        return grid.quantified(*tiles, being)

    def not_all(tiles: tuple[Determiner, Tiles], being: Tiles) -> Term | None:
        return book.apply("not", term) if tiles[0] == "all" and (term := said_of(tiles, being)) else None

    def outnumber(operator: str, noun: Tiles, one: Tiles, other: Tiles) -> Term | None:
        first, second = (grid.quantified("how many", noun, being) for being in (one, other))
        return first and second and book.apply(operator, first, second)

    def still_hidden(noun: Tiles) -> Term | None:
        return grid.quantified("how many", noun, Tiles(hidden=True)) if noun.colors else None

    def in_places(one: Place, operator: str, noun: Tiles, other: Place) -> Term | None:
        return outnumber(operator, noun, Tiles(place=one), Tiles(place=other))

    rule("TILES", "DETERMINER TILENOUN | SOME of TILENOUN", lambda *both: both)
    rule("TILES", "EACH TILENOUN", lambda noun: ("all", noun))
    rule("TILES", "there TILENOUN", lambda noun: ("a" if noun.solid else "any", noun), 1)
    rule("TILES", "TILENOUN", lambda noun: ("a", noun) if noun.colors else None, 4)
    rule("TILES", "the TILENOUN", lambda noun: ("all", noun) if bool(noun.colors) != bool(noun.place) else None, 3)
    rule("TILES", "SOME of SHIP", lambda determiner, ship: (determiner, _colored(ship)), 1)
    rule("TILES", "how much [of] (SHIP|water)", lambda color=grid.water: ("how many", _colored(color)))
    book.values("TILES", {("a", _colored(*grid.ships)): "ship|(a|any) (color|colors)"}, 5)
    rule("CLAUSE", "TILES [TOTAL] (BEING|HOLDING)", said_of)
    rule("CLAUSE", "TILES", lambda tiles: exist(*tiles), 1)
    rule("B", "not TILES BEING", not_all)
    rule("B", "L (BEING|HOLDING)", lambda tile, being: grid.fits(tile, being) if tile.args else None, 1)
    rule("B", "MORE TILENOUN BEING than BEING", outnumber)
    rule("B", "MORE TILENOUN than TILENOUN", lambda operator, *both: outnumber(operator, _ANY_TILE, *both), 1)
    rule("B", "MORE TILENOUN AT than PLACE", lambda more, noun, one, other: in_places(one, more, noun, other))
    rule("B", "PLACE HAVE MORE TILENOUN than PLACE", in_places)
    rule("N", "[TOTAL] (number|sum|#|no .) of [all] TILENOUN [TOTAL]", partial(exist, "how many"))
    rule(QUESTION, "how many (more TILENOUN|TILENOUN (left|remain))", still_hidden)


def _add_places(book: Phrasebook, fleet: Fleet) -> None:
    """Clauses that start with a place."""
    rule, grid = book.rule, fleet.grid

    def there(place: Place, determiner: Determiner, noun: Tiles, being: Tiles = _ANY_TILE) -> Term | None:
        here = grid.both(noun, Tiles(place=place))
        return here and grid.quantified(determiner, here, being) if determiner != "all" or being.colors else None

    def part_is(place: Place, being: Tiles) -> Term:
        """A row is empty when all of it is, and occupied when any of it is."""
        if len(place.region) > 1 and grid.water in (being.colors or ()):
            return grid.every(Tiles(place=place), being)
        return grid.exists(Tiles(being.colors, place))

    def place_is(place: Place, being: Tiles) -> Term | None:
        if being.place or being.hidden is not None or not being.colors:
            return None
        return grid.chain("or" if place.joiner == "or" else "and", (part_is(Place((p,)), being) for p in place.parts))

    def neither(one: Place, other: Place, being: Tiles) -> Term | None:
        term = place_is(Place(one.parts + other.parts), being)
        return term and book.apply("not", term)

    def either(tile: Term, one: Tiles, other: Tiles) -> Term | None:
        """The answer to "Is 1A water or a ship?" is told by yes or no to its first half."""
        is_choice = grid.opposite(one) == other and frozenset([grid.water]) in (one.colors, other.colors)
        return grid.fits(tile, one) if is_choice else None

    def entirely(place: Place, being: Tiles) -> Term | None:
        return grid.every(Tiles(place=place), being) if len(place.parts) == 1 or place.joiner != "or" else None

    rule("CLAUSE", "(AT|PLACE HAVE) TILES [IN it]", lambda place, tiles: there(place, *tiles))
    rule("CLAUSE", "PLACE HAVE TILENOUN [IN it]", lambda place, noun: there(place, "a", noun), 1)
    rule("CLAUSE", "AT TILES (BEING|HOLDING)", lambda place, tiles, being: there(place, tiles[0], tiles[1], being), 1)
    rule("CLAUSE", "PLACE not HAVE [a|any] TILENOUN [IN it]", lambda place, noun: there(place, "no", noun))
    rule("CLAUSE", "how many TILENOUN PLACE (have|contain)", lambda noun, place: there(place, "how many", noun))
    rule("B", "PLACE BEING", place_is, 1)
    rule("B", "PLACE ship", lambda place: place_is(place, Tiles(grid.ship_colors)), 4)
    rule("B", "neither AREA nor AREA BEING", neither)
    rule(QUESTION, "L BEING or BEING", either, -1)
    rule("B", "PLACE both BEING", lambda place, being: place_is(place, being) if place.joiner == "and" else None, 1)
    rule("B", "(all [of]|whole [of]) PLACE BEING | PLACE (all|entirely|only|HAVE only|only HAVE) BEING", entirely)
    rule(
        "B",
        "there only KIND [UNIT] AT",
        lambda being, place: entirely(place, being) if grid.water in (being.colors or ()) else None,
    )
    rule(
        "CLAUSE",
        "SOME [part] of PLACE (BEING|HOLDING)",
        lambda some, place, being: there(place, some, _ANY_TILE, being),
    )
    rule("B", "any PLACE (BEING|HOLDING)", lambda place, being: there(place, "any", _ANY_TILE, being), 1)


def _add_colors(book: Phrasebook, fleet: Fleet) -> None:
    rule, color = book.rule, partial(book.apply, "color")

    def alike(place: Place) -> Term | None:
        if len(place.parts) != 2 or len(place.region) != 2 or place.joiner == "or":
            return None
        return book.apply("==", *(color(fleet.grid.tiles[min(part)]) for part in place.parts))

    def which_color(tile: Term, offered: Tiles) -> Term | None:
        """Offering every answer, as in "Is 1A red, blue, purple or water?", asks for the color."""
        return color(tile) if offered.colors == fleet.grid.every_color else None

    def offers_all(question: Term, offered: Tiles) -> bool:
        return question.head.name == "color" and (offered.colors or frozenset()) >= fleet.grid.ship_colors

    def is_colored(ship: Term, code: int) -> Term:
        return book.apply("==", color(fleet.grid.tiles[code]), ship)

    rule("C", "color (of|IN) L | L color", color)
    rule(QUESTION, "(what|which) (color|type|kind) [of] [ship|tile|part] [if any] [IN|under|behind] L", color)
    rule(
        QUESTION, "(what|which) [[color|occupied] ship] [if (any|anything)] [hidden] (IN|under|behind|occupy) L", color
    )
    rule(QUESTION, "what L (contain|have) | L (what|which) color | (what|which) ship L (part of|belong to)", color)
    rule(QUESTION, "[what|REVEAL] L", lambda tile: None if tile.args else color(tile), -1)
    rule(
        QUESTION,
        "L COLOR KINDS",
        lambda tile, one, rest: which_color(tile, Tiles(rest.colors and rest.colors | {one})),
        -1,
    )
    rule("B", "COLOR [tile|part|ship] SPOT", is_colored, 8)
    rule("B", "1 of COLOR [ship] (tiles|parts|locations) SPOT", is_colored, 1)
    rule("B", "the (ship|part) [THAT] IN SPOT COLOR [ship|1]", lambda code, ship: is_colored(ship, code))
    rule(QUESTION, "QUESTION KINDS", lambda term, offered: term if offers_all(term, offered) else None, 1)
    rule("B", "PLACE [have] same color", alike)
