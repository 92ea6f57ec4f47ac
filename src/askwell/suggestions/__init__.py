"""Choosing which questions to suggest."""

from askwell.suggestions.suggest import suggest

__all__ = ["suggest"]
