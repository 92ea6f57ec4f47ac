"""Noun phrases for ships. `SHIP` is one ship's term, `NOUN` a kind of ship, and `SHIPS` any whole phrase."""

from __future__ import annotations

from functools import partial

from askwell.domains.battleship.english.ships import Fleet, Property, Ships
from askwell.domains.battleship.english.tiles import Determiner
from askwell.english.comparisons import Test, relation
from askwell.english.phrasebook import TOPIC, Phrasebook, itself
from askwell.language import Term


def add(book: Phrasebook, fleet: Fleet) -> None:
    _add_determiners(book, fleet)
    _add_names(book, fleet)
    _add_kinds(book, fleet)


def _add_determiners(book: Phrasebook, fleet: Fleet) -> None:
    """`DETERMINER` goes before a noun, and `SOME` before "of". Both serve tiles too."""
    number = fleet.grid.number

    def amount(test: Test) -> Determiner:
        return "any" if test in (relation(">=", number(1)), relation(">", number(0))) else test

    shared = {"any": "any|some|either|any 1", "how many": "[exactly] how many [total|different|distinct]"}
    book.values("DETERMINER", shared | {"all": "all [of]", "a": "a [single]"})
    book.values("DETERMINER", {"no": "no|not (a [single]|any)"})
    book.values("SOME", shared | {"no": "none|neither", "all": "all"})
    book.values("SOME", {"any": "1"}, -1)
    book.rule("EACH", "(every|each) [single] | each of | (every|each) 1 of")
    book.rule("DETERMINER", "[a total of] AMOUNT", amount)
    book.rule("SOME", "AMOUNT", amount)


def _add_names(book: Phrasebook, fleet: Fleet) -> None:
    def listed(determiner: Determiner, first: Term, rest: Term | Ships) -> Ships | None:
        members = (first, *rest.members) if isinstance(rest, Ships) else (first, rest)
        return Ships(determiner, members, is_listed=True) if len(set(members)) == len(members) else None

    def longer(joiner: Determiner, first: Term, rest: Ships) -> Ships | None:
        return listed(joiner, first, rest) if rest.determiner == joiner else None

    rule = book.rule
    book.values("COLOR", {ship: ship.lower() for ship in fleet.ships})
    rule("C", "COLOR", itself)
    rule(
        "SHIP",
        "[a] COLOR [occupied|color|tile] SHIPNOUN | ship [THAT|occupied|in] COLOR",
        itself,
    )
    rule("SHIP", "ship [THAT] (HAVE|of|in) (color COLOR|[a] COLOR (color|tiles|parts)) | whole SHIP", itself, 1)
    rule(
        "SHIP",
        "the COLOR (tile|part|color|area) | the color COLOR | (set|group|line|string) of COLOR (tiles|parts)",
        itself,
        6,
    )
    rule(TOPIC, "[[as] for|[what|how] about|regarding|of|with] SHIP [-]", lambda ship: None if ship.args else ship)
    rule(TOPIC, "(if|when) i FLIP [over|on] SPOT [over] | SPOT (,|:)", fleet.grid.tiles.__getitem__)
    rule("SHIP", "[a] COLOR 1 | COLOR [line|rectangle]", itself)
    rule("SHIP", "COLOR (tiles|parts)", itself, 4)
    rule("SHIP", "the ship [THAT] IN L", partial(book.apply, "color"), 4)
    rule("SHIPS", "SHIP", Ships.named)
    rule("SHIPS", "any SHIP", Ships.named, 5)
    for joiner, determiner in (("and", "all"), ("or", "any")):
        rule("NAMED", f"SHIP {joiner} SHIP", partial(listed, determiner))
        rule("NAMED", f"SHIP {joiner} NAMED", partial(longer, determiner))
    rule("NAMED", "SHIP NAMED", lambda first, rest: listed(rest.determiner, first, rest), 1)
    rule("SHIPS", "NAMED", itself)
    rule("set:C", "NAMED", lambda ships: book.apply("set", *ships.members) if ships.determiner == "all" else None)
    rule("set:C", "SHIP alone", partial(book.apply, "set"))
    rule("SHIPS", "both NAMED | NAMED both", lambda ships: ships if ships.determiner == "all" else None)
    rule("SHIPS", "either NAMED", lambda ships: ships if ships.determiner == "any" else None)
    rule("SHIPS", "neither SHIP nor SHIP", partial(listed, "no"))


