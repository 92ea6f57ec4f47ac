"""A table's rows as candidates, and the part that each column plays: label, weight, target, or something to ask."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import starmap
from math import inf
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from askwell.domains.table.cells import distinct_texts, read_column, title_of
from askwell.domains.table.columns import BLANK, UNIT, Column, folded
from askwell.engine.worlds import Floats
from askwell.errors import InputError, did_you_mean

_NAME = re.compile(r"name|title|candidate")
_ID = re.compile(r"id|uuid|guid|rowid|index|row|#|unnamed: \d+")
_MAY_NAME = re.compile(r"(.* )?(name|id|key|code|sku|isbn|no\.?|nr\.?|number)|id .*")
_ENOUGH_TO_JUDGE = 20
"""In fewer rows than this, any column may differ in every row by chance."""


@dataclass(frozen=True, eq=False, repr=False)
class Candidates:
    """The situation in a table: every row is possible."""

    name: str
    labels: NDArray[np.object_]
    weights: Floats
    """The prior; 0 for a row that is left out."""
    columns: list[Column]
    about: Column | None
    unasked: dict[str, str]
    """For each other column, why."""
    notes: list[str]

    def __str__(self) -> str:
        kinds: dict[str, list[str]] = {}
        for column in self.columns:
            kinds.setdefault(column.kind, []).append(column.name)
        lines = [f"{kind}: {_some(names)}" for kind, names in kinds.items()]
        if self.unasked:
            lines.append(f"not asked: {_some([f'{name} ({why})' for name, why in self.unasked.items()])}")
        return "\n".join([*lines, *self.notes])


def read_candidates(
    frame: pd.DataFrame,
    name: str,
    weight: str | None,
    about: str | None,
    label: str | None,
    costs: Mapping[str, Any],
    ignore: Iterable[str],
) -> Candidates:
    cells = _cells_by_name(frame)
    if frame.empty:
        raise InputError(f"{name} has no candidates: expected a header, and a row for each")

    def find(wanted: Any) -> str:
        if str(wanted) in cells:
            return str(wanted)
        alike = [known for known in cells if folded(str(wanted)) in (folded(known), folded(UNIT.sub("", known)))]
        if len(alike) == 1:
            return alike[0]
        hint = did_you_mean(str(wanted), cells) or f"it has {_some(list(cells))}"
        raise InputError(f"{name} has no column named {wanted}; {hint}")

    weight, about, label = (None if wanted is None else find(wanted) for wanted in (weight, about, label))
    prices = {find(column): cost for column, cost in starmap(_priced, costs.items())}
    roles = (label, "the label"), (weight, "the prior"), (about, "what is sought")
    unasked = dict.fromkeys(map(find, ignore), "ignored") | {known: why for known, why in roles if known}
    if weight and weight == about:
        raise InputError(f"the column {weight} cannot be both the prior and what is sought")
    names = [known for known in cells if known not in unasked and known not in prices and _identifies(known, cells)]
    label = label or min(names, key=lambda known: _rank_as_label(known, cells[known]), default=None)
    unasked |= {known: "the label" if known == label else "an id" for known in names}
    columns = [read_column(known, cells[known]) for known in cells if known not in unasked]
    unasked |= {column.name: "empty" for column in columns if not len(column.values)}
    columns = [replace(column, cost=prices.get(column.name)) for column in columns if len(column.values)]
    if not columns:
        raise InputError(f"{name} has no column to ask about, only {_some([f'{n} ({w})' for n, w in unasked.items()])}")
    labels = _labels(cells[label] if label else None, len(frame))
    weights = _weights(read_column(weight, cells[weight]), labels) if weight else np.ones(len(frame))
    target, notes = read_column(about, cells[about]) if about else None, [*filter(None, map(_caution, columns))]
    if target and target.has_blanks:
        weights[target.codes == BLANK] = 0
        notes.append(f"rows left out because their {about} is blank: {(target.codes == BLANK).sum():,}")
    if not weights.any():
        raise InputError(f"{name} has no candidate with {f'a known {about} and ' * bool(about)}a weight above 0")
    weights /= weights.max()
    return Candidates(name, labels, weights / weights.sum(), columns, target, unasked, notes)


def _cells_by_name(frame: pd.DataFrame) -> dict[str, pd.Series[Any]]:
    """An index that is more than the rows' numbers counts as a column."""
    if frame.index.names != [None] or not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.reset_index(allow_duplicates=True)
    cells: dict[str, pd.Series[Any]] = {}
    for title, column in frame.items():
        name = " ".join(" ".join(map(str, title if isinstance(title, tuple) else [title])).split()) or "unnamed"
        while name in cells:
            name += "'"
        cells[name] = column
    return cells


