"""The weighted results that the static models learn from, and the uncertainty that those results leave."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ..basics import Bools, Floats, Ints, TouchlineError
from ..matches import Matches
from .fitted import ScoreModel, at_home
from .registry import Options

HALF_LIFE = 385.0  # days: Dixon and Coles's decay of 0.0065 each half-week is about 0.0018 a day
FEW_MATCHES = 5  # below this, a team's own results say too little to stand alone
DRIFT = 0.004 / 365  # the variance of quality grows by about 0.004 a year
_WIDEST_STRENGTH = 0.5  # the standard deviation of an attack or defence of which nothing is known


@dataclass(frozen=True, eq=False)
class Sample:
    """Its arrays run over `teams`, those that have a result, so that no other can sway a fit or add to its cost."""

    results: Matches
    weights: Floats
    half_life: float

    @classmethod
    def of(cls, matches: Matches, options: Options) -> Self:
        """Unless a half-life is given, one season counts evenly and a longer history fades."""
        results = matches.results
        if not results.goals.any():
            raise TouchlineError("This model needs results with goals in them. The dynamic model works without.")
        half_life = options.half_life
        if half_life is None:
            half_life = HALF_LIFE if results.dated and results.season.min() < results.season.max() else 0
        if not half_life >= 0:
            raise TouchlineError("The half-life must be a number of days, or 0 for no decay.")
        if half_life and not results.dated:
            raise TouchlineError("Time decay needs dates, and these matches have none.")
        weights = np.exp2((results.day - results.day.max()) / half_life) if half_life else np.ones(len(results))
        return cls(results, weights, half_life)

    @property
    def teams(self) -> Ints:
        return self.results.present

    @cached_property
    def size(self) -> int:
        return len(self.teams)

    @cached_property
    def sides(self) -> Ints:
        """(2, n), into `teams`."""
        return self.for_all(np.arange(self.size), -1).take(self.results.sides)

    def for_all(self, values: Floats, unseen: float) -> Floats:
        """`values` for every team of the file, on the last axis, with `unseen` for those that have no result."""
        everyone = np.full((*values.shape[:-1], len(self.results.teams)), unseen, values.dtype)
        everyone[..., self.teams] = values
        return everyone

    def by_team(self, values: Floats) -> Floats:
        """The weighted sum for each team of `values`, (2, n)."""
        return np.bincount(self.sides.ravel(), (values * self.weights).ravel(), self.size)

    @cached_property
    def _pair(self) -> Ints:
        return (self.sides * self.size + self.sides[::-1]).ravel()

    def by_pair(self, values: Floats) -> Floats:
        """(teams, teams): the sum of `values`, (2, n), for each scorer and opponent."""
        return np.bincount(self._pair, values.ravel(), self.size**2).reshape(self.size, self.size)

    @cached_property
    def totals(self) -> tuple[Floats, Floats, Floats]:
        """Each team's weighted matches, goals scored and goals conceded."""
        goals = self.results.goals
        return self.by_team(np.ones_like(goals)), self.by_team(goals), self.by_team(goals[::-1])

    @cached_property
    def thin(self) -> Bools:
        """The teams whose maximum-likelihood strength would be wild or infinite."""
        played, scored, conceded = self.totals
        return (played < FEW_MATCHES) | (scored < 0.5) | (conceded < 0.5)

    @cached_property
    def home_share(self) -> Floats:
        return at_home(self.results.neutral)

    def project(self, values: Floats) -> Floats:
        """Carry `values`, (2, n), from the log rates to the attacks, defences, level and home advantage."""
        flat = values.ravel()
        attacks = np.bincount(self.sides.ravel(), flat, self.size)
        defences = -np.bincount(self._opponent, flat, self.size)
        return np.concatenate([attacks, defences, [attacks.sum(), np.vdot(values, self.home_share)]])

    @cached_property
    def _opponent(self) -> Ints:
        return self.sides[::-1].ravel()

    def add_information(self, matrix: Floats, curvature: Floats, link: Floats | None = None) -> Floats:
        """Add to `matrix` the Hessian, in the order of `project`, of a loss with this curvature in each log rate.

        `link`, (n,), is any curvature between a match's two log rates.
        """
        size = self.size
        attacks, defences, level, home = slice(size), slice(size, 2 * size), 2 * size, 2 * size + 1
        hessian = np.zeros((2 * size + 2, 2 * size + 2))
        pairs, by_home = self.by_pair(curvature), curvature * self.home_share
        own = np.concatenate([pairs.sum(1), pairs.sum(0)])
        if link is not None:
            linked = self.by_pair(np.array([link, link]))
            hessian[attacks, attacks] = hessian[defences, defences] = linked
            np.fill_diagonal(pairs, linked.sum(1))
            by_home += link * self.home_share[::-1]
        np.fill_diagonal(hessian[:level, :level], own)
        hessian[attacks, defences] = -pairs
        hessian[defences, attacks] = -pairs.T
        hessian[home] = hessian[:, home] = self.project(by_home)
        by_level = hessian[attacks].sum(0)  # raising the level is raising every attack
        by_level[level] = by_level[attacks].sum()
        hessian[level] = hessian[:, level] = by_level
        matrix[: home + 1, : home + 1] += hessian
        return matrix

    def remarks(self, matches: Matches, steadied: Bools) -> tuple[str, ...]:
        remarks = []
        if self.half_life:
            remarks.append(f"Older results count for less: a match loses half its weight in {self.half_life:g} days.")
        steadied = self.for_all(steadied, True)
        if steadied.any():
            current = np.unique(matches.sides[:, matches.season == matches.season[-1]])
            if names := list(matches.names(current[steadied[current]])):
                who = ", ".join(names) if len(names) <= 4 else f"{len(names)} teams"
                remarks.append(f"Pulled towards the league average, for want of matches or goals: {who}.")
        return tuple(remarks)


@dataclass(frozen=True, eq=False, kw_only=True)
class StaticModel(ScoreModel):
    """A model with one strength for the whole sample."""

    sample: Sample
    drift: float = DRIFT

    def covariance_of(self, teams: Ints) -> Floats:
        size = self.sample.size
        place = self.sample.for_all(np.arange(size), -1)[teams]
        parameters = np.r_[place, size + place, 2 * size, 2 * size + 1]
        is_fitted = np.r_[place >= 0, place >= 0, True, True]
        fitted = self._fitted_covariance[np.ix_(parameters, parameters)] * np.outer(is_fitted, is_fitted)
        return fitted + np.diag(~is_fitted * _WIDEST_STRENGTH**2)

    @cached_property
    def _fitted_covariance(self) -> Floats:
        """The Laplace approximation for Poisson goals at this model's rates, under a weak prior."""
        results = self.sample.results
        prior = np.eye(2 * self.sample.size + 2) / _WIDEST_STRENGTH**2
        expected = self.sample.weights * self.rates(results.sides, results.neutral)
        return np.linalg.inv(self.sample.add_information(prior, expected))
