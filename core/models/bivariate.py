"""Bivariate Poisson goals (Karlis and Ntzoufras, 2003): open matches bring goals for both sides."""

from dataclasses import dataclass

import numpy as np

from ..matches import Matches
from ..types import Floats, Ints
from .laws import Poisson, Terms, draw_poisson, poisson_chances
from .log_linear import LogLinear, fit_log_linear
from .registry import Options, register


@dataclass(frozen=True)
class Bivariate(Poisson):
    """Each side scores its own Poisson goals, plus a count with mean `shape` that is the same for both."""

    shape: float = 0.05
    bounds = (1e-9, 50.0)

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
        value, slope, curvature, *_ = super().terms(goals, log_rates, weights)
        shape, ratio = self.shape, np.exp(-log_rates[0] - log_rates[1])
        total, first, second = np.ones(len(weights)), np.zeros(len(weights)), np.zeros(len(weights))
        rows, term = np.arange(len(weights)), np.ones(len(weights))
        fewest = np.minimum(goals[0], goals[1])
        for k in range(1, int(fewest.max()) + 1):
            going = fewest[rows] >= k
            rows = rows[going]
            term = term[going] * (goals[0, rows] - (k - 1)) * (goals[1, rows] - (k - 1)) * ratio[rows] * (shape / k)
            total[rows] += term
            first[rows] += k * term
            second[rows] += k * (k - 1) * term
        shared, pairs = first / total, second / total  # the expected k, and k (k - 1), given the score
        variance = weights * (pairs + shared - shared**2)
        return Terms(
            value + weights @ np.log(total) - shape * weights.sum(),
            slope - weights * shared,
            curvature - variance,
            weights @ shared / shape - weights.sum(),
            float(weights @ (shared**2 - pairs)) / shape**2,
            np.tile(variance / shape, (2, 1)),
            -variance,
        )


@register("bivariate", "Bivariate Poisson", "Poisson, where one side's goals go with the other's.", order=50)
def fit_bivariate(matches: Matches, options: Options) -> LogLinear:
    return fit_log_linear(matches, options, Bivariate())
