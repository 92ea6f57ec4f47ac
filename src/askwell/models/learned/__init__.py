"""The learned model: a grammar of fragments induced from people's questions, tilted by the board."""

from askwell.models.learned.model import LearnedModel

__all__ = ["LearnedModel"]
