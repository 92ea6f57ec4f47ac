"""Models of which questions people ask: fitting them, testing them and keeping them in files. It knows no game."""

from askwell.models.features import Feature
from askwell.models.model import Model

__all__ = ["Feature", "Model"]
