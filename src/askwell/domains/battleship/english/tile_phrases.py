"""Phrases about tiles. `TILENOUN` describes some, and `BEING` is what is said of them."""

from __future__ import annotations

from functools import partial

from askwell.domains.battleship.english.places import Place
from askwell.domains.battleship.english.ships import Fleet, Ships
from askwell.domains.battleship.english.tiles import Determiner, Tiles
from askwell.english.comparisons import Test, relation
from askwell.english.phrasebook import QUESTION, Doubt, Phrasebook, itself
from askwell.language import Term

_ANY_TILE = Tiles()


def add_tile_phrases(book: Phrasebook, fleet: Fleet) -> None:
    _add_determiners(book, fleet)
    _add_descriptions(book, fleet)
    _add_clauses(book, fleet)
    _add_colors(book, fleet)
    _add_ends(book, fleet)
    _add_examples(book, fleet)


def _add_determiners(book: Phrasebook, fleet: Fleet) -> None:
    """`DETERMINER` goes before a noun, and `SOME` before "of"."""

    def amount(test: Test) -> Determiner:
        return "any" if test in (relation(">=", fleet.grid.number(1)), relation(">", fleet.grid.number(0))) else test

    shared = {"any": "any|some|either|any 1", "all": "all [of]|every|each|every single", "how many": "how many [total]"}
    book.values("DETERMINER", shared | {"a": "a|a single", "no": "no|not any"})
    book.values("SOME", shared | {"no": "none|neither", "all": "all|each|every 1|each 1"})
    book.values("SOME", {"any": "1"}, -1)
    for category in ("DETERMINER", "SOME"):
        book.rule(category, "AMOUNT", amount)


def _add_descriptions(book: Phrasebook, fleet: Fleet) -> None:
    rule, grid = book.rule, fleet.grid
    ships, water = Tiles(frozenset(grid.ships)), Tiles(frozenset([grid.water]))

    def owned(owners: Ships) -> Tiles | None:
        colors = fleet.owners(owners)
        return Tiles(colors) if colors else None

    def owned_by_one(owners: Ships) -> Tiles | None:
        """ "Is it a ship?" but not "Is it all ships?" """
        return owned(owners) if owners.only or owners.determiner in ("a", "any") else None

    book.values(
        "KIND",
        {water: "water|empty|open|clear|free|non ship|non occupied", ships: "occupied|non water|non empty|nonempty"},
    )
    book.values("KIND", {Tiles(hidden=True): "hidden", Tiles(hidden=False): "revealed"})
    rule("KIND", "COLOR [occupied]", lambda ship: Tiles(frozenset([ship])))
    rule("KIND", "KIND or KIND", grid.either)
    rule("KIND", "COLOR KINDS", lambda ship, rest: grid.either(Tiles(frozenset([ship])), rest), 1)
    rule("KINDS", "KIND or KIND", grid.either)
    rule("KINDS", "COLOR KINDS", lambda ship, rest: grid.either(Tiles(frozenset([ship])), rest), 1)
    book.values("TILENOUN", {_ANY_TILE: "tile|tiles|location|locations", Tiles(solid=True): "part|parts"})
    book.values("TILENOUN", {ships: "SHIPNOUN UNIT", water: "water"})
    rule("TILENOUN", "KIND TILENOUN", grid.both)
    rule("TILENOUN", "COLOR SHIPNOUN UNIT", lambda ship: Tiles(frozenset([ship])))
    rule("TILENOUN", "COLOR and COLOR UNIT", lambda *colors: Tiles(frozenset(colors)), 3)
    rule("TILENOUN", "COLOR", lambda ship: Tiles(frozenset([ship])), 5)
    rule("TILENOUN", "TILENOUN OWNED | TILENOUN THAT BEING", grid.both)
    rule("TILENOUN", "TILENOUN BEING", grid.both, 1)
    rule("OWNED", "(of|from) SHIPS", owned)
    rule("OWNED", "of SHIPNOUN", lambda: ships, 1)
    rule("OWNED", "of water", lambda: water)
    rule("OWNED", "of PLACE", lambda place: Tiles(place=place))

    rule("BEING", "KIND | (occupied|covered) (by|with|in) KIND | (a|any) KIND UNIT | KIND UNIT", itself)
    rule("BEING", "AT", lambda place: Tiles(place=place))
    rule(
        "BEING",
        "((occupied [up]|covered|used|take up) (by|with)|belong to|[a] (part|parts) of|make up|IN) SHIPS",
        owned,
        1,
    )
    rule("BEING", "SHIPS", owned_by_one, 2)
    rule("BEING", "SHIPS (FILL|on|in)", owned, 1)
    rule("BEING", "[a] TILENOUN", lambda tiles: tiles if tiles.colors and not tiles.place else None, 3)
    book.values("BEING", {ships: "[a] SHIPNOUN|a hit|(occupied|covered) (by|with) ship", water: "a miss"}, 3)
    rule("BEING", "[have] same color as L", lambda tile: Tiles(frozenset([book.apply("color", tile)])))
    rule("BEING", "not BEING", grid.opposite)
    rule("BEING", "[either] BEING or BEING", grid.either, 1)
    rule("BEING", "neither BEING nor BEING", lambda a, b: (both := grid.either(a, b)) and grid.opposite(both))
    # Said of one tile, "has a ship" is "is a ship"; but not so of a row.
    rule(
        "HOLDING",
        "HAVE SHIPS [IN (it|them)]",
        lambda owners: owned(owners) if owners.determiner != "all" or owners.only else None,
    )
    rule("HOLDING", "HAVE [a|any] TILENOUN [IN (it|them)]", lambda tiles: tiles if tiles.colors else None, 1)
    rule("HOLDING", "not HOLDING", grid.opposite)
    rule("TILENOUN", "TILENOUN THAT HOLDING", grid.both)
    rule("TILENOUN", "TILENOUN HOLDING", grid.both, 1)


