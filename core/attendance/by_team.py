"""The models with one fit for each home team: its mean crowd, linear regression, and the paper's networks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from ..basics import Floats, Progress, TouchlineError
from ..neural.extra import require_neural
from .columns import COLUMN
from .days import PERIOD
from .grounds import Grounds
from .standing import STANDING
lazy from .networks import Ranked, search

MIN_GAMES = 8  # a team with fewer known crowds is forecast by its mean
MAX_NETWORK_GAMES = 10_000  # about ten minutes of training for five folds
MAX_NETWORK_TEAMS = 200
SCALE = 0.4  # gives a log share about the spread of the share itself, which the paper's L1 penalties suit
_MOST_CATEGORIES = 24  # of one input, the commonest first: rare visitors would only widen the network
_INPUTS = ("day", "month", "weekday", "day_off", "summer", "venue", "away", "derby", "meeting", *STANDING)

Rule = Callable[[Floats], Floats]
"""From a team's inputs to the log of the share of capacity, measured from its mean and times `SCALE`."""


@dataclass(frozen=True, eq=False)
class Team:
    """One home team's games as numbers: categories are one-hot, and the rest run from 0 to 2."""

    games: pd.DataFrame
    grounds: Grounds
    categories: dict[str, Floats]
    ranges: dict[str, tuple[float, float]]

    @classmethod
    def of(cls, games: pd.DataFrame, grounds: Grounds) -> Self:
        users_inputs = [name for name in games if name.startswith((PERIOD, COLUMN))]
        categories, ranges = {}, {}
        for name in (*_INPUTS, *users_inputs):
            values = games[name]
            if values.nunique() < 2:
                continue
            if pd.api.types.is_numeric_dtype(values):
                ranges[name] = float(values.min()), float(values.max())
            else:
                categories[name] = values.value_counts().index[:_MOST_CATEGORIES].to_numpy()
        return cls(games, grounds, categories, ranges)

    @property
    def input_names(self) -> list[str]:
        """The input behind each column of the design matrix."""
        one_hot = [name for name, categories in self.categories.items() for _ in categories]
        return [*self.ranges, *one_hot]

    def training_set(self) -> tuple[Floats, Floats]:
        """The design matrix of the team's known games, and what a `Rule` should give for each."""
        targets = SCALE * (self._log_shares - self._log_shares.mean())
        return self._design_matrix(self.games), targets

    def forecast(self, games: pd.DataFrame, rule: Rule) -> Floats:
        """Between half the emptiest share seen and a full house."""
        log_share = self._log_shares.mean() + rule(self._design_matrix(games)) / SCALE
        lowest = self._log_shares.min() - np.log(2)
        return np.exp(log_share.clip(lowest, 0)) * self._capacity(games)

    def _design_matrix(self, games: pd.DataFrame) -> Floats:
        """Centred on the games learnt from. An unknown value is the mean, and a number stays in the range seen."""
        means = np.nanmean(self._encoded(self.games), axis=0)
        return np.nan_to_num(self._encoded(games) - means)

    def _encoded(self, games: pd.DataFrame) -> Floats:
        columns = [np.empty((len(games), 0))]  # a team may have no input that varies
        for name, (low, high) in self.ranges.items():
            scaled = (games[name].to_numpy(float) - low) / (high - low)
            columns.append(2 * scaled.clip(0, 1))
        for name, categories in self.categories.items():
            columns.append(games[name].to_numpy()[:, None] == categories)
        return np.column_stack(columns)

    def _capacity(self, games: pd.DataFrame) -> Floats:
        return np.nan_to_num(self.grounds.capacity(games), nan=self.games.crowd.max())

    @cached_property
    def _log_shares(self) -> Floats:
        return np.log(self.games.crowd.to_numpy() / self._capacity(self.games))


@dataclass(frozen=True, eq=False)
class ByTeam:
    """A rule for each team that has one, and the mean crowd for the rest."""

    games: pd.DataFrame
    teams: dict[str, Team]
    rules: dict[str, Rule]

    def forecast(self, games: pd.DataFrame) -> pd.DataFrame:
        means = self.games.groupby("home").crowd.mean()
        crowds = games.home.map(means).fillna(self.games.crowd.mean()).to_numpy(float, copy=True)
        for name, rows in games.groupby("home").indices.items():
            if name in self.rules:
                crowds[rows] = self.teams[name].forecast(games.iloc[rows], self.rules[name])
        return pd.DataFrame({"forecast": crowds}, games.index)


def teams_of(games: pd.DataFrame) -> dict[str, Team]:
    grounds = Grounds.of(games)
    return {name: Team.of(own, grounds) for name, own in games.groupby("home") if len(own) >= MIN_GAMES}


def linear(games: pd.DataFrame) -> ByTeam:
    """Ordinary least squares. Where the inputs outnumber the games it takes the smallest coefficients that fit."""

    def rule(team: Team) -> Rule:
        design, targets = team.training_set()
        coefficients, *_ = np.linalg.lstsq(design, targets, rcond=1e-8)
        return lambda design: design @ coefficients

    teams = teams_of(games)
    return ByTeam(games, teams, {name: rule(team) for name, team in teams.items()})


type Rankings = dict[str, list[Ranked]]  # named in a dataclass itself, `Ranked` would be imported at once


@dataclass(frozen=True, eq=False)
class Networks:
    """The outcome of each team's grid search."""

    games: pd.DataFrame
    teams: dict[str, Team]
    ranked: Rankings

    @classmethod
    def search(cls, games: pd.DataFrame, seed: int, progress: Progress) -> Self:
        if len(games) > MAX_NETWORK_GAMES or games.home.nunique() > MAX_NETWORK_TEAMS:
            raise TouchlineError(
                f"The networks take up to {MAX_NETWORK_GAMES:,} games and {MAX_NETWORK_TEAMS} home teams, and there "
                f"are {len(games):,} and {games.home.nunique():,}. Choose one competition, or use the pooled model."
            )
        require_neural()
        teams = teams_of(games)
        training_sets = [team.training_set() for team in teams.values()]
        found = search(training_sets, seed, progress) if teams else []
        return cls(games, teams, dict(zip(teams, found, strict=True)))

    def best(self, count: int) -> ByTeam:
        """The average of each team's best `count` networks."""

        def rule(ranked: list[Ranked]) -> Rule:
            return lambda design: np.mean([each.network.predict(design) for each in ranked[:count]], axis=0)

        return ByTeam(self.games, self.teams, {name: rule(ranked) for name, ranked in self.ranked.items()})
