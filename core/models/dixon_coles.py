"""Dixon and Coles (1997): Poisson goals, with the chances of 0-0, 1-0, 0-1 and 1-1 corrected."""

from dataclasses import dataclass

import numpy as np

from ..matches import Matches
from ..types import Floats, Ints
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
        blank = (home_goals == 1) * shift
        blank -= (home_goals == 0) * (shift * home.astype(np.float32))
        blank += 1
        return home_goals, draw_poisson(away, rng, repeats, blank)

    def terms(self, goals: Floats, log_rates: Floats, weights: Floats) -> Terms:
        value, slope, curvature, *_ = super().terms(goals, log_rates, weights)
        low = np.flatnonzero(np.maximum(goals[0], goals[1]) < 2)
        blank, weights = 1 - goals.take(low, 1), weights.take(low)
        # Each correction is 1 + rho * size, where size is the product of the rates of the sides that did not score.
        exponent = blank * log_rates.take(low, 1)
        size = np.exp(exponent[0] + exponent[1]) * (2 * abs(blank[0] - blank[1]) - 1)
        correction = 1 + self.shape * size
        if correction.min(initial=1) <= 0:
            return Terms(-np.inf, slope, curvature)
        by_rho = size / correction
        weighted = weights * by_rho
        lift, cross = np.zeros((2, *goals.shape))
        lift[:, low], cross[:, low] = blank * (self.shape * weighted), blank * (-weighted / correction)
        value += float(weights @ np.log(correction))
        bend = self.shape * cross
        return Terms(
            value, slope + lift, curvature + bend, weighted.sum(), weighted @ by_rho, cross, bend[0] * (goals[1] == 0)
        )

    def valid_shapes(self, attack: Floats, defence: Floats, home_advantage: float) -> tuple[float, float]:
        log_rates = attack[:, None] - defence
        np.fill_diagonal(log_rates, -np.inf)
        highest = np.exp(log_rates.max() + max(home_advantage, 0))
        return -1 / highest, min(1, 1 / np.exp((log_rates + log_rates.T).max() + home_advantage))

    def _rho(self, home: Floats, away: Floats) -> Floats:
        """Rho, held for each match to the range in which no cell is negative."""
        if self.shape < 0:
            return np.maximum(self.shape, -1 / np.maximum(np.maximum(home, away), 1))
        return np.minimum(self.shape, 1 / np.maximum(home * away, 1))


@register("dixon-coles", "Dixon-Coles", "Poisson, with a correction for low scores and draws.", order=30)
def fit_dixon_coles(matches: Matches, options: Options) -> LogLinear:
    return fit_log_linear(matches, options, DixonColes())
