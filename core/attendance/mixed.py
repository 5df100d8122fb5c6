"""A linear mixed model, y = X b + e, with its variances chosen by marginal likelihood.

The coefficients b follow Student's t with a scale for each term, and the errors e with a scale for each group of rows.
A censored y says only "at least this much".
"""

from typing import NamedTuple

import numpy as np
from scipy.special import log_ndtr

from ..basics import Bools, Floats, Ints
from .posterior import Design, Posterior, regress

# Twice the revisions move the error of the forecasts by under 0.1 of a point.
_REVISIONS = 11
_DEGREES_OF_FREEDOM = 5  # of Student's t
_AS_NORMAL = 1.33  # the variance of a normal law whose central 80% is that of Student's t with 5
_NOISE_GUESS = 0.15**2
_LEAST_NOISE = 0.005**2
_GROUP_PRIOR = 10  # a group's noise leans on that of all rows as if on this many more of its own
_DAMPING = 0.7  # censored rows are revised together, so a whole step would overshoot


class Normal(NamedTuple):
    """A normal law for each row."""

    mean: Floats
    variance: Floats


class MixedModel(NamedTuple):
    posterior: Posterior
    term_variance: Floats
    noise_variance: Floats  # of each group, and last of a group that was not seen


def fit_mixed(design: Design, y: Floats, censored: Bools, group: Ints, term: Ints, guesses: Floats) -> MixedModel:
    """`group` gives each row's group, `term` each coefficient's term, and `guesses` each term's likely variance.

    Each revision takes the posterior of a normal model, and moves that model towards ours: the variances by MacKay's
    rule, the weights that give heavy tails, and the censored rows by expectation propagation.
    """
    term_variance = guesses
    noise_variance = np.full(group.max() + 2, _NOISE_GUESS)
    coefficient_weight = np.ones(len(term))
    row_weight = np.ones(len(y))
    observed = Normal(y, noise_variance[group])
    posterior = regress(design, observed.mean, term_variance[term], observed.variance)

    for _ in range(_REVISIONS):
        term_variance = _term_variance(posterior, coefficient_weight, term, guesses)
        posterior_variance = posterior.prior_variance * (1 - posterior.determined)
        coefficient_weight = _student_weight(posterior.mean**2 + posterior_variance, term_variance[term])

        residual = observed.variance * posterior.weighted_y
        residual_freedom = observed.variance * posterior.precision_diagonal  # one minus the row's leverage
        fitted_variance = observed.variance * (1 - residual_freedom)
        noise_variance = _noise_variance(row_weight * residual**2, residual_freedom, group, censored)
        row_noise = noise_variance[group]
        row_weight = _student_weight(residual**2 + fitted_variance, row_noise)

        exact = Normal(y, row_noise / row_weight)
        bounded = _at_least(y, _leave_one_out(posterior, observed), row_noise)
        observed = _damped(observed, Normal(*np.where(censored, bounded, exact)))
        posterior = regress(design, observed.mean, term_variance[term] / coefficient_weight, observed.variance)

    return MixedModel(posterior.compact(), term_variance * _AS_NORMAL, noise_variance * _AS_NORMAL)


def _term_variance(posterior: Posterior, weight: Floats, term: Ints, guesses: Floats) -> Floats:
    """MacKay's rule: sum(b^2) / sum(gamma) over each term's coefficients. The guess counts as one more of them."""
    sum_of_squares = np.bincount(term, weight * posterior.mean**2, len(guesses))
    effective_count = np.bincount(term, posterior.determined, len(guesses))
    return (sum_of_squares + guesses) / (effective_count + 1)


def _noise_variance(squares: Floats, freedom: Floats, group: Ints, censored: Bools) -> Floats:
    """Each group's sum of squared residuals over its degrees of freedom, shrunk towards that of all rows."""
    squares = np.where(censored, 0, squares)
    freedom = np.where(censored, 0, freedom)
    overall = (squares.sum() + _NOISE_GUESS) / (freedom.sum() + 1)
    group_squares = np.bincount(group, squares, group.max() + 2)
    group_freedom = np.bincount(group, freedom, group.max() + 2)
    shrunk = (group_squares + _GROUP_PRIOR * overall) / (group_freedom + _GROUP_PRIOR)
    return shrunk.clip(min=_LEAST_NOISE)


def _student_weight(expected_square: Floats, variance: Floats) -> Floats:
    """Student's t is a normal law whose precision is multiplied by this, so an outlier counts for less."""
    return (_DEGREES_OF_FREEDOM + 1) / (_DEGREES_OF_FREEDOM + expected_square / variance)


def _leave_one_out(posterior: Posterior, observed: Normal) -> Normal:
    """What the other rows say of each row's x b: the cavity distribution of expectation propagation."""
    mean = observed.mean - posterior.weighted_y / posterior.precision_diagonal
    variance = 1 / posterior.precision_diagonal - observed.variance
    return Normal(mean, variance.clip(min=0))


def _at_least(y: Floats, belief: Normal, noise_variance: Floats) -> Normal:
    """The observation, and its variance, that would move `belief` as the news "at least y" does."""
    scale = np.sqrt(belief.variance + noise_variance)
    z = ((belief.mean - y) / scale).clip(-30, 5)  # past 5 the row says nothing, and the ratios below would be 0 / 0
    inverse_mills_ratio = np.exp(-(z**2) / 2 - log_ndtr(z)) / np.sqrt(2 * np.pi)
    mean_excess = inverse_mills_ratio + z
    return Normal(
        mean=belief.mean + scale / mean_excess,
        variance=scale**2 / (inverse_mills_ratio * mean_excess) - belief.variance,
    )


def _damped(old: Normal, new: Normal) -> Normal:
    """Most of the way from `old` to `new`, in precision and precision-weighted mean."""
    old_precision = (1 - _DAMPING) / old.variance
    new_precision = _DAMPING / new.variance
    precision = old_precision + new_precision
    return Normal((old_precision * old.mean + new_precision * new.mean) / precision, 1 / precision)