def _add_clauses(book: Phrasebook, fleet: Fleet) -> None:
    rule, grid = book.rule, fleet.grid

    def exist(determiner: Determiner, noun: Tiles) -> Term | None:
        return None if determiner == "all" else grid.quantified(determiner, noun, _ANY_TILE)

    def there(place: Place, determiner: Determiner, noun: Tiles, being: Tiles = _ANY_TILE) -> Term | None:
        here = grid.both(noun, Tiles(place=place))
        return here and (exist(determiner, here) if being == _ANY_TILE else grid.quantified(determiner, here, being))

    def place_is(place: Place, being: Tiles) -> Term | None:
        """A row is empty when all of it is, and occupied when any of it is."""
        if being.place or not being.colors:
            return None
        tests = [
            grid.every(here, being)
            if len(part) > 1 and grid.water in being.colors
            else grid.exists(here._replace(colors=being.colors))
            for part in place.parts
            for here in [Tiles(place=Place((part,)))]
        ]
        return grid.chain("or" if place.joiner == "or" else "and", tests)

    def entirely(place: Place, being: Tiles) -> Term | None:
        return grid.every(Tiles(place=place), being) if len(place.parts) == 1 or place.joiner != "or" else None

    def outnumber(operator: str, noun: Tiles, one: Tiles, other: Tiles) -> Term | None:
        counts = [grid.quantified("how many", noun, being) for being in (one, other)]
        return book.apply(operator, counts[0], counts[1]) if counts[0] and counts[1] else None

    rule("TILES", "DETERMINER TILENOUN | SOME of TILENOUN", lambda *both: both)
    rule("TILES", "there TILENOUN", lambda noun: ("a" if noun.solid else "any", noun), 1)
    rule("TILES", "TILENOUN", lambda noun: ("a", noun) if noun.colors else None, 4)
    rule("TILES", "(the|all of) TILENOUN", lambda noun: ("all", noun) if noun.colors or noun.place else None, 3)
    rule("TILES", "how much [of] (SHIP|water)", lambda color=grid.water: ("how many", Tiles(frozenset([color]))))
    rule("CLAUSE", "TILES [TOTAL] (BEING|HOLDING)", lambda tiles, being: grid.quantified(*tiles, being))
    rule("CLAUSE", "TILES", lambda tiles: exist(*tiles), 1)
    rule("CLAUSE", "(AT|PLACE HAVE) TILES [IN it]", lambda place, tiles: there(place, *tiles))
    rule("CLAUSE", "PLACE HAVE TILENOUN [IN it]", lambda place, noun: there(place, "a", noun), 1)
    rule("CLAUSE", "AT TILES (BEING|HOLDING)", lambda place, tiles, being: there(place, *tiles, being), 1)
    rule("CLAUSE", "PLACE not HAVE [a|any] TILENOUN [IN it]", lambda place, noun: there(place, "no", noun))
    rule(QUESTION, "how many TILENOUN PLACE (have|contain)", lambda noun, place: there(place, "how many", noun))
    rule(QUESTION, "TOTAL CLAUSE", lambda term: term if term.type.kind == "N" else None)
    rule("B", "PLACE BEING", place_is, 1)
    rule("B", "PLACE both BEING", lambda place, being: place_is(place, being) if place.joiner == "and" else None, 1)
    rule("B", "(all [of]|whole [of]) PLACE BEING | PLACE (all|entirely|only|HAVE only|only HAVE) BEING", entirely)
    rule("B", "(any|some) [part] of PLACE (BEING|HOLDING)", lambda place, being: there(place, "any", _ANY_TILE, being))
    rule("B", "L (BEING|HOLDING)", lambda tile, being: grid.fits(tile, being) if tile.args else None, 1)
    rule("B", "L", lambda tile: None)
    rule("B", "MORE TILENOUN BEING than BEING", outnumber)
    rule("B", "MORE TILENOUN than TILENOUN", lambda operator, *both: outnumber(operator, _ANY_TILE, *both), 1)
    rule(
        "B",
        "PLACE HAVE MORE TILENOUN than PLACE",
        lambda a, operator, noun, b: outnumber(operator, noun, Tiles(place=a), Tiles(place=b)),
    )
    rule("N", "[TOTAL] (number|sum) of [all] TILENOUN [TOTAL]", partial(exist, "how many"))


