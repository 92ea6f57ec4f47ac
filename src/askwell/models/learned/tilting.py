"""Fitting the cues' weights, and choosing which cues to keep.

A fragment's uses already reflect the cues: people ask for a ship's corner as often as they do partly because it is
informative. So each whole-question fragment gets a boost that keeps its share, over all the boards, what it was before
the tilt. The cues then explain only which question is asked where.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from askwell.engine.worlds import Floats, Integers
from askwell.models.learned.library import Listing
from askwell.models.newton import Observed, fit_weights

RIDGE = 0.5
"""A standard normal prior on each weight."""
_ROUNDS, _BALANCINGS = 4, 3
_PRICE = 0.5
"""The nats, over all the folds, that a cue must gain to stay."""
_RARE = 3e-3
"""A fragment with less than this share is too seldom listed to measure, so its boost stays near 1."""


class Fold(NamedTuple):
    """The questions asked on one board, or some of them."""

    listed: Floats
    """[program of the listing, cue]"""
    asked: Floats
    """The cues of the questions, summed."""
    roots: Floats
    """For each rule, how many of the questions started with it."""


class Tilt(NamedTuple):
    weights: Floats
    errors: Floats
    log_boosts: Floats
    """For each rule."""
    centred: list[Observed]
    """The folds, with cues measured from their means for each fragment, so that no weight moves a fragment's share."""


def fit_tilt(listing: Listing, folds: Sequence[Fold], cues: Sequence[int], ridge: Floats) -> Tilt:
    """Alternates between the boosts and the weights of these cues."""
    roots, rules, log_weights = listing.roots, len(folds[0].roots), np.log(listing.weights)
    values = np.array([fold.listed.T[list(cues)] for fold in folds])
    counts = np.array([fold.roots.sum() for fold in folds])
    wanted = np.bincount(roots, listing.weights, rules) / listing.weights.sum()

    def balanced(weights: Floats, log_boosts: Floats) -> tuple[Floats, Floats]:
        """The boosts, and each program's part of all the questions, [fold, program]."""
        log_tilts = log_weights - weights @ values
        tilts = np.exp(log_tilts - log_tilts.max(axis=1, keepdims=True))
        for _ in range(_BALANCINGS):
            shares = tilts * np.exp(log_boosts)[roots]
            shares *= (counts / counts.sum() / shares.sum(axis=1))[:, None]
            unboosted = np.bincount(roots, shares.sum(axis=0), rules) * np.exp(-log_boosts)
            log_boosts = np.log((wanted + _RARE) / (unboosted + _RARE))
        return log_boosts, shares

    weights, log_boosts = np.zeros(len(cues)), np.zeros(rules)
    for _ in range(_ROUNDS):
        log_boosts, shares = balanced(weights, log_boosts)
        means = _means_by_root(values, shares, roots, rules)
        offsets = log_weights + (log_boosts - weights @ means)[roots]
        centred = [
            Observed((listed - means[:, roots]).T, offsets, fold.asked[list(cues)] - means @ fold.roots, count)
            for listed, fold, count in zip(values, folds, counts, strict=True)
        ]
        fit = fit_weights(centred, weights, ridge[list(cues)])
        weights, log_boosts = fit.weights, log_boosts + (fit.weights - weights) @ means
    return Tilt(weights, fit.errors, balanced(weights, log_boosts)[0], centred)


def worth_keeping(tilt: Tilt, ridge: Floats, optional: Sequence[int]) -> list[int]:
    """Drops optional cues, the worst first, while that predicts each fold better from the others.

    Each fold's loss is taken as quadratic about the fit to all of them, so that no choice needs another fit.
    """
    slopes, curvatures = (
        np.array(each) for each in zip(*[_quadratic(f, tilt.weights) for f in tilt.centred], strict=True)
    )
    pulls = curvatures @ tilt.weights - slopes
    other_pulls, other_curvatures = pulls.sum(axis=0) - pulls, curvatures.sum(axis=0) - curvatures + 2 * np.diag(ridge)

    def held_out_loss(cues: list[int]) -> float:
        weights = np.linalg.solve(other_curvatures[:, cues][:, :, cues], other_pulls[:, cues, None])
        return float((weights * (curvatures[:, cues][:, :, cues] @ weights / 2 - pulls[:, cues, None])).sum())

    kept = list(range(len(tilt.weights)))
    while fewer := [[cue for cue in kept if cue != dropped] for dropped in kept if dropped in optional]:
        best = min(fewer, key=held_out_loss)
        if held_out_loss(best) > held_out_loss(kept) + _PRICE:
            break
        kept = best
    return kept


def _means_by_root(values: Floats, shares: Floats, roots: Integers, rules: int) -> Floats:
    """[cue, rule]: how far a cue is above its board's mean among the programs that start with a rule."""
    board_means = (values @ shares[:, :, None])[..., 0] / shares.sum(axis=1, keepdims=True)
    sums = np.einsum("fcp,fp->cp", values, shares) - board_means.T @ shares
    totals = np.bincount(roots, shares.sum(axis=0), rules) + _RARE
    return np.array([np.bincount(roots, column, rules) / totals for column in sums]).reshape(-1, rules)


def _quadratic(fold: Observed, weights: Floats) -> tuple[Floats, Floats]:
    """The slope and curvature of a fold's loss."""
    log_shares = fold.log_weights - fold.features @ weights
    shares = np.exp(log_shares - log_shares.max())
    slope = fold.asked - fold.questions * np.average(fold.features, axis=0, weights=shares)
    return slope, fold.questions * np.atleast_2d(np.cov(fold.features.T, aweights=shares, ddof=0))
