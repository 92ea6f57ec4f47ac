"""How people speak of Battleship."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from askwell.domains.battleship.english.idioms import idioms, namings
from askwell.domains.battleship.rules import Rules
from askwell.english import English
from askwell.language import Language

if TYPE_CHECKING:
    from askwell.english.phrasebook import Phrasebook


def battleship_english(rules: Rules, language: Language) -> English:
    return English(language, idioms(rules), namings(rules), phrases=partial(_add_phrases, rules))


def _add_phrases(rules: Rules, book: Phrasebook) -> None:
    # Only reading needs them.
    from askwell.domains.battleship.english.phrases import add_phrases

    add_phrases(book, rules)
