"""Exact answers and information of batches of programs over weighted worlds. It knows no game and no model."""

from askwell.engine.evaluation import answers, fingerprints
from askwell.engine.information import Information, information
from askwell.engine.lowering import Batch, lower
from askwell.engine.responses import Response, response_to, response_with
from askwell.engine.worlds import Worlds

__all__ = [
    "Batch",
    "Information",
    "Response",
    "Worlds",
    "answers",
    "fingerprints",
    "information",
    "lower",
    "response_to",
    "response_with",
]
