"""A linear mixed model, y = X b + noise, with its variances chosen by marginal likelihood.

The rows come in blocks. Each block has coefficients of its own, and all share the rest, so the covariance of y is
block-diagonal plus low rank, and a pass costs one small inverse a block and one for the shared coefficients.
The coefficients follow Student's t with a scale for each term, and the noise with a scale for each group of rows.
A censored y says only "at least this much".
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.special import log_ndtr

from ..types import Bools, Floats, Ints

# Twice the passes move the error of the forecasts by under 0.1 of a point.
PASSES = 12
TAILS = 5  # degrees of freedom of Student's t
_AS_NORMAL = 1.33  # the variance of a normal law whose central 80% is that of Student's t with 5
_NOISE_GUESS = 0.15**2
_LEAST_NOISE = 0.005**2
_GROUP_PRIOR = 10  # a group's noise leans on that of all rows as if on this many more of its own
_STEP = 0.7  # censored rows are revised together, so a whole step would overshoot


class Block(NamedTuple):
    rows: slice
    columns: slice  # its own coefficients
    own: Floats  # its rows of X in those columns, dense


class _Solved(NamedTuple):
    inverse: Floats  # (m, m): of the covariance that a block's own coefficients and noise give its rows
    shared: Floats  # (m, shared): `inverse` times the block's rows of the shared columns


@dataclass(frozen=True, eq=False)
class Posterior:
    mean: Floats  # of every coefficient; the shared ones come first
    prior: Floats  # the variance of every coefficient
    variances: Floats  # of each term
    noise: Floats  # of each group, and last of a group that was not seen
    covariance: Floats  # of the shared coefficients
    blocks: list[Block]
    solved: list[_Solved]

    def doubt(self, x: Any) -> Floats:
        """The posterior variance of `x @ b`, for sparse rows that each touch the columns of at most one block."""
        count = len(self.covariance)
        shared, variance = x[:, :count].toarray(), x[:, count:].power(2) @ self.prior[count:]
        entries = x.tocoo()
        for block, solved in zip(self.blocks, self.solved, strict=True):
            rows = np.unique(entries.row[(entries.col >= block.columns.start) & (entries.col < block.columns.stop)])
            if len(rows):
                link = (x[rows][:, block.columns].toarray() * self.prior[block.columns]) @ block.own.T
                variance[rows] -= (link @ solved.inverse * link).sum(1)
                shared[rows] -= link @ solved.shared
        return variance + (shared @ self.covariance * shared).sum(1)


def solve(
    shared: Any, blocks: list[Block], term: Ints, guesses: Floats, y: Floats, censored: Bools, group: Ints
) -> Posterior:
    """Fit the model. `shared` is X's sparse shared columns; `term` says whose variance each coefficient has.

    Each pass finds the posterior, then revises the variances by MacKay's rule, the weights that give heavy tails,
    and the censored rows by expectation propagation. Each term's `guesses` counts as one more coefficient seen.
    """
    variances, noise = guesses, np.full(group.max() + 2, _NOISE_GUESS)
    target, spread = y, noise[group]
    row_weight, coefficient_weight = np.ones(len(y)), np.ones(len(term))
    for done in range(1, PASSES + 1):
        prior = variances[term] / coefficient_weight
        mean, informed, pull, precision, covariance, solved = _posterior(shared, blocks, prior, target, spread)
        if done == PASSES:
            break
        squares, seen = (np.bincount(term, values, len(guesses)) for values in (coefficient_weight * mean**2, informed))
        variances = (squares + guesses) / (seen + 1)
        coefficient_weight = _weight(mean**2 + prior * (1 - informed), variances[term])
        residual, freedom = spread * pull, spread * precision
        noise = _noise(group, ~censored * row_weight * residual**2, ~censored * freedom)
        row_weight = _weight(residual**2 + spread * (1 - freedom), noise[group])
        others_mean, others_variance = target - pull / precision, (1 / precision - spread).clip(0)
        new_target, new_spread = _at_least(y, others_mean, others_variance, noise[group])
        new_target, new_spread = np.where(censored, [new_target, new_spread], [y, noise[group] / row_weight])
        old, new = (1 - _STEP) / spread, _STEP / new_spread
        target, spread = (old * target + new * new_target) / (old + new), 1 / (old + new)
    return Posterior(mean, prior, variances * _AS_NORMAL, noise * _AS_NORMAL, covariance, blocks, solved)


def _posterior(
    shared: Any, blocks: list[Block], prior: Floats, y: Floats, noise: Floats
) -> tuple[Floats, Floats, Floats, Floats, Floats, list[_Solved]]:
    """With V the covariance of y: the coefficients' mean, the share of each one's variance that the data remove,
    V^-1 y, the diagonal of V^-1, the shared coefficients' covariance, and each block's solution.
    """
    count, dense = shared.shape[1], shared.toarray()
    # SciPy's Cholesky does less work than this inverse, but its BLAS threads would fight NumPy's for the cores.
    inverses = [np.linalg.inv((b.own * prior[b.columns]) @ b.own.T + np.diag(noise[b.rows])) for b in blocks]
    weighted = np.vstack([inverse @ dense[block.rows] for block, inverse in zip(blocks, inverses, strict=True)])
    covariance = np.linalg.inv(shared.T @ weighted + np.diag(1 / prior[:count]))
    mean, informed = np.zeros((2, len(prior)))
    mean[:count] = covariance @ (y @ weighted)
    informed[:count] = 1 - covariance.diagonal() / prior[:count]
    left, reach = y - shared @ mean[:count], shared @ covariance
    pull, precision = np.zeros((2, len(y)))
    for (rows, columns, own), inverse in zip(blocks, inverses, strict=True):
        whole = inverse - inverse @ (reach[rows] @ weighted[rows].T)  # this block of V^-1, by Woodbury's identity
        pull[rows], precision[rows] = inverse @ left[rows], whole.diagonal()
        mean[columns] = prior[columns] * (pull[rows] @ own)
        informed[columns] = prior[columns] * (whole @ own * own).sum(0)
    solved = [_Solved(inverse, weighted[block.rows]) for block, inverse in zip(blocks, inverses, strict=True)]
    return mean, informed, pull, precision, covariance, solved


def _weight(expected_square: Floats, variance: Floats) -> Floats:
    """Student's t is a normal law whose precision is multiplied by this, so an outlier counts for less."""
    return (TAILS + 1) / (TAILS + expected_square / variance)


def _noise(group: Ints, squares: Floats, freedom: Floats) -> Floats:
    overall = (squares.sum() + _NOISE_GUESS) / (freedom.sum() + 1)
    squares, freedom = (np.bincount(group, values, group.max() + 2) for values in (squares, freedom))
    return ((squares + _GROUP_PRIOR * overall) / (freedom + _GROUP_PRIOR)).clip(_LEAST_NOISE)


def _at_least(y: Floats, mean: Floats, variance: Floats, noise: Floats) -> tuple[Floats, Floats]:
    """The observation, and its noise, that would move the belief N(mean, variance) as "at least y" does."""
    scale = np.sqrt(variance + noise)
    z = ((mean - y) / scale).clip(-30, 5)  # past 5 the row says nothing, and the ratios below would be 0 / 0
    hazard = np.exp(-(z**2) / 2 - log_ndtr(z)) / np.sqrt(2 * np.pi)
    return mean + scale / (hazard + z), scale**2 / (hazard * (hazard + z)) - variance
