"""How long ships are. `LENGTH` is a test of a size, `MEASURED` one that says so, and `SIZE` one ship's size."""

from __future__ import annotations

from functools import partial, reduce

from askwell.domains.battleship.english.ships import Fleet, Property, Ships
from askwell.domains.battleship.english.tiles import Tiles
from askwell.english.comparisons import Test, joined, relation
from askwell.english.phrasebook import QUESTION, Doubt, Phrasebook, itself
from askwell.language import Term

_SOUND_ALIKES = ((2, "(to|too)"), (3, "tree"), (4, "for"))


def add(book: Phrasebook, fleet: Fleet) -> None:
    _add_lengths(book, fleet)
    _add_one_ship(book, fleet)
    _add_several_ships(book, fleet)


def _add_lengths(book: Phrasebook, fleet: Fleet) -> None:
    rule, grid = book.rule, fleet.grid

    def or_else(number: Term, rest: Test) -> Test:
        return joined("or", relation("==", number), rest)

    book.values("LONGER", {">": "longer", "<": "shorter"})
    book.values("NOLONGER", {"<=": "no longer", ">=": "no shorter"})
    rule("NUMBER", "N", lambda number: None if number.args else number)
    rule("AMOUNT", "TEST:N", lambda test: test if _is_constant(test) else None)
    rule("AMOUNT", "only AMOUNT", _exact)
    rule("MEASURED", "LENGTH (only|exactly) | 1 (x|by) LENGTH | LENGTH (x|by) 1", _exact)
    rule(
        "MEASURED",
        "AMOUNT ([consecutive|connected|whole|full|total] UNIT [LONG]|LONG) | as (long|big) as MEASURED",
        itself,
    )
    rule("LENGTH", "AMOUNT | MEASURED", itself)
    book.values("MEASURED", {relation("==", grid.number(n)): f"{word} UNIT long" for n, word in _SOUND_ALIKES}, 6)
    rule("MEASURED", "(LONGER|NOLONGER) than [size] NUMBER [UNIT] [LONG]", relation)
    rule("MEASURED", "NUMBER (UNIT [LONG]|LONG) BOUND [LONG]", lambda number, operator: relation(operator, number))
    rule("MEASURED", "NUMBER [UNIT] [LONG] or LONGER", lambda number, operator: relation(f"{operator}=", number))
    rule("MEASURED", "NUMBER (UNIT [LONG]|LONG) or LENGTH", or_else, 1)
    rule(
        "LENGTH",
        "NUMBER (UNIT [LONG]|LONG) LENGTH",
        lambda n, rest: or_else(n, rest) if len(_options(rest)) > 1 else None,
        1,
    )
    lengths = sorted({length for lengths in grid.rules.lengths for length in lengths})
    for remainder, parity in enumerate(("even", "odd")):
        if tests := [relation("==", grid.number(length)) for length in lengths if length % 2 == remainder]:
            book.values("PARITY", {reduce(partial(joined, "or"), tests): f"[a] {parity} [number]"})


def _add_one_ship(book: Phrasebook, fleet: Fleet) -> None:
    rule, size, sized = book.rule, partial(book.apply, "size"), fleet.sized

    def which_size(ship: Term, test: Test) -> Term | None:
        """Offering every answer, as in "Is red 2, 3 or 4 tiles long?", asks for the size."""
        lengths = dict(zip(fleet.ships, fleet.grid.rules.lengths, strict=True)).get(ship, ())
        return size(ship) if len(lengths) > 1 and _options(test) >= {*map(str, lengths)} else None

    def sized_and(ships: Ships, test: Test, said: Property) -> Term | None:
        return None if said.fixes == "size" else fleet.clause(ships, fleet.joined("and", sized(test), said))

    def row_or_size(*_: object) -> None:
        raise Doubt('it may be about a row or a size; say "row" or "tiles"')

    rule("PLAIN", "MEASURED | (FILL|with|of) LENGTH | [have|with|of] [a] (size|sized) [of|at] LENGTH", sized)
    rule("PLAIN", "any size (but|except|other than) LENGTH", lambda test: sized(joined("not", test)))
    rule("PLAIN", "(FILL|with) MEASURED (in|to) it | a ship (of|with) MEASURED", sized)
    rule("B", "SHIP (in|on) AMOUNT tiles", lambda ship, test: sized(test).test(ship), 4)
    rule("B", "SHIPS [FILL] MEASURED each", lambda ships, test: fleet.clause(ships, sized(test)))
    rule("PLAIN", "only FILL LENGTH", lambda test: _exact(test) and sized(test))
    rule("PLAIN", "a size LENGTH ship", sized)
    rule("PLAIN", "[have|with|of] a LENGTH [size] | [a] LENGTH (ship|1)", sized, 2)
    rule("PLAIN", "[FILL] PARITY ([of] UNIT [LONG]|[in] size)", sized)
    # A bare number is a size only right after its ships: in "in rows 1 and 2" it is not.
    rule("CLAUSE", "SHIPS AMOUNT", lambda ships, test: fleet.clause(ships, sized(test)))
    rule("CLAUSE", "SHIPS AMOUNT and SAID", sized_and, 1)
    rule("CLAUSE", "SHIPS (above|below|higher than|lower than) NUMBER", row_or_size, -1)
    rule("ADJECTIVE", "NUMBER (UNIT [LONG]|LONG|size|sized) | size NUMBER", lambda n: sized(relation("==", n)))
    rule(
        "MEASURE",
        "[tile|TOTAL|full|whole] (size|sizes|area) | [TOTAL] (tile|tiles|part) number | size [or|in] number of UNIT",
    )
    rule("SIZE", "MEASURE [INUNITS] (of|for) SHIP | SHIP MEASURE | size SHIP [have] | SHIP number of UNIT", size)
    rule("INUNITS", "(in|by) [number of] UNIT | exactly")
    rule("SIZE", "SIZE INUNITS", itself)
    rule("N", "SIZE", itself)
    rule("B", "SIZE (LENGTH|PARITY)", lambda term, test: test.of(book, term), 1)
    rule(
        "HOWLONG",
        "[exactly] how (long|big|small|short) [INUNITS|[or|in] how many UNIT] | how many UNIT LONG | how much UNIT",
    )
    rule(QUESTION, "HOWLONG [of a ship] SHIP [FILL|go] [INUNITS] | SHIP (HOWLONG|what size)", size)
    rule(QUESTION, "how far SHIP extend", size)
    rule(QUESTION, "how many UNIT SHIP LONG | SHIP [FILL] how many [UNIT [LONG|TOTAL|in it]]", size)
    rule(QUESTION, "of how many UNIT SHIP (consist|made [up]|composed|comprised)", size, 3)
    rule(
        QUESTION, "how many UNIT [exactly|to|it take to make [up]] SHIP [FILL [in it]|(extend|go) over|equal]", size, 1
    )
    rule(QUESTION, "how many UNIT [in|make up] SIZE | (HOWLONG|which) SIZE", itself)
    rule(QUESTION, "how many UNIT LENGTH SHIP", lambda test, ship: which_size(ship, test))
    rule(
        "B",
        "SHIP (FILL AMOUNT COLOR UNIT|AMOUNT COLOR UNIT LONG)",
        lambda ship, test, color: sized(test).test(ship) if ship == color else None,
    )
    rule(QUESTION, "SHIP [FILL] LENGTH", which_size, -1)
    rule(QUESTION, "SIZE LENGTH", lambda term, test: which_size(term.args[0], test), -1)
    rule(
        QUESTION,
        "QUESTION LENGTH",
        lambda term, test: which_size(term.args[0], test) if term.head.name == "size" else None,
    )


