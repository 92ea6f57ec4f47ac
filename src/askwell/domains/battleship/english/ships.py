"""What phrases about ships mean: which ships are spoken of, what is said of them, and the program of the two."""

from __future__ import annotations

from collections.abc import Callable, Set
from itertools import combinations
from typing import NamedTuple

from askwell.domains.battleship.english.regions import Place
from askwell.domains.battleship.english.tiles import Determiner, Grid, Tiles
from askwell.english.comparisons import Test
from askwell.english.phrasebook import Doubt
from askwell.language import Term
from askwell.language.terms import variable

MUTUAL = ("touch", "apart", "parallel", "perpendicular", "same size", "different size")
"""The relations that hold both ways."""


class Ships(NamedTuple):
    """A noun phrase. Two more determiners can be unclear: "the" for a bare plural, and "one"."""

    determiner: Determiner
    members: tuple[Term, ...]
    is_listed: bool = False
    """Whether each member was named."""
    restriction: Property | None = None
    is_other: bool = False
    is_each: bool = False
    """Whether they are taken one at a time, and so cannot be added up."""

    @staticmethod
    def named(ship: Term) -> Ships:
        return Ships("all", (ship,), is_listed=True)

    def without(self, ships: Set[Term]) -> Ships:
        """Those that it leaves out are what "other" was said against."""
        members = tuple(ship for ship in self.members if ship not in ships)
        return self._replace(members=members, is_other=False) if ships else self

    @property
    def only(self) -> Term | None:
        """The ship, if it names just one."""
        return self.members[0] if self.is_listed and len(self.members) == 1 else None


class Property(NamedTuple):
    """A verb phrase."""

    test: Callable[[Term], Term]
    place: Place | None = None
    """Where, if it says only that part of the ship is there."""
    relation: tuple[str, Ships] | None = None
    """How, and to which ships, if it says only that."""
    excludes: frozenset[Term] = frozenset()
    """The ships that it names: "any ship touches red" speaks of the others."""
    is_denial: bool = False
    fixes: str = ""
    """The respect, size or orientation, that it gives one value: two such phrases cannot both hold."""


