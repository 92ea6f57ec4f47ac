"""Writing rows as CSV, JSON or JSON Lines.

A layout turns any run of fields into bytes that can be joined to others, so that bulk work encodes a question's
fields once for all of its boards.
"""

import json
import math
import re
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, BinaryIO

Row = Mapping[str, Any]

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_FORMULA_STARTS = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")  # East Asian spreadsheets run the full-width signs too


class Layout:
    """JSON Lines, from which the others differ."""

    before_row, between_rows, after_row = b"{", b"", b"}\n"
    opening = closing = b""

    def header(self, names: Iterable[str]) -> bytes:
        return b""

    def fields(self, row: Row) -> bytes:
        finite = {name: None if isinstance(v, float) and not math.isfinite(v) else v for name, v in row.items()}
        return json.dumps(finite, separators=(",", ":"), default=_plain)[1:-1].encode()

    def numbers(self, name: str, values: list[float]) -> list[bytes]:
        """The same field with each of many values, after a comma."""
        key = self.fields({name: 0})[:-1]
        return [
            b",%b%r" % (key, value) if math.isfinite(value) else b"," + self.fields({name: None}) for value in values
        ]

    @contextmanager
    def writing(self, file: BinaryIO) -> Iterator[Callable[[Row], Row]]:
        """Yields a function that writes one row at once, with the fields of the first, and returns it."""
        names: list[str] = []

        def write(row: Row) -> Row:
            lead = self.between_rows if names else self.header(row)
            names[:] = names or row
            write_whole(file, lead + self.before_row + self.fields({n: row.get(n) for n in names}) + self.after_row)
            return row

        with self.enclosing(file):
            yield write

    @contextmanager
    def enclosing(self, file: BinaryIO) -> Iterator[None]:
        file.write(self.opening)
        try:
            yield
        finally:
            file.write(self.closing)


class _Json(Layout):
    before_row, between_rows, after_row = b"\n{", b",", b"}"
    opening, closing = b"[", b"\n]\n"


class _Csv(Layout):
    before_row, after_row = b"", b"\n"

    def header(self, names: Iterable[str]) -> bytes:
        return self.fields({name: name for name in names}) + self.after_row

    def fields(self, row: Row) -> bytes:
        return ",".join(map(_csv_cell, row.values())).encode(errors="replace")


def layout(name: str) -> Layout:
    return {"csv": _Csv, "json": _Json, "jsonl": Layout}[name]()


def write_whole(file: BinaryIO, rows: bytes) -> None:
    """Writes and flushes. Ctrl-C waits until that is done, so that it never leaves half a row."""
    if threading.current_thread() is not threading.main_thread():
        return _write_all(file, rows)
    interrupts: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, frame: interrupts.append(number))
    try:
        _write_all(file, rows)
    finally:
        signal.signal(signal.SIGINT, handler)
    if interrupts:
        signal.raise_signal(signal.SIGINT)
    return None


def _write_all(file: BinaryIO, rows: bytes) -> None:
    # An unbuffered stream (python -u) may take only a part.
    rest = memoryview(rows)
    while rest:
        rest = rest[file.write(rest) :]
    file.flush()


def _csv_cell(value: Any) -> str:
    if not isinstance(value, str):
        if value is None or value != value:
            return ""
        if not isinstance(value, Mapping | list | tuple):
            return str(value)
        value = json.dumps(value, default=_plain, ensure_ascii=False)
    # A leading apostrophe is how spreadsheets mark text that would otherwise be a formula.
    if value.lstrip(" ").startswith(_FORMULA_STARTS) and not _NUMBER.fullmatch(value.strip(" ")):
        value = f"'{value}"
    if "," in value or '"' in value or "\n" in value or "\r" in value or ";" in value or "\t" in value:
        return '"{}"'.format(value.replace('"', '""'))
    return str(value)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)
