"""Additive maximum likelihood (Yasuhiro, 2020): team i scores against j at the rate attack(i) - defence(j)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pandas as pd

from ..basics import Bools, Floats, Ints
from ..clubs.connections import without_other_divisions
from ..matches import Matches
from .fitted import Forecaster, strength_table
from .laws import Poisson
from .newton import Derivatives, Objective, minimise
from .registry import Options, refits, register
from .sample import Sample, StaticModel

_STEADYING_MATCHES = 8  # matches against an average side, added to a thin team's record
# The lowest rate allowed, as a share of the mean. An optimum below it only leans on the rule that rates stay positive.
_LOWEST_SHARE, _LOWEST_WITH_THIN_TEAMS = 0.02, 0.1
# Average matches added to every team's record: the fewest that keep the rates above that.
# The first only keeps them positive.
_CUSHIONS = (1e-4, 1, 4, 16, 64)


@dataclass(frozen=True, eq=False, kw_only=True)
class Additive(StaticModel):
    """Strengths are in goals a match, with the mean defence at 0 and no home advantage."""

    losses: tuple[float, ...]  # the negative log-likelihood at the start and after each step
    cushion: float  # the average matches that were added to every team's record

    @property
    def log_likelihood(self) -> float:
        return -self.losses[-1]

    def derivatives(self) -> tuple[Floats, Floats]:
        """The loss's gradient and Hessian at the fit: in the attacks, and then the defences."""
        teams = self.sample.teams
        _, derivatives = _objective(self.sample, self.cushion)(np.r_[self.attack[teams], self.defence[teams]])
        return derivatives()

    def raw_rates(self, sides: Ints, neutral: Bools) -> Floats:
        """The fit keeps the rates of teams with results above the floor, but a new team's may need it."""
        return np.maximum(self.attack[sides] - self.defence[sides[::-1]], _LOWEST_SHARE * np.exp(self.level))

    def strengths(self, teams: Ints) -> pd.DataFrame:
        shift = self.defence[teams].mean()
        return strength_table(self.matches.names(teams), self.attack[teams] - shift, self.defence[teams] - shift)


def walk_additive(matches: Matches, rows: Sequence[int], options: Options) -> Iterator[Forecaster | None]:
    """Each fit starts from the optima of the one before, which are a step or two from its own."""
    return refits(partial(fit_additive, optima={}), matches, rows, options)


@register(
    "additive",
    "Additive",
    "Goals are one side's attack less the other's defence, wherever they play.",
    order=25,
    walk=walk_additive,
)
def fit_additive(matches: Matches, options: Options, optima: dict[int, Floats] | None = None) -> Additive:
    """`optima` holds the (2, teams) strengths of an earlier fit for each cushion that it tried, and gets this one's."""
    optima = {} if optima is None else optima
    earlier = optima.copy()
    sample = Sample.of(without_other_divisions(matches), options)
    size, goals = sample.size, sample.results.goals
    meetings, scored, mean = _tables(sample)
    others = ~np.eye(size, dtype=bool)
    lowest = mean * (_LOWEST_WITH_THIN_TEAMS if sample.thin.any() else _LOWEST_SHARE)
    optima.clear()

    @cache
    def fit_with(cushion: int) -> tuple[Floats, list[float]]:
        objective = _objective(sample, _CUSHIONS[cushion])
        start = earlier[cushion][:, sample.teams].ravel() if cushion in earlier else None
        if start is None or objective(start)[0] == np.inf:  # a new team may not fit beside the earlier optimum
            start = np.repeat([mean, 0], size)
        point, losses = minimise(objective, start)
        optima[cushion] = np.array([sample.for_all(point[:size], mean), sample.for_all(point[size:], 0)])
        return (point[:size, None] - point[size:])[others], losses

    def is_enough(cushion: int) -> bool:
        rates, _ = fit_with(cushion)
        return bool(rates.min() > lowest)

    # Where the thinnest cushion is not enough its fit is by far the slowest, so thin teams start the search above it.
    cushion = max(earlier, default=int(sample.thin.any()))
    while cushion < len(_CUSHIONS) - 1 and not is_enough(cushion):
        cushion += 1
    while cushion > 0 and is_enough(cushion - 1):
        cushion -= 1
    rates, losses = fit_with(cushion)
    attack, defence = optima[cushion]

    # Shift the curve so that it ends at the real results' loss, without the added matches.
    factorials = np.vectorize(math.lgamma)(np.arange(goals.max() + 1) + 1)[goals.astype(int)]
    loss = meetings[others] @ rates - scored[others] @ np.log(rates) + (factorials * sample.weights).sum()
    return Additive(
        matches=matches,
        sample=sample,
        law=Poisson(),
        level=float(np.log(mean)),
        home_advantage=0.0,
        attack=attack,
        defence=defence,
        losses=tuple(np.array(losses) - losses[-1] + loss),
        cushion=_CUSHIONS[cushion],
        remarks=sample.remarks(matches, sample.thin | (cushion > 0)),
    )


def _tables(sample: Sample) -> tuple[Floats, Floats, float]:
    """(teams, teams) tables of the matches and the goals of each against each, and a side's mean goals."""
    goals = sample.results.goals
    meetings = sample.by_pair(np.ones_like(goals) * sample.weights)
    scored = sample.by_pair(goals * sample.weights)
    return meetings, scored, scored.sum() / meetings.sum()


def _objective(sample: Sample, cushion: float) -> Objective:
    """The loss in the attacks and then the defences, with `cushion` average matches added to every record."""
    size = sample.size
    meetings, scored, mean = _tables(sample)
    extra = ~np.eye(size, dtype=bool) * cushion / (size - 1)
    meetings, scored = meetings + extra, scored + extra * mean
    average = np.repeat([mean, 0], size)
    precision = np.tile(sample.thin, 2) * _STEADYING_MATCHES / mean + 1e-9

    def objective(point: Floats) -> tuple[float, Derivatives]:
        rates = point[:size, None] - point[size:]
        np.fill_diagonal(rates, 1)
        defence_sum = point[size:].sum()  # penalised, to fix the mean defence at 0
        prior_gradient = precision * (point - average)

        def derivatives() -> tuple[Floats, Floats]:
            slope = meetings - scored / rates
            curvature = scored / rates**2
            gradient = np.concatenate([slope.sum(1), defence_sum - slope.sum(0)])
            attacks, defences = np.diag(curvature.sum(1)), np.diag(curvature.sum(0)) + 1
            hessian = np.block([[attacks, -curvature], [-curvature.T, defences]])
            return gradient + prior_gradient, hessian + np.diag(precision)

        if rates.min() <= 0:
            return np.inf, derivatives
        misfit = (meetings * rates - scored * np.log(rates)).sum()
        penalty = (defence_sum**2 + prior_gradient @ (point - average)) / 2
        return float(misfit + penalty), derivatives

    return objective
