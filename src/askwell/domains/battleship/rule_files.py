"""Rules from a preset's name, a TOML or JSON file, and options that change either."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from askwell.domains.battleship.rules import COLORS, MAX_SHIPS, MAX_TILES, PAPER, PRESETS, Rules
from askwell.errors import AskwellError, InputError, LimitError, did_you_mean

_PLAIN = {
    "letters": str,
    "shots": int,
    "questions": int,
    "yes_no_only": bool,
    "tell_lengths": bool,
    "tell_sinkings": bool,
}
_SETTINGS = ("shape", "ships", "lengths", *_PLAIN)
_KINDS = {str: "a word", int: "a whole number", bool: "true or false"}


def read_rules(source: Rules | str | os.PathLike[str] | None = None, **settings: Any) -> Rules:
    """A preset (`paper`, `collaborative` or `classic`) or a rules file, changed by the settings that are not None.

    `shape` is like "8x8". `ships` is their names ("Blue,Red") or their number. `lengths` is one choice for every
    ship ("2-4", or "2/4" for 2 or 4) or a choice for each ("5,4,3,3,2"). The other settings are fields of `Rules`.
    """
    if source is None or isinstance(source, Rules):
        rules = source or PAPER
    elif isinstance(source, str) and source.lower() in PRESETS:
        rules = PRESETS[source.lower()]
    elif os.path.exists(source):
        rules = _from_file(Path(source))
    else:
        hint = did_you_mean(str(source), PRESETS)
        raise InputError(f"expected the rules {', '.join(PRESETS)} or a file, found {source}{hint and '; '}{hint}")
    return _changed(rules, {name: value for name, value in settings.items() if value is not None})


def _from_file(path: Path) -> Rules:
    import json
    import tomllib

    from askwell.files.text import read_text

    text = read_text(path)
    try:
        settings = json.loads(text) if text.lstrip().startswith("{") else tomllib.loads("\n".join(text.splitlines()))
    except (ValueError, RecursionError) as error:
        raise InputError(f'{path.name}: expected lines such as shape = "8x8": {error}') from None
    settings = {name.strip().lower().replace("-", "_"): value for name, value in settings.items()}
    try:
        if not settings:
            raise InputError('expected lines such as shape = "8x8", found none')
        preset = str(settings.pop("preset", "paper")).lower()
        if preset not in PRESETS:
            raise InputError(f"expected the preset {' or '.join(PRESETS)}, found {preset}")
        return _changed(PRESETS[preset], settings)
    except AskwellError as error:
        raise type(error)(f"{path.name}: {error}") from None


def _changed(rules: Rules, settings: Mapping[str, Any]) -> Rules:
    for name, value in settings.items():
        if name not in _SETTINGS:
            hint = did_you_mean(name, _SETTINGS) or f"the settings are {', '.join(_SETTINGS)}"
            raise InputError(f"there is no setting {name}; {hint}")
        if name in _PLAIN and type(value) is not _PLAIN[name]:
            raise InputError(f"expected {name} to be {_KINDS[_PLAIN[name]]}, found {value!r}")
    rows, columns = _shape(settings["shape"]) if "shape" in settings else (rules.rows, rules.columns)
    ships, lengths = _fleet(rules, settings.get("ships"), settings.get("lengths"))
    plain = {name: value for name, value in settings.items() if name in _PLAIN}
    return replace(rules, rows=rows, columns=columns, ships=ships, lengths=lengths, **plain)


def _shape(shape: Any) -> tuple[int, int]:
    text = "x".join(map(str, shape)) if isinstance(shape, list | tuple) else str(shape)
    match = re.fullmatch(r"(?i)\s*([0-9]{1,9})\s*(?:(?:[x×*,]|by)\s*([0-9]{1,9})\s*)?", text)
    if not match:
        raise InputError(f"expected a shape such as 8x8 (rows, then columns), found {shape}")
    return int(match[1]), int(match[2] or match[1])


def _fleet(rules: Rules, ships: Any, lengths: Any) -> tuple[tuple[str, ...], tuple[tuple[int, ...], ...]]:
    """The names and lengths; where only one of them is given, the other follows it."""
    if isinstance(ships, Mapping):
        if lengths is not None:
            raise InputError("give the lengths with the ships or as lengths, not both")
        ships, lengths = list(ships), list(ships.values())
    choices = rules.lengths if lengths is None else tuple(map(_choice, _items(lengths)))
    if ships is None:
        names = _names(rules, len(rules.ships) if len(choices) == 1 else len(choices))
    elif re.fullmatch(r"[0-9]{1,9}", str(ships).strip()):
        names = _names(rules, int(ships))
    else:
        names = tuple(name[:1].upper() + name[1:] for name in map(str, _items(ships)))
    if len(choices) == 1 or (lengths is None and len(set(choices)) == 1):
        choices = choices[:1] * len(names)
    return names, choices


def _names(rules: Rules, count: int) -> tuple[str, ...]:
    if count > MAX_SHIPS:
        raise LimitError(f"a board may not pass the limit of {MAX_SHIPS} ships; this one has {count:,}")
    return tuple(dict.fromkeys(rules.ships + COLORS))[:count]


def _items(listed: Any) -> Sequence[Any]:
    if isinstance(listed, list | tuple):
        return listed
    return re.findall(r"[^,;\s]+", re.sub(r"\s*([-–/])\s*", r"\1", str(listed)))


def _choice(choice: Any) -> tuple[int, ...]:
    """The lengths that one ship may have."""
    lengths: set[int] = set()
    for part in choice if isinstance(choice, list | tuple | range) else str(choice).split("/"):
        match = re.fullmatch(r"([0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?", str(part).strip())
        low, high = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= low <= high <= MAX_TILES:
            raise InputError(f"expected lengths from 1 to {MAX_TILES}, such as 2-4 or 5,4,3,3,2, found {choice}")
        lengths.update(range(low, high + 1))
    return tuple(sorted(lengths))
