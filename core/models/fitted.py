"""What a fitted model can do."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..matches import Matches
from ..names import find
from ..scores import ScoreGrid
from ..types import Bools, Floats, Ints
from .laws import Poisson

_DRIFT_STAGES = 3


class Forecaster(Protocol):
    """Anything that gives the chances of a win, a draw and a loss."""

    def outcomes(self, fixtures: Matches) -> Floats:
        """(n, 3): home win, draw, away win. NaN where it has no forecast."""
        ...


@dataclass(frozen=True, eq=False, kw_only=True)
class ScoreModel:
    """A model of scores: log rate = level + home advantage + the scorer's attack - the opponent's defence.

    Higher is better for both strengths. A model with another equation overrides `rates`.
    """

    matches: Matches  # what it was fitted to
    law: Poisson
    level: float
    home_advantage: float
    attack: Floats
    defence: Floats
    drift: float = 0.0  # the variance that a team's quality, (attack + defence) / 2, gains in a day
    remarks: tuple[str, ...] = ()

    @property
    def teams(self) -> tuple[str, ...]:
        return self.matches.teams

    @cached_property
    def notices(self) -> tuple[str, ...]:
        """What a user should know about this fit."""
        groups = _groups(self.matches)
        apart = f"{groups} groups of teams have never met, even indirectly, so they are taken to be equally strong."
        return (*self.remarks, apart) if groups > 1 else self.remarks

    @cached_property
    def covariance(self) -> Floats:
        """The posterior covariance of the attacks, the defences, the level and the home advantage, in that order."""
        raise NotImplementedError

    def rates(self, sides: Ints, neutral: Bools) -> Floats:
        """(2, n): the goal rates of the home and away sides. At a neutral venue they share the home advantage."""
        return np.exp(
            self.level + self.home_advantage * at_home(neutral) + self.attack[sides] - self.defence[sides[::-1]]
        )

    def grids(self, fixtures: Matches) -> ScoreGrid:
        return self.law.grid(*self.rates(sides_in(self.teams, fixtures), fixtures.neutral))

    def outcomes(self, fixtures: Matches) -> Floats:
        return self.grids(fixtures).outcomes

    def predict(self, home: str, away: str, neutral: bool = False) -> ScoreGrid:
        return self.grids(pairing(self.matches, home, away, neutral))[0]

    def ahead(self, days_ahead: Floats) -> "ScoreModel":
        """The model for a run of matches that many days away, which differs where today's form will fade."""
        return self

    def loadings(self, sides: Ints, neutral: Bools, days_ahead: Floats) -> Floats:
        """(2, n, k): `rates * exp(loadings @ z)`, with z standard normal, draws the rates of one possible future.

        It holds the doubt about today's strengths and their drift until each match, in a few straight stages.
        """
        teams, local = np.unique(sides, return_inverse=True)
        count, total = len(teams), len(self.teams)
        used = np.r_[teams, total + teams, 2 * total, 2 * total + 1]
        values, vectors = np.linalg.eigh(self.covariance[np.ix_(used, used)])
        root = (vectors * np.sqrt(values.clip(0))) @ vectors.T
        today = root[local] - root[count + local[::-1]] + root[-2] + at_home(neutral)[..., None] * root[-1]
        stage = days_ahead.max(initial=0) / _DRIFT_STAGES
        if not self.drift or stage <= 0:
            return today
        elapsed = np.clip(days_ahead[:, None] / stage - np.arange(_DRIFT_STAGES), 0, 1) * np.sqrt(self.drift * stage)
        edge = np.eye(count)[local] - np.eye(count)[local[::-1]]
        return np.concatenate([today, (edge[..., None] * elapsed[:, None]).reshape(*sides.shape, -1)], -1)

    def strengths(self, teams: Ints) -> pd.DataFrame:
        """Attack, defence and their sum for each of `teams`, measured from those teams' mean, best first."""
        attack, defence = (values[teams] - values[teams].mean() for values in (self.attack, self.defence))
        return strength_table(self.matches.names(teams), attack, defence)


def sides_in(teams: tuple[str, ...], fixtures: Matches) -> Ints:
    """The fixtures' sides as indices into `teams`, which differ from their own if they came from another file."""
    if fixtures.teams == teams:
        return fixtures.sides
    ours = np.zeros(len(fixtures.teams), int)
    ours[fixtures.present] = [find(name, teams, "team") for name in fixtures.names(fixtures.present)]
    return ours[fixtures.sides]


def at_home(neutral: Bools) -> Floats:
    """(2, n): each side's share of the home advantage."""
    away = neutral * 0.5
    return np.array([1 - away, away])


def pairing(matches: Matches, home: str, away: str, neutral: bool = False) -> Matches:
    """One fixture between two named teams of `matches`."""
    sides = np.array([[find(name, matches.teams, "team")] for name in (home, away)])
    if sides[0] == sides[1]:
        raise TouchlineError("A team cannot play itself. Choose two different teams.")
    return matches.between(sides, neutral)


def _groups(matches: Matches) -> int:
    """How many unconnected groups, of three or more, the latest season's teams fall into."""
    sides, group = matches.results.sides, np.arange(len(matches.teams))
    while (group[sides[0]] != group[sides[1]]).any():
        np.minimum.at(group, sides, group[sides[::-1]])
        group = group[group]
    return int((np.bincount(group[matches[matches.season == matches.season[-1]].present]) >= 3).sum())


def strength_table(names: Ints, attack: Floats, defence: Floats, **more: Floats) -> pd.DataFrame:
    table = pd.DataFrame({"team": names, "attack": attack, "defence": defence, "overall": attack + defence, **more})
    return table.sort_values("overall", ascending=False, ignore_index=True)
