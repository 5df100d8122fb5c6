"""Maximum likelihood for log rate = level + home advantage + attack - defence, under any law of scores."""

from dataclasses import dataclass, replace

import numpy as np
lazy from scipy.special import gammaln

from ..basics import Floats
from ..matches import Matches
from .laws import Poisson, Terms
from .newton import Derivatives, Objective, minimise
from .registry import Options, register
from .sample import FEW_MATCHES, Sample, StaticModel

_THIN_PRECISION = 1 / 0.25**2  # a thin team's strengths get a normal prior, about as wide as a real league
_RIDGE = 1e-6  # keeps the Hessian invertible where groups never meet, and moves the log-likelihood by about 1e-12
_WILDEST_LOG_RATE = 12

# A point holds the attacks, the defences, and then these.
_LEVEL, _HOME, _SHAPE = -3, -2, -1


@dataclass(frozen=True, eq=False, kw_only=True)
class LogLinear(StaticModel):
    @property
    def log_likelihood(self) -> float:
        """The weighted log-likelihood of the results."""
        results, weights = self.sample.results, self.sample.weights
        terms = self.law.terms(results.goals, np.log(self.raw_rates(results.sides, results.neutral)), weights)
        return terms.value - float((weights * gammaln(results.goals + 1)).sum())

    def derivatives(self) -> tuple[Floats, Floats]:
        """The loss's gradient and Hessian at the fit: in the attacks, defences, level, home advantage and shape."""
        teams = self.sample.teams
        point = np.r_[self.attack[teams], self.defence[teams], self.level, self.home_advantage, self.law.shape]
        _, derivatives = _objective(self.sample, self.law)(point)
        return derivatives()


@register("poisson", "Poisson", "One attack and one defence for each team, fitted to all its results.", order=35)
def fit_poisson(matches: Matches, options: Options) -> LogLinear:
    """Maher (1982), with a home advantage of either sign."""
    return fit_log_linear(matches, options, Poisson())


def fit_log_linear(matches: Matches, options: Options, law: Poisson) -> LogLinear:
    sample = Sample.of(matches, options)
    objective = _objective(sample, law)
    point, bounds = _start(sample, law.shape), law.bounds
    while True:
        point, _ = minimise(objective, point, bounds)
        attack, defence = point[:_LEVEL].reshape(2, -1)
        level, home, shape = point[_LEVEL:].tolist()
        low, high = law.valid_shapes(attack + level, defence, home)
        if low <= shape <= high:
            break
        # Some pairing would get a negative cell. Refit with the shape held just inside what these rates allow.
        bounds = (max(bounds[0], 0.999 * low), min(bounds[1], 0.999 * high))
        point[_SHAPE] = np.clip(shape, *bounds)
    return LogLinear(
        matches=matches,
        sample=sample,
        law=replace(law, shape=shape),
        level=level,
        home_advantage=home,
        attack=sample.for_all(attack, 0),
        defence=sample.for_all(defence, 0),
        remarks=sample.remarks(matches, sample.thin),
    )


def _objective(sample: Sample, law: Poisson) -> Objective:
    """The negative log posterior."""
    results = sample.results
    attack_index, defence_index = sample.sides, sample.sides[::-1] + sample.size
    prior = _prior(sample)

    def objective(point: Floats) -> tuple[float, Derivatives]:
        league = point[_LEVEL] + point[_HOME] * sample.home_share
        log_rates = point.take(attack_index) - point.take(defence_index) + league
        log_rates = np.minimum(log_rates, _WILDEST_LOG_RATE)  # an overlong trial step must not overflow
        terms = replace(law, shape=point[_SHAPE]).terms(results.goals, log_rates, sample.weights)
        prior_gradient = prior @ point

        def derivatives() -> tuple[Floats, Floats]:
            slope = np.concatenate([sample.project(terms.slope), [terms.shape_slope]])
            return prior_gradient - slope, _hessian(sample, prior, terms)

        return float(point @ prior_gradient) / 2 - terms.value, derivatives

    return objective


def _hessian(sample: Sample, prior: Floats, terms: Terms) -> Floats:
    hessian = sample.add_information(prior.copy(), terms.curvature, terms.link)
    hessian[_SHAPE, _SHAPE] += terms.shape_curvature
    if terms.cross is not None:
        hessian[_SHAPE, :_SHAPE] = hessian[:_SHAPE, _SHAPE] = sample.project(terms.cross)
    return hessian


def _prior(sample: Sample) -> Floats:
    """The precision matrix that centres the strengths on zero and holds thin teams near it."""
    size = sample.size
    precisions = np.full(2 * size + 3, _RIDGE)
    precisions[:_LEVEL] += np.concatenate([sample.thin, sample.thin]) * _THIN_PRECISION
    home_or_away_never_scored = sample.results.goals.sum(1).min() == 0
    if len(sample.results) < 2 * FEW_MATCHES or home_or_away_never_scored:
        precisions[_HOME] += _THIN_PRECISION
    prior = np.diag(precisions)
    # A block of ones penalises the square of a sum: that of the attacks, and that of the defences.
    prior[:size, :size] += 1
    prior[size:_LEVEL, size:_LEVEL] += 1
    return prior


def _start(sample: Sample, shape: float) -> Floats:
    """Each team's goals against the league's mean, which is a few Newton steps from the optimum."""
    played, scored, conceded = sample.totals
    mean = scored.sum() / played.sum()
    attack = np.log((scored + mean) / (played + 1))
    defence = -np.log((conceded + mean) / (played + 1))
    strengths = np.concatenate([attack - attack.mean(), defence - defence.mean()])
    home_goals, away_goals = sample.results.goals @ sample.weights + 1
    home = np.log(home_goals / away_goals)
    # The home advantage and the spread of strengths both raise the mean rate above exp(level).
    level = np.log(mean) - np.log((1 + np.exp(home)) / 2) - strengths @ strengths / len(strengths)
    return np.concatenate([strengths, [level, home, shape]])
