"""The games that askwell knows. Nothing in the core imports from here."""

import os

from askwell.domain import Domain
from askwell.errors import InputError


def load_domain(source: Domain | str | os.PathLike[str] | None = None) -> Domain:
    """A domain by its name; Battleship by default."""
    if isinstance(source, Domain):
        return source
    if source is None or source == "battleship":
        from askwell.domains.battleship import battleship

        return battleship()
    raise InputError(f"expected the domain battleship, found {source}")
