"""What is said of ships. `PLAIN` is one verb phrase, `SAID` any, and `CLAUSE` joins it to its ships."""

from __future__ import annotations

from functools import partial

from askwell.domains.battleship.english.regions import Place
from askwell.domains.battleship.english.ships import Fleet, Property, Ships
from askwell.domains.battleship.english.tiles import Determiner, Tiles
from askwell.english.phrasebook import QUESTION, Doubt, Phrasebook, itself
from askwell.language import BOOLEAN, NUMBER, Term


def add(book: Phrasebook, fleet: Fleet) -> None:
    _add_whereabouts(book, fleet)
    _add_compounds(book, fleet)
    _add_clauses(book, fleet)


def _add_whereabouts(book: Phrasebook, fleet: Fleet) -> None:
    rule, grid = book.rule, fleet.grid

    def holding(determiner: Determiner, noun: Tiles, place: Place) -> Property | None:
        if noun.colors or noun.place or noun.hidden is not None or determiner == "how many":
            return None
        if determiner in ("a", "any"):
            return fleet.at(place._replace(joiner="or") if (determiner, place.joiner) == ("any", "and") else place)
        if determiner == "all":
            return fleet.entirely_at(place)
        if isinstance(determiner, str):
            return fleet.negated(fleet.at(place._replace(joiner="or")))
        return Property(lambda ship: determiner.of(book, grid.count(Tiles(frozenset([ship]), place))))

    def on_the_rim(place: Place) -> Property | None:
        """Touching the edge is being on it, but touching a row may be being next to it."""
        rows, columns = grid.rules.rows, grid.rules.columns
        is_rim = all(t // columns in (0, rows - 1) or t % columns in (0, columns - 1) for t in place.region)
        return fleet.at(place) if is_rim and len(place.region) > 1 else None

    def from_end(end: str, place: Place) -> Property:
        return Property(lambda ship: grid.is_in(book.apply(end, book.apply("coloredTiles", ship)), place.region))

    def within(ship: Term, place: Place) -> None:
        if len(place.region) > 1:
            readings = (said(place).test(ship) for said in (fleet.at, fleet.entirely_at))
            raise Doubt("it may ask about any part of the ship, or about all of it", *readings)

    def crossing(ship: Term, row: int, column: int) -> Term:
        return grid.has_color(grid.tiles[row * grid.rules.columns + column], frozenset([ship]))

    def but_not(here: Place, there: Place) -> Property:
        return fleet.joined("and", fleet.at(here), fleet.negated(fleet.at(there)))

    def partly(ships: Ships, place: Place) -> Term | None:
        return None if ships.determiner == "the" or ships.only else fleet.clause(ships, fleet.at(place))

    rule("PLAIN", "[[at least] (partly|partially)] AT | (GO|pass|reach|cross) (AT|(through|to) PLACE)", fleet.at)
    rule("PLAIN", "(occupy|cross|reach|take up) [any [UNIT] (of|IN)|[a] UNIT (of|IN)] PLACE", fleet.at)
    rule("PLAIN", "(contain|use|have) SPOT", lambda code: fleet.at(Place((frozenset([code]),))), 1)
    rule("PLAIN", "touch (PLACE|SIDE)", on_the_rim)
    rule("PLAIN", "(FILL|with) DETERMINER TILENOUN AT", holding)
    rule("PLAIN", "FILL TILENOUN AT", partial(holding, "a"), 1)
    rule("PLAIN", "AT and not PLACE", but_not)
    rule("PLAIN", "(entirely|only|[entirely] contained|all) AT | AT (only|entirely) | IN only PLACE", fleet.entirely_at)
    rule("PLAIN", "(only occupy|occupy only|confined to) PLACE", fleet.entirely_at)
    book.values("FROM", {"topleft": "start", "bottomright": "end"})
    rule("PLAIN", "FROM (AT|from PLACE)", from_end)
    rule("B", "(all [of]|whole [of]|entirety of) SHIP AT", lambda ship, place: fleet.entirely_at(place).test(ship))
    # A straight ship that is in a row and in a column is where they cross.
    rule("B", "SHIP IN ROW and [IN] COLUMN", crossing, -1)
    rule("B", "SHIP IN COLUMN and [IN] ROW", lambda ship, column, row: crossing(ship, row, column), -1)
    rule("B", "SHIP (within|inside [of]) PLACE", within, -1)
    rule("B", "SHIP outside [of] PLACE", lambda ship, place: within(ship, Place((grid.everywhere - place.region,))), -1)
    rule("CLAUSE", "[a|any|some] (part|parts) of SHIPS AT", partly)


def _add_compounds(book: Phrasebook, fleet: Fleet) -> None:
    def joined(connective: str, one: Property, other: Property) -> Property | None:
        if one.fixes and one.fixes == other.fixes and (connective, one.fixes) != ("or", "size"):
            return None
        if one.place and other.place and connective == one.place.joiner == other.place.joiner:
            return fleet.at(Place(one.place.parts + other.place.parts))
        return fleet.joined(connective, one, other)

    def neither(one: Property, other: Property) -> Property:
        return fleet.negated(fleet.joined("or", one, other))

    book.rule("SAID", "PLAIN", itself)
    book.rule("SAID", "NOT PLAIN", fleet.negated)
    book.rule("SAID", "[both] SAID and [also] [it] SAID", partial(joined, "and"), 1)
    book.rule("SAID", "[either] SAID or [it] SAID", partial(joined, "or"), 1)
    book.rule("SAID", "(neither PLAIN nor|not PLAIN (or|nor)) PLAIN", neither, 1)


def _add_clauses(book: Phrasebook, fleet: Fleet) -> None:
    rule = book.rule

    def denied(term: Term | None) -> Term | None:
        return term and book.apply("not", term)

    def placed(place: Place, ships: Ships) -> Term | None:
        return fleet.clause(ships._replace(determiner="any") if ships.determiner == "the" else ships, fleet.at(place))

    def count(noun: Ships) -> Term | None:
        return fleet.exist(noun._replace(determiner="how many"))

    def not_all(ships: Ships, said: Property) -> Term | None:
        return denied(fleet.clause(ships, said)) if ships.determiner == "all" and not ships.is_listed else None

    def one_not_other(one: Term, other: Term, said: Property) -> Term:
        return book.apply("and", said.test(one), fleet.negated(said).test(other))

    def both_either(ships: Ships, *saids: Property) -> Term | None:
        one, other = (fleet.clause(ships, said) for said in saids)
        return one and other and book.apply("or", one, other) if ships.determiner == "all" and not ships.only else None

    rule("CLAUSE", "SHIPS SAID", fleet.clause)
    rule("CLAUSE", "SHIPS", fleet.exist, 1)
    rule(
        "CLAUSE",
        "(can SHIPS found|[can] (i|we|you) [can] (find|hit|see) SHIPS) AT",
        lambda ships, place: placed(place, ships),
    )
    rule("B", "[a] ADJECTIVE COLOR ship", lambda said, ship: said.test(ship), 3)
    rule("B", "(there [a] SHIP|a SHIP|SHIP [a] (1|ship)) THAT SAID", lambda ship, said: said.test(ship), 1)
    rule("B", "there only ADJECTIVE ships", lambda said: fleet.clause(Ships("all", fleet.ships), said))
    rule("CLAUSE", "not SHIPS SAID", not_all)
    rule("CLAUSE", "PLURAL not all SAID", lambda ships, said: not_all(ships._replace(determiner="all"), said))
    rule("CLAUSE", "SHIP and not SHIP SAID", one_not_other)
    rule("CLAUSE", "SHIPS SAID or (both|all) SAID", both_either)
    rule("CLAUSE", "(AT|PLACE HAVE) SHIPS [IN it]", placed)
    rule("B", "SPOT where SHIP", lambda code, ship: fleet.at(Place((frozenset([code]),))).test(ship))
    rule("CLAUSE", "SHIPS PLACE (have|contain)", lambda ships, place: placed(place, ships))
    rule("CLAUSE", "PLACE not HAVE SHIPS [IN it]", lambda place, ships: denied(placed(place, ships)))
    rule("CLAUSE", "only SHIP SAID | SHIP only ((ship|1) [THAT] SAID|ADJECTIVE (ship|1))", fleet.alone)
    rule("B", "CLAUSE", lambda term: term if term.type == BOOLEAN else None)
    rule(QUESTION, "CLAUSE [TOTAL] | TOTAL CLAUSE", lambda term: term if term.type == NUMBER else None)
    rule("N", "[TOTAL] (number|#) of NOUN", count)
    rule(QUESTION, "NOUN how many", count, 2)
