"""Battleship's vocabulary: synonyms, fillers, classes of words, and words that it has no meaning for."""

from askwell.domains.battleship.english.ships import Fleet
from askwell.english.phrasebook import FILLER, Phrasebook

_ORDINALS = "1st:first 2nd:second 3rd:third 4th:fourth 5th:fifth 6th:sixth 7th:seventh 8th:eighth 9th:ninth 10th:tenth"
_SYNONYMS = {
    "ship": "boat item battleship vessel object shape figure warship bar thing",
    "ships": "boats items battleships vessels objects shapes figures warships things",
    "tile": "square cell space spot box unit slot field",
    "tiles": "squares cells spaces spots boxes units slots fields",
    "part": "piece block segment section portion bit cube peg brick",
    "parts": "pieces blocks segments sections portions bits cubes pegs bricks",
    "location": "coordinate coord position place placement",
    "locations": "coordinates coords positions places",
    "board": "grid map gameboard puzzle picture diagram",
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
    "extend": "extends extending stretch stretches continue continues spread spreads",
    "reach": "reaches reaching enter enters",
    "cross": "crosses crossing intersect intersects",
    "pass": "passes passing",
    "start": "starts starting begin begins beginning",
    "end": "ends ending finish finishes stop stops",
    "measure": "measures",
    "use": "uses using utilize utilizes",
    "need": "needs require requires",
    "needed": "required",
    "comprise": "comprises constitute constitutes represent represents",
    "compose": "composes",
    "form": "forms create creates",
    "horizontal": "horizontally sideways horiz landscape",
    "vertical": "vertically upright vert portrait",
    "size": "length dimension dimensions",
    "connected": "joined linked",
    "neighbors": "neighbours",
    "sizes": "lengths",
    "orientation": "direction alignment layout arrangement",
    "orientations": "directions",
    "big": "large lengthy",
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
    "hidden": "unrevealed hiding",
    "revealed": "uncovered",
    "a": "an",
    "number": "amount count quantity num",
    **dict(pair.split(":") for pair in _ORDINALS.split()),
    "Purple": "violet",
    # The experiment drew its red ship in a shade that many people called orange.
    "Red": "orange",
}

_OPTIONAL = """
    located placed positioned situated oriented orientated aligned arranged laid lay lays laying lie lies lying sit sits
    sitting found present exist exists appear appears reside resides currently actually anywhere somewhere was
    stacked lined will would fall falls displayed shown drawn resting stationed
    exact specific specifically battle also individual particular
"""

_CLASSES = {
    FILLER: "(on|in|of|within) [this] [whole] [game] board | at all | (laid|lay|lying|laying) (out|down)"
    " | lined up | go to be | in [this] game"
    " | at (any|some) point | in any way | on any side | in terms of [number of] tiles"
    " | in this (round|trial|puzzle|configuration) | (if|when) i FLIP it [over]",
    "FLIP": "turn|turned|flip|flipped|click|clicked|reveal|revealed|uncover|pick|picked|choose|chose|select",
    "IN": "in|on|at|within|inside [of]|along|among|into",
    "THAT": "that|which",
    "SHIPNOUN": "ship|ships",
    "UNIT": "tile|tiles|part|parts|location|locations|grids|board (tile|tiles|locations)",
    "NOT": "not|(anything|something) (but|other than)|!=",
    "LONG": "long|big|in [total] size|size wise|(wide|tall|high) or long|long or (wide|tall|high)",
    "TOTAL": "[in] total|altogether|together|combined|in all|overall|all together|added (up|together)|put together",
    "HAVE": "have|contain|with",
    "FILL": "have|contain|occupy|take [up]|consist of|(made|make) [up|out] of|made from"
    "|composed of|comprise|comprised of|measure|use [up]|possess|need|worth|add up to"
    "|(extend|occupy) (for|across)|extend|go for|(built|formed) (of|from)",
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
