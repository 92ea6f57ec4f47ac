"""Battleship's vocabulary: synonyms, fillers, classes of words, and words that it has no meaning for."""

from askwell.domains.battleship.english.ships import Fleet
from askwell.english.phrasebook import FILLER, Phrasebook

_ORDINALS = "1st:first 2nd:second 3rd:third 4th:fourth 5th:fifth 6th:sixth 7th:seventh 8th:eighth 9th:ninth 10th:tenth"
_SYNONYMS = {
    "ship": "boat item battleship vessel object shape figure warship bar",
    "ships": "boats items battleships vessels objects shapes figures warships",
    "tile": "square cell space spot box unit slot field",
    "tiles": "squares cells spaces spots boxes units slots fields",
    "part": "piece block segment section portion bit",
    "parts": "pieces blocks segments sections portions bits",
    "location": "coordinate coord position place",
    "locations": "coordinates coords positions places",
    "board": "grid map gameboard",
    "column": "col",
    "columns": "cols",
    "upwards": "upward",
    "downwards": "downward",
    "water": "sea ocean",
    "empty": "blank vacant unoccupied unfilled uncolored",
    "occupied": "filled colored coloured taken marked shaded painted highlighted",
    "occupy": "occupies occupying cover covers covering fill fills filling span spans spanning",
    "take": "takes taking",
    "make": "makes making",
    "contain": "contains containing hold holds holding include includes including",
    "consist": "consists consisting",
    "belong": "belongs belonging",
    "touch": "touches touching touched abut abuts adjoin adjoins adjoining",
    "border": "borders bordering",
    "neighbor": "neighboring neighbour neighbouring",
    "meet": "meets",
    "share": "shares sharing",
    "go": "goes going run runs running move moves moving head heading headed travel travels sail sails sailing",
    "face": "faces facing pointing pointed",
    "stand": "stands standing",
    "extend": "extends extending stretch stretches continue continues",
    "reach": "reaches reaching enter enters",
    "cross": "crosses crossing intersect intersects",
    "pass": "passes passing",
    "start": "starts starting begin begins beginning",
    "end": "ends ending finish finishes stop stops",
    "measure": "measures",
    "horizontal": "horizontally sideways horiz",
    "vertical": "vertically upright vert",
    "size": "length",
    "connected": "joined linked",
    "neighbors": "neighbours",
    "sizes": "lengths",
    "orientation": "direction alignment",
    "orientations": "directions",
    "big": "large",
    "longer": "bigger larger",
    "shorter": "smaller",
    "longest": "biggest largest",
    "shortest": "smallest",
    "entirely": "completely fully wholly totally",
    "only": "just solely exclusively",
    "whole": "entire",
    "top": "upper north",
    "bottom": "south",
    "left": "west",
    "right": "east",
    "edge": "perimeter boundary wall rim",
    "edges": "boundaries walls",
    "quadrant": "quarter",
    "rectangle": "region",
    "middle": "center centre central",
    "through": "thru",
    "below": "beneath underneath",
    "hidden": "unrevealed",
    "revealed": "uncovered",
    "a": "an",
    "number": "amount count",
    **dict(pair.split(":") for pair in _ORDINALS.split()),
    "Purple": "violet",
    # The experiment drew its red ship in a shade that many people called orange.
    "Red": "orange",
}

_OPTIONAL = """
    located placed positioned situated oriented orientated aligned arranged laid lay lays laying lie lies lying sit sits
    sitting found present exist exists appear appears reside resides currently actually anywhere somewhere was
    will would fall falls displayed shown drawn resting stationed
    exact specific specifically battle
"""

_CLASSES = {
    FILLER: "(on|in|of|within) [this] [whole] [game] board | at all | (laid|lying|laying) (out|down) | in this game"
    " | at (any|some) point | in any way | on any side | in terms of tiles",
    "IN": "in|on|at|within|inside [of]|along|among|into",
    "THAT": "that|which",
    "SHIPNOUN": "ship|ships",
    "UNIT": "tile|tiles|part|parts|location|locations|grids|board (tile|tiles)",
    "NOT": "not|(anything|something) (but|other than)|!=",
    "LONG": "long|big|in size",
    "TOTAL": "[in] total|altogether|together|combined|in all|overall|all together|added (up|together)|put together",
    "HAVE": "have|contain|with",
    "FILL": "have|contain|occupy|take [up]|consist of|made [up|out] of|composed of|comprise|comprised of"
    "|measure|use|extend",
    "GO": "go|face|point|points|stand|extend",
}

_REASONS = {
    "ships are only ever horizontal or vertical, and touch only along an edge": "diagonal diagonally diagonals slanted",
    "the answer would not be one word": "why describe explain list",
    "a question is about the board as it is": "can could might may should probably likely possible possibly maybe"
    " chance probability sunk sink sank shoot shot guess",
    'it has no exact meaning; say "touching", or name a place': "near nearby nearest close closer closest"
    " far farther away",
    "no ship has that color": "blue red purple green orange yellow cyan magenta black white pink brown gray grey gold",
}


def add(book: Phrasebook, fleet: Fleet) -> None:
    rules = fleet.grid.rules
    ships = {ship.lower() for ship in rules.ships}
    book.same({word: others for word, others in _SYNONYMS.items() if word.islower() or word in rules.ships})
    # Here "a" counts ships, and names a row or a column.
    book.optional = (book.optional | set(_OPTIONAL.split())) - {"a", "an"} - ships
    for ship in ships:
        book.synonyms.pop(ship, None)
    book.reasons |= {word: reason for reason, words in _REASONS.items() for word in words.split()}
    for category, pattern in _CLASSES.items():
        book.rule(category, pattern)
