"""Common compositions, as a person would put them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations

from askwell.domains.battleship.rules import Rules
from askwell.english.idioms import Naming
from askwell.language import Term

_SHIP_TILES = "(setDifference (set AllTiles) (coloredTiles Water))"
_SHIP_TILES_AMONG = "(setSize (setDifference {setL} (coloredTiles Water)))"
_SHIPS_THAT = "(++ (map (lambda x {B}) (set AllColors)))"
_ORIENTATIONS = ("(orient x) (orient {S})", "(orient {S}) (orient x)")
_TOUCHES_ANOTHER = "(lambda x0 (any (map (lambda x1 (and (not (== x1 x0)) (touch x0 x1))) (set AllColors))))"

# Either order of the two sides has this wording. Ships are compared so only when both are named, since to people
# "Is any ship parallel to the red ship?" leaves the red one out.
_EQUALITIES = {
    ("(size (color {L}))", "{N}"): "the ship at {L} is {N:tiles} long",
    ("(orient (color {L}))", "{O}"): "the ship at {L} is {O:orientation}",
    (_SHIPS_THAT, "{N}"): "exactly {N:number} of the ships are {B:x is}",
    ("(size {S})", "{N}"): "{S} is {N:tiles} long",
    ("(size {S})", "(size {S2})"): "{S:ship} is the same size as {S2:ship}",
    ("(orient {S})", "{O}"): "{S} is {O:orientation}",
    ("(orient {S})", "(orient {S2})"): "{S:ship} is parallel to {S2:ship}",
    ("(color {L})", "{C}"): "{L} is {C:color}",
    ("(color {L})", "(color {L2})"): "{L} has the same color as {L2}",
    ("(color {L})", "x"): "{L} is part of that ship",
    ("(rowL {L})", "{N}"): "{L} is in row {N:row}",
    ("(colL {L})", "{N}"): "{L} is in column {N:column}",
    ("(rowL y)", "(colL y)"): "that tile has equal row and column numbers",
    ("(rowL {L})", "(rowL {L2})"): "{L} is in the same row as {L2}",
    ("(colL {L})", "(colL {L2})"): "{L} is in the same column as {L2}",
}

# The greater side, then the lesser: they word both `>` and `<`.
_ORDERS = {
    ("(size (color {L}))", "{N}"): "the ship at {L} is more than {N:tiles} long",
    ("{N}", "(size (color {L}))"): "the ship at {L} is less than {N:tiles} long",
    (_SHIPS_THAT, "{N}"): "more than {N:number} of the ships are {B:x is}",
    ("{N}", _SHIPS_THAT): "fewer than {N:number} of the ships are {B:x is}",
    ("(size {S})", "{N}"): "{S} is more than {N:tiles} long",
    ("{N}", "(size {S})"): "{S} is less than {N:tiles} long",
    ("(rowL {L})", "{N}"): "{L} is below row {N:row}",
    ("{N}", "(rowL {L})"): "{L} is above row {N:row}",
    ("(colL {L})", "{N}"): "{L} is to the right of column {N:column}",
    ("{N}", "(colL {L})"): "{L} is to the left of column {N:column}",
    (_SHIP_TILES_AMONG, "0"): "there is a ship {setL:at}",
    (_SHIP_TILES_AMONG, "{N}"): "there are more than {N:number} ship tiles {setL:among}",
    (_SHIP_TILES_AMONG, _SHIP_TILES_AMONG.replace("setL", "setL2")): (
        "there are more ship tiles {setL:among} than {setL2:among}"
    ),
    ("(setSize (intersection (coloredTiles {S}) {setL}))", "0"): "part of {S:ship} is {setL:at}"
    " | Is any part of {S:ship} {setL:at}?",
}

_CLAUSES = {
    f"(not (any (map (lambda y (== (rowL y) {{N}})) {_SHIP_TILES})))": "row {N:row} is all water",
    f"(not (any (map (lambda y (== (colL y) {{N}})) {_SHIP_TILES})))": "column {N:column} is all water",
    f"(any (map (lambda y (== (rowL y) {{N}})) {_SHIP_TILES}))": "there is a ship in row {N:row}",
    f"(any (map (lambda y (== (colL y) {{N}})) {_SHIP_TILES}))": "there is a ship in column {N:column}",
    f"(== {_SHIPS_THAT} 1)": "exactly one of the ships is {B:x is}",
    f"(> {_SHIPS_THAT} 1)": "more than one of the ships is {B:x is}",
    "(> (size {S}) (size {S2}))": "{S} is longer than {S2}",
    "(< (size {S}) (size {S2}))": "{S} is shorter than {S2}",
    "(not (== (color {L}) Water))": "there is a ship at {L:tile}",
    "(not (== Water (color {L})))": "{L} is part of a ship",
    # A ship touches itself, which "Does any ship touch the red ship?" would hide.
    "(touch x {S})": "that ship is the same as or touching {S}",
    "(touch (color {L}) {S})": "the ship at {L} touches {S} | Does the ship at {L} touch {S}?",
    "(touch {S} (color {L}))": "{S} touches the ship at {L}",
    f"(all (map {_TOUCHES_ANOTHER} (set AllColors)))": "every ship touches another ship"
    " | Does every ship touch another ship?",
    "(not (any (map (lambda y {B}) (coloredTiles {S}))))": "no part of {S:ship} is {B:y is}"
    " | Is it true that no part of {S:ship} is {B:y is}?",
    "(any (map (lambda y {B}) (coloredTiles Water)))": "some water tile is {B:y is} | Is any water tile {B:y is}?",
    **dict.fromkeys(
        [f"(all (map (lambda x (== {pair})) (set AllColors)))" for pair in _ORIENTATIONS],
        "every ship has the orientation of {S:ship} | Do all the ships have the same orientation as {S:ship}?",
    ),
    "(=== (map (lambda x (size x)) (set AllColors)))": "all the ships are the same size",
    "(any (map (lambda y {B}) (coloredTiles {S})))": "some part of {S:ship} is {B:y is}"
    " | Is any part of {S:ship} {B:y is}?",
    "(any (map (lambda y {B}) (coloredTiles x)))": "that ship is at least partly {B:y is}",
    "(all (map (lambda y {B}) (coloredTiles x)))": "that ship is entirely {B:y is}",
    "(all (map (lambda y {B}) (coloredTiles {S})))": "{S:ship} is entirely {B:y is}",
    f"(any (map (lambda y {{B}}) {_SHIP_TILES}))": "some part of a ship is {B:y is} | Is any part of a ship {B:y is}?",
    "(any (map (lambda y (== (color y) {S})) {setL}))": "part of {S:ship} is {setL:at}"
    " | Is any part of {S:ship} {setL:at}?",
    "(any (map (lambda y (not (== (color y) Water))) {setL}))": "there is a ship {setL:at}",
}

_NOUNS = {
    f"(++ (map {_TOUCHES_ANOTHER} (set AllColors)))": "the number of ships that touch another ship"
    " | How many ships touch another ship?",
    "(++ (map (lambda y {B}) (coloredTiles {C})))": "the number of {C:color} tiles that are {B:y is}"
    " | How many {C:color} tiles are {B:y is}?",
    "(size (color {L}))": "the size of the ship at {L}",
    "(size {S})": "the size of {S} | How many tiles long is {S}?",
    "(orient (color {L}))": "the orientation of the ship at {L}",
    "(orient {S})": "the orientation of {S} | Is {S} horizontal or vertical?",
    "(color {L})": "the color of {L} | What color is {L}?",
    "(coloredTiles {C})": "the {C:color} tiles",
    "(coloredTiles (color {L}))": "the tiles with the same color as {L}",
    _SHIP_TILES: "the ship tiles",
    "(unique (coloredTiles {C}))": "the distinct {C:color} tiles",
    "(union (coloredTiles {C}) (coloredTiles {C2}))": "the tiles that are {C:color} or {C2:color}",
    "(++ (map (lambda y TRUE) {setL}))": "the tally of {setL} | How many of {setL} are there?",
    "(draw {C})": "a random {C:color} tile | Where is one {C:color} tile, picked at random?",
    "(draw (color {L}))": "a random tile with the same color as {L}",
    "(setSize (coloredTiles {C}))": "the number of {C:color} tiles | How many {C:color} tiles are there?",
    "(setSize (coloredTiles (color {L})))": "the number of tiles with the same color as {L}"
    " | How many tiles have the same color as {L}?",
    _SHIP_TILES_AMONG: "the number of ship tiles {setL:among} | How many ship tiles are {setL:among}?",
    "(++ (map (lambda x (size x)) (set AllColors)))": "the total size of all the ships",
    f"(++ (map (lambda y {{B}}) {_SHIP_TILES}))": "the number of ship tiles that are {B:y is}"
    " | How many ship tiles are {B:y is}?",
}


def idioms(rules: Rules) -> dict[str, str]:
    found = dict(_touching(rules.ships)) | _CLAUSES | _NOUNS | dict(_ends())
    for (a, b), wording in _EQUALITIES.items():
        found |= dict.fromkeys([f"(== {a} {b})", f"(== {b} {a})"], wording)
    for (a, b), wording in _ORDERS.items():
        found |= dict.fromkeys([f"(> {a} {b})", f"(< {b} {a})"], wording)
    # Not "How many tiles are in row 1?", which people type when they mean ship tiles.
    for axis, line in (("row", "(rowL y)"), ("column", "(colL y)")):
        for test in (f"(== {line} {{N}})", f"(== {{N}} {line})"):
            flags, where = f"(map (lambda y {test}) (set AllTiles))", f"of any color in {axis} {{N:{axis}}}"
            found |= {f"(++ {flags})": f"the number of tiles {where}", f"(any {flags})": f"there are tiles {where}"}
    return found


def _ends() -> Iterator[tuple[str, str]]:
    for end, corner in (("topleft", "the top left"), ("bottomright", "the bottom right")):
        yield f"({end} (set AllTiles))", f"{corner} corner of the board"
        for tiles, noun in (
            ("(coloredTiles {S})", "tile of {S:ship}"),
            ("(coloredTiles Water)", "water tile"),
            # A named tile needs no brackets round it all. Its own hole keeps the two patterns apart.
            ("(coloredTiles (color {L2}))", "tile with the same color as {L2:tile}"),
            ("(coloredTiles (color {L}))", "tile with the same color as {L}"),
            (_SHIP_TILES, "ship tile"),
            ("(union (coloredTiles {C}) (coloredTiles {C2}))", "tile that is {C:color} or {C2:color}"),
        ):
            yield f"({end} {tiles})", f"{corner} {noun} | Where is {corner} {noun}?"


def _touching(ships: Sequence[str]) -> Iterator[tuple[str, str]]:
    def chain(connective: str, pairs: Iterable[tuple[str, str]]) -> str:
        tests = [f"(touch {a} {b})" for a, b in pairs]
        return reduce(lambda rest, test: f"({connective} {test} {rest})", reversed(tests))

    if len(ships) > 2:
        yield chain("or", combinations(ships, 2)), "some two ships touch | Do any two ships touch?"
        for ship in ships:
            pairs = [(ship, other) for other in ships if other != ship]
            name, all_ = f"the {ship.lower()} ship", "both" if len(pairs) == 2 else "all the"
            yield chain("or", pairs), f"{name} touches another ship | Does {name} touch any other ship?"
            yield chain("and", pairs), f"{name} touches {all_} other ships | Does {name} touch {all_} other ships?"


def namings(rules: Rules) -> dict[str, Naming]:
    return {
        "number": {str(number): str(number) for number in range(rules.tiles + 1)},
        "tiles": {str(n): f"{n} tile{'s' * (n != 1)}" for n in range(rules.tiles + 1)},
        "row": {str(row + 1): rules.row_name(row) for row in range(rules.rows)},
        "column": {str(column + 1): rules.column_name(column) for column in range(rules.columns)},
        "tile": {name: name for name in map(rules.tile_name, range(rules.tiles))},
        "ship": {ship: f"the {ship.lower()} ship" for ship in rules.ships},
        "color": {color: color.lower() for color in (*rules.ships, "Water")},
        "orientation": {"H": "horizontal", "V": "vertical"},
        "set": partial(_listing, rules),
        "at": partial(_place, rules, "at", "or"),
        "among": partial(_place, rules, "among", "and"),
    }


def _is_listed(tiles: Term) -> bool:
    return tiles.head.form == "set" and not tiles.size and tiles.type.kind == "set:L"


def _listing(rules: Rules, members: Term) -> str | None:
    if all(member in rules.ships for member in members.args):
        *firsts, last = map(str.lower, members.args)
        return f"the {', '.join(firsts)} and {last} ships" if firsts else f"the {last} ship alone"
    block = _block(rules, members)
    return block and f"the tiles in {block}"


def _place(rules: Rules, preposition: str, connective: str, tiles: Term) -> str | None:
    """Such as "in row 2", or "at 1A, 2B or 3C"."""
    if not _is_listed(tiles):
        return None
    if block := _block(rules, tiles):
        return f"in {block}"
    *firsts, last = tiles.args
    return f"{preposition} {', '.join(firsts)} {connective} {last}" if firsts else f"at {last}"


def _block(rules: Rules, tiles: Term) -> str | None:
    """The name of the rows, columns or rectangle that some listed tiles fill."""
    if not _is_listed(tiles) or len(tiles.args) < 3:
        return None
    codes = [tile.head.code for tile in tiles.args]
    (top, left), (bottom, right) = divmod(min(codes), rules.columns), divmod(max(codes), rules.columns)
    rows, columns = range(top, bottom + 1), range(left, right + 1)
    if set(codes) != {row * rules.columns + column for row in rows for column in columns}:
        return None
    if len(columns) == rules.columns:
        return _span("row", rules.row_name(top), rules.row_name(bottom))
    if len(rows) == rules.rows:
        return _span("column", rules.column_name(left), rules.column_name(right))
    return f"the rectangle from {rules.tile_name(min(codes))} to {rules.tile_name(max(codes))}"


def _span(noun: str, first: str, last: str) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"