def _add_kinds(book: Phrasebook, fleet: Fleet) -> None:
    rule, number, every = book.rule, fleet.grid.number, Ships("the", fleet.ships)
    others = every._replace(is_other=True)

    def restricted(noun: Ships, said: Property) -> Ships:
        restriction = fleet.joined("and", noun.restriction, said) if noun.restriction else said
        return noun.without(said.excludes)._replace(restriction=restriction)

    def determined(determiner: Determiner, noun: Ships) -> Ships:
        return noun._replace(determiner=determiner)

    def counted(determiner: Determiner, count: int, noun: Ships) -> Ships | None:
        """In "all 3 ships" and "the other two", the number must be all of them."""
        return determined(determiner, noun) if count == len(fleet.ships) - noun.is_other else None

    def each(noun: Ships) -> Ships:
        return noun._replace(determiner="all", is_each=True)

    def most(noun: Ships) -> Ships | None:
        return determined(relation(">", number(len(fleet.ships) // 2)), noun) if noun == every else None

    def both(noun: Ships) -> Ships | None:
        """Of three ships, two can only be the others."""
        return counted("all", 2, noun) or counted("all", 2, noun._replace(is_other=True))

    book.values("NOUN", {every: "[occupied] SHIPNOUN", others: "different [color|occupied] SHIPNOUN"})
    book.values("NOUN", {others: "SHIPNOUN of (another|a different) color|(other|another) (color|colors)"})
    book.values("NOUN", {every: "SHIPNOUN of any color|ships if any"})
    rule("NOUN", "ADJECTIVE NOUN", lambda said, noun: restricted(noun, said))
    rule("NOUN", "NOUN THAT SAID", restricted)
    rule("NOUN", "NOUN whose size LENGTH", lambda noun, test: restricted(noun, fleet.sized(test)))
    rule("NOUN", "NOUN PLAIN", restricted, 2)
    rule("NOUN", "(other|remaining) NOUN", lambda noun: noun._replace(is_other=True))
    rule(
        "NOUN",
        "NOUN (other than|besides|except [for]|(apart|aside) from) SHIP",
        lambda noun, ship: noun.without({ship}),
    )
    book.values("PLURAL", {every: "ships|them|they", others: "others|(other|remaining) ships|rest [of ships]"})
    rule("PLURAL", "the ADJECTIVE ships", lambda said: restricted(every, said))
    rule("PLURAL", "the COUNT ships", lambda count: counted("the", count, every), -3)
    rule("PLURAL", "(other|remaining) COUNT [ships] | COUNT other ships", lambda count: counted("all", count, others))
    rule("SHIPS", "PLURAL", itself, 2)
    rule("SHIPS", "DETERMINER NOUN | SOME of (PLURAL|NAMED) | DETERMINER PLURAL", determined)
    rule("SHIPS", "SOME of NOUN", determined, 1)
    rule("SHIPS", "([out] of|among) PLURAL SOME [of them]", lambda noun, some: determined(some, noun), 1)
    rule("SHIPS", "SOME of COUNT NOUN", counted, 1)
    rule("SHIPS", "1 NOUN", partial(determined, "one"), -1)
    rule("SHIPS", "all [of] COUNT [of] NOUN", partial(counted, "all"))
    rule("SHIPS", "how many [of them]", lambda: determined("how many", every), 6)
    rule("SHIPS", "all COUNT [of them]", lambda count: counted("all", count, every), 1)
    rule("SHIPS", "both [of] (NOUN|PLURAL)", both)
    rule("SHIPS", "both of NAMED | (PLURAL|NAMED) all", partial(determined, "all"))
    rule("SHIPS", "EACH (NOUN|NAMED) | (PLURAL|NAMED) each", each)
    rule("SHIPS", "EACH PLURAL", each, 1)
    rule("SHIPS", "any 2 [of] NOUN | (a|any) pair of NOUN", partial(determined, relation(">=", number(2))))
    rule("SHIPS", "another NOUN", lambda noun: noun._replace(determiner="any", is_other=True))
    rule("SHIPS", "there NOUN", partial(determined, "any"))
    rule("SHIPS", "(most|[a] majority|(more than|over) half) [of] [all] NOUN | PLURAL mostly", most)
    book.values("SHIPS", {determined("any", others): "(any|some) (other|others)|another [1|color]"}, 1)
    book.values("SHIPS", {determined("any", others): "(anything|something) else"}, 1)
    book.values("SHIPS", {determined("any", every): "anything|something", determined("no", every): "nothing"}, 1)