class Fleet:
    def __init__(self, grid: Grid) -> None:
        self.grid, self.apply, self.ships = grid, grid.apply, grid.ships

    def relates(self, relation: str, a: Term, b: Term) -> Term:
        """A name in `MUTUAL`, or a comparison of sizes."""
        apply = self.apply
        if opposite := {"apart": "touch", "perpendicular": "parallel", "different size": "same size"}.get(relation):
            return apply("not", self.relates(opposite, a, b))
        if relation == "touch":
            return apply("touch", a, b)
        if relation == "parallel":
            return apply("==", apply("orient", a), apply("orient", b))
        operator = "==" if relation == "same size" else relation
        return Test(operator, (apply("size", b),)).of(self.grid.book, apply("size", a))

    def related(self, relation: str, others: Ships) -> Property | None:
        if others.determiner == "how many":
            return None

        if others.determiner == "the" and relation != "touch":
            others = others._replace(determiner="all")

        def test(ship: Term) -> Term:
            if ship in others.members and others.is_listed:
                raise Doubt("it relates a ship to itself")
            return self._quantify(others, Property(lambda other: self.relates(relation, ship, other)), ship)

        return Property(test, relation=(relation, others), excludes=frozenset(others.members * others.is_listed))

    def sized(self, test: Test) -> Property:
        return Property(
            lambda ship: test.of(self.grid.book, self.apply("size", ship)),
            is_denial=test.operator == "not",
            fixes="size" if test.exactly else "",
        )

    def oriented(self, way: Term) -> Property:
        return Property(lambda ship: self.apply("==", self.apply("orient", ship), way), fixes="orientation")

    def at(self, place: Place) -> Property:
        return Property(lambda ship: self.grid.exists(Tiles(frozenset([ship]), place), "each"), place)

    def entirely_at(self, place: Place) -> Property:
        if len(place.region) == 1:
            raise Doubt("it asks whether a whole ship is on one tile")
        return Property(lambda ship: self.grid.every(Tiles(frozenset([ship])), Tiles(place=place)))

    def negated(self, said: Property) -> Property:
        return Property(lambda ship: self.apply("not", said.test(ship)), excludes=said.excludes, is_denial=True)

    def joined(self, connective: str, one: Property, other: Property) -> Property:
        def test(ship: Term) -> Term:
            if ship.free and connective == "or" and one.excludes != other.excludes:
                raise Doubt("it is not clear whether the ship that is named counts too")
            return self.apply(connective, one.test(ship), other.test(ship))

        excludes = one.excludes | other.excludes if connective == "and" else one.excludes & other.excludes
        return Property(test, excludes=excludes)

    def owners(self, ships: Ships) -> frozenset[Term] | None:
        """The colors of "a part of" these ships."""
        if ships.restriction or ships.is_other or ships.is_each or ships.determiner not in ("a", "any", "the", "all"):
            return None
        return frozenset(ships.members)

    def clause(self, ships: Ships, said: Property) -> Term | None:
        determiner, grid = ships.determiner, self.grid
        if not ships.is_listed:
            ships = ships.without(said.excludes)
            if ships.is_other or not ships.members:
                return None
        if determiner == "the" and not (said.place or said.relation):
            return self.clause(ships._replace(determiner="all"), said)
        if determiner == "all" and said.is_denial and not ships.is_listed:
            none = self._quantify(ships, said)
            raise Doubt(
                '"all … not" may mean "none" or "not all"', none, self._quantify(ships._replace(determiner="any"), said)
            )
        if determiner == "one" and said.relation and not said.relation[1].is_listed:
            return self.clause(ships._replace(determiner="any"), said)
        if determiner in ("a", "any", "no") and not ships.is_listed and not ships.restriction:
            if said.place:
                return grid.quantified(determiner, Tiles(frozenset(ships.members)), Tiles(place=said.place))
            if said.relation and (relation := said.relation[0]) in MUTUAL:
                others = said.relation[1]
                if others.only and (turned := self.related(relation, ships)):
                    return turned.test(others.only)
                if others.determiner in ("a", "any") and others.members == self.ships and not others.restriction:
                    return self.mutual(ships, relation)
        return self._quantify(ships, said)

    def exist(self, ships: Ships) -> Term | None:
        """As in "Is there a horizontal ship?"."""
        if ships.is_listed or not ships.restriction or ships.determiner in ("all", "the"):
            return None
        return self.clause(ships._replace(restriction=None), ships.restriction)

    def mutual(self, ships: Ships, relation: str) -> Term | None:
        """As in "Do any ships touch?" and "Are red and blue parallel?"."""
        grid, determiner = self.grid, ships.determiner
        to_another = self.related(relation, Ships("any", self.ships, is_other=True))
        assert to_another
        if ships.is_other or relation not in MUTUAL:
            return None
        if ships.only or (ships.is_listed and determiner == "any" and len(ships.members) == 2):
            return self._quantify(ships, to_another) if relation == "touch" else None
        if ships.restriction or len(ships.members) < 2:
            return None
        pairs = [self.relates(relation, a, b) for a, b in combinations(ships.members, 2)]
        some, each = grid.chain("or", pairs), grid.chain("and", pairs)
        if len(pairs) == 1:
            return {"all": each, "the": each, "no": self.apply("not", each)}.get(str(determiner))
        two = grid.number(2)
        if determiner in ("a", "any", Test(">=", (two,))) or (determiner, relation) == (
            "the",
            "touch",
        ):
            return some
        if determiner == "no":
            return self.apply("not", some)
        if determiner not in ("all", "the"):
            return self._quantify(ships, to_another)
        if relation == "touch":
            reason = "it may ask whether every two ships touch, whether each touches some other, or whether any do"
            raise Doubt(reason, each, self._quantify(ships, to_another), some)
        if relation == "same size":
            x = variable(self.ships[0].type)
            sizes = self.apply("map", self.apply("lambda", x, self.apply("size", x)), self.apply("set", *ships.members))
            return self.apply("===", sizes)
        return each

    def alone(self, ship: Term, said: Property) -> Term | None:
        """As in "Is only red horizontal?"."""
        others = self.clause(Ships("no", tuple(other for other in self.ships if other != ship)), said)
        return others and self.apply("and", said.test(ship), others)

    def _quantify(self, ships: Ships, said: Property, subject: Term | None = None) -> Term:
        """`subject` is the ship that these are being related to, and so is not among them."""
        apply, determiner, members = self.apply, ships.determiner, ships.members
        if not ships.is_listed:
            members = tuple(ship for ship in members if ship != subject)
        if not members:
            raise Doubt("there is no other ship")
        if determiner in ("the", "one"):
            other = "all" if determiner == "the" else Test("==", (self.grid.number(1),))
            readings = (self._quantify(ships._replace(determiner=force), said, subject) for force in ("any", other))
            raise Doubt(
                f"it may mean at least one of the ships, or {'all' if other == 'all' else 'exactly one'}", *readings
            )
        is_unnamed = subject is not None and subject.head.form != "literal" and not ships.is_listed

        def test(ship: Term) -> Term:
            conditions = [ships.restriction.test(ship)] if ships.restriction else []
            if is_unnamed and subject:
                conditions.append(apply("not", apply("==", ship, subject)))
            if determiner == "all":
                unmet = [term.args[0] if term.head.name == "not" else apply("not", term) for term in conditions]
                return self.grid.chain("or", [*unmet, said.test(ship)])
            return self.grid.chain("and", [*conditions, said.test(ship)])

        aggregate = {"a": "any", "any": "any", "no": "any", "all": "all"}.get(str(determiner), "++")
        if aggregate != "++" and (ships.is_listed or len(members) < len(self.ships)):
            term = self.grid.chain("and" if aggregate == "all" else "or", map(test, members))
        else:
            # Numbered past the subject's, which the body may use.
            number = max((int(name[1:] or 0) + 1 for name in (subject.free if subject else ())), default=0)
            x = variable(self.ships[0].type, number)
            term = apply(aggregate, apply("map", apply("lambda", x, test(x)), apply("set", *members)))
        if isinstance(determiner, Test):
            return determiner.of(self.grid.book, term)
        return apply("not", term) if determiner == "no" else term
