"""The questions that people asked, and the situations in which they asked them. It knows no game."""

from askwell.studies.study import Asked, Study

__all__ = ["Asked", "Study"]
