"""Boards from files, text, JSON and arrays."""

import json
import os
import re
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askwell.domains.battleship.board import Board
from askwell.domains.battleship.grids import Grid, spellings, tiles_of
from askwell.domains.battleship.rules import Rules
from askwell.errors import InputError, did_you_mean
from askwell.files.text import decode, ending_of, opened

_MAX_BYTES = 1 << 20
_NOTE = re.compile(r"""[\s#"',;]*(?:ship[ _])?(lengths?|sunk)["']?\s*(?:[:=,;\t]|\s(?=\d)|$)(.*)""", re.IGNORECASE)
_PATH = re.compile(r".*\.(?![hw]+$)[a-z]{2,5}|[^\s,;/]+|.*[\\_~].*|/.*", re.IGNORECASE)
_UNKNOWN = 127


def read_board(source: Any, rules: Rules) -> Board:
    """From a path, a board's text (rows on lines, or joined by `/`), an array, or a mapping as in its JSON."""
    if isinstance(source, str):
        if (tiles := _clean(source, rules)) is not None:
            return Board(rules, tiles)
        if "\n" not in source and _is_path(source, rules):
            return _from_file(source, rules)
        return _from_text(decode(source.encode(errors="replace"), "the board"), rules, "board", "the board")
    if isinstance(source, Board):
        if source.rules != rules:
            raise InputError(f"{source.name} was read under other rules; give the same domain again")
        return source
    if isinstance(source, os.PathLike):
        return _from_file(os.fspath(source), rules)
    if isinstance(source, bytes):
        return _from_bytes(source, rules, "board", "the board")
    return _from_data(source, rules, "board", "the board")


def _clean(text: str, rules: Rules) -> NDArray[np.int8] | None:
    """The tiles of a board that is only its letters, in well under the time that any other form takes."""
    rows = text.encode(errors="replace").replace(b"/", b"\n").split()
    if len(rows) != rules.rows or ",," in text or " " in text:
        return None
    table = _byte_codes(rules)
    codes = [row.translate(table, b",") for row in rows]
    if {*map(len, codes)} != {rules.columns} or _UNKNOWN in (joined := bytearray().join(codes)):
        return None
    return np.frombuffer(joined, np.int8).reshape(rules.rows, rules.columns)


@cache
def _byte_codes(rules: Rules) -> bytes:
    codes = spellings(rules)
    letters = {*rules.symbols, *"HW?."}
    return bytes(codes[chr(byte)] % 256 if chr(byte) in letters else _UNKNOWN for byte in range(256))


def _is_path(text: str, rules: Rules) -> bool:
    """Whether one line names a file, or was meant to."""
    if os.path.exists(text):
        return True
    if len(text) > 1000 or text.lstrip()[:1] in ("[", "{", "") or ":" in text[2:]:
        return False
    marks = re.sub(r"[\s,;/]", "", text).upper()
    known = sum(mark in spellings(rules) or mark == "-" for mark in marks)
    return known < len(marks) and (bool(_PATH.fullmatch(text)) or 2 * known < len(marks))


def _from_file(path: str, rules: Rules) -> Board:
    name = os.path.splitext(os.path.basename(path))[0]
    if ending_of(path) in (".xlsx", ".xlsm", ".xls", ".ods"):
        from askwell.files.cells import read_cells

        cells = read_cells(path)
        return _from_text("\n".join("\t".join(row) for _, row in [*cells.head, *cells.rest]), rules, name, path)
    with opened(path) as file:
        return _from_bytes(file.read(_MAX_BYTES + 1), rules, name, path)


def _from_bytes(data: bytes, rules: Rules, name: str, place: str) -> Board:
    if not data.startswith(b"\x93NUMPY"):
        return _from_text(decode(data, place), rules, name, place)
    try:
        array = np.load(BytesIO(data), allow_pickle=False)
    except Exception as error:  # a damaged header fails in many ways
        raise InputError(f"cannot read {place} as a NumPy array of numbers or text: {error}") from error
    return _from_data(array, rules, name, place)


