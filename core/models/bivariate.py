"""Bivariate Poisson goals (Karlis and Ntzoufras, 2003): open matches bring goals for both sides."""

from dataclasses import dataclass

import numpy as np

from ..basics import Floats, Ints
from ..matches import Matches
from .laws import Poisson, Terms, draw_poisson, poisson_chances
from .log_linear import LogLinear, fit_log_linear
from .registry import Options, register


@dataclass(frozen=True)
class Bivariate(Poisson):
    """Each side scores its own Poisson goals, plus a count with mean `shape` that is the same for both."""

    shape: float = 0.05
    bounds = (1e-9, 50.0)
    shape_name = "shared_goals"

    def mean(self, rates: Floats) -> Floats:
        return rates + self.shape

    def rates_for(self, means: Floats) -> Floats:
        return means - self.shape

    def size(self, rate: float) -> int:
        return super().size(rate + self.shape)

    def cells(self, home: Floats, away: Floats, size: int) -> Floats:
        goals = np.arange(size)
        both = poisson_chances(np.array(self.shape), size)
        shifts = goals[both > 1e-12]
        own = goals - shifts[:, None]  # (shifts, size): the goals that are a side's own
        home_chances, away_chances = (poisson_chances(rate, size)[..., own] * (own >= 0) for rate in (home, away))
        cells = (home_chances * both[shifts, None]).mT @ away_chances
        return cells / cells.sum((-2, -1), keepdims=True)

    def draw(self, home: Floats, away: Floats, rng: np.random.Generator, repeats: int = 1) -> tuple[Ints, Ints]:
        home_goals, away_goals = super().draw(home, away, rng, repeats)
        both = draw_poisson(np.full(home.shape, self.shape), rng, repeats)
        return home_goals + both, away_goals + both

    def terms(self, goals: Floats, log_rates: Floats, weights: Floats) -> Terms:
        """The chance is Poisson's times exp(-shape) times the sum over k of C(g, k) C(g', k) k! (shape / rates)^k."""
        poisson = super().terms(goals, log_rates, weights)
        total, shared, pairs = self._shared_goals(goals, log_rates)
        variance = weights * (pairs + shared - shared**2)
        return Terms(
            value=poisson.value + weights @ np.log(total) - self.shape * weights.sum(),
            slope=poisson.slope - weights * shared,
            curvature=poisson.curvature - variance,
            shape_slope=weights @ shared / self.shape - weights.sum(),
            shape_curvature=float(weights @ (shared**2 - pairs)) / self.shape**2,
            cross=np.tile(variance / self.shape, (2, 1)),
            link=-variance,
        )

    def _shared_goals(self, goals: Floats, log_rates: Floats) -> tuple[Floats, Floats, Floats]:
        """For each match: the sum over k shared goals, and the expected k and k (k - 1) given the score."""
        count = goals.shape[1]
        ratio = self.shape * np.exp(-log_rates[0] - log_rates[1])
        most_shared = np.minimum(goals[0], goals[1])
        total, first_moment, second_moment = np.ones(count), np.zeros(count), np.zeros(count)
        rows, term = np.arange(count), np.ones(count)
        for k in range(1, int(most_shared.max()) + 1):
            possible = most_shared[rows] >= k
            rows = rows[possible]
            ways = (goals[0, rows] - (k - 1)) * (goals[1, rows] - (k - 1)) / k
            term = term[possible] * ways * ratio[rows]
            total[rows] += term
            first_moment[rows] += k * term
            second_moment[rows] += k * (k - 1) * term
        return total, first_moment / total, second_moment / total


@register("bivariate", "Bivariate Poisson", "Poisson, where one side's goals go with the other's.", order=50)
def fit_bivariate(matches: Matches, options: Options) -> LogLinear:
    return fit_log_linear(matches, options, Bivariate())
