"""Splitting what people type into words."""

import re
import unicodedata
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
      (?<![\w.)])-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d*\.\d+|\d+)(?:\.\d+)?(?:e[-+]?\d+)?(?![^\W_])  # a number
    | [^\W_]+?(?=n't\b) | n't\b | 's\b
    | [^\W_]+
    | [<>=!]=
    | [^\s_]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LOOKALIKES = str.maketrans("’‘´`“”–—‑−", "''''\"\"----", "\ufeff\u200b\u00ad")
_RANGE_END = re.compile(r".*\d.*|[a-z]")

HYPHEN = "‐"
"""The word for a hyphen inside a compound, which unlike a minus sign or a range's dash means nothing."""


class Token(NamedTuple):
    word: str
    start: int
    end: int


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_LOOKALIKES)


def tokens_of(text: str) -> list[Token]:
    """Of tidied text."""
    tokens = [Token(found[0].casefold(), *found.span()) for found in _TOKEN.finditer(text)]
    for at in range(1, len(tokens) - 1) if "-" in text else ():
        before, dash, after = tokens[at - 1 : at + 2]
        if dash.word == "-" and before.end == dash.start and dash.end == after.start and after.word[0].isalnum():
            is_range = _RANGE_END.fullmatch(before.word) and _shape(before.word) == _shape(after.word)
            tokens[at] = dash._replace(word="to" if is_range else HYPHEN)
    return tokens


def _shape(word: str) -> tuple[bool, bool, bool]:
    """Alike for the two ends of "1-3", "A-C" or "A1-C3"; not for "E-5"."""
    return word.isalpha(), word.isdigit(), bool(_RANGE_END.fullmatch(word))
