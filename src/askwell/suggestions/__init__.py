"""Choosing which questions to suggest."""

from askwell.suggestions.suggest import Wishes, suggest

__all__ = ["Wishes", "suggest"]
