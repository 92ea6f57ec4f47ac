"""The one way from bytes to text, whatever the encoding and the line ends."""

import json
import os
import re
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
_ODD_SPACE = re.compile("[\xa0\u2007\u2009\u202f]")
_OTHER_SCRIPT = re.compile(rb"(?:[\x80-\xff][@-~]?){6}|[\x80-\xff]{4}|[\x00-\x08\x81\x8d\x8f\x90\x9d]")


def decode(data: bytes, name: str) -> str:
    """Tidied text from Unicode, or else from Windows-1252, as Excel saves CSV.

    Nothing is guessed from letter frequencies, which on files as short as ours misreads even valid UTF-8.
    """
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        if foreign := _OTHER_SCRIPT.search(data):
            line = data.count(b"\n", 0, foreign.start()) + 1
            raise InputError(f"{name}, line {line}: this is not text in a known encoding; save it as UTF-8") from None
        text = data.decode("cp1252")
    return tidied(text)


def tidied(text: str) -> str:
    """With composed accents and plain spaces, and lines that end in a line feed."""
    if not text.isascii():
        text = _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", text)).replace("\ufeff", "").replace("\u200b", "")
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).replace("\0", "")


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
    if re.search("[\0\ud800-\udc7f\udd00-\udfff]", os.fspath(path)):
        raise InputError(f"cannot read {path!r}: it is not a file's name")
    try:
        if path == "-":
            yield cast(BufferedReader, sys.stdin.buffer)
        elif os.fspath(path).lower().endswith(".gz"):
            import gzip

            with gzip.open(os.path.expanduser(path)) as packed:
                yield cast(BufferedReader, BufferedReader(packed))
        else:
            with open(os.path.expanduser(path), "rb") as file:
                yield file
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {name_of(path)}: {getattr(error, 'strerror', None) or error}") from error
