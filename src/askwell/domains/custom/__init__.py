"""Domains that users define, with plain Python functions as their primitives."""

from askwell.domains.custom.domain import define
from askwell.domains.custom.loading import from_file

__all__ = ["define", "from_file"]
