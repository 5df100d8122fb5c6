"""The models with one fit for each home team: its mean crowd, linear regression, and the paper's networks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..extras import NEURAL_MISSING, has_neural
from ..types import Floats, Progress
from .columns import COLUMN
from .days import PERIOD
from .grounds import Grounds
from .standing import MEASURES, SIDES

if TYPE_CHECKING:
    from .networks import Ranked

MIN_GAMES = 8  # a team with fewer known crowds is forecast by its mean
MAX_NETWORK_GAMES = 10_000  # about ten minutes of training for five folds
SCALE = 0.4  # gives a log share about the spread of the share itself, which the paper's L1 penalties suit
_MOST_KINDS = 24  # of one input, the commonest first: rare visitors would only widen the network
_INPUTS = (
    *("day", "month", "weekday", "day_off", "summer", "venue", "away", "derby", "meeting"),
    *(f"{side}_{measure}" for side in SIDES for measure in MEASURES),
)

Rule = Callable[[Floats], Floats]
"""From a team's inputs to the log of the share of capacity, measured from its mean and times `SCALE`."""


@dataclass(frozen=True, eq=False)
class Team:
    """One home team's games as numbers: categories are one-hot, and the rest run from 0 to 2."""

    games: pd.DataFrame
    grounds: Grounds
    kinds: dict[str, Floats]
    ranges: dict[str, tuple[float, float]]

    @classmethod
    def of(cls, games: pd.DataFrame, grounds: Grounds) -> Self:
        kinds, ranges = {}, {}
        for name in (*_INPUTS, *(name for name in games if name.startswith((PERIOD, COLUMN)))):
            values = games[name]
            if values.nunique() < 2:
                continue
            if pd.api.types.is_numeric_dtype(values):
                ranges[name] = float(values.min()), float(values.max())
            else:
                kinds[name] = values.value_counts().index[:_MOST_KINDS].to_numpy()
        return cls(games, grounds, kinds, ranges)

    @property
    def about(self) -> list[str]:
        """The input behind each column."""
        return [*self.ranges, *(name for name, kinds in self.kinds.items() for _ in kinds)]

    def inputs(self, games: pd.DataFrame) -> Floats:
        """Centred on the games learnt from. An unknown value is the mean, and a number stays in the range seen."""
        seen = self._columns(self.games)
        return np.nan_to_num(self._columns(games) - np.nanmean(seen, 0))

    def _columns(self, games: pd.DataFrame) -> Floats:
        scaled = [(games[name].to_numpy(float) - low) / (high - low) for name, (low, high) in self.ranges.items()]
        one_hot = [games[name].to_numpy()[:, None] == kinds for name, kinds in self.kinds.items()]
        return np.column_stack([np.empty((len(games), 0)), *(2 * each.clip(0, 1) for each in scaled), *one_hot])

    def capacity(self, games: pd.DataFrame) -> Floats:
        return np.nan_to_num(self.grounds.capacity(games), nan=self.games.crowd.max())

    def lesson(self) -> tuple[Floats, Floats]:
        return self.inputs(self.games), SCALE * (self._log_shares - self._log_shares.mean())

    @cached_property
    def _log_shares(self) -> Floats:
        return np.log(self.games.crowd.to_numpy() / self.capacity(self.games))

    def forecast(self, games: pd.DataFrame, rule: Rule) -> Floats:
        """Between half the emptiest share seen and a full house."""
        log_share = self._log_shares.mean() + rule(self.inputs(games)) / SCALE
        return np.exp(log_share.clip(self._log_shares.min() - np.log(2), 0)) * self.capacity(games)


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
        slopes = np.linalg.lstsq(*team.lesson(), rcond=1e-8)[0]
        return lambda x: x @ slopes

    teams = teams_of(games)
    return ByTeam(games, teams, {name: rule(team) for name, team in teams.items()})


@dataclass(frozen=True, eq=False)
class Networks:
    """The outcome of each team's grid search."""

    games: pd.DataFrame
    teams: dict[str, Team]
    ranked: dict[str, list["Ranked"]]

    @classmethod
    def search(cls, games: pd.DataFrame, seed: int, progress: Progress) -> Self:
        if len(games) > MAX_NETWORK_GAMES:
            raise TouchlineError(
                f"The networks take up to {MAX_NETWORK_GAMES:,} games, and there are {len(games):,}. "
                "Choose one competition, or use the pooled model."
            )
        if not has_neural():
            raise TouchlineError(NEURAL_MISSING)
        from .networks import search

        teams = teams_of(games)
        found = search([team.lesson() for team in teams.values()], seed, progress) if teams else []
        return cls(games, teams, dict(zip(teams, found, strict=True)))

    def best(self, count: int) -> ByTeam:
        """The average of each team's best `count` networks."""

        def rule(ranked: list["Ranked"]) -> Rule:
            return lambda x: np.mean([each.network(x) for each in ranked[:count]], 0)

        return ByTeam(self.games, self.teams, {name: rule(ranked) for name, ranked in self.ranked.items()})
