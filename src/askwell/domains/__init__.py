"""The games that askwell knows. Nothing in the core imports from here."""

import os

from askwell.domain import Domain
from askwell.errors import InputError, did_you_mean


def load_domain(source: Domain | str | os.PathLike[str] | None = None) -> Domain:
    """A domain by its name, by that of a set of Battleship rules, or from a Python file. Battleship by default."""
    if isinstance(source, Domain):
        return source
    name = "battleship" if source is None else str(source).lower()
    if name.endswith(".py"):
        from askwell.domains.custom import from_file

        return from_file(str(source))
    if name == "monsters":
        from askwell.domains.monsters import monsters

        return monsters
    from askwell.domains.battleship import PRESETS, battleship

    if name == "battleship":
        return battleship()
    if name in PRESETS:
        return battleship(PRESETS[name])
    names = ["battleship", *PRESETS, "monsters"]
    hint = did_you_mean(name, names)
    raise InputError(f"expected the domain {', '.join(names)} or a .py file, found {source}{'; ' * bool(hint)}{hint}")
