"""The two ends of the scale: knowing nothing about the teams, and knowing what the betting market knows."""

from dataclasses import dataclass

import numpy as np

from ..basics import Floats, TouchlineError
from ..matches import Matches
from ..scores import fair_chances
from .registry import Options, register


@dataclass(frozen=True, eq=False)
class BaseRates:
    shares: Floats  # (3,)

    def outcomes(self, fixtures: Matches) -> Floats:
        return np.where(fixtures.neutral[:, None], (self.shares + self.shares[::-1]) / 2, self.shares)


class Market:
    def outcomes(self, fixtures: Matches) -> Floats:
        return fair_chances(fixtures.odds)


@register("base-rates", "League base rates", "How often home sides win, draw and lose.", order=110, scores=False)
def fit_base_rates(matches: Matches, options: Options) -> BaseRates:
    results = matches.results
    counts = np.bincount(results.outcome[~results.neutral], minlength=3) + 1
    return BaseRates(counts / counts.sum())


@register("market", "Betting market", "The match's own odds, less the bookmaker's margin.", order=120, scores=False)
def fit_market(matches: Matches, options: Options) -> Market:
    if np.isnan(matches.odds).all():
        raise TouchlineError("The market needs bookmakers' odds, and these matches have none.")
    return Market()
