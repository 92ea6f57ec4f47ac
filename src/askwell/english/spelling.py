"""Mending slips of the keyboard, without taking one real word for another."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import groupby, pairwise

_KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEIGHBOURS = {
    frozenset(pair)
    for upper, lower in zip(_KEYS, (*_KEYS[1:], ""), strict=True)
    for pair in (*pairwise(upper), *zip(upper, lower, strict=False), *zip(upper[1:], lower, strict=False))
}
_LONGEST = 30
_SHORT_FILLERS = ("the", "are", "does")
_DIMENSIONS = re.compile(r"(\d+)(x)(\d+)")
# Real words that make no sense after some other word, but as a slip.
_SLIPS = {("how", "may"): "many", ("how", "any"): "many", ("how", "lone"): "long", ("tiles", "lone"): "long"}

# Common words, a slip away from those of questions, that could change what a question means.
_REAL_WORDS = """
    about after age almost am area bed bend bent black blew block bow bright cannot cold complete current dark
    difference distance distant edged eighty elsewhere end even event ever everywhere exceeded exit fewest fifty fight
    file fine full greatest greatly halfway hat he height here hole hot incorrect indirectly inner intersect last
    latter least light line lock locked lone lost lower map mere mine minority must my near nearly never next night
    nine none noon now nowhere odd odds off often old once order our outer outside over overlap own past pretend
    prevent purely range read real reversed round rue sane seen seventy shaped she short shortly sight sixty slower
    some somehow somewhat spare tail tall taller thin thirds thrice throughout tie tight too tree twice underwater
    unusual us we weight wide wider width without
"""
_REAL = frozenset(_REAL_WORDS.split())


def mended(word: str, known: Collection[str], fillers: Collection[str]) -> list[str]:
    """The known words that this one may be a slip for. Taking it for a filler drops it, so that needs a surer slip."""
    if not word.isalpha() or len(word) > _LONGEST or word in _REAL:
        return []
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    slips = [
        (distance, meant)
        for meant, distance, _ in extract(word, known, scorer=OSA.distance, score_cutoff=2, limit=None)
        if meant.isalpha()
        and (_is_sure(word, meant, distance) or (_is_likely(word, meant, distance) and _may_drop(word, meant, fillers)))
    ]
    return sorted(meant for distance, meant in slips if distance == min(slips)[0])


def after(previous: str, word: str) -> str | None:
    """The "many" of "how may"."""
    return _SLIPS.get((previous, word))


def split(word: str, known: Collection[str]) -> list[str]:
    """The two words of "redship" or "row3", where a space is missing; none if there is no one way."""

    def is_word(part: str) -> bool:
        return part.isdigit() or (part in known and len(part) > 1)

    if len(word) > _LONGEST or word in _REAL or word.isdigit():
        return []
    if dimensions := _DIMENSIONS.fullmatch(word):
        return [*dimensions.groups()]
    ways = [[word[:cut], word[cut:]] for cut in range(1, len(word)) if is_word(word[:cut]) and is_word(word[cut:])]
    return ways[0] if len(ways) == 1 else []


def _is_sure(typed: str, meant: str, distance: int) -> bool:
    """Two letters swapped, or one doubled or not."""
    is_swap = distance == 1 and sorted(typed) == sorted(meant)
    return len(meant) > 1 and (is_swap or [key for key, _ in groupby(typed)] == [key for key, _ in groupby(meant)])


def _is_likely(typed: str, meant: str, distance: int) -> bool:
    if distance == 2:
        # The same start, so that "unaligned" is not "aligned".
        return len(typed) > 5 and len(meant) > 5 and typed[:3] == meant[:3]
    if len(typed) < len(meant):
        return len(typed) > 1
    if len(typed) > len(meant):
        return len(meant) > 4 or (typed[0] == meant[0] and len(meant) > 2)
    swapped = frozenset(next(pair for pair in zip(typed, meant, strict=True) if pair[0] != pair[1]))
    is_sound_alike = typed[0] == meant[0] and (len(meant) > 5 or swapped <= set("aeiouy"))
    return len(meant) > 2 and (swapped in _NEIGHBOURS or is_sound_alike)


def _may_drop(typed: str, meant: str, fillers: Collection[str]) -> bool:
    return meant not in fillers or meant in _SHORT_FILLERS or (typed[0] == meant[0] and len(meant) > 4)
