"""A table of candidates as a domain. A world is a row: its code in each column, and last its number."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from askwell.domain import Domain
from askwell.domains.table.candidates import Candidates, read_candidates
from askwell.domains.table.columns import BLANK, Column, cost_of
from askwell.domains.table.english import table_english
from askwell.domains.table.finder import BREADTH, MOST_CONDITIONS, Finder
from askwell.domains.table.language import TableLanguage
from askwell.engine import Worlds
from askwell.engine.worlds import Floats
from askwell.english import English
from askwell.errors import InputError
from askwell.files.tables import read_frame
from askwell.files.text import name_of
from askwell.language import Term

_EXAMPLE = Path(__file__).with_name("animals.csv")
_MOST_ANSWERS = 1000


class Table(Domain):
    """Each row of a CSV, Excel or Parquet file, or of a DataFrame, is a candidate; "example" is a table of animals.

    `weight` names the column of prior weights. With `about`, only information about that column counts, and it is
    never asked. `costs` gives columns a cost, `ignore` leaves some out, and `label` names the column of names where
    that is not plain. A blank cell is unknown: its row answers as the column's known values are distributed.
    """

    name = "table"
    default_type = "boolean"
    language: TableLanguage

    def __init__(
        self,
        source: str | os.PathLike[str] | pd.DataFrame | Candidates = "example",
        *,
        weight: str | None = None,
        about: str | None = None,
        costs: Mapping[str, Any] | None = None,
        ignore: Iterable[str] = (),
        label: str | None = None,
    ) -> None:
        if not isinstance(source, Candidates):
            ignored = [ignore] if isinstance(ignore, str) else ignore
            source = read_candidates(*_frame(source), weight, about, label, costs or {}, ignored)
        self.candidates, self.columns, self.notes = source, source.columns, source.notes
        self._shares = [_shares(column, source.weights) for column in self.columns]
        self.language = TableLanguage(self.columns, self._shares, source.unasked)

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.candidates,)

    def __repr__(self) -> str:
        return f"<Table {self.candidates.name}: {len(self.candidates.labels):,} rows\n{self.candidates}>"

    @cached_property
    def english(self) -> English:
        return table_english(self.language)

    def situation(self, source: Any) -> Candidates:
        if source is not None and source is not self.candidates:
            raise InputError(f"a table takes no board, but found {str(source)[:80]}; say what is known with --given")
        return self.candidates

    def worlds(self, situation: Candidates, prior: str, seed: int) -> Worlds:
        rows, about = np.flatnonzero(situation.weights), situation.about
        columns = np.array([*(column.codes[rows] for column in self.columns), rows], np.int32)
        return Worlds(columns, situation.weights[rows], target=about.codes[rows].astype(np.int64) if about else None)

    def arrays(self, worlds: Worlds) -> NDArray[np.int32]:
        """Each candidate's place in the table, from 0."""
        rows: NDArray[np.int32] = worlds.columns[-1]
        return rows

    def proposals(self, worlds: Worlds, noise: float) -> list[Term]:
        among = range(len(self.columns))
        open_ended = [self.language.value_of(n) for n in among if self._can_be_listed(self.columns[n])]
        return [*dict.fromkeys(self.questions(worlds, noise, MOST_CONDITIONS, among)), *open_ended]

    def questions(
        self, worlds: Worlds, noise: float, conditions: int, among: Collection[int], breadth: int = BREADTH
    ) -> Iterator[Term]:
        """Promising yes/no questions on the columns with these numbers, the best first."""
        return self._finder.questions(worlds, noise, conditions, among, breadth)

    def cost(self, program: Term) -> float:
        return cost_of(self.columns[number] for number in self.language.columns_in(program))

    def leaders(self, worlds: Worlds, count: int | None = 5) -> list[tuple[str, float]]:
        """The likeliest candidates, or values of the `about` column, with their probabilities."""
        rows, about = self.arrays(worlds), self.candidates.about
        codes, names = pd.factorize(about.values[about.codes[rows]] if about else self.candidates.labels[rows])
        chances = np.bincount(codes, worlds.weights)
        chances, spell = chances / chances.sum(), about.spell if about else str
        order = np.argsort(-chances.round(12), kind="stable")[:count]
        return [(spell(names[place]), float(chances[place])) for place in order]

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self.language, self._shares)

    @staticmethod
    def _can_be_listed(column: Column) -> bool:
        """Whether "what is it?" can be scored at once; a blank may answer with any of the values."""
        return column.kind != "yes/no" and not (column.has_blanks and len(column.values) > _MOST_ANSWERS)


def _frame(source: str | os.PathLike[str] | pd.DataFrame) -> tuple[pd.DataFrame, str]:
    if isinstance(source, pd.DataFrame):
        return source, "the table"
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"expected a table as a file's path or a DataFrame, found a {type(source).__name__}")
    if os.fspath(source) == "example" and not os.path.isfile(source):
        return read_frame(_EXAMPLE), "example"
    return read_frame(source), os.path.basename(name_of(source))


def _shares(column: Column, weights: Floats) -> Floats:
    """The cumulative distribution of a column's known values, from 0 to 1, under the prior."""
    masses = np.bincount(column.codes - BLANK, weights, len(column.values) + 1)[1:]
    totals = np.append(0, np.cumsum(masses if masses.any() else np.ones(len(masses))))
    shares: Floats = totals / totals[-1]
    return shares
