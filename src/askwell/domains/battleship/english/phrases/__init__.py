"""The grammar of what people type about Battleship, a file a topic."""

from askwell.domains.battleship.english.phrases import (
    clauses,
    descriptions,
    locations,
    nouns,
    orientations,
    places,
    relations,
    sizes,
    words,
)
from askwell.domains.battleship.english.ships import Fleet
from askwell.domains.battleship.english.tiles import Grid
from askwell.domains.battleship.rules import Rules
from askwell.english.phrasebook import Phrasebook


def add_phrases(book: Phrasebook, rules: Rules) -> None:
    fleet = Fleet(Grid(rules, book))
    book.covered |= {"C", "L"}
    for topic in (words, places, nouns, sizes, orientations, relations, clauses, descriptions, locations):
        topic.add(book, fleet)
