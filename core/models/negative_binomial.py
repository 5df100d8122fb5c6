"""Negative binomial goals, for leagues where goals come in bursts and routs are common."""

from dataclasses import dataclass

import numpy as np

from ..basics import Floats, Ints
from ..matches import Matches
from .laws import Poisson, Terms
from .log_linear import LogLinear, fit_log_linear
from .registry import Options, register


@dataclass(frozen=True)
class NegativeBinomial(Poisson):
    """Each side's goals have mean m and variance m + shape * m^2. A shape near 0 is Poisson."""

    shape: float = 0.02
    bounds = (1e-4, 1.0)
    shape_name = "dispersion"

    def size(self, rate: float) -> int:
        return super().size(rate) + min(int(self.shape * rate * 20), 200)

    def cells(self, home: Floats, away: Floats, size: int) -> Floats:
        return np.einsum("...h,...a->...ha", self._chances(home, size), self._chances(away, size))

    def draw(self, home: Floats, away: Floats, rng: np.random.Generator, repeats: int = 1) -> tuple[Ints, Ints]:
        """Poisson goals, at rates that a gamma variable shakes in each match."""
        bursts = rng.gamma(1 / self.shape, self.shape, (2, repeats, *home.shape))
        home_goals, away_goals = super().draw(home * bursts[0], away * bursts[1], rng)
        return home_goals[0], away_goals[0]

    def terms(self, goals: Floats, log_rates: Floats, weights: Floats) -> Terms:
        """log chance = sum over j < g of log(1 + j s), + g log m - (g + 1/s) log(1 + s m), for g goals and shape s."""
        shape, rates = self.shape, np.exp(log_rates)
        dispersion = 1 + shape * rates  # the variance over the mean
        log_dispersion = np.log1p(shape * rates)
        damped = rates / dispersion
        exponent = goals + 1 / shape

        # The sum over j is shared by all scores: step j counts once for each side that scored more than j.
        tally = np.bincount(goals.astype(int).ravel(), np.tile(weights, 2))
        scored_more = tally.sum() - tally.cumsum()
        steps = np.arange(len(tally))
        step_slopes = steps / (1 + shape * steps)

        values = goals * log_rates - exponent * log_dispersion
        shape_slopes = log_dispersion / shape**2 - exponent * damped
        shape_curvatures = 2 * (log_dispersion / shape - damped) / shape**2 - exponent * damped**2
        slope = weights * (goals - rates) / dispersion
        return Terms(
            value=scored_more @ np.log1p(shape * steps) + (weights * values).sum(),
            slope=slope,
            curvature=weights * damped * (1 + shape * goals) / dispersion,
            shape_slope=scored_more @ step_slopes + (weights * shape_slopes).sum(),
            shape_curvature=scored_more @ step_slopes**2 + (weights * shape_curvatures).sum(),
            cross=slope * damped,
        )

    def _chances(self, rate: Floats, size: int) -> Floats:
        goals = np.arange(size - 1)
        steps = (rate / (1 + self.shape * rate))[..., None] * ((1 + self.shape * goals) / (goals + 1))
        chances = np.concatenate([np.ones_like(steps[..., :1]), steps.cumprod(-1)], -1)
        return chances / chances.sum(-1, keepdims=True)


@register("negative-binomial", "Negative binomial", "Poisson, with room for more routs and more blanks.", order=40)
def fit_negative_binomial(matches: Matches, options: Options) -> LogLinear:
    return fit_log_linear(matches, options, NegativeBinomial())
