"""Which way ships lie. `WAY` is H or V."""

from __future__ import annotations

from functools import partial

from askwell.domains.battleship.english.ships import Fleet, Ships
from askwell.english.phrasebook import QUESTION, Phrasebook, itself
from askwell.language import Term

_ACROSS = (
    "horizontal|across|h|flat|left [to|and] right|side (to side|ways)|right [to|and] left|non vertical"
    "|(IN|parallel to) x axis|on its side"
)
_DOWN = (
    "vertical|v|up [and|to] down|top [to] (bottom|down)|top and bottom|non horizontal|stand up"
    "|GO (up|down|upwards|downwards)|(IN|parallel to) y axis"
)


def add(book: Phrasebook, fleet: Fleet) -> None:
    rule, orient = book.rule, partial(book.apply, "orient")
    horizontal, vertical = map(book.language.read, "HV")

    def outnumber(operator: str, way: Term) -> Term | None:
        many, count = fleet.clause(Ships("how many", fleet.ships), fleet.oriented(way)), len(fleet.ships)
        return many and book.apply(operator, many, fleet.grid.number((count + (operator == "<")) // 2))

    def commoner(way: Term) -> Term | None:
        """No primitive answers with the commoner orientation; without ties, yes and no tell it."""
        return outnumber(">", way) if len(fleet.ships) % 2 else None

    book.values("WAY", {horizontal: _ACROSS, vertical: _DOWN})
    book.values("WAY", {horizontal: "GO left or right", vertical: "GO up or down"})
    rule("WAY", "GO [from] WAY | from WAY | WAY in orientation | (set [up]|put|straight) WAY", itself)
    rule("WAY", "WAY WAY", lambda way, again: way if way == again else None, 1)
    rule("WAY", "in WAY | WAY (across|along|down) board", itself, 1)
    rule("AXIS", "orientation|location|way|axis|line|manner|fashion|pattern|formation")
    rule("WAY", "(in|on|have|with) [a] WAY AXIS", itself)
    rule("O", "WAY", itself)
    rule("ADJECTIVE", "WAY", fleet.oriented)
    rule("PLAIN", "WAY | a WAY (ship|1) | WAY (ships|ones)", fleet.oriented)
    for way, line in ((horizontal, "row"), (vertical, "column")):
        one = "(1|a single|same)" if fleet.grid.rules.letters == f"{line}s" else "(1|a [single]|same)"
        rule("B", f"[all [of]] SHIP [all|entirely|only|go] IN {one} {line}", fleet.oriented(way).test)
    rule("ORIENTATION", "orientation (of|for) SHIP | SHIP orientation", orient)
    rule("O", "ORIENTATION", itself)
    rule("B", "ORIENTATION WAY", partial(book.apply, "=="))
    rule("B", "(location of SHIP|SHIP location) WAY", lambda ship, way: fleet.oriented(way).test(ship))
    rule("B", "ORIENTATION same as [that of] SHIP", lambda term, ship: book.apply("==", term, orient(ship)))

    # `CHOICE` offers both ways; its value is the first.
    rule("CHOICE", "[a] WAY or [it] [a] WAY", lambda one, other: one if one != other else None)
    rule("CHOICE", "[in|on|have] [a] CHOICE (AXIS|ship)", itself)
    book.values("CHOICE", {horizontal: "across or down|(lying|laying) down or stand up|IN a row or [IN] a column"})
    book.values("CHOICE", {vertical: "down or across|stand up or (lying|laying) down|IN a column or [IN] a row"})
    rule(QUESTION, "[in] (what|which) (orientation|way|axis) [THAT] SHIP [GO|have] [in|on]", orient)
    rule(QUESTION, "SHIP [GO|have] [in] (what|which) (orientation|way)", orient)
    rule("LIES", "oriented|orientated|aligned|(laid|lay|laying|lie|lying) [out]|positioned|placed|situated|arranged")
    rule(QUESTION, "how SHIP (LIES|face)", orient)
    rule(QUESTION, "([location of] SHIP|SHIP location) [GO] CHOICE", lambda ship, _: orient(ship))
    rule(QUESTION, "[what orientation] CHOICE [of|for] SHIP", lambda _, ship: orient(ship))
    rule(QUESTION, "(what|which) location [of] SHIP [in] CHOICE", lambda ship, _: orient(ship), -1)
    rule(QUESTION, "QUESTION CHOICE", lambda term, _: term if term.head.name == "orient" else None)

    book.values("MORE", {">": "more", "<": "fewer|less"})
    rule("KINDOFSHIP", "WAY [SHIPNOUN|ones] | ships [THAT] WAY", itself)
    rule("B", "MORE [of] KINDOFSHIP than KINDOFSHIP", lambda more, a, b: outnumber(more, a) if a != b else None)
    rule(QUESTION, "(more|most|majority) [of] (ships CHOICE|CHOICE ships) | ships mostly CHOICE", commoner)
