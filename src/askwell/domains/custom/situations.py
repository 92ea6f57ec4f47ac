"""What has been seen of a defined domain, from a small table of facts.

The table is a grid, with a row for each member of an Enum and a column for each function of it; or it has the
columns `question` and `answer`.
"""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from askwell.errors import AskwellError, InputError
from askwell.files.cells import Cells, read_cells, split
from askwell.files.header import Header
from askwell.files.text import read_text, tidied
from askwell.language import Language, Term, Type
from askwell.observer.answering import spoken

_HIDDEN = ("", "?", "na", "n/a", "nan")
_PAIRS = ("question", "answer")
_MOST_LISTED = 8


@dataclass(frozen=True)
class Seen:
    name: str
    text: str
    """In one form, however its file was saved."""
    facts: tuple[tuple[str, int], ...] = ()
    """Programs, with the codes of their answers."""

    def __str__(self) -> str:
        return self.text


def as_text(source: Any) -> tuple[str, str | None]:
    """A source's name, and its text unless it is a file. On one line, `/` parts the rows."""
    if hasattr(source, "to_csv"):
        return "situation", source.to_csv(index=source.index.name is not None)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"expected a situation as a path, text or a DataFrame, found {type(source).__name__}")
    if isinstance(source, os.PathLike) or _is_path(source):
        return Path(source).name.removesuffix(".gz").rsplit(".", 1)[0], None
    text = tidied(source)
    return "situation", text if "\n" in text else text.replace("/", "\n")


def read_freely(source: Any) -> Seen:
    """For a domain with a format of its own."""
    name, text = as_text(source)
    return Seen(name, (read_text(source) if text is None else text).strip())


class FactReader:
    def __init__(self, language: Language, read: Callable[[str], Term]) -> None:
        self._language, self._read = language, read
        self._grids: dict[Type, list[str]] = defaultdict(list)
        for primitive in language.primitives:
            if primitive.reads_world and len(primitive.parameters) == 1 and not primitive.result.element:
                self._grids[primitive.parameters[0]].append(primitive.name)
        self._headers = [(type.name, *names) for type, names in self._grids.items()] + [_PAIRS]

    def read(self, source: Any) -> Seen:
        name, text = as_text(source)
        expect = [column for header in self._headers for column in header]
        # No table is one word, so that was meant as a file's name.
        text = None if text and re.fullmatch(r"[\w.-]+", text) else text
        cells = read_cells(source, expect) if text is None else split(text.split("\n"), [], "the situation", expect)
        header = Header(self._with_header(cells), expect)
        columns = {name: place for place, name in header.names.items()}
        rows = [
            (number, row)
            for number, cells in (*header.first_rows, *cells.rest)
            for row in header.fitted([(number, cells)])
        ]
        subject = next((type for type in self._grids if type.name in columns), None)
        if subject is None and not columns.keys() >= set(_PAIRS):
            expected = " or ".join(",".join(header) for header in self._headers)
            raise InputError(f"{cells.name}: expected the header {expected}, found {','.join(columns)[:200]}")
        if subject:
            known = [subject.name, *self._grids[subject]]
            # A column of notes is passed over, unless it may be a missing one misspelled.
            if (others := [name for name in columns if name not in known]) and not columns.keys() >= set(known):
                raise InputError(f"{cells.name}: expected the columns {', '.join(known[1:])}, found {others[0]}")
            if not rows:
                raise InputError(f"{cells.name} has no rows; write ? for what is hidden")
            columns = {name: place for name, place in columns.items() if name in known}
        facts: dict[Term, int | None] = {}
        for number, row in rows:
            try:
                for program, said in self._cells(subject, {column: row[place] for column, place in columns.items()}):
                    code = None if said.lower() in _HIDDEN else self._language.code(program.type, said)
                    if facts.setdefault(program, code) != code:
                        raise InputError(f"{program} is given twice, differently")
            except AskwellError as error:
                raise type(error)(f"{cells.name}, line {number}: {error}") from None
        seen = {program: code for program, code in facts.items() if code is not None}
        return Seen(name, self._picture(subject, seen), tuple((str(p), code) for p, code in seen.items()))

    def nothing(self) -> Seen:
        return Seen("start", self._picture(next(iter(self._grids), None), {}))

    def _with_header(self, cells: Cells) -> Cells:
        """A whole grid may do without its header."""
        first = next((row for _, row in cells.head if any(row)), [""])
        member = self._language.atom(first[0])
        if member is None or len(self._grids.get(member.type, ())) != len(first) - 1:
            return cells
        return Cells(cells.name, [(0, [member.type.name, *self._grids[member.type]]), *cells.head], cells.rest)

    def _cells(self, subject: Type | None, row: dict[str, str]) -> Iterator[tuple[Term, str]]:
        if subject is None:
            yield self._read(row["question"]), row["answer"]
            return
        word = row.pop(subject.name)
        member = self._language.atom(word)
        if member is None or member.head.form != "literal" or member.type != subject:
            known = ", ".join(self._language.literals(subject)[:_MOST_LISTED])
            raise InputError(f"expected a {subject.name} ({known}), found {word or 'nothing'}")
        yield from ((self._language.apply(column, member), said) for column, said in row.items())

    def _picture(self, subject: Type | None, facts: dict[Term, int]) -> str:
        """A table that reads back as the same situation."""

        def answer(program: Term) -> str:
            return spoken(self._language.show(program.type, facts[program])) if program in facts else "?"

        if subject is None:
            rows = [[*_PAIRS], *([program, answer(program)] for program in sorted(facts))]
        else:
            names, members = self._grids[subject], self._language.literals(subject)
            rows = [[subject.name, *names]]
            rows += [[member, *(answer(self._language.apply(name, member)) for name in names)] for member in members]
        return "\n".join(map(",".join, rows))


def _is_path(text: str) -> bool:
    """Whether it names a file, or was meant to."""
    if os.path.exists(os.path.expanduser(text.replace("\0", ""))):
        return True
    return "\n" not in text and bool(
        re.fullmatch(r"[^,;\t]*\.[A-Za-z]{2,7}|[^,;\t\s]*[/\\][^,;\t\s]*[A-Za-z]{2}\w*", text)
    )
