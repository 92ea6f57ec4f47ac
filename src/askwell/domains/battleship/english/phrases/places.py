"""Places on the board: tiles, rows, columns, halves, rectangles and lists of them.

`AREA` is one stretch of tiles, `PLACE` one or several, and `AT` a place with its preposition.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from askwell.domains.battleship.english.regions import Place, lines, place
from askwell.domains.battleship.english.ships import Fleet
from askwell.domains.battleship.english.tiles import Grid
from askwell.domains.battleship.rules import Rules
from askwell.english.phrasebook import Doubt, Phrasebook, itself
from askwell.language import Term

# The words for the start and the finish of an axis: as a side, as the outermost line, and for what lies beyond a line.
_SIDES = {"row": ("top", "(bottom|lower)"), "column": ("left", "right")}
_OUTERMOST = {
    "row": ("topmost|uppermost|highest|northernmost", "bottommost|lowest|lowermost|southernmost"),
    "column": (
        "leftmost|(far|furthest|farthest) left|westernmost",
        "rightmost|(far|furthest|farthest) right|easternmost",
    ),
}
_BEYOND = {
    "row": ("above|higher than|before", "below|under|lower than|after"),
    "column": ("[to|on] left of|before", "[to|on] right of|after"),
}
_STEPS = {(-1, 0): "above", (1, 0): "below", (0, -1): "[to|on] left of", (0, 1): "[to|on] right of"}


def add(book: Phrasebook, fleet: Fleet) -> None:
    grid, rule = fleet.grid, book.rule

    def joined(joiner: str, first: Place, rest: Place) -> Place:
        return Place(first.parts + rest.parts, joiner or rest.joiner)

    def listed(where: Place) -> Term:
        # In the order of mention, so that our own wording of a list reads back as that list.
        return book.apply("set", *(grid.tiles[code] for part in where.parts for code in sorted(part)))

    rule("COUNT", "N", lambda number: int(number) if number.isdigit() and len(number) < 9 else None)
    book.values("ORDINAL", {n: f"{n}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(n, 'th') }" for n in range(1, 21)})
    for name in _SIDES:
        _add_lines(book, Axis(grid.rules, name))
        _add_spans(book, Axis(grid.rules, name))
    _add_tiles(book, grid)
    _add_areas(book, grid.rules)
    rule("AREAS", "AREA or [IN] AREA", partial(joined, "or"))
    rule("AREAS", "AREA and AREA", partial(joined, "and"))
    rule("AREAS", "AREA AREAS", partial(joined, ""), 2)
    rule("AREAS", "AREA or AREAS", lambda first, rest: joined("or", first, rest) if rest.joiner == "or" else None, 1)
    rule("AREAS", "AREA and AREAS", lambda first, rest: joined("", first, rest) if rest.joiner == "and" else None, 1)
    rule("PLACE", "AREA | AREAS | either AREAS", itself)
    rule("PLACE", "both AREAS", lambda areas: areas._replace(joiner="both") if areas.joiner == "and" else None)
    rule("AT", "IN PLACE | either IN PLACE", itself)
    rule("AT", "IN (any|1) of PLACE", lambda where: where._replace(joiner="or"))
    rule("AT", "outside [of] PLACE", lambda inner: place(grid.everywhere - inner.region))
    rule("NAME:at", "AT", listed)
    rule("NAME:among", "AT", listed)
    rule("set:L", "tiles AT", listed, 5)


class Axis:
    """The rows or the columns, counted from 0."""

    def __init__(self, rules: Rules, name: str) -> None:
        self.rules, self.name = rules, name
        self.count = rules.rows if name == "row" else rules.columns
        self.label = rules.row_name if name == "row" else rules.column_name

    def of(self, tile: int) -> int:
        return divmod(tile, self.rules.columns)[self.name == "column"]

    def numbered(self, number: int) -> int:
        if not 1 <= number <= self.count:
            first, last = self.label(0), self.label(self.count - 1)
            raise Doubt(f"there is no {self.name} {number}: the {self.name}s run from {first} to {last}")
        return number - 1

    def lines(self, numbers: Iterable[int]) -> Place | None:
        return place(lines(self.rules, self.name, numbers))

    def span(self, first: int, last: int) -> Place | None:
        return self.lines(range(min(first, last), max(first, last) + 1))

    def outermost(self, from_end: int, many: int) -> Place | None:
        reach = self.numbered(many)
        return self.span(self.count - 1 - reach, self.count - 1) if from_end else self.span(0, reach)

    def middle(self, many: int) -> Place | None:
        margin, is_uneven = divmod(self.count - many, 2)
        return None if is_uneven or margin < 0 or not many else self.span(margin, self.count - 1 - margin)

    def beyond(self, is_after: int, where: Place) -> Place | None:
        numbers = {*map(self.of, where.region)}
        if len(numbers) == self.count or where.region != lines(self.rules, self.name, numbers):
            return None
        return self.lines(range(max(numbers) + 1, self.count) if is_after else range(min(numbers)))


def _add_lines(book: Phrasebook, axis: Axis) -> None:
    """`ROW` and `COLUMN`, whose value is one line's number."""
    rule, name, last = book.rule, axis.name, axis.count - 1
    line, (start, finish) = name.upper(), _SIDES[name]

    def mixed_up(_: int) -> None:
        raise Doubt(f"{name}s have numbers here, and {axis.rules.letters} have letters")

    rule(f"{line}NOUN", f"{name}|{name}s")
    for from_end, order in enumerate(("1st", "last|final")):
        book.values(
            f"{line}END", {from_end: f"[very] {_SIDES[name][from_end]} [most]|{_OUTERMOST[name][from_end]}|{order}"}
        )
    if axis.rules.letters == f"{name}s":
        book.values("LETTER", {number: axis.label(number).lower() for number in range(axis.count)})
        rule(f"{line}LABEL", "LETTER", itself)
        rule(line, f"LETTER {name}", itself)
        rule("AT", "IN LETTER", lambda number: axis.span(number, number), 3)
        rule("AT", "IN LETTER (to|through) LETTER", axis.span, 3)
    else:
        rule(line, f"{name} LETTER | LETTER {name}", mixed_up)
        rule(line, f"the COUNT {name}", axis.numbered, 2)
    rule(f"{line}LABEL", "COUNT | ORDINAL", axis.numbered)
    rule(line, f"{line}NOUN [number|#|letter|labeled] {line}LABEL", itself)
    rule(line, f"ORDINAL {name} [from {start}]", axis.numbered)
    rule(line, f"ORDINAL ([to|from] last {name}|{name} from {finish})", lambda n: last - axis.numbered(n))
    rule(line, f"{line}END {name}", lambda from_end: last * from_end)


