"""Maximum likelihood for p(x | board) = exp(-θ·f) / Z(board), which is concave in θ, by Newton's method."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from askwell.engine.worlds import Floats
from askwell.errors import InputError

RIDGE = 0.001
"""Times ‖θ‖², added to the summed loss. It settles weights that the data fix only up to a constant, or not at all."""

_MOST_STEPS = 500
_CLOSE_ENOUGH = 1e-9
"""Nats that a full step would still gain."""


class Observed(NamedTuple):
    """One board, where Z = Σ exp(log_weights - features·θ)."""

    features: Floats
    """[program, feature]; column-major is the faster."""
    log_weights: Floats
    asked: Floats
    """The features of the questions asked, summed."""
    questions: float


class Fit(NamedTuple):
    weights: Floats
    errors: Floats
    """Standard errors, with questions taken as independent. A direction that only the ridge settles adds none."""
    log_likelihood: float
    steps: int


def fit_weights(boards: Sequence[Observed], start: Floats, ridge: float | Floats = RIDGE) -> Fit:
    """The same optimum from any start."""
    weights, penalty = np.array(start, float), 2 * ridge * np.eye(len(start))
    loss, shares = _loss(boards, weights, penalty)
    reach = 4.0
    for steps in range(_MOST_STEPS):
        gradient, information = _slopes(boards, shares)
        gradient += penalty @ weights
        inverse = _inverse(information + penalty)
        step = -inverse @ gradient
        gain = -gradient @ step
        # Where one program dominates Z the loss is all but flat, and a full step would go far past the optimum.
        scale = reach / max(np.abs(step).max(initial=0), reach)
        while gain * scale > _CLOSE_ENOUGH:
            new_loss, shares = _loss(boards, weights + scale * step, penalty)
            if new_loss < loss - 0.1 * scale * gain:
                break
            scale /= 3
        else:
            errors = np.sqrt(np.abs(np.diag(inverse @ information @ inverse)))
            return Fit(weights, errors, float(weights @ penalty @ weights / 2 - loss), steps)
        weights, loss = weights + scale * step, new_loss
        reach = max(4.0, 2 * scale * np.abs(step).max())
    raise InputError(f"the fit did not converge in {_MOST_STEPS} steps; are the features on a scale near 1?")


def _loss(boards: Sequence[Observed], weights: Floats, penalty: Floats) -> tuple[float, list[Floats]]:
    """The penalised negative log-likelihood, and on each board each program's part of Z."""
    loss, shares = weights @ penalty @ weights / 2, []
    for board in boards:
        terms = board.log_weights - board.features @ weights
        top = terms.max()
        # The floor keeps clear of subnormal numbers, which are a hundred times as slow.
        terms = np.exp(np.maximum(terms - top, -200))
        total = terms.sum()
        shares.append(terms / total)
        loss += board.asked @ weights + board.questions * (top + np.log(total))
    return float(loss), shares


def _slopes(boards: Sequence[Observed], shares: list[Floats]) -> tuple[Floats, Floats]:
    """The gradient and the Hessian of the negative log-likelihood."""
    size = len(boards[0].asked)
    gradient, hessian = np.zeros(size), np.zeros((size, size))
    for board, share in zip(boards, shares, strict=True):
        mean = share @ board.features
        spread = board.features - mean
        spread *= np.sqrt(share)[:, None]
        gradient += board.asked - board.questions * mean
        hessian += board.questions * (spread.T @ spread)
    return gradient, hessian


def _inverse(hessian: Floats) -> Floats:
    """Scaled to a unit diagonal first, as users' features come in any units."""
    units = np.outer(*[np.sqrt(np.diag(hessian))] * 2)
    return np.asarray(np.linalg.pinv(hessian / units, 1e-14, hermitian=True) / units, np.float64)
