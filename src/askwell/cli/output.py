"""Printing rows for people or for programs."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cyclopts import Parameter

from askwell.errors import InputError
from askwell.files.rows import Layout, layout

if TYPE_CHECKING:
    from askwell.observer.results import Record


@Parameter(name="*", group="Output")
@dataclass(frozen=True, kw_only=True)
class Output:
    json: bool = False
    "One array of objects."
    jsonl: bool = False
    "An object a line."
    csv: bool = False
    "Comma-separated values."

    def __post_init__(self) -> None:
        if self.json + self.jsonl + self.csv > 1:
            raise InputError("choose one of --json, --jsonl and --csv")

    @property
    def layout(self) -> Layout | None:
        """None when the output is for people."""
        return next((layout(name) for name, chosen in vars(self).items() if chosen), None)

    def show(self, *things: Any) -> None:
        """Prints pictures and tables for people only. A string is plain text, never markup."""
        if not self.layout:
            from rich.console import Console

            from askwell.observer.display import printable

            console = Console(markup=False, highlight=False, emoji=False)
            for thing in things:
                console.print(printable(thing) if isinstance(thing, str) else thing)

    def note(self, text: str) -> None:
        """Says something that is not a row; on standard error when the rows are for a program."""
        from askwell.observer.display import printable

        print(printable(text), file=sys.stderr if self.layout else sys.stdout)

    def rows(self, rows: Iterable[Record | Mapping[str, Any]]) -> int:
        """Prints rows as they come, and returns the exit status that their `error` fields call for."""
        from askwell.observer.results import Results, as_dict

        if chosen := self.layout:
            with chosen.writing(sys.stdout.buffer) as write:
                outcomes = {bool(write(row).get("error")) for row in map(as_dict, rows)}
            return exit_status(outcomes)
        if results := Results(rows):
            self.show(results)
        return exit_status({bool(row.get("error")) for row in results.rows()})


def why_nothing_to_ask(worlds: int) -> str:
    """For a belief with no entropy."""
    return "Only one world is left, so there is nothing to ask." if worlds == 1 else "Nothing is left to learn."


def exit_status(failed: set[bool]) -> int:
    """From whether each row failed."""
    return 0 if True not in failed else 1 if False in failed else 2


@contextmanager
def progress(description: str, wanted: bool = True) -> Iterator[Callable[[float, float | None], None]]:
    """A bar on standard error, if that is a terminal. Call what it yields with the amount done and the total."""
    if not wanted or not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