def _add_spans(book: Phrasebook, axis: Axis) -> None:
    rule, name, line = book.rule, axis.name, axis.name.upper()
    noun, label, labels = f"{line}NOUN", f"{line}LABEL", f"{line}LABELS"

    def several(listed: tuple[str, ...]) -> Place:
        joiner, *numbers = listed
        return Place(tuple(lines(axis.rules, name, [int(number)]) for number in numbers), joiner)

    rule("AREA", line, lambda number: axis.span(number, number))
    rule("AREA", f"same {name} as SPOT", lambda tile: axis.lines([axis.of(tile)]))
    rule(labels, f"{label} or {label}", lambda *both: ("or", *both))
    rule(labels, f"{label} and {label}", lambda *both: ("and", *both))
    rule(labels, f"{label} {labels}", lambda first, rest: (rest[0], first, *rest[1:]))
    rule(labels, f"{label} or {labels}", lambda first, rest: ("or", first, *rest[1:]) if rest[0] == "or" else None)
    rule("AREAS", f"{noun} {labels} | {labels} {noun}", several)
    rule("AREA", f"{noun} [from] {label} (to|through|-) [{noun}] {label}", axis.span)
    rule("AREA", f"{label} (to|through) {label} {noun}", axis.span)
    rule("AREA", f"{line}END COUNT {noun}", axis.outermost)
    rule("AREA", f"COUNT {line}END {noun}", lambda many, from_end: axis.outermost(from_end, many))
    rule("AREA", f"middle COUNT {noun} | COUNT middle {noun}", axis.middle)
    for first, parity in enumerate(("odd", "even")):
        book.values("AREA", {axis.lines(range(first, axis.count, 2)): f"[a|any] {parity} [numbered] {noun}"})
    for from_end, side in enumerate(_SIDES[name]):
        onwards = ("above", "below")[from_end] if name == "row" else f"further {side}"
        rule("AREA", f"{line} or {onwards}", partial(axis.span, (axis.count - 1) * from_end))
        rule("AT", f"({_BEYOND[name][from_end]}) AREA", partial(axis.beyond, from_end))
        book.values("AREA", {axis.outermost(from_end, 1): f"{side} (edge|border)"})
        book.values("SIDE", {axis.outermost(from_end, 1): f"{side} [side]"}, -1)
        if axis.count % 2 == 0:
            half = axis.outermost(from_end, axis.count // 2)
            book.values("AREA", {half: f"{side} [hand] half|{side} [hand] side"})
            book.values(f"{line}HALF", {half: side})


def _add_tiles(book: Phrasebook, grid: Grid) -> None:
    """`SPOT` is the code of a tile that is named outright."""
    rule, rules, tiles, columns = book.rule, grid.rules, grid.tiles, grid.rules.columns

    def tile(row: int, column: int) -> Term:
        if not (0 <= row < rules.rows and 0 <= column < columns):
            raise Doubt(f"that tile is off the board, which runs from {tiles[0]} to {tiles[-1]}")
        return tiles[row * columns + column]

    def lettered(letter: int, number: int) -> Term:
        return tile(letter, number - 1) if rules.letters == "rows" else tile(number - 1, letter)

    def step(down: int, across: int, code: int) -> Term:
        return tile(code // columns + down, code % columns + across)

    def beside(code: int) -> Place | None:
        row, column = divmod(code, columns)
        return place(t for t in range(rules.tiles) if abs(t // columns - row) + abs(t % columns - column) == 1)

    rule("L", "LETTER COUNT", lettered, 4)
    rule("L", "COUNT LETTER", lambda number, letter: lettered(letter, number), 2)
    rule("L", "[intersection of] ROW [and|IN|of] COLUMN", tile)
    rule("L", "[intersection of] COLUMN [and|IN|of] ROW", lambda column, row: tile(row, column))
    rule("L", "ORDINAL tile [down] (IN|of) COLUMN", lambda n, column: tile(n - 1, column))
    rule("L", "ORDINAL tile [across] (IN|of) ROW", lambda n, row: tile(row, n - 1))
    rule("L", "(tile|part|location|locations|grid|point) [IN] L | L (tile|part|location)", itself, 1)
    rule("L", "(location|locations) (of|for) L", itself)
    for row, upright in zip((0, rules.rows - 1), _SIDES["row"], strict=True):
        for column, side in zip((0, columns - 1), _SIDES["column"], strict=True):
            book.values("L", {tile(row, column): f"({upright} {side}|{side} {upright}) [hand|most] (corner|tile)"}, 1)
    for (down, across), words in _STEPS.items():
        rule("L", f"tile [directly|immediately] ({words}) SPOT", partial(step, down, across))
    rule("SPOT", "L", lambda term: term.head.code if term.head.form == "literal" else None)
    rule("AREA", "SPOT", lambda code: place([code]))
    rule("AREAS", "(tiles|locations) AREAS", itself, 1)
    rule("AT", "(next to|adjacent to|beside) SPOT", beside)
    rule("AT", "(behind|hidden (IN|under|behind)) SPOT", lambda code: place([code]))


def _add_areas(book: Phrasebook, rules: Rules) -> None:
    rows, columns = Axis(rules, "row"), Axis(rules, "column")

    def overlap(one: Place | None, other: Place | None) -> Place | None:
        return one and other and place(one.region & other.region)

    def rectangle(*corners: int) -> Place | None:
        return overlap(rows.span(*map(rows.of, corners)), columns.span(*map(columns.of, corners)))

    outer_rows, outer_columns = lines(rules, "row", [0, rules.rows - 1]), lines(rules, "column", [0, rules.columns - 1])
    book.rule("AREA", "[rectangle|tiles|tile] [from] SPOT (to|through|-) SPOT", rectangle)
    book.rule("AREA", "rectangle between SPOT and SPOT", rectangle)
    book.rule("AREA", "ROWHALF COLUMNHALF quadrant", overlap)
    book.values("AREA", {place(outer_rows | outer_columns): "[a|any] [outer|outside] (edge|edges|border)"})
    book.values("AREA", {place(outer_rows & outer_columns): "(a|any) corner [tile]|[4] corners"})
