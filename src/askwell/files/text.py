"""The one way from bytes to text, whatever the encoding and the line ends."""

import os
import sys
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from typing import cast

from askwell.errors import InputError

Source = str | os.PathLike[str]
"""A path, or `-` for standard input."""

_BLOCK = 1 << 20
# What Excel, Notepad and R write on Western systems. A few accents are too little to tell other code pages from these.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes, name: str) -> str:
    """Text with composed accents and plain spaces, whose lines end in a line feed."""
    if data.isascii() and b"\0" not in data:  # most input, spared the import
        text = data.decode()
    else:
        from charset_normalizer import from_bytes

        best = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
        if best is None:
            raise InputError(f"{name} is not text in an encoding that askwell reads; save it as UTF-8")
        text = unicodedata.normalize("NFC", str(best)).replace("\ufeff", "").replace("\xa0", " ").replace("\0", "")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_text(path: Source) -> str:
    with opened(path) as file:
        return decode(file.read(), name_of(path))


def read_blocks(path: Source) -> Iterator[list[str]]:
    """The lines, without their ends, in blocks as they arrive: a large file or a slow pipe is never waited for."""
    with opened(path) as file:
        while block := file.read1(_BLOCK):
            if b"\0" in block:  # wide characters cannot be cut at a line feed's byte
                block += file.read()
            elif not block.endswith(b"\n"):
                block += file.readline()
            yield decode(block, name_of(path)).removesuffix("\n").split("\n")


def name_of(path: Source) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def ending_of(path: Source) -> str:
    """Such as `.csv`, in lower case and whether or not the file is gzipped."""
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]


@contextmanager
def opened(path: Source) -> Iterator[BufferedReader]:
    """A file's bytes, unpacked if its name ends in `.gz`. A failure to read is an `InputError` that names it."""
    if "\0" in os.fspath(path):
        raise InputError(f"cannot read {path!r}: it is not a file's name")
    try:
        if path == "-":
            yield cast(BufferedReader, sys.stdin.buffer)
        elif os.fspath(path).lower().endswith(".gz"):
            import gzip

            with BufferedReader(gzip.open(os.path.expanduser(path))) as file:
                yield file
        else:
            with open(os.path.expanduser(path), "rb") as file:
                yield file
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {name_of(path)}: {getattr(error, 'strerror', None) or error}") from error
