"""Questions whose answer is a tile, a row or a column."""

from __future__ import annotations

from functools import partial

from askwell.domains.battleship.english.ships import Fleet, Property, Ships
from askwell.domains.battleship.english.tiles import Tiles
from askwell.english.phrasebook import QUESTION, Doubt, Phrasebook, itself
from askwell.language import Term

_ENDS = ("topleft", "bottomright")


def add(book: Phrasebook, fleet: Fleet) -> None:
    book.rule("WHERE", "where [exactly] | [IN] (what|which) (UNIT|BOTHAXES)")
    book.rule("BOTHAXES", "row [and] column | column [and] row | letter and number | number and letter")
    book.rule("POSITION", "[board|tile] (location|locations) [BOTHAXES] | BOTHAXES")
    book.rule("REVEAL", "[(can|could|would|will) you] ((show|give|tell) [me]|reveal|name)")
    _add_ends(book, fleet)
    for axis in ("row", "column"):
        _add_coordinate(book, fleet, axis)
    _add_examples(book, fleet)


def _end_of(book: Phrasebook, end: str, ship: Term) -> Term:
    return book.apply(end, book.apply("coloredTiles", ship))


def _add_ends(book: Phrasebook, fleet: Fleet) -> None:
    """`END` names the first or last tile in reading order. `WAYEND` names only one direction, as "leftmost" does,
    which is enough for a ship, since it is a straight line."""
    rule, grid, end_of = book.rule, fleet.grid, partial(_end_of, book)

    def end_among(end: str, tiles: Tiles) -> Term | None:
        return book.apply(end, grid.members(tiles)) if tiles.colors else None

    def end_of_ship(end: str, tiles: Tiles) -> Term | None:
        return end_among(end, tiles) if len(colors := tiles.colors or ()) == 1 and grid.water not in colors else None

    book.values("END", {"topleft": "1st|topleft|start", "bottomright": "last|final|bottomright|end"})
    rule("WAYEND", "[most] (ROWEND|COLUMNEND)", _ENDS.__getitem__, 1)
    rule("END", "WAYEND [or|and] WAYEND", lambda one, other: one if one == other else None)
    rule("TIP", "[hand] (UNIT|corner|end|point|tip|edge|corner UNIT) | TIP IF")
    rule("IF", "if [it] (horizontal|vertical)")
    rule("END", "WAYEND (TIP|IF) or WAYEND [IF]", lambda one, other: one if one == other else None)
    rule("END", "END (END|WAYEND)", lambda one, again: one if one == again else None, 1)
    rule("L", "END TILENOUN", end_among)
    rule("L", "WAYEND TILENOUN", end_of_ship)
    rule("L", "(END|WAYEND) ([TIP] (of|for|IN) SHIP|TIP [THAT] SHIP (FILL|IN)|point SHIP)", end_of)
    rule("L", "L [start|go] from END [corner]", lambda tile, end: tile if tile.head.name == end == "topleft" else None)
    rule("L", "SHIP (END|WAYEND) TIP", lambda ship, end: end_of(end, ship))
    rule(QUESTION, "(WHERE [have|contain]|what|which|REVEAL) L [IN]", lambda tile: tile if tile.args else None)
    rule("L", "TILENOUN [THAT] (closest|nearest) to END [corner]", lambda tiles, end: end_of_ship(end, tiles))
    rule(QUESTION, "WHERE [where|[IN] THAT] SHIP FROM [IN|from]", lambda ship, end: end_of(end, ship))
    rule(QUESTION, "WHERE SHIP 1st (appear|appears)", partial(end_of, "topleft"))


def _add_coordinate(book: Phrasebook, fleet: Fleet, axis: str) -> None:
    rule, coordinate, line = book.rule, partial(book.apply, f"{axis[:3]}L"), axis.upper()
    label = "letter" if fleet.grid.rules.letters == f"{axis}s" else "number"

    def of_tile(tile: Term) -> Term | None:
        return coordinate(tile) if tile.args else None

    def of_end(ship: Term, end: str) -> Term:
        return coordinate(_end_of(book, end, ship))

    rule(f"WHICH{line}", f"[IN] (what|which) ({axis} [number]|{label})")
    rule("N", f"{axis} [number] of L", of_tile)
    rule(QUESTION, f"WHICH{line} [have|contain] L [IN]", of_tile)
    rule(QUESTION, f"WHICH{line} SHIP FROM [IN|from]", of_end)
    holding = "(of|[THAT] HAVE|occupied by) SHIP|[THAT] HAVE PIECE|[THAT] SHIP (FILL|IN|reach)"
    rule("N", f"{line}END {axis} ({holding})", lambda from_end, ship: of_end(ship, _ENDS[from_end]))


def _add_examples(book: Phrasebook, fleet: Fleet) -> None:
    """Requests for one tile of a color; and for more than one word can tell."""
    rule = book.rule

    def draw(tiles: Tiles) -> Term | None:
        colors = tiles.colors or frozenset()
        return book.apply("draw", *colors) if len(colors) == 1 and not tiles.place and tiles.hidden is None else None

    def whereabouts(ships: Ships) -> None:
        nearest = _end_of(book, "topleft", ships.members[0]), book.apply("draw", ships.members[0])
        raise Doubt("it has no one-word answer, as a ship covers several tiles", *nearest)

    def which(said: Property) -> None:
        nearest = (fleet.clause(Ships(determiner, fleet.ships), said) for determiner in ("how many", "any"))
        raise Doubt("it has no one-word answer, as there may be several such ships, or none", *filter(None, nearest))

    rule("ONE", "a|another|1|any [1]|some|[a|1] (random|single)|only 1")
    rule("SAMPLE", "ONE [of] TILENOUN", draw)
    rule("SAMPLE", "POSITION (of|for) SAMPLE | ONE [of] (POSITION|tile) (of|for) SAMPLE", itself)
    rule("SAMPLE", "1 COLOR (tile|part) POSITION", partial(book.apply, "draw"))
    rule(QUESTION, "POSITION (of|for) SAMPLE", itself, 3)
    holder = "(SHIP [FILL|IN]|i [can|will] find SHIP)"
    rule("SAMPLE", f"ONE UNIT (where|THAT|IN which) {holder}", partial(book.apply, "draw"))
    rule(QUESTION, "(WHERE [have|contain]|what|which|REVEAL [where]|WHERE can i find) SAMPLE [IN]", itself)
    rule(QUESTION, "(WHERE|REVEAL|WHICHROW|WHICHCOLUMN|[what] (location|locations) of) SHIPS [FILL|IN]", whereabouts, 1)
    rule(QUESTION, "(which|what) (SHIPNOUN|color) SAID", which, 1)
