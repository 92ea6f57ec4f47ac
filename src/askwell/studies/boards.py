"""Finding the boards that a study's rows name, and picking some of them."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from askwell.domain import Domain, Situation
from askwell.errors import AskwellError, InputError, did_you_mean

_FOLDERS = (".", "boards", "contexts")
_RANGE = re.compile(r"([0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?")


class Boards:
    """Gives each board one name, however the rows spell it, so that holding a board out holds all of it out."""

    def __init__(self, domain: Domain, source: Mapping[Any, Any] | str | Path | None) -> None:
        self.situations: dict[str, Situation] = {}
        self._domain = domain
        self._listed = {_text(name): board for name, board in source.items()} if isinstance(source, Mapping) else {}
        self._folder = None if source is None or isinstance(source, Mapping) else Path(source)
        self._names: dict[str, str] = {}
        self._by_content: dict[str, str] = {}

    def name_of(self, cell: Any) -> str:
        if cell is None:
            raise InputError("this row has no board")
        if not isinstance(cell, str | int | float | os.PathLike) and getattr(cell, "ndim", 1) > 0:
            return self._inline(cell)
        text = _text(cell)
        if text not in self._names:
            self._names[text] = self._find(text)
        return self._names[text]

    def _find(self, text: str) -> str:
        if text in self._listed:
            return self._keep(text, self._listed[text])
        if path := self._file(text):
            return self._by_content.get(str(path)) or self._by_content.setdefault(
                str(path), self._keep(path.stem, path)
            )
        try:
            return self._inline(text)
        except AskwellError as error:
            if len(re.findall(r"[/\n,]", text)) > 1 and "." not in text:
                raise
            place = (
                f"in {self._folder}, or its folders boards and contexts" if self._folder else "among the boards given"
            )
            hint = did_you_mean(text, [*self._listed, *(path.stem for path in self._files.values())])
            # A name is one word; anything more may be a board with a mistake in it.
            hint = hint or ("" if re.fullmatch(r"[\w.-]+", text) else f"read as a board: {error}")
            raise InputError(f"cannot find the board {text} {place}{'; ' * bool(hint)}{hint}") from error

    def _file(self, text: str) -> Path | None:
        if os.path.isfile(path := (self._folder or Path()) / text):
            return path.resolve()
        # pandas writes board 3 as 3.0 in a column that has a blank.
        number = text.removesuffix(".0")
        spellings = text, text.lower(), number, f"board_{number}", f"board{number}"
        return next((self._files[name] for name in spellings if name in self._files), None)

    @cached_property
    def _files(self) -> dict[str, Path]:
        """By name with and without its ending. The nearest folder wins, then letter case, then text over a picture."""
        folders = [self._folder / name for name in _FOLDERS] if self._folder else []
        files: dict[str, Path] = {}
        for folder in filter(Path.is_dir, folders):
            paths = sorted(filter(Path.is_file, folder.iterdir()), key=lambda p: (p.suffix not in (".txt", ".csv"), p))
            named = [(name, path.resolve()) for path in paths for name in (path.name, path.stem)]
            for name, path in named + [(name.lower(), path) for name, path in named]:
                files.setdefault(name, path)
        return files

    def _inline(self, source: Any) -> str:
        situation = self._domain.situation(source)
        content = str(situation)
        if content not in self._by_content:
            self._by_content[content] = self._keep(f"board_{len(self.situations) + 1}", situation)
        return self._by_content[content]

    def _keep(self, name: str, source: Any) -> str:
        while name in self.situations:
            name += "'"
        self.situations[name] = self._domain.situation(source)
        return name


def in_natural_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: (re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name), name))


def selected(boards: str | int | Iterable[str | int], names: list[str]) -> set[str]:
    """The names that a list such as `1-6,8-18` or `easy,hard` picks. A number picks the names that end in it."""
    items = boards.split(",") if isinstance(boards, str) else boards if isinstance(boards, Iterable) else [boards]
    numbers = {name: int(found[0]) for name in names if (found := re.search("[0-9]{1,9}$", name))}
    chosen: set[str] = set()
    for item in filter(None, (str(item).strip() for item in items)):
        if item in names:
            chosen.add(item)
            continue
        span = _RANGE.fullmatch(item)
        ends = [int(span[1]), int(span[2] or span[1])] if span else []
        if ends != sorted(ends):
            raise InputError(f"expected a rising range of boards, found {item}")
        if missing := [end for end in ends if end not in numbers.values()] if span else [item]:
            known = ", ".join(names if len(names) < 7 else [*names[:3], "…", *names[-2:]])
            raise InputError(f"there is no board {missing[0]} in the data, whose boards are {known}")
        chosen |= {name for name, number in numbers.items() if ends[0] <= number <= ends[1]}
    if not chosen:
        raise InputError("expected boards such as 3-18 or 1-6,8-18, found none")
    return chosen


def _text(cell: Any) -> str:
    """A spreadsheet or a DataFrame may hold board 3 as 3.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()
