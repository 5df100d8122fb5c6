"""Dixon and Coles (1997): Poisson goals, with the chances of 0-0, 1-0, 0-1 and 1-1 corrected."""

from dataclasses import dataclass

import numpy as np

from ..basics import Floats, Ints
from ..matches import Matches
from .laws import Poisson, Terms, draw_poisson
from .log_linear import LogLinear, fit_log_linear
from .registry import Options, register

_NO_LOW_SCORES_ABOVE = 12  # at this rate a side scores under two goals once in 10,000 matches


@dataclass(frozen=True)
class DixonColes(Poisson):
    """With rates h and a, 0-0 is scaled by 1 - rho h a, 0-1 by 1 + rho h, 1-0 by 1 + rho a and 1-1 by 1 - rho.

    `shape` is rho. A negative one makes draws likelier.
    """

    bounds = (-0.99, 0.99)
    shape_name = "rho"

    def cells(self, home: Floats, away: Floats, size: int) -> Floats:
        cells = super().cells(home, away, size)
        moved = self._rho(home, away) * cells[..., 1, 1]  # all four corrections move this same amount
        cells[..., :2, :2] += moved[..., None, None] * np.array([[-1, 1], [1, -1]])
        cells[..., :2, :2] = np.maximum(cells[..., :2, :2], 0)  # rounding, where rho is at its limit
        return cells

    def draw(self, home: Floats, away: Floats, rng: np.random.Generator, repeats: int = 1) -> tuple[Ints, Ints]:
        """Given the home side's goals, the correction only trades the visitor's 0 goals against 1."""
        if away.min(initial=np.inf) > _NO_LOW_SCORES_ABOVE:
            return super().draw(home, away, rng, repeats)
        home_goals = draw_poisson(home, rng, repeats)
        shift = (self._rho(home, away) * away).astype(np.float32)
        correction = (home_goals == 1) * shift  # of 1-0
        correction -= (home_goals == 0) * (shift * home.astype(np.float32))  # of 0-0
        correction += 1
        return home_goals, draw_poisson(away, rng, repeats, blank=correction)

    def terms(self, goals: Floats, log_rates: Floats, weights: Floats) -> Terms:
        """Each correction is 1 + rho * size: the product of the goalless sides' rates, negated for a draw."""
        poisson = super().terms(goals, log_rates, weights)
        low = np.flatnonzero(np.maximum(goals[0], goals[1]) < 2)
        weights = weights.take(low)
        blank = 1 - goals.take(low, 1)
        blank_log_rates = blank * log_rates.take(low, 1)
        size = np.exp(blank_log_rates[0] + blank_log_rates[1]) * np.where(blank[0] == blank[1], -1, 1)
        correction = 1 + self.shape * size
        if correction.min(initial=1) <= 0:
            return poisson._replace(value=-np.inf)
        by_rho = size / correction
        shape_slopes = weights * by_rho
        slope, cross = np.zeros((2, *goals.shape))
        slope[:, low] = blank * (self.shape * shape_slopes)
        cross[:, low] = blank * (-shape_slopes / correction)
        curvature = self.shape * cross
        return Terms(
            value=poisson.value + float(weights @ np.log(correction)),
            slope=poisson.slope + slope,
            curvature=poisson.curvature + curvature,
            shape_slope=shape_slopes.sum(),
            shape_curvature=shape_slopes @ by_rho,
            cross=cross,
            link=curvature[0] * (goals[1] == 0),  # only 0-0 holds both rates
        )

    def valid_shapes(self, attack: Floats, defence: Floats, home_advantage: float) -> tuple[float, float]:
        log_rates = attack[:, None] - defence
        np.fill_diagonal(log_rates, -np.inf)
        highest_rate = np.exp(log_rates.max() + max(home_advantage, 0))
        highest_product = np.exp((log_rates + log_rates.T).max() + home_advantage)
        return -1 / highest_rate, min(1, 1 / highest_product)

    def _rho(self, home: Floats, away: Floats) -> Floats:
        """Rho, held for each match to the range in which no cell is negative."""
        if self.shape < 0:
            return np.maximum(self.shape, -1 / np.maximum(np.maximum(home, away), 1))
        return np.minimum(self.shape, 1 / np.maximum(home * away, 1))


@register("dixon-coles", "Dixon-Coles", "Poisson, with a correction for low scores and draws.", order=30)
def fit_dixon_coles(matches: Matches, options: Options) -> LogLinear:
    return fit_log_linear(matches, options, DixonColes())
