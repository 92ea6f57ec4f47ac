"""Phrases about ships. `SHIP` is one ship's term, `SHIPS` any noun phrase, and `SAID` a verb phrase."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from askwell.domains.battleship.english.places import Place
from askwell.domains.battleship.english.ships import MUTUAL, Fleet, Property, Ships
from askwell.domains.battleship.english.tiles import Determiner, Tiles
from askwell.english.comparisons import Test, joined, relation
from askwell.english.phrasebook import QUESTION, Doubt, Phrasebook, itself
from askwell.language import Term


def add_ship_phrases(book: Phrasebook, fleet: Fleet) -> None:
    _add_nouns(book, fleet)
    _add_sizes(book, fleet)
    _add_orientations(book, fleet)
    _add_relations(book, fleet)
    _add_whereabouts(book, fleet)
    _add_clauses(book, fleet)


def _add_nouns(book: Phrasebook, fleet: Fleet) -> None:
    rule, every = book.rule, Ships("the", fleet.ships)

    def listed(determiner: str, first: Term, rest: Term | Ships) -> Ships | None:
        members = (first, *rest.members) if isinstance(rest, Ships) else (first, rest)
        return Ships(determiner, members, is_listed=True) if len(set(members)) == len(members) else None

    def restricted(noun: Ships, said: Property) -> Ships:
        return noun._replace(restriction=fleet.joined("and", noun.restriction, said) if noun.restriction else said)

    def determined(determiner: Determiner, noun: Ships) -> Ships:
        return noun._replace(determiner=determiner)

    def counted(determiner: Determiner, count: int, noun: Ships) -> Ships | None:
        """ "all 3 ships", "the other two": the number must be all of them."""
        return determined(determiner, noun) if count == len(fleet.ships) - noun.is_other else None

    def partitive(determiner: Determiner, whole: Ships) -> Ships | None:
        if whole.only or not (whole.determiner == "the" or whole.is_listed):
            return None
        return determined(determiner, whole)

    book.values("COLOR", {ship: ship.lower() for ship in fleet.ships})
    rule("SHIP", "[a] COLOR [occupied|color] SHIPNOUN | COLOR [1] | ship (THAT|occupied) COLOR", itself)
    rule("SHIP", "COLOR (tiles|parts)", itself, 4)
    rule("SHIP", "the ship [THAT] IN L", partial(book.apply, "color"), 4)
    rule("SHIPS", "SHIP", lambda ship: Ships("all", (ship,), is_listed=True))
    rule("NAMED", "SHIP and SHIP", partial(listed, "all"))
    rule("NAMED", "SHIP or SHIP", partial(listed, "any"))
    rule("NAMED", "SHIP NAMED", lambda first, rest: listed(rest.determiner, first, rest), 1)
    rule("SHIPS", "NAMED", itself)
    rule("SHIPS", "both NAMED | NAMED both", lambda ships: ships if ships.determiner == "all" else None)
    rule("SHIPS", "either NAMED", lambda ships: ships if ships.determiner == "any" else None)
    rule("SHIPS", "neither SHIP nor SHIP", partial(listed, "no"))
    rule("SHIPS", "any SHIP", lambda ship: Ships("all", (ship,), is_listed=True), 5)

    book.values("NOUN", {every: "[occupied] SHIPNOUN"})
    rule("NOUN", "ADJECTIVE NOUN", lambda said, noun: restricted(noun, said))
    rule("NOUN", "NOUN THAT SAID", restricted)
    rule("NOUN", "NOUN PLAIN", restricted, 2)
    rule("NOUN", "(other|remaining) NOUN", lambda noun: noun._replace(is_other=True))
    rule(
        "NOUN",
        "NOUN (other than|besides|except [for]|apart from|aside from) SHIP",
        lambda noun, ship: noun._replace(members=tuple(m for m in noun.members if m != ship), is_other=False),
    )
    book.values(
        "PLURAL", {every: "ships|them|they", every._replace(is_other=True): "others|(other|remaining) ships|rest"}
    )
    rule("PLURAL", "the ADJECTIVE ships", lambda said: restricted(every, said))
    rule("PLURAL", "the COUNT ships", lambda count: counted("the", count, every))
    rule(
        "PLURAL",
        "(other|remaining) COUNT [ships] | COUNT other ships",
        lambda count: counted("the", count, every._replace(is_other=True)),
    )
    rule("SHIPS", "PLURAL", itself, 1)
    rule("SHIPS", "DETERMINER NOUN", determined)
    rule("SHIPS", "SOME of NOUN", determined, 1)
    rule("SHIPS", "SOME of (PLURAL|NAMED) | DETERMINER PLURAL", partitive)
    rule("SHIPS", "SOME of COUNT NOUN", counted, 1)
    rule("SHIPS", "all COUNT [of] NOUN", partial(counted, "all"))
    rule("SHIPS", "all COUNT [of them]", lambda count: counted("all", count, every), 1)
    rule("SHIPS", "both [of] NOUN", partial(counted, "all", 2))
    rule("SHIPS", "both [of] PLURAL | both of NAMED | PLURAL (all|each) | NAMED (all|each)", partial(partitive, "all"))
    rule("SHIPS", "any 2 [of] NOUN | (a|any) pair of NOUN", partial(determined, relation(">=", fleet.grid.number(2))))
    rule("SHIPS", "another NOUN", lambda noun: noun._replace(determiner="any", is_other=True))
    rule("SHIPS", "there NOUN", partial(determined, "any"), 1)
    rule(
        "SHIPS",
        "(most|[a] majority) [of] NOUN",
        lambda noun: None if noun.restriction else determined(_most(fleet), noun),
    )
    book.values(
        "SHIPS",
        {
            every._replace(
                determiner="any", is_other=True
            ): "(any|some) (other|others)|another [1]|(anything|something) else"
        },
        1,
    )
    book.values(
        "SHIPS", {every._replace(determiner="any"): "anything|something", every._replace(determiner="no"): "nothing"}, 1
    )


def _most(fleet: Fleet) -> Test:
    return relation(">", fleet.grid.number(len(fleet.ships) // 2))


def _add_sizes(book: Phrasebook, fleet: Fleet) -> None:
    rule, grid, size = book.rule, fleet.grid, partial(book.apply, "size")

    def sized(test: Test) -> Property:
        return Property(lambda ship: test.of(book, size(ship)))

    def total(ships: Ships) -> Term | None:
        colors = fleet.owners(ships)
        return grid.count(Tiles(colors)) if colors and ships.determiner in ("all", "the") else None

    def several(ships: Ships) -> None:
        if not ships.only and (together := total(ships)):
            raise Doubt(
                "each ship has a size of its own; ask about one, or for the total", size(ships.members[0]), together
            )

    def which_size(ship: Term, test: Test) -> Term | None:
        """ "Is red 2, 3 or 4 tiles long?" offers every answer, so it asks for the size."""
        lengths = dict(zip(fleet.ships, grid.rules.lengths, strict=True)).get(ship, ())
        return size(ship) if len(lengths) > 1 and _options(test) >= {*map(str, lengths)} else None

    def difference(ship: Term, other: Term) -> Term:
        return book.apply("-", size(ship), size(other))

    def by(amount: Test, operator: str, other: Term) -> Property:
        return Property(lambda ship: amount.of(book, difference(*(ship, other)[:: 1 if operator == ">" else -1])))

    book.values("LONGER", {">": "longer", "<": "shorter"})
    rule("AMOUNT", "TEST:N", lambda test: test if _is_constant(test) else None)
    rule("AMOUNT", "only AMOUNT", lambda test: test if test.exactly else None)
    rule("LENGTH", "AMOUNT [UNIT] [LONG]", itself)
    rule("LENGTH", "LONGER than NUMBER [UNIT] [LONG]", relation)
    rule(
        "LENGTH",
        "no LONGER than NUMBER [UNIT] [LONG]",
        lambda operator, n: relation({">": "<=", "<": ">="}[operator], n),
    )
    rule("LENGTH", "NUMBER (UNIT [LONG]|LONG) BOUND [LONG]", lambda number, operator: relation(operator, number))
    rule("LENGTH", "NUMBER [UNIT] [LONG] or LONGER", lambda number, operator: relation(f"{operator}=", number))
    rule(
        "LENGTH",
        "NUMBER (UNIT [LONG]|LONG) or LENGTH",
        lambda number, rest: joined("or", relation("==", number), rest),
        1,
    )
    rule("NUMBER", "N", lambda number: number if number.head.form == "literal" else None)
    lengths = sorted({length for lengths in grid.rules.lengths for length in lengths})
    for remainder, parity in enumerate(("even", "odd")):
        if tests := [relation("==", grid.number(length)) for length in lengths if length % 2 == remainder]:
            test = tests[0] if len(tests) == 1 else _any_of(tests)
            book.values("PARITY", {test: f"[a] {parity} [number]"})
    rule("PLAIN", "LENGTH | FILL LENGTH | [have|with|of] [a] size [of] LENGTH", sized)
    rule("PLAIN", "[have|with|of] a LENGTH size | a LENGTH (ship|1)", sized, 1)
    rule("PLAIN", "[FILL] PARITY ([of] UNIT [LONG]|[in] size)", sized)
    rule("PLAIN", "AMOUNT [UNIT] LONGER than SHIP", by)
    rule(
        "ADJECTIVE", "NUMBER (UNIT [LONG]|LONG|size|sized) | size NUMBER", lambda number: sized(relation("==", number))
    )
    rule("SIZE", "(size|sizes) (of|for) SHIP | SHIP size | size SHIP [have]", size)
    rule("N", "SIZE | SIZE in UNIT", itself)
    rule("B", "SIZE LENGTH | SIZE PARITY", lambda term, test: test.of(book, term), 1)
    rule(
        "B",
        "SIZE LONGER than (SIZE|that of SHIP|SHIP)",
        lambda a, operator, b: book.apply(operator, a, size(b) if b.type.kind == "C" else b),
    )
    rule("HOWLONG", "how (long|big) [in UNIT] | how many UNIT LONG | how much tile")
    rule(QUESTION, "HOWLONG [of a ship] SHIP [FILL|extend] [in UNIT] | SHIP HOWLONG | SHIP what size", size)
    rule(QUESTION, "how many UNIT SHIP long | SHIP [FILL] how many UNIT", size)
    rule(QUESTION, "SHIP [FILL] LENGTH", which_size, -1)
    rule(QUESTION, "SIZE LENGTH", lambda term, test: which_size(term.args[0], test), -1)
    rule(QUESTION, "HOWLONG SHIPS | [what] (size|sizes) [of] SHIPS", several, 1)
    rule(
        "N", "(TOTAL size|TOTAL sizes|sum of [all] (size|sizes)) of SHIPS [TOTAL] | (size|sizes) of SHIPS TOTAL", total
    )
    book.values("N", {total(Ships("all", fleet.ships)): "TOTAL ship (size|sizes)|sum of [all] ship sizes"})
    rule(QUESTION, "HOWLONG SHIPS TOTAL", total)
    rule("B", "SHIPS TOTAL [FILL] LENGTH", lambda ships, test: (term := total(ships)) and test.of(book, term))
    rule(QUESTION, "how (much|many UNIT) longer SHIP than SHIP | how many more UNIT SHIP [have] than SHIP", difference)
    rule(QUESTION, "how (much|many UNIT) shorter SHIP than SHIP", lambda ship, other: difference(other, ship))


def _any_of(tests: list[Test]) -> Test:
    return tests[0] if len(tests) == 1 else joined("or", tests[0], _any_of(tests[1:]))


def _is_constant(test: Test) -> bool:
    return all(_is_constant(part) if isinstance(part, Test) else not part.args for part in test.operands)


def _options(test: Test) -> set[str]:
    if test.operator == "or":
        return set().union(*map(_options, test.operands))
    return {test.exactly} if test.exactly else set()


def _add_orientations(book: Phrasebook, fleet: Fleet) -> None:
    rule, orient = book.rule, partial(book.apply, "orient")
    horizontal, vertical = map(book.language.read, "HV")

    def oriented(way: Term) -> Property:
        return Property(lambda ship: book.apply("==", orient(ship), way), orientation=way)

    def either_way(term: Term, one: Term, other: Term) -> Term | None:
        return term if one != other else None

    def outnumber(operator: str, way: Term, other: Term) -> Term | None:
        many = fleet.clause(Ships("how many", fleet.ships), oriented(way))
        if way == other or not many:
            return None
        count = len(fleet.ships)
        return book.apply(operator, many, fleet.grid.number(count // 2 if operator == ">" else (count + 1) // 2))

    across = "horizontal|across|flat|left (to|and) right|left right|side to side|right to left"
    down = "vertical|up (and|to) down|up down|top to bottom|top to down|top down"
    book.values("WAY", {horizontal: across, vertical: down})
    book.values("WAY", {vertical: "GO (upwards|downwards|upward|downward|up or down)|stand up"})
    rule(
        "WAY",
        "GO [from] WAY | from WAY | (in|have|with) [a] WAY (orientation|location|way) | WAY in orientation",
        itself,
    )
    rule("O", "WAY", itself)
    rule("ADJECTIVE", "WAY", oriented)
    rule("PLAIN", "WAY | a WAY (ship|1)", oriented)
    rule("ORIENTATION", "orientation (of|for) SHIP | SHIP orientation", orient)
    rule("O", "ORIENTATION", itself)
    rule("B", "ORIENTATION WAY", partial(book.apply, "=="))
    rule(QUESTION, "[in] (what|which) (orientation|way) SHIP [GO|have] [in]", orient)
    rule(QUESTION, "how SHIP (oriented|orientated|aligned|laid|positioned|placed|arranged|face)", orient)
    rule(QUESTION, "SHIP [a] WAY or [it] [a] WAY [ship]", lambda ship, *ways: either_way(orient(ship), *ways))
    rule(
        QUESTION,
        "ORIENTATION WAY or WAY | QUESTION WAY or WAY",
        lambda term, *ways: either_way(term, *ways) if term.head.name == "orient" else None,
    )
    book.values("MORE", {">": "more", "<": "fewer|less"})
    rule("B", "MORE [of] (WAY [SHIPNOUN]|ships [THAT] WAY) than (WAY [ships|ones]|ships [THAT] WAY)", outnumber)


def _add_relations(book: Phrasebook, fleet: Fleet) -> None:
    rule = book.rule
    sizes = "(size|sizes|number of UNIT|many UNIT)"
    ways = "(orientation|orientations|way)"
    book.values(
        "MUTUAL",
        {
            "touch": "[directly] (touch|adjacent|border|neighbor|meet)|connected|connect|attached|in contact|make contact"
            "|side by side|share [a|any] (edge|side|border)",
            "parallel": f"[GO] parallel|[GO] [in|have|share|with] [a] same {ways}",
            "perpendicular": f"[GO] perpendicular|[GO] [in|have] [a] (different|opposite) {ways}|at right angles",
            "same size": f"[FILL|of|share|with] [a] (same|equal|identical) {sizes} [long]|(same|equal|identical) in size|equally (long|big)",
            "different size": f"[FILL|of] [a] (different|unequal) {sizes}|(different|differ) in size",
        },
    )
    rule("TO", "MUTUAL [to|with|as|from|than|on]", itself)
    book.values("TO", {"touch": "[right|directly] (next to|beside|alongside)|touch by|[up] against"})
    book.values("TO", {"same size": "[exactly] as (long|big) as|FILL as many UNIT as|equal to"})
    book.values(
        "TO", {">=": "at least as (long|big) as|no shorter than", "<=": "at most as (long|big) as|no longer than"}
    )
    rule("TO", "LONGER [in size] than | [FILL] MORE UNIT [long] than | [have] [a] LONGER size than", itself)
    book.values("TO", {">": "[have] [a] greater [in] size than"})
    rule("TO", "LONGER [than] or (equal [in size] to|same size as)", lambda operator: f"{operator}=")
    rule("PLAIN", "TO SHIPS", fleet.related)
    rule("PLAIN", "touch (any|a) UNIT of SHIPS", partial(fleet.related, "touch"))
    rule("EACHWAY", "MUTUAL | TO (each other|1 another|each others)", itself)
    rule("B", "SHIPS EACHWAY", lambda ships, name: _boolean(fleet.mutual(ships, name)))
    rule(QUESTION, "SHIPS EACHWAY | SHIPS THAT EACHWAY", fleet.mutual)
    rule("B", "(size|sizes) of SHIPS (same|equal|identical)", lambda ships: fleet.mutual(ships, "same size"))
    rule("B", "(size|sizes) of SHIPS different", lambda ships: fleet.mutual(ships, "different size"))
    rule("B", "SHIPS sizes (same|equal|identical)", lambda ships: fleet.mutual(ships, "same size"))
    rule("B", "(orientation|orientations) of SHIPS same", lambda ships: fleet.mutual(ships, "parallel"))
    rule(
        "B",
        "DETERMINER (touch|adjacent) ships",
        lambda determiner: _boolean(fleet.mutual(Ships(determiner, fleet.ships), "touch")),
    )

    def denied(ships: Ships, name: str) -> Term | None:
        is_clear = ships.is_listed and len(ships.members) <= 2 and ships.determiner == "all"
        return book.apply("not", term) if is_clear and (term := fleet.mutual(ships, name)) else None

    def only_to(name: str, others: Ships) -> Property | None:
        rest = Ships("no", tuple(ship for ship in fleet.ships if ship not in others.members))
        these, those = fleet.related(name, others), fleet.related(name, rest)
        if others.is_listed and others.determiner == "all" and name in MUTUAL and these and those:
            return fleet.joined("and", these, those)
        return these if isinstance(others.determiner, Test) and others.determiner.exactly else None

    def extreme(ship: Term, operator: str) -> None:
        others = Ships("all", fleet.ships)
        readings = (fleet.related(name, others) for name in (operator, f"{operator}="))
        raise Doubt("it does not say whether a tie counts", *(said.test(ship) for said in readings if said))

    def which(operator: str, one: Term, other: Term) -> None:
        raise Doubt("a tie would leave it with no answer", fleet.relates(operator, one, other))

    rule("B", "SHIPS not EACHWAY", denied)
    rule("PLAIN", "only TO SHIPS | TO only SHIPS | TO SHIPS only", only_to)
    book.values("LONGEST", {">": "longest", "<": "shortest"})
    rule(QUESTION, "SHIP LONGEST [ship|1]", extreme)
    rule(QUESTION, "(which|what) [ship|1] LONGER SHIP or SHIP", which)


def _boolean(term: Term | None) -> Term | None:
    return term if term and term.type.kind == "B" else None


def _add_whereabouts(book: Phrasebook, fleet: Fleet) -> None:
    rule, grid = book.rule, fleet.grid

    def holding(determiner: Determiner, noun: Tiles, place: Place) -> Property | None:
        if noun.colors or noun.place or determiner == "how many":
            return None
        if determiner in ("a", "any") and noun.hidden is None:
            return fleet.at(place if determiner == "a" or place.joiner == "both" else place._replace(joiner="or"))
        return _property(
            lambda ship: grid.quantified(determiner, noun._replace(colors=frozenset([ship])), Tiles(place=place))
        )

    def from_end(end: str, place: Place) -> Property:
        return Property(lambda ship: grid.is_in(book.apply(end, book.apply("coloredTiles", ship)), place.region))

    def within(ships: Ships, place: Place) -> None:
        if ships.only and len(place.region) > 1:
            readings = (fleet.clause(ships, said(place)) for said in (fleet.at, fleet.entirely_at))
            raise Doubt("it may ask about any part of the ship, or about all of it", *filter(None, readings))

    rule("PLAIN", "[[at least] (partly|partially)] AT | (GO|pass|reach|cross) (AT|(through|to|over) PLACE)", fleet.at)
    rule("PLAIN", "(occupy|cross|reach|take up) [any [UNIT] of|UNIT of] PLACE", fleet.at)
    rule("PLAIN", "touch (PLACE|SIDE)", lambda place: fleet.at(place) if _is_rim(fleet, place) else None)
    rule("PLAIN", "FILL DETERMINER TILENOUN AT", holding)
    rule(
        "PLAIN",
        "(entirely|only|[entirely] contained|all) AT | AT (only|entirely) | IN only PLACE | (only occupy|occupy only|confined to) PLACE",
        fleet.entirely_at,
    )
    book.values("FROM", {"topleft": "start", "bottomright": "end"})
    rule("PLAIN", "FROM (AT|from PLACE)", from_end)
    rule("B", "(all [of]|whole [of]|entirety of) SHIP AT", lambda ship, place: fleet.entirely_at(place).test(ship))
    rule("B", "SHIPS (within|inside [of]) PLACE", within, -11)
    rule(
        "B",
        "[a|any|some] (part|parts) of SHIPS AT",
        lambda ships, place: (
            None if ships.determiner == "the" or ships.only else _boolean(fleet.clause(ships, fleet.at(place)))
        ),
    )
    rule("B", "(any|some) of SHIP AT", lambda ship, place: fleet.at(place._replace(joiner="or")).test(ship))
    rule(
        "B",
        "(any|a|some) UNIT of SHIP touch SHIPS",
        lambda ship, others: (said := fleet.related("touch", others)) and said.test(ship),
    )


def _property(test: Callable[[Term], Term | None]) -> Property:
    def checked(ship: Term) -> Term:
        if term := test(ship):
            return term
        raise Doubt("no tile could fit that description")

    return Property(checked)


def _is_rim(fleet: Fleet, place: Place) -> bool:
    """ "Touching" the edge is being on it; touching a row may be being next to it."""
    rows, columns = fleet.grid.rules.rows, fleet.grid.rules.columns
    return len(place.region) > 1 and all(
        tile // columns in (0, rows - 1) or tile % columns in (0, columns - 1) for tile in place.region
    )


def _add_clauses(book: Phrasebook, fleet: Fleet) -> None:
    rule = book.rule

    def joined(connective: str, one: Property, other: Property) -> Property | None:
        if one.orientation and other.orientation:
            return None
        if one.place and other.place and connective == one.place.joiner == other.place.joiner:
            return fleet.at(Place(one.place.parts + other.place.parts))
        return fleet.joined(connective, one, other)

    def placed(place: Place, ships: Ships) -> Term | None:
        return fleet.clause(ships._replace(determiner="any") if ships.determiner == "the" else ships, fleet.at(place))

    def not_all(ships: Ships, said: Property) -> Term | None:
        term = fleet.clause(ships, said) if ships.determiner == "all" and not ships.is_listed else None
        return term and book.apply("not", term)

    rule("SAID", "PLAIN", itself)
    rule("SAID", "not PLAIN", fleet.negated)
    rule("SAID", "[both] SAID and [also] [it] SAID", partial(joined, "and"), 1)
    rule("SAID", "[either] SAID or [it] SAID", partial(joined, "or"), 1)
    rule(
        "SAID", "(neither PLAIN nor|not PLAIN (or|nor)) PLAIN", lambda a, b: fleet.negated(fleet.joined("or", a, b)), 1
    )
    rule("CLAUSE", "SHIPS SAID", fleet.clause)
    rule("CLAUSE", "SHIPS", fleet.exist, 1)
    rule("CLAUSE", "not SHIPS SAID | SHIPS not all SAID", lambda ships, said: not_all(ships, said))
    rule("CLAUSE", "PLURAL not all SAID", lambda ships, said: not_all(ships._replace(determiner="all"), said))
    rule("CLAUSE", "(AT|PLACE HAVE) SHIPS [IN it]", placed)
    rule(
        "CLAUSE",
        "PLACE not HAVE SHIPS [IN it]",
        lambda place, ships: (term := placed(place, ships)) and book.apply("not", term),
    )
    rule("CLAUSE", "only SHIP SAID | SHIP only (ship|1) [THAT] SAID", fleet.alone)
    rule("B", "CLAUSE", _boolean)
    rule(QUESTION, "CLAUSE [TOTAL]", lambda term: term if term.type.kind == "N" else None)
    rule("N", "[TOTAL] number of NOUN", lambda noun: fleet.exist(noun._replace(determiner="how many")))

    def reached(ship: Term, name: str) -> Term | None:
        said = fleet.related(name, Ships("all", (ship,), is_listed=True))
        return said and name in MUTUAL and fleet.clause(Ships("how many", fleet.ships), said) or None

    rule(QUESTION, "how many [other] ships SHIP TO", reached)
