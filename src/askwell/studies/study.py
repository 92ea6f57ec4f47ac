"""A study: what models are fitted to and tested on."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from askwell.domain import Domain, Situation
from askwell.errors import AskwellError, InputError, did_you_mean
from askwell.language import Term
from askwell.studies.boards import Boards, in_natural_order, selected

_NO_VALUE = ("", "na", "n/a", "nan", "<na>", "none", "null")
_WHOLE = re.compile(r"^([0-9]+)\.0+$")


@dataclass(frozen=True)
class Asked:
    """One question that someone asked. One that could not be read has an `error` and no program."""

    row: int
    """Its place in the source, from 1 and not counting the header."""
    board: str
    question: str
    """As it was given."""
    program: Term | None
    columns: Mapping[str, Any] = field(default_factory=dict)
    """The source's other columns, such as who asked."""
    error: str | None = None

    def as_dict(self, figures: Mapping[str, Any] = {}) -> dict[str, Any]:
        program = self.program and str(self.program)
        own = {"row": self.row, "board": self.board, "question": self.question, "program": program}
        own |= {**figures, "error": self.error}
        return own | {f"input_{name}" if name in own else name: cell for name, cell in self.columns.items()}


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    domain: Domain
    situations: Mapping[str, Situation]
    """By name, in natural order (board_2 before board_10); only those that a row names."""
    rows: tuple[Asked, ...]
    name: str = "study"

    @classmethod
    def from_file(cls, path: str | Path, domain: Domain, question_column: str = "question") -> Study:
        """From a table with `board` and `question` columns. A board is written in its cell, or is a file beside it."""
        from askwell.files.tables import read_rows

        path = Path(path)
        return cls.from_rows(
            read_rows(path, ("board", question_column)),
            domain,
            path.parent,
            name=path.name,
            question_column=question_column,
        )

    @classmethod
    def from_rows(
        cls,
        rows: Any,
        domain: Domain,
        boards: Mapping[Any, Any] | str | Path | None = None,
        *,
        name: str = "study",
        question_column: str = "question",
        board_column: str = "board",
        read: Callable[[str], Term] | None = None,
    ) -> Study:
        """From a DataFrame, or mappings, with a `board` and a `question` (a program or English) each.

        A board is a name in `boards` (a mapping, or a folder of files), or anything that the domain takes as one.
        `read` replaces the domain's own way from a question to its program.
        """
        records = rows.to_dict("records") if hasattr(rows, "columns") else list(rows)
        if not records:
            raise InputError(f"{name} has no questions")
        if not all(isinstance(record, Mapping) for record in records):
            raise InputError(f"expected each row of {name} to have a {board_column} and a {question_column}")
        names = [*dict.fromkeys(column for record in records for column in record)]
        own = [find_column(wanted, names, name) for wanted in (board_column, question_column)]
        found, program_of, asked = Boards(domain, boards), cache(_attempt(read or domain.read)), []
        for number, record in enumerate(records, 1):
            board, question = (record.get(column) for column in own)
            if is_blank(board) and is_blank(question):
                continue
            try:
                board = found.name_of(None if is_blank(board) else board)
            except AskwellError as error:
                raise type(error)(f"{name}, row {number}: {error}") from error
            question = "" if is_blank(question) else question if isinstance(question, str) else str(question)
            program, problem = program_of(question) if question else (None, "this row has no question")
            others = {column: record.get(column) for column in names if column not in own}
            asked.append(Asked(number, board, question, program, others, problem))
        return cls(
            domain, {board: found.situations[board] for board in in_natural_order(found.situations)}, (*asked,), name
        )

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<Study {self.name}: {len(self):,} questions on {len(self.situations):,} boards>"

    def where(self, keep: Callable[[Asked], Any]) -> Study:
        """Only these rows, and only their boards."""
        return self._with([*filter(keep, self.rows)])

    def select(self, boards: str | int | Iterable[str | int] | None) -> Study:
        """Only some boards, by name or by the number that ends their names: `3-18`, `1-6,8-18`. None is all."""
        if boards is None:
            return self
        wanted = selected(boards, list(self.situations))
        return self.where(lambda row: row.board in wanted)

    def column(self, name: str) -> list[str]:
        """Each row's value in a column, as text; 7.0 is 7."""
        column = find_column(name, ["board", *(self.rows[0].columns if self.rows else ())], self.name)
        cells = [row.board if column == "board" else row.columns[column] for row in self.rows]
        return ["" if cell is None or cell != cell else _WHOLE.sub(r"\1", str(cell).strip()) for cell in cells]

    def groups(self, column: str) -> dict[str, Study]:
        """A study for each value of a column."""
        rows = defaultdict(list)
        for row, value in zip(self.rows, self.column(column), strict=True):
            rows[value].append(row)
        return {value: self._with(rows[value]) for value in in_natural_order(rows)}

    def _with(self, rows: list[Asked]) -> Study:
        boards = in_natural_order({row.board for row in rows})
        return replace(self, rows=tuple(rows), situations={name: self.situations[name] for name in boards})

    def digest(self) -> str:
        """A SHA-256 of the boards and the programs asked on them, for a fitted model to record."""
        asked = sorted(f"{self.situations[row.board]}\n{row.program}\n" for row in self.rows if row.program)
        return hashlib.sha256("".join(asked).encode()).hexdigest()


def find_column(wanted: str, names: list[Any], source: str) -> Any:
    """The column of that name, whatever its letter case."""
    for name in sorted(names, key=lambda name: name != wanted):
        if str(name).strip().lower() == wanted.strip().lower():
            return name
    hint = did_you_mean(wanted, map(str, names)) or f"it has {', '.join(map(str, names[:20]))}"
    raise InputError(f"{source} has no column named {wanted}; {hint}")


def is_blank(cell: Any) -> bool:
    return cell is None or ((not hasattr(cell, "ndim") or not cell.ndim) and str(cell).strip().lower() in _NO_VALUE)


def _attempt(read: Callable[[str], Term]) -> Callable[[str], tuple[Term | None, str | None]]:
    def attempt(question: str) -> tuple[Term | None, str | None]:
        try:
            return read(question), None
        except AskwellError as error:
            return None, str(error)

    return attempt