def _add_colors(book: Phrasebook, fleet: Fleet) -> None:
    rule, color = book.rule, partial(book.apply, "color")

    def alike(place: Place) -> Term | None:
        if len(place.parts) != 2 or len(place.region) != 2 or place.joiner == "or":
            return None
        return book.apply("==", *(color(fleet.grid.tiles[min(part)]) for part in place.parts))

    def which_color(tile: Term, being: Tiles) -> Term | None:
        """ "Is 1A red, blue, purple or water?" offers every answer."""
        return color(tile) if being.colors == fleet.grid.every_color else None

    rule("C", "color (of|IN) L | L color", color)
    rule(QUESTION, "(what|which) color [of] [ship|tile|part] [if any] [IN|under|behind] L", color)
    rule(
        QUESTION, "(what|which) [[color|occupied] ship] [if (any|anything)] [hidden] (IN|under|behind|occupy) L", color
    )
    rule(QUESTION, "what L (contain|have) | L (what|which) color | (what|which) ship L (part of|belong to)", color)
    rule(QUESTION, "what L", lambda tile: None if tile.args else color(tile), -1)
    rule(
        QUESTION,
        "L COLOR KINDS",
        lambda tile, first, rest: which_color(tile, Tiles(rest.colors and rest.colors | {first})),
        -1,
    )
    rule("B", "PLACE [have] same color", alike)