def _add_several_ships(book: Phrasebook, fleet: Fleet) -> None:
    rule, size = book.rule, partial(book.apply, "size")

    def total(ships: Ships) -> Term | None:
        colors = fleet.owners(ships)
        return fleet.grid.count(Tiles(colors)) if colors and ships.determiner in ("all", "the") else None

    def each(ships: Ships) -> None:
        if not ships.only and (together := total(ships._replace(is_each=False))):
            raise Doubt("each ship has a size of its own; ask for one, or the total", size(ships.members[0]), together)

    def in_total(ships: Ships, test: Test) -> Term | None:
        together = total(ships)
        return together and test.of(book, together)

    def each_or_total(ships: Ships, test: Test) -> None:
        if not ships.only and (together := in_total(ships, test)):
            nearest = filter(None, [fleet.clause(ships, fleet.sized(test)), together])
            raise Doubt('it may be about each ship, or about their total; say "each" or "in total"', *nearest)

    def difference(ship: Term, other: Term) -> Term:
        return book.apply("-", size(ship), size(other))

    def by(amount: Test, operator: str, other: Term) -> Property:
        order = 1 if operator == ">" else -1
        return Property(lambda ship: amount.of(book, difference(*(ship, other)[::order])), excludes=frozenset([other]))

    rule(QUESTION, "HOWLONG SHIPS | [what] (size|sizes) [of] SHIPS | how many UNIT NAMED", each, -1)
    rule(QUESTION, "how many UNIT [in] SHIPS [FILL]", lambda ships: each(ships) if ships.is_each else None)
    rule("N", "(TOTAL|sum of [all]) (size|sizes|area) of SHIPS [TOTAL] | (size|sizes) of SHIPS TOTAL", total)
    book.values("N", {total(Ships("all", fleet.ships)): "(TOTAL|sum of [all]) [SHIPNOUN] (size|sizes)"})
    rule(QUESTION, "(HOWLONG|how many UNIT) SHIPS TOTAL | what (sizes of SHIPS|SHIPS sizes) add up to", total)
    book.values(
        QUESTION, {total(Ships("all", fleet.ships)): "how many UNIT all [of] ships | what ship sizes add up to"}
    )
    rule("B", "SHIPS (TOTAL [FILL] LENGTH|[FILL] LENGTH TOTAL|[FILL] a total of LENGTH)", in_total)
    rule("B", "AMOUNT COLOR UNIT (TOTAL|LONG)", lambda test, ship: fleet.sized(test).test(ship))
    rule("B", "SHIPS (occupy|take [up]) LENGTH", each_or_total, -1)
    rule("N", "SHIP plus SHIP", lambda *both: book.apply("+", *map(size, both)))
    rule("PLAIN", "AMOUNT [UNIT] LONGER than SHIP", by)
    rule(QUESTION, "how (much|many UNIT) longer SHIP than SHIP | how many more UNIT SHIP [have] than SHIP", difference)
    rule(QUESTION, "how (much|many UNIT) shorter SHIP than SHIP", lambda ship, other: difference(other, ship))
    rule("SIZED", "SIZE", itself)
    rule("SIZED", "[that of] SHIP", size, 1)
    rule("B", "SIZE (RELATION|LONGER than) SIZED", lambda a, operator, b: relation(operator, b).of(book, a))


def _exact(test: Test) -> Test | None:
    return test if test.exactly else None


def _is_constant(test: Test) -> bool:
    return all(_is_constant(part) if isinstance(part, Test) else not part.args for part in test.operands)


def _options(test: Test) -> set[str]:
    if test.operator == "or":
        return {option for part in test.operands for option in _options(part)}
    return {test.exactly} if test.exactly else set()
