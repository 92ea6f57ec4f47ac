"""How ships stand to each other. `TO` is a relation before its object, and `EACHWAY` one that needs no object."""

from __future__ import annotations

from functools import partial

from askwell.domains.battleship.english.ships import MUTUAL, Fleet, Property, Ships
from askwell.english.phrasebook import QUESTION, Doubt, Phrasebook, itself
from askwell.language import Term

_SIZES = "(size|sizes|number of UNIT)"
_WAYS = "(orientation|orientations|way)"
_MUTUAL = {
    "touch": "[directly] (touch|adjacent|border|neighbor|neighbors|meet)|connected|connect|attached"
    "|(in|make|come (in|into)) contact|side by side|share [a|any] (edge|edges|side|sides|border)",
    "apart": "apart|separate|separated",
    "parallel": f"[GO] parallel|[GO] [in|have|share|with] same {_WAYS}",
    "perpendicular": f"[GO] perpendicular|[GO] [in|have] [a] (different|opposite) {_WAYS}|at right angles",
    "same size": f"[FILL|of|share|with] [a] (same|equal|identical) ({_SIZES} [long]|in size)|equally (long|big)",
    "different size": f"[FILL|of] [a] (different|unequal) {_SIZES}|(different|differ) in size",
}
_TO = {
    "touch": "[right|directly] (next to|beside|alongside)|touch by|[up] against|touch (any|a) UNIT of",
    "same size": "[exactly|only] as (long|big) as|FILL as many UNIT as|equal to|=",
    ">=": "at least as (long|big) as|no shorter than|>=",
    "<=": "at most as (long|big) as|no longer than|<=",
    ">": "[have] [a] greater [[in] size] than|>",
    "<": "less than|<",
}


def add(book: Phrasebook, fleet: Fleet) -> None:
    book.values("MUTUAL", _MUTUAL)
    book.values("TO", _TO)
    book.rule("TO", "MUTUAL [to|with|as|from|than]", itself)
    book.rule("TO", "LONGER [in size] than | [FILL] MORE UNIT [long] than | [have] [a] LONGER size than", itself)
    book.rule("TO", "LONGER [than] or (equal [in size] to|same size as)", lambda operator: f"{operator}=")
    _add_directed(book, fleet)
    _add_mutual(book, fleet)


def _add_directed(book: Phrasebook, fleet: Fleet) -> None:
    rule, anyone = book.rule, Ships("any", fleet.ships)

    def but_not(name: str, these: Ships, those: Ships) -> Property | None:
        wanted, unwanted = fleet.related(name, these), fleet.related(name, those._replace(determiner="no"))
        return wanted and unwanted and fleet.joined("and", wanted, unwanted)

    def only_to(name: str, others: Ships) -> Property | None:
        if others.is_listed and others.determiner == "all" and name in MUTUAL:
            return but_not(name, others, Ships("no", fleet.ships).without(set(others.members)))
        return None

    def stranded(others: Ships, ship: Term, name: str) -> Term | None:
        said = fleet.related(name, Ships.named(ship))
        return fleet.clause(others, said) if said and name in MUTUAL and others.determiner == "how many" else None

    def touching(ship: Term, others: Ships) -> Term | None:
        said = fleet.related("touch", others)
        return said and said.test(ship)

    def extreme(ship: Term, operator: str) -> None:
        readings = (fleet.related(name, Ships("all", fleet.ships)) for name in (operator, f"{operator}="))
        raise Doubt("it does not say whether a tie counts", *(said.test(ship) for said in readings if said))

    def undefined(_: str) -> None:
        raise Doubt("ships may tie for longest or shortest; name one, or ask about any or all of them")

    def which(operator: str, one: Term, other: Term) -> None:
        raise Doubt("a tie would leave it with no answer", fleet.relates(operator, one, other))

    def water(_: str) -> None:
        raise Doubt("only ships can touch or be compared")

    rule("PLAIN", "TO SHIPS", fleet.related)
    rule("PLAIN", "TO the other ships", lambda name: fleet.related(name, Ships("the", fleet.ships)), -1)
    rule("PLAIN", "TO other ships", lambda name: fleet.related(name, anyone) if name == "touch" else None)
    rule("PLAIN", "TO [any] water [tile|tiles]", water)
    book.values("PLAIN", {fleet.related("touch", anyone): "have (a|any) (neighbor|neighbors)"})
    book.values("PLAIN", {fleet.related("touch", Ships("no", fleet.ships)): "[all] by itself|isolated|on its own"})
    rule("PLAIN", "TO SHIP and not SHIP", lambda name, *both: but_not(name, *map(Ships.named, both)))
    rule("PLAIN", "only TO SHIPS | TO only SHIPS | TO SHIPS only", only_to)
    rule(QUESTION, "SHIPS SHIP TO", stranded)
    rule("PIECE", "(any|a|some) ([of] COLOR [SHIPNOUN] UNIT|UNIT of SHIP)", itself)
    rule("B", "PIECE (touch|adjacent to|next to|border) SHIPS", touching, 1)
    rule("B", "PIECE (touch|adjacent to|next to|border) PIECE", partial(book.apply, "touch"))
    book.values("LONGEST", {">": "longest", "<": "shortest"})
    rule(QUESTION, "SHIP LONGEST [ship|1]", extreme)
    rule("SHIPS", "the LONGEST ship", undefined)
    rule(QUESTION, "(which|what) [color] [ship|1] LONGEST [ship] | (HOWLONG|what size of) LONGEST ship", undefined)
    rule(QUESTION, "(which|what) [ship|1] LONGER SHIP or SHIP", which)


def _add_mutual(book: Phrasebook, fleet: Fleet) -> None:
    rule = book.rule

    def denied(ships: Ships, name: str) -> Term | None:
        is_clear = ships.is_listed and len(ships.members) <= 2 and ships.determiner == "all"
        return book.apply("not", term) if is_clear and (term := fleet.mutual(ships, name)) else None

    def besides(ships: Ships, said: Property, name: str) -> Term | None:
        each, together = fleet.clause(ships, said), fleet.mutual(ships, name)
        return book.apply("and", each, together) if each and together and ships.determiner == "all" else None

    def all_of(name: str, ships: Ships) -> Term | None:
        return fleet.mutual(ships, name)

    rule("EACHWAY", "MUTUAL | TO (each other|1 another|each others)", itself)
    rule("CLAUSE", "SHIPS [THAT] EACHWAY", fleet.mutual)
    rule("CLAUSE", "DETERMINER (touch|adjacent) ships", lambda many: all_of("touch", Ships(many, fleet.ships)))
    rule("B", "2 [of] SHIPNOUN [THAT] EACHWAY", partial(fleet.mutual, Ships("any", fleet.ships)), -1)
    rule("B", "[any] contact between SHIPS | any NAMED UNIT touch [each other]", partial(all_of, "touch"))
    rule("B", "SHIPS not EACHWAY", denied)
    rule("B", "SHIPS SAID and EACHWAY", besides)
    rule("B", "as many COLOR UNIT as COLOR [UNIT|ones]", partial(fleet.relates, "same size"))
    same = "[all] (same|equal|identical)"
    rule("B", f"(size|sizes) of SHIPS {same} | SHIPS sizes {same}", partial(all_of, "same size"))
    rule("B", "there (same|[a] equal) number of NAMED UNIT", partial(all_of, "same size"))
    rule("B", "(size|sizes) of SHIPS [all] different", partial(all_of, "different size"))
    rule("B", f"(orientation|orientations) of SHIPS {same}", partial(all_of, "parallel"))
