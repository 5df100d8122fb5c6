"""Maximum likelihood for log rate = level + home advantage + attack - defence, under any law of scores."""

from dataclasses import dataclass, replace

import numpy as np

from ..matches import Matches
from ..types import Floats
from .laws import Poisson
from .newton import Derivatives, minimise
from .registry import Options, register
from .sample import FEW_MATCHES, Sample, StaticModel

_THIN_PRECISION = 1 / 0.25**2  # a thin team's strengths get a normal prior, about as wide as a real league
_RIDGE = 1e-6  # keeps the Hessian invertible where groups never meet, and moves the log-likelihood by about 1e-12
_WILDEST_LOG_RATE = 12


@dataclass(frozen=True, eq=False, kw_only=True)
class LogLinear(StaticModel):
    @property
    def log_likelihood(self) -> float:
        """The weighted log-likelihood of the results."""
        from scipy.special import gammaln

        results, weights = self.sample.results, self.sample.weights
        terms = self.law.terms(results.goals, np.log(self.rates(results.sides, results.neutral)), weights)
        return terms.value - float((weights * gammaln(results.goals + 1)).sum())


@register("poisson", "Poisson", "One attack and one defence for each team, fitted to all its results.", order=20)
def fit_poisson(matches: Matches, options: Options) -> LogLinear:
    """Maher (1982), with a home advantage of either sign."""
    return fit_log_linear(matches, options, Poisson())


def fit_log_linear(matches: Matches, options: Options, law: Poisson) -> LogLinear:
    """The point holds the attacks, the defences, the level, the home advantage and the law's shape, in that order."""
    sample = Sample.of(matches, options)
    size, results = sample.size, sample.results
    scorer, opponent = results.sides, results.sides[::-1] + size
    prior = _prior(sample)

    def objective(point: Floats) -> tuple[float, Derivatives]:
        log_rates = point.take(scorer) - point.take(opponent) + (point[-2] * sample.home_share + point[-3])
        np.minimum(log_rates, _WILDEST_LOG_RATE, out=log_rates)  # an overlong trial step must not overflow
        terms = replace(law, shape=point[-1]).terms(results.goals, log_rates, sample.weights)
        pull = prior @ point

        def derivatives() -> tuple[Floats, Floats]:
            pull[:-1] -= sample.project(terms.slope)
            pull[-1] -= terms.shape_slope
            hessian = sample.add_information(prior.copy(), terms.curvature)
            hessian[-1, -1] += terms.shape_curvature
            if terms.link is not None:
                sample.add_link(hessian, terms.link)
            if terms.cross is not None:
                hessian[-1, :-1] = hessian[:-1, -1] = sample.project(terms.cross)
            return pull, hessian

        return float(point @ pull) / 2 - terms.value, derivatives

    point, bounds = _start(sample, law.shape), law.bounds
    while True:
        point, _ = minimise(objective, point, bounds)
        attack, defence, (level, home, shape) = point[:size], point[size:-3], point[-3:].tolist()
        low, high = law.valid_shapes(attack + level, defence, home)
        if low <= shape <= high:
            break
        # Some pairing would get a negative cell. Refit with the shape held just inside what these rates allow.
        bounds = (max(bounds[0], 0.999 * low), min(bounds[1], 0.999 * high))
        point[-1] = np.clip(shape, *bounds)
    return LogLinear(
        matches=matches,
        sample=sample,
        law=replace(law, shape=shape),
        level=level,
        home_advantage=home,
        attack=attack,
        defence=defence,
        remarks=sample.remarks(matches, sample.thin),
    )


def _prior(sample: Sample) -> Floats:
    """The precision matrix that centres the strengths on zero and holds thin teams near it."""
    size, thin = sample.size, sample.thin
    prior = np.zeros((2 * size + 3, 2 * size + 3))
    prior[:size, :size] = prior[size:-3, size:-3] = 1
    diagonal = np.einsum("ii->i", prior)
    diagonal += _RIDGE
    diagonal[:-3] += np.concatenate([thin, thin]) * _THIN_PRECISION
    if len(sample.results) < 2 * FEW_MATCHES or sample.results.goals.sum(1).min() == 0:
        diagonal[-2] += _THIN_PRECISION
    return prior


def _start(sample: Sample, shape: float) -> Floats:
    """Each team's goals against the league's mean, which is a few Newton steps from the optimum."""
    played, scored, conceded = sample.totals
    mean = scored.sum() / played.sum()
    strengths = np.log(np.array([(scored + mean) / (played + 1), (played + 1) / (conceded + mean)]))
    strengths -= strengths.mean(1, keepdims=True)
    home_goals, away_goals = sample.results.goals @ sample.weights + 1
    home = np.log(home_goals / away_goals)
    level = np.log(mean) - np.log((1 + np.exp(home)) / 2) - np.vdot(strengths, strengths) / (2 * sample.size)
    return np.concatenate([strengths.ravel(), [level, home, shape]])