def _identifies(name: str, cells: Mapping[str, pd.Series[Any]]) -> bool:
    """Whether a column names the rows: by its title, or by differing in every row as a measurement would not."""
    title, column = title_of(name), cells[name]
    if _NAME.fullmatch(title) or _ID.fullmatch(title):
        return True
    is_first, is_large = name == next(iter(cells)), len(column) >= _ENOUGH_TO_JUDGE
    is_titled = bool(_MAY_NAME.fullmatch(title))
    if column.dtype.kind in "iuf":
        if title.endswith(" id") or (is_titled and is_first):
            return column.nunique() > 0.8 * len(column)
        return is_first and is_large and column.iloc[0] in (0, 1) and bool((column.diff()[1:] == 1).all())
    if column.dtype.kind != "O" or not (is_first or is_large or is_titled):
        return False
    # Rows that are entered twice do not stop a column from being their names.
    codes, texts = distinct_texts(column)
    share = 0.8 if is_titled or (is_first and is_large) else 0.95
    if len(texts) <= share * len(codes) and not (is_first and len(texts) >= 0.5 * len(codes) and _are_names(cells)):
        return False
    return is_titled or read_column(name, column).kind == "category"


def _are_names(cells: Mapping[str, pd.Series[Any]]) -> bool:
    """Whether rows that agree in the first column agree in all."""
    first, *others = (distinct_texts(column)[0] for column in cells.values())
    return len(others) > 1 and len(np.unique(first)) == np.unique([first, *others], axis=1).shape[1]


def _rank_as_label(name: str, cells: pd.Series[Any]) -> tuple[bool, bool, bool]:
    """A name reads better than an id."""
    title = folded(name)
    return not _NAME.fullmatch(title), cells.dtype.kind != "O", title.endswith("id")


def _caution(column: Column) -> str | None:
    """Says so where a word or two keep a column from being numbers."""
    few = column.values[:100] if column.kind == "category" else ()
    odd = [text for text in few if not re.fullmatch(r"[-+]?[\d.,]+", text)]
    return f"{column.name} is read as categories, because of {odd[0]}" if 0 < 2 * len(odd) < len(few) else None


def _labels(cells: pd.Series[Any] | None, count: int) -> NDArray[np.object_]:
    codes, texts = (np.full(count, -1), []) if cells is None else distinct_texts(cells)
    labels = np.array([*texts, ""], object)[codes]
    unnamed = np.flatnonzero(labels == "")
    labels[unnamed] = [f"row {row + 1}" for row in unnamed.tolist()]
    return labels


def _weights(column: Column, labels: NDArray[np.object_]) -> Floats:
    if column.kind not in ("number", "yes/no") and len(column.values):
        odd = next((text for text in map(column.spell, column.values) if not text[0].isdigit()), column.example())
        raise InputError(f"expected numbers in the weight column {column.name}, found {odd}")
    weights = np.append(column.values if column.kind == "number" else [0.0, 1.0], np.nan)[column.codes]
    for row in np.flatnonzero(~(weights >= 0))[:1]:
        found = "a blank" if column.codes[row] == BLANK else column.spell(weights[row])
        raise InputError(f"expected a weight of 0 or more in {column.name} for {labels[row]}, found {found}")
    return weights


def _priced(column: str, given: Any) -> tuple[str, float]:
    if column == "":
        raise InputError(f"expected a cost as COLUMN=COST, found {given}")
    cost = float(pd.to_numeric(str(given), errors="coerce"))
    if not 0 < cost < inf:
        raise InputError(f"expected a cost above 0 for {column}, found {given}")
    return column, cost


def _some(names: list[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)
