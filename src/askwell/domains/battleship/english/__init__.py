"""How people speak of Battleship."""

from askwell.domains.battleship.english.idioms import idioms, namings
from askwell.domains.battleship.rules import Rules
from askwell.english import English
from askwell.language import Language


def battleship_english(rules: Rules, language: Language) -> English:
    return English(language, idioms(rules), namings(rules))
