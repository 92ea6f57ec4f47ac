"""A bottom-up chart parser that works out meanings as it goes, so that senseless phrases die at once.

It fills the chart from the right: whatever can follow a phrase is then complete before the phrase is found.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from askwell.english.phrasebook import FILLER, Doubt, Node
from askwell.errors import InputError, LimitError, QuestionError
from askwell.language import Term

MOST_STEPS = 60_000

Found: TypeAlias = dict[str, dict[tuple[int, Any], int]]
"""The phrases that start at one place: by category, each one's end and value, with its least cost."""


class Cell(NamedTuple):
    """What one token may be."""

    words: Sequence[str]
    is_optional: bool = False
    names: Sequence[tuple[int, Term]] = ()
    """Terms that were looked up, each with the number of tokens that its name covers."""


class Chart:
    def __init__(self, root: Node, cells: Sequence[Cell]) -> None:
        self.root, self.steps = root, 0
        self.phrases: list[Found] = [{} for _ in range(len(cells) + 1)]
        self.words: list[list[tuple[str, int]]] = [[] for _ in range(len(cells) + 1)]
        """The words that may come next at each place, with the place after each."""
        self.ends = {len(cells)}
        """The places after which there is only filler."""
        for start in reversed(range(len(cells))):
            self._fill(start, cells[start])

    def whole(self, category: str) -> dict[Any, int]:
        """The value of each reading of all the words, with its cost."""
        costs: dict[Any, int] = {}
        for (end, value), cost in self.phrases[0].get(category, {}).items():
            if end in self.ends:
                costs[value] = min(cost, costs.get(value, cost))
        return costs

    def _fill(self, start: int, cell: Cell) -> None:
        found, words = self.phrases[start], self.words[start]
        words += [(word, start + 1) for word in cell.words]
        agenda: list[tuple[Node, int, tuple[Any, ...], int, Doubt | None]] = [
            (self.root.words[word], end, (), 0, None) for word, end in words if word in self.root.words
        ]
        openings, all_words, all_phrases = self.root.categories, self.words, self.phrases

        def record(category: str, end: int, value: Any, cost: int) -> None:
            known = found.get(category) or found.setdefault(category, {})
            if cost < known.get((end, value), cost + 1):
                known[end, value] = cost
                if node := openings.get(category):
                    values = () if value is None else (value,)
                    agenda.append((node, end, values, cost, value if type(value) is Doubt else None))

        for length, term in cell.names:
            record(term.type.kind, start + length, term, 0)
        for steps, (node, end, values, cost, doubt) in enumerate(agenda, self.steps):
            if steps > MOST_STEPS:
                raise LimitError(f"reading a question may not pass the limit of {MOST_STEPS:,} steps; write a program")
            for category, meaning, price in node.rules:
                try:
                    value = doubt or (meaning and meaning(*values))
                except Doubt as raised:
                    value = raised.with_traceback(None)
                except (QuestionError, InputError):
                    continue
                if value is not None or meaning is None:
                    record(category, end, value, cost + price)
            if node.words:
                for word, after in all_words[end]:
                    if word in node.words:
                        agenda.append((node.words[word], after, values, cost, doubt))
            if node.categories:
                following = all_phrases[end]
                for category, child in node.categories.items():
                    if category in following:
                        for (after, value), price in following[category].items():
                            more = values if value is None else (*values, value)
                            agenda.append((child, after, more, cost + price, value if type(value) is Doubt else doubt))
        self.steps += len(agenda)
        for end in [end for end, _ in found.pop(FILLER, ())] + [start + 1] * cell.is_optional:
            self._skip(start, end)

    def _skip(self, start: int, end: int) -> None:
        """Whatever starts after some filler starts before it too."""
        found = self.phrases[start]
        for category, later in self.phrases[end].items():
            if earlier := found.get(category):
                found[category] = later | {key: min(cost, later.get(key, cost)) for key, cost in earlier.items()}
            else:
                found[category] = later
        self.words[start] = list(dict.fromkeys(self.words[start] + self.words[end]))
        if end in self.ends:
            self.ends.add(start)
