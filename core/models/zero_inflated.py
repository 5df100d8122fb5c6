"""Zero-inflated Poisson goals: some matches are goalless whoever plays."""

from dataclasses import dataclass

import numpy as np

from ..basics import Floats, Ints
from ..matches import Matches
from .laws import Poisson, Terms
from .log_linear import LogLinear, fit_log_linear
from .registry import Options, register


@dataclass(frozen=True)
class ZeroInflated(Poisson):
    """A share `shape` of matches end 0-0, and the rest are Poisson."""

    shape: float = 0.01
    bounds = (1e-9, 0.9)
    shape_name = "goalless_share"

    def mean(self, rates: Floats) -> Floats:
        return rates * (1 - self.shape)

    def rates_for(self, means: Floats) -> Floats:
        return means / (1 - self.shape)

    def cells(self, home: Floats, away: Floats, size: int) -> Floats:
        cells = super().cells(home, away, size)
        cells *= 1 - self.shape
        cells[..., 0, 0] += self.shape
        return cells

    def draw(self, home: Floats, away: Floats, rng: np.random.Generator, repeats: int = 1) -> tuple[Ints, Ints]:
        home_goals, away_goals = super().draw(home, away, rng, repeats)
        is_open = rng.random(home_goals.shape, np.float32) >= self.shape
        return home_goals * is_open, away_goals * is_open

    def terms(self, goals: Floats, log_rates: Floats, weights: Floats) -> Terms:
        """A 0-0 has the chance share + (1 - share) exp(-both rates), and any other score (1 - share) of Poisson's."""
        share = self.shape
        goalless = np.flatnonzero(goals[0] + goals[1] == 0)
        other_weights = weights.copy()
        other_weights[goalless] = 0
        others = other_weights.sum()
        value, slope, curvature, *_ = super().terms(goals, log_rates, other_weights)

        weights, rates = weights[goalless], np.exp(log_rates[:, goalless])
        poisson_chance = np.exp(-rates.sum(0))
        chance = share + (1 - share) * poisson_chance
        was_open = (1 - share) * poisson_chance / chance  # the chance that this 0-0 could have had goals
        by_share = (1 - poisson_chance) / chance
        cross, link = np.zeros_like(slope), np.zeros_like(other_weights)
        slope[:, goalless] = -weights * was_open * rates
        curvature[:, goalless] = weights * was_open * rates * (1 - (1 - was_open) * rates)
        cross[:, goalless] = -weights * rates * poisson_chance / chance**2
        link[goalless] = -weights * was_open * (1 - was_open) * rates[0] * rates[1]
        return Terms(
            value=value + others * np.log1p(-share) + weights @ np.log(chance),
            slope=slope,
            curvature=curvature,
            shape_slope=weights @ by_share - others / (1 - share),
            shape_curvature=weights @ by_share**2 + others / (1 - share) ** 2,
            cross=cross,
            link=link,
        )


@register("zero-inflated", "Zero-inflated Poisson", "Poisson, with room for extra goalless draws.", order=60)
def fit_zero_inflated(matches: Matches, options: Options) -> LogLinear:
    return fit_log_linear(matches, options, ZeroInflated())
