"""Studies from what users have: a folder, a file, a DataFrame, or nothing."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from askwell.domain import Domain
from askwell.domains import load_domain
from askwell.errors import InputError
from askwell.studies import Study


def load_study(
    data: Any = None, *, boards: str | int | Iterable[str | int] | None = None, domain: Domain | str | None = None
) -> Study:
    """People's questions, on all of their boards or on those that `boards` lists, such as "1-6,8-18".

    `data` is a CSV, a DataFrame or rows with the columns `board` and `question`; a folder laid out as the public data
    set of Rothe, Lake and Gureckis (2016); or None, to download that data set once.
    """
    return (data if isinstance(data, Study) else _read(data, load_domain(domain))).select(boards)


def _read(data: Any, domain: Domain) -> Study:
    from askwell.domains.battleship import rothe

    if data is not None and not isinstance(data, str | os.PathLike):
        return Study.from_rows(data, domain)
    if data is not None and not os.path.isdir(data):
        return Study.from_file(data, domain)
    if domain.name != "battleship":
        raise InputError(f"the data for {domain.name} must be a CSV file with the columns board and question")
    return rothe.read_rothe(rothe.download() if data is None else Path(data), domain)
