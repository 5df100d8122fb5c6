"""Additive maximum likelihood (Yasuhiro, 2020): team i scores against j at the rate attack(i) - defence(j)."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..matches import Matches
from ..types import Bools, Floats, Ints
from .fitted import strength_table
from .laws import Poisson
from .newton import Derivatives, minimise
from .registry import Options, register
from .sample import Sample, StaticModel

_STEADYING_MATCHES = 8  # matches against an average side, added to a thin team's record
# The lowest rate allowed, as a share of the mean. An optimum below it only leans on the rule that rates stay positive.
_LOWEST_SHARE, _LOWEST_WITH_THIN_TEAMS = 0.02, 0.1
# Average matches added to every team's record, tried in turn. The first only keeps the rates positive.
_CUSHIONS = (1e-4, 1, 4, 16, 64)


@dataclass(frozen=True, eq=False, kw_only=True)
class Additive(StaticModel):
    """Strengths are in goals a match, with the mean defence at 0 and no home advantage."""

    losses: tuple[float, ...]  # the negative log-likelihood at the start and after each step

    def rates(self, sides: Ints, neutral: Bools) -> Floats:
        return self.attack[sides] - self.defence[sides[::-1]]

    def strengths(self, teams: Ints) -> pd.DataFrame:
        shift = self.defence[teams].mean()
        return strength_table(self.matches.names(teams), self.attack[teams] - shift, self.defence[teams] - shift)


@register("additive", "Additive", "Goals are one side's attack less the other's defence, wherever they play.", order=80)
def fit_additive(matches: Matches, options: Options) -> Additive:
    sample = Sample.of(matches, options)
    size, goals = sample.size, sample.results.goals
    meetings, scored = (sample.by_pair(values * sample.weights) for values in (np.ones_like(goals), goals))
    mean = scored.sum() / meetings.sum()
    others = ~np.eye(size, dtype=bool)
    lowest = mean * (_LOWEST_WITH_THIN_TEAMS if sample.thin[sample.results.present].any() else _LOWEST_SHARE)
    for cushion in _CUSHIONS:
        extra = others * cushion / (size - 1)
        point, losses = _maximise(meetings + extra, scored + extra * mean, mean, sample.thin)
        rates = (point[:size, None] - point[size:])[others]
        if rates.min() > lowest:
            break
    # Shift the curve so that it ends at the real results' loss, without the added matches.
    factorials = np.vectorize(math.lgamma)(np.arange(goals.max() + 1) + 1)[goals.astype(int)]
    loss = meetings[others] @ rates - scored[others] @ np.log(rates) + (factorials * sample.weights).sum()
    return Additive(
        matches=matches,
        sample=sample,
        law=Poisson(),
        level=float(np.log(mean)),
        home_advantage=0.0,
        attack=point[:size],
        defence=point[size:],
        losses=tuple(np.array(losses) - losses[-1] + loss),
        remarks=sample.remarks(matches, sample.thin | (cushion > _CUSHIONS[0])),
    )


def _maximise(meetings: Floats, scored: Floats, mean: float, thin: Bools) -> tuple[Floats, list[float]]:
    """Attacks and then defences, given (teams, teams) tables of the matches and goals of each against each."""
    size = len(meetings)
    average = np.concatenate([np.full(size, mean), np.zeros(size)])
    precision = np.tile(thin, 2) * _STEADYING_MATCHES / mean + 1e-9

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

    return minimise(objective, average)
