"""The one family of errors for a user's mistakes. Anything else that is raised is a fault of ours."""

from collections.abc import Iterable


class AskwellError(ValueError):
    """Something that the user can put right; the message says what."""


class QuestionError(AskwellError):
    """A program or an English question that cannot be read."""


class InputError(AskwellError):
    """A board, file, answer or option that cannot be used."""


class ImpossibleError(AskwellError):
    """Evidence that no world agrees with."""


class LimitError(AskwellError):
    """Work past a stated limit."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint that names the known word nearest to `word`, or "" when none is near."""
    from difflib import get_close_matches

    by_lower_case = {name.lower(): name for name in known}
    nearest = get_close_matches(word[:100].lower(), by_lower_case, n=1)
    return f"did you mean {by_lower_case[nearest[0]]}?" if nearest else ""
