"""Studies from what users have (a folder, a file, a DataFrame, or nothing), and how alike their questions are."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from askwell.domain import Domain
from askwell.domains import load_domain
from askwell.errors import InputError
from askwell.language.distance import distances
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
        return Study.from_file(Path(data), domain)
    if domain.name != "battleship":
        raise InputError(f"the data for {domain.name} must be a CSV file with the columns board and question")
    return rothe.read_rothe(rothe.download() if data is None else Path(data), domain)


@overload
def distance(one: str, other: str, *, domain: Domain | str | None = None) -> int: ...  # type: ignore[overload-overlap]


@overload
def distance(
    one: Iterable[str], other: Iterable[str] | None = None, *, domain: Domain | str | None = None
) -> NDArray[np.int64]: ...


def distance(
    one: Iterable[str], other: Iterable[str] | None = None, *, domain: Domain | str | None = None
) -> int | NDArray[np.int64]:
    """Tree edit distance: the fewest nodes to insert, delete or relabel to turn one question's program into another's.

    Several questions on either side give an array, with an axis for that side; one list alone gives all of its pairs.
    """
    read = load_domain(domain).read
    if other is None:
        if isinstance(one, str):
            raise InputError("expected two questions or a list of them, found one question")
        one = other = list(one)
    found = distances(*([read(side)] if isinstance(side, str) else [*map(read, side)] for side in (one, other)))
    found = found[tuple(0 if isinstance(side, str) else slice(None) for side in (one, other))]
    return found if found.ndim else int(found)