def _from_text(text: str, rules: Rules, name: str, place: str) -> Board:
    if len(text) > _MAX_BYTES // 4:
        raise InputError(f"{place} is too large to be a board")
    if (tiles := _clean(text, rules)) is not None:
        return Board(rules, tiles, name)
    bare = re.sub(r"(?m)^```\w*$", "", text).strip()
    if bare.startswith(("[", "{")):
        try:
            data = json.loads(bare)
        except (ValueError, RecursionError) as error:
            if bare[0] == "{":
                raise InputError(f"{place} is not valid JSON: {error}") from error
            text = re.sub(r"\][\s,]*\[", "]\n[", bare)  # as Python or NumPy prints an array
        else:
            return _from_data(data, rules, name, place)
    inline = "\n" not in text.strip()
    lines = text.split("/" if inline else "\n")
    notes: dict[str, Any] = {}
    for index, line in enumerate(lines):
        if note := _NOTE.fullmatch(line):
            notes["sunk" if note[1].lower() == "sunk" else "lengths"], lines[index] = note[2], ""
    tiles = tiles_of(Grid.of_lines(lines, "row" if inline else "line"), rules, place)
    return _with_notes(rules, tiles, name, notes, place)


def _from_data(data: Any, rules: Rules, name: str, place: str) -> Board:
    if type(data) is np.ndarray and data.dtype.kind in "iu" and data.shape == (rules.rows, rules.columns):
        values = data.ravel().tolist()
        if min(values) >= -1 and max(values) <= len(rules.ships):
            return Board(rules, data.astype(np.int8, order="C"), name)
    if isinstance(data, Mapping):
        return _from_mapping({str(key).strip().lower(): value for key, value in data.items()}, rules, name, place)
    if hasattr(data, "__array__"):
        data = np.asarray(data).tolist()
    if not isinstance(data, list | tuple):
        raise InputError(f"expected {place} to be a path, text, or rows of tiles, found {type(data).__name__}")
    if len(data) == rules.tiles > rules.rows and not any(isinstance(tile, list | tuple) for tile in data):
        data = [data[start : start + rules.columns] for start in range(0, rules.tiles, rules.columns)]
    return Board(rules, tiles_of(Grid.of_rows(data), rules, place), name)


def _from_mapping(fields: dict[str, Any], rules: Rules, name: str, place: str) -> Board:
    grid = next((fields[key] for key in ("tiles", "board", "grid", "rows") if key in fields), None)
    if grid is None or isinstance(grid, Mapping):
        raise InputError(
            f'expected {place} to have its rows under "tiles"; it has {", ".join([*fields][:9]) or "nothing"}'
        )
    for key in fields.keys() - {"lengths", "sunk"}:
        if hint := did_you_mean(key, ["lengths", "sunk"]):
            raise InputError(f"{place} has a field named {key}; {hint}")
    board = (_from_text if isinstance(grid, str) else _from_data)(grid, rules, name, place)
    notes = {"lengths": board.lengths, "sunk": board.sunk} | fields
    return _with_notes(
        rules, board.tiles, str(fields["name"]) if name == "board" and "name" in fields else name, notes, place
    )


def _with_notes(rules: Rules, tiles: NDArray[np.int8], name: str, notes: Mapping[str, Any], place: str) -> Board:
    lengths = sunk = None
    if (words := _words(notes.get("lengths"))) is not None:
        if len(words) != len(rules.ships) or not all(re.fullmatch("[1-9][0-9]{0,2}", word) for word in words):
            found = ", ".join(words)[:80] or "none"
            raise InputError(f"{place}: expected the lengths of {len(rules.ships)} ships, found {found}")
        lengths = tuple(sorted(map(int, words)))
    if (words := _words(notes.get("sunk"))) is not None:
        codes = {word: spellings(rules).get(word.upper(), 0) for word in words if word.lower() != "none"}
        for word, code in codes.items():
            if code < 1:
                raise InputError(f"{place}: expected a sunk ship ({', '.join(rules.ships)}) or none, found {word[:40]}")
            if code not in tiles:
                raise InputError(f"{place}: the {rules.ships[code - 1]} ship is sunk, but none of its tiles shows")
        sunk = tuple(sorted(set(codes.values())))
    return Board(rules, tiles, name, lengths, sunk)


def _words(value: Any) -> list[str] | None:
    if value is None:
        return None
    items = value if isinstance(value, list | tuple | set | np.ndarray) else [value]
    return [
        word.removesuffix(".0") for item in items for word in re.findall(r"-?\w+(?:\.\d+)?", str(item)) if word != "and"
    ]
