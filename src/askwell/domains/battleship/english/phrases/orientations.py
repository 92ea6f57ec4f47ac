"""Which way ships lie. `WAY` is H or V."""

from __future__ import annotations

from functools import partial

from askwell.domains.battleship.english.ships import Fleet, Property, Ships
from askwell.english.phrasebook import QUESTION, Phrasebook, itself
from askwell.language import Term

_ACROSS = "horizontal|across|flat|left [to|and] right|side to side|right [to|and] left|non vertical"
_DOWN = "vertical|up [and|to] down|top [to] (bottom|down)|top and bottom|non horizontal|stand up|GO (upwards|downwards)"


def add(book: Phrasebook, fleet: Fleet) -> None:
    rule, orient = book.rule, partial(book.apply, "orient")
    horizontal, vertical = map(book.language.read, "HV")

    def oriented(way: Term) -> Property:
        return Property(lambda ship: book.apply("==", orient(ship), way), orientation=way)

    def either_way(term: Term, one: Term, other: Term) -> Term | None:
        return term if one != other and term.head.name == "orient" else None

    def outnumber(operator: str, way: Term, other: Term) -> Term | None:
        many, count = fleet.clause(Ships("how many", fleet.ships), oriented(way)), len(fleet.ships)
        half = fleet.grid.number(count // 2 if operator == ">" else (count + 1) // 2)
        return book.apply(operator, many, half) if many and way != other else None

    book.values("WAY", {horizontal: _ACROSS, vertical: _DOWN})
    book.values("WAY", {horizontal: "GO left or right", vertical: "GO up or down"})
    rule("WAY", "GO [from] WAY | from WAY | WAY in orientation | set WAY", itself)
    rule("WAY", "(in|on|have|with) [a] WAY (orientation|location|way|axis|line|manner)", itself)
    rule("O", "WAY", itself)
    rule("ADJECTIVE", "WAY", oriented)
    rule("PLAIN", "WAY | a WAY (ship|1)", oriented)
    rule("ORIENTATION", "orientation (of|for) SHIP | SHIP orientation", orient)
    rule("O", "ORIENTATION", itself)
    rule("B", "ORIENTATION WAY", partial(book.apply, "=="))
    rule(QUESTION, "[in] (what|which) (orientation|way) SHIP [GO|have] [in]", orient)
    rule(QUESTION, "SHIP [GO|have] [in] (what|which) (orientation|way) | what orientation THAT SHIP GO [in]", orient)
    rule(QUESTION, "how SHIP (oriented|orientated|aligned|laid|positioned|placed|arranged|face)", orient)
    rule(
        QUESTION, "SHIP [a] WAY or [it] [a] WAY [ship|orientation]", lambda ship, *ways: either_way(orient(ship), *ways)
    )
    rule(QUESTION, "QUESTION WAY or WAY", either_way)
    book.values("MORE", {">": "more", "<": "fewer|less"})
    rule("B", "MORE [of] (WAY [SHIPNOUN]|ships [THAT] WAY) than (WAY [ships|ones]|ships [THAT] WAY)", outnumber)
