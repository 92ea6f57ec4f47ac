"""Mending slips of the keyboard, but never one real word into another."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import pairwise

_KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEIGHBOURS = {
    frozenset(pair)
    for upper, lower in zip(_KEYS, (*_KEYS[1:], ""), strict=True)
    for pair in (*pairwise(upper), *zip(upper, lower, strict=False), *zip(upper[1:], lower, strict=False))
}
_NEGATING = re.compile(r"(un|non|dis|anti|im|in|ir)(.{4,})")
_LONGEST = 30

# Words in their own right that are one slip from a word of a question.
_REAL_WORDS = frozenset(
    """
    """.split()
)


def mended(word: str, known: Collection[str]) -> list[str]:
    """The known words that this one may be a slip for."""
    if not word.isalpha() or len(word) > _LONGEST or word in _REAL_WORDS:
        return []
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    near = extract(word, known, scorer=OSA.distance, score_cutoff=1 if len(word) < 7 else 2, limit=None)
    slips = [(distance, other) for other, distance, _ in near if other.isalpha() and _is_slip(word, other, distance)]
    return sorted(other for distance, other in slips if distance == min(slips)[0])


def split(word: str, known: Collection[str]) -> list[str]:
    """The two words of "redship" or "row3", where a space is missing; none if there is no one way."""

    def is_word(part: str) -> bool:
        return part.isdigit() or (part in known and len(part) > 1)

    cuts = range(1, len(word)) if len(word) <= _LONGEST and word not in _REAL_WORDS and not word.isdigit() else ()
    ways = [[word[:cut], word[cut:]] for cut in cuts if is_word(word[:cut]) and is_word(word[cut:])]
    return ways[0] if len(ways) == 1 else []


def _is_slip(typed: str, meant: str, distance: int) -> bool:
    if sorted(typed) == sorted(meant) and distance == 1:
        return True
    if _negates(typed) != _negates(meant) and typed[:2] != meant[:2]:
        return False
    if distance == 2:
        return typed[0] == meant[0] and len(meant) > 6
    if len(typed) < 3 or len(meant) < 3:
        return len(typed) > len(meant) and set(typed) == set(meant)
    if len(typed) != len(meant):
        return len(meant) > 4 or typed[0] == meant[0]
    swapped = frozenset(next(pair for pair in zip(typed, meant, strict=True) if pair[0] != pair[1]))
    return swapped in _NEIGHBOURS or (typed[0] == meant[0] and (len(meant) > 5 or swapped <= set("aeiouy")))


def _negates(word: str) -> bool:
    return bool(_NEGATING.fullmatch(word))