def _add_ends(book: Phrasebook, fleet: Fleet) -> None:
    """A ship is a straight line, so its top tile is also its leftmost: the first in reading order."""
    rule, grid = book.rule, fleet.grid

    def end_of(end: str, ship: Term) -> Term:
        return book.apply(end, book.apply("coloredTiles", ship))

    def end_among(end: str, tiles: Tiles) -> Term | None:
        if not tiles.colors:
            return None
        is_one_ship = len(tiles.colors) == 1 and tiles.colors <= set(grid.ships)
        return book.apply(end.lstrip("~"), grid.members(tiles)) if is_one_ship or end[0] != "~" else None

    def agreeing(one: str, other: str) -> str | None:
        return one.lstrip("~") if one.lstrip("~") == other.lstrip("~") else None

    # A tilde marks the words that name only one of the two directions.
    for axis in ("ROW", "COLUMN"):
        rule("END", f"{axis}END", lambda from_end: "~bottomright" if from_end else "~topleft", 1)
    book.values("END", {"topleft": "1st|topleft|start", "bottomright": "last|final|bottomright|end"})
    rule("END", "END [or|and] END [most]", agreeing)
    rule("END", "most END", itself)
    rule("TIP", "UNIT|corner|end|face|tip|edge|corner UNIT")
    rule("L", "END TILENOUN", end_among)
    rule("L", "END [TIP] (of|for|IN) SHIP | END TIP SHIP FILL", lambda end, ship: end_of(end.lstrip("~"), ship))
    rule("L", "SHIP END TIP", lambda ship, end: end_of(end.lstrip("~"), ship))
    rule("L", "(location|locations) (of|for) L", itself)
    rule("WHERE", "where [exactly] | [IN] (what|which) UNIT")
    rule(
        QUESTION,
        "WHERE L [IN] | WHERE (have|contain) L | what L IN | REVEAL L",
        lambda tile: tile if tile.args else None,
    )
    rule(QUESTION, "WHERE SHIP FROM [IN|from]", lambda ship, end: end_of(end, ship))
    for axis, coordinate, alias in (("row", "rowL", "letter"), ("column", "colL", "number")):
        alias = "letter" if grid.rules.letters == f"{axis}s" else "number"
        of_tile = partial(book.apply, coordinate)
        rule(f"WHICH{axis}", f"[IN] (what|which) ({axis} [number]|{alias})")
        rule("N", f"{axis} [number] of L", lambda tile, of=of_tile: of(tile) if tile.args else None)
        rule(QUESTION, f"WHICH{axis} [have|contain] L [IN]", lambda tile, of=of_tile: of(tile) if tile.args else None)
        rule(QUESTION, f"WHICH{axis} SHIP FROM [IN|from]", lambda ship, end, of=of_tile: of(end_of(end, ship)))
        rule(
            "N",
            f"{axis.upper()}END {axis} ((of|with|[THAT] HAVE) SHIP|[THAT] SHIP (FILL|IN|reach)|occupied by SHIP)",
            lambda from_end, ship, of=of_tile: of(end_of("bottomright" if from_end else "topleft", ship)),
        )


def _add_examples(book: Phrasebook, fleet: Fleet) -> None:
    """Requests for one tile of a color; and for more than one word can tell."""
    rule = book.rule

    def draw(tiles: Tiles) -> Term | None:
        is_one_color = tiles.colors and len(tiles.colors) == 1 and not tiles.place and tiles.hidden is None
        return book.apply("draw", *tiles.colors) if is_one_color and tiles.colors else None

    def whereabouts(ships: Ships) -> None:
        tiles = book.apply("coloredTiles", ships.members[0])
        nearest = book.apply("topleft", tiles), book.apply("draw", ships.members[0])
        raise Doubt("it has no one-word answer, as a ship covers several tiles", *nearest)

    def which(said: object) -> None:
        count = fleet.clause(Ships("how many", fleet.ships), said)
        some = fleet.clause(Ships("any", fleet.ships), said)
        raise Doubt(
            "it has no one-word answer, as there may be several such ships, or none", *filter(None, (count, some))
        )

    rule("ONE", "a|1|any [1]|some|[a|1] (random|single)")
    rule("SAMPLE", "ONE [of] TILENOUN", draw)
    rule("SAMPLE", "(location|locations) (of|for) SAMPLE | ONE (location|tile) (of|for) SAMPLE", itself)
    rule(
        "SAMPLE", "ONE UNIT (where|THAT|IN which) (SHIP [FILL|IN]|i [can|will] find SHIP)", partial(book.apply, "draw")
    )
    rule("REVEAL", "[(can|could|would|will) you] ((show|give|tell) [me]|reveal|name)")
    rule(QUESTION, "(WHERE|what|REVEAL [where]|where can i find) SAMPLE [IN]", itself)
    rule(QUESTION, "(WHERE|REVEAL|WHICHrow|WHICHcolumn|[what] (location|locations) of) SHIPS [FILL|IN]", whereabouts, 1)
    rule(QUESTION, "(which|what) (SHIPNOUN|color) SAID", which, 1)
