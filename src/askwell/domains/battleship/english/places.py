"""Places on the board: tiles, rows, columns, halves, rectangles and lists of them.

`PLACE` is one such noun phrase, and `AT` is one with its preposition.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from askwell.domains.battleship.rules import Rules
from askwell.english.phrasebook import Doubt, Phrasebook, itself
from askwell.language import Term

Region = frozenset[int]


class Place(NamedTuple):
    parts: tuple[Region, ...]
    joiner: str = "or"
    """Or "and", which may mean each part or all of them as one; or "both", which means each."""

    @property
    def region(self) -> Region:
        return frozenset().union(*self.parts)


def place(tiles: Iterable[int]) -> Place | None:
    region = frozenset(tiles)
    return Place((region,)) if region else None


def lines(rules: Rules, axis: str, numbers: Iterable[int]) -> Region:
    """The tiles of some rows or columns, counted from 0."""
    wanted, side = set(numbers), axis == "column"
    return frozenset(tile for tile in range(rules.tiles) if divmod(tile, rules.columns)[side] in wanted)


def add_places(book: Phrasebook, rules: Rules) -> None:
    book.rule("COUNT", "N", lambda number: int(number) if number.head.form == "literal" and len(number) < 9 else None)
    endings = {1: "st", 2: "nd", 3: "rd"}
    book.values("ORDINAL", {n: f"{n}{endings.get(n, 'th')}" for n in range(1, 21)})
    _add_axis(book, rules, "row", ("top", "bottom"), ("above|over|top of", "below|under|bottom of"))
    _add_axis(book, rules, "column", ("left", "right"), ("[to|on] left of", "[to|on] right of"))
    _add_tiles(book, rules)
    _add_areas(book, rules)

    def joined(joiner: str, first: Place, rest: Place) -> Place | None:
        if len(first.parts) > 1 or (len(rest.parts) > 1 and joiner not in ("", rest.joiner)):
            return None
        return Place(first.parts + rest.parts, joiner or rest.joiner)

    book.rule("PLACE", "AREA | AREAS | either AREAS", itself)
    book.rule("PLACE", "both AREAS", lambda areas: areas._replace(joiner="both") if areas.joiner == "and" else None)
    book.rule("AREAS", "AREA or [IN] AREA", partial(joined, "or"))
    book.rule("AREAS", "AREA and AREA", partial(joined, "and"))
    book.rule("AREAS", "AREA AREAS", partial(joined, ""), 2)
    book.rule("AT", "IN [any of|1 of] PLACE | either IN PLACE", itself)
    book.rule("AT", "outside [of] PLACE", lambda inner: place(set(range(rules.tiles)) - inner.region))


def _add_axis(book: Phrasebook, rules: Rules, axis: str, ends: tuple[str, str], beyond: tuple[str, str]) -> None:
    count, name = (rules.rows, rules.row_name) if axis == "row" else (rules.columns, rules.column_name)
    other = "column" if axis == "row" else "row"
    label, labels, line, noun, end = (f"{axis.upper()}{part}" for part in ("LABEL", "LABELS", "", "NOUN", "END"))
    is_lettered = name(0) == "A"

    def numbered(number: int) -> int:
        if not 1 <= number <= count:
            raise Doubt(f"there is no {axis} {number}: the {axis}s run from {name(0)} to {name(count - 1)}")
        return number - 1

    def mixed_up(_: int) -> None:
        raise Doubt(f"{axis}s have numbers here, and {other}s have letters")

    def span(first: int, last: int) -> Place | None:
        return place(lines(rules, axis, range(min(first, last), max(first, last) + 1)))

    def outermost(from_end: bool, many: int) -> Place | None:
        return span(count - 1 - numbered(many), count - 1) if from_end else span(0, numbered(many))

    def several(listed: tuple[str, tuple[int, ...]]) -> Place:
        return Place(tuple(lines(rules, axis, [number]) for number in listed[1]), listed[0])

    def middle(many: int) -> Place | None:
        margin, is_uneven = divmod(count - many, 2)
        return None if is_uneven or margin < 0 else span(margin, count - 1 - margin)

    def past(is_after: bool, where: Place) -> Place | None:
        numbers = {divmod(tile, rules.columns)[axis == "column"] for tile in where.region}
        if len(numbers) == count or where.region != lines(rules, axis, numbers):
            return None
        return place(lines(rules, axis, range(max(numbers) + 1, count) if is_after else range(min(numbers))))

    book.rule(noun, f"{axis}|{axis}s" + "|line|lines" * (axis == "row"))
    book.values(end, {False: f"{ends[0]} [most]|{ends[0]}most|1st", True: f"{ends[1]} [most]|{ends[1]}most|last|final"})
    if axis == "row":
        book.values(end, {False: "uppermost|highest|northernmost", True: "lower|lowest|lowermost|southernmost"})
    else:
        book.values(end, {False: "(far|furthest|farthest) left|westernmost"})
        book.values(end, {True: "(far|furthest|farthest) right|easternmost"})
    if is_lettered:
        book.values("LETTER", {number: name(number).lower() for number in range(count)})
        book.rule(label, "LETTER", itself)
        book.rule(line, f"LETTER {axis}", itself)
        book.rule("AT", "IN LETTER", lambda number: span(number, number), 3)
        book.rule("AT", "IN LETTER (to|through) LETTER", span, 3)
    else:
        book.rule(line, f"{noun} LETTER | LETTER {axis}", mixed_up)
    book.rule(label, "COUNT | ORDINAL", numbered)
    book.rule(line, f"{noun} [number|#|letter|labeled] {label}", itself)
    book.rule(line, f"ORDINAL {axis} [from {ends[0]}]" + " | ORDINAL row down" * (axis == "row"), numbered)
    book.rule(line, f"ORDINAL ([to|from] last {axis}|{axis} from {ends[1]})", lambda n: count - 1 - numbered(n))
    book.rule(line, f"{end} {axis}", lambda from_end: (count - 1) * from_end)
    book.rule("AREA", line, lambda number: span(number, number))
    for joiner in ("or", "and"):
        book.rule(labels, f"{label} {joiner} {label}", partial(lambda joiner, *both: (joiner, both), joiner))
    book.rule(labels, f"{label} {labels}", lambda first, rest: (rest[0], (first, *rest[1])))
    book.rule("AREAS", f"{noun} {labels} | {labels} {noun}", several)
    book.rule("AREA", f"{noun} [from] {label} (to|through|-) [{noun}] {label}", span)
    book.rule("AREA", f"{label} (to|through) {label} {noun}", span)
    book.rule("AREA", f"{end} COUNT {noun}", outermost)
    book.rule("AREA", f"COUNT {end} {noun}", lambda many, from_end: outermost(from_end, many))
    book.rule("AREA", f"middle COUNT {noun} | COUNT middle {noun}", middle)
    book.rule(
        "AREA", f"{line} or (lower|below)" if axis == "row" else f"{line} or further right", partial(span, count - 1)
    )
    book.rule("AREA", f"{line} or above" if axis == "row" else f"{line} or further left", partial(span, 0))
    for first, parity in enumerate(("odd", "even")):
        book.values("AREA", {place(lines(rules, axis, range(first, count, 2))): f"[a|any] {parity} [numbered] {noun}"})
    for from_end, side in enumerate((ends[0], f"({ends[1]}|lower)" if axis == "row" else ends[1])):
        book.values("AREA", {outermost(bool(from_end), 1): f"{side} (edge|border)"})
        book.values("SIDE", {outermost(bool(from_end), 1): f"{side} [side]"})
        if count % 2 == 0:
            half = outermost(bool(from_end), count // 2)
            book.values("AREA", {half: f"{side} [hand] (half|side)"})
            book.values(f"{line}HALF", {half: side})
        book.rule("AT", f"({beyond[from_end]}) AREA", partial(past, bool(from_end)))
    book.rule(
        "AREA", f"[a|any] same {axis} as SPOT", lambda tile: span(*[divmod(tile, rules.columns)[axis == "column"]] * 2)
    )


def _add_tiles(book: Phrasebook, rules: Rules) -> None:
    """`SPOT` is the code of a tile that is named outright."""
    tiles, columns = book.language.literals(book.language.read(rules.tile_name(0)).type), rules.columns

    def tile(row: int, column: int) -> Term:
        return tiles[row * columns + column]

    def lettered(letter: int, number: int) -> Term:
        row, column = (letter, number - 1) if rules.letters == "rows" else (number - 1, letter)
        if not (0 <= row < rules.rows and 0 <= column < columns):
            raise Doubt(f"that tile is off the board, which runs from {tiles[0]} to {tiles[-1]}")
        return tile(row, column)

    def beside(code: int) -> Place | None:
        row, column = divmod(code, columns)
        return place(t for t in range(rules.tiles) if abs(t // columns - row) + abs(t % columns - column) == 1)

    book.rule("L", "LETTER COUNT", lettered, 2)
    book.rule("L", "COUNT LETTER", lambda number, letter: lettered(letter, number), 2)
    book.rule("L", "ROW [and|IN|of] COLUMN", tile)
    book.rule("L", "COLUMN [and|IN|of] ROW", lambda column, row: tile(row, column))
    for symbols in (["(", *book.categories("LETTER", "COUNT"), ")"],):
        book.add("L", symbols, lettered, 0)
    book.rule(
        "L", "(tile|part|location|locations) [IN] L | L (tile|part|location) | (location|locations) of L", itself, 1
    )
    for row, vertical in ((0, "top"), (rules.rows - 1, "(bottom|lower)")):
        for column, side in ((0, "left"), (columns - 1, "right")):
            book.values("L", {tile(row, column): f"({vertical} {side}|{side} {vertical}) [hand|most] (corner|tile)"}, 1)
    book.rule("SPOT", "L", lambda term: term.head.code if term.head.form == "literal" else None)
    book.rule("AREA", "SPOT", lambda code: place([code]))
    book.rule("AREAS", "(tiles|locations) AREAS", itself, 1)
    book.rule("AT", "(next to|adjacent to|beside) SPOT", beside)


def _add_areas(book: Phrasebook, rules: Rules) -> None:
    def rectangle(one: int, other: int) -> Place | None:
        (top, bottom), (left, right) = map(
            sorted, zip(divmod(one, rules.columns), divmod(other, rules.columns), strict=True)
        )
        return place(lines(rules, "row", range(top, bottom + 1)) & lines(rules, "column", range(left, right + 1)))

    def overlap(one: Place, other: Place) -> Place | None:
        return place(one.region & other.region)

    outer_rows, outer_columns = lines(rules, "row", [0, rules.rows - 1]), lines(rules, "column", [0, rules.columns - 1])
    book.rule("AREA", "[rectangle|tiles|tile] [from] SPOT (to|through|-) SPOT", rectangle)
    book.rule("AREA", "(rectangle|tiles) between SPOT and SPOT", rectangle)
    book.rule("AT", "between SPOT and SPOT", rectangle)
    book.rule("AREA", "ROWHALF COLUMNHALF quadrant", overlap)
    book.values("AREA", {place(outer_rows | outer_columns): "[a|any] [outer|outside] (edge|edges|border)"})
    book.values("AREA", {place(outer_rows & outer_columns): "(a|any) corner [tile]|[4] corners"})
    book.rule("NAME:at", "AT", partial(_listed, book, rules))
    book.rule("NAME:among", "AT", partial(_listed, book, rules))
    book.rule("set:L", "tiles AT", partial(_listed, book, rules), 5)


def _listed(book: Phrasebook, rules: Rules, where: Place) -> Term:
    tiles = book.language.literals(book.language.read(rules.tile_name(0)).type)
    # In the order of mention, so that our own wording of a list reads back as that list.
    return book.apply("set", *(tiles[code] for part in where.parts for code in sorted(part)))
