"""What a fitted model can do."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
import pandas as pd

from ..basics import Bools, Floats, Ints, TouchlineError
from ..clubs.connections import components
from ..clubs.index import TeamIndex
from ..matches import Matches
from ..scores import ScoreGrid, in_batches
from .laws import MAX_RATE, MIN_RATE, Poisson

_DRIFT_STAGES = 3
_SMALLEST_GROUP = 3  # teams: a lone newcomer, or one pair of them, is not a group apart


class Forecaster(Protocol):
    """Anything that gives the chances of a win, a draw and a loss."""

    def outcomes(self, fixtures: Matches) -> Floats:
        """(n, 3): home win, draw, away win. NaN where it has no forecast."""
        ...


@dataclass(frozen=True, eq=False, kw_only=True)
class ScoreModel:
    """A model of scores: log rate = level + home advantage + the scorer's attack - the opponent's defence.

    Higher is better for both strengths. A model with another equation overrides `raw_rates`.
    """

    matches: Matches  # what it was fitted to
    law: Poisson
    level: float
    home_advantage: float
    attack: Floats
    defence: Floats
    drift: float = 0.0  # the variance that a team's quality, (attack + defence) / 2, gains in a day
    remarks: tuple[str, ...] = ()
    attack_and_defence_apart: bool = True  # False where they are one rating, shown twice

    @property
    def teams(self) -> tuple[str, ...]:
        return self.matches.teams

    @cached_property
    def notices(self) -> tuple[str, ...]:
        """What a user should know about this fit."""
        notices = list(self.remarks)
        latest = self.matches[self.matches.season == self.matches.season[-1]].present
        groups = (np.bincount(components(self.matches.results)[latest]) >= _SMALLEST_GROUP).sum()
        if groups > 1:
            notices.append(
                f"{groups} groups of teams have never met, even indirectly, so they are taken to be equally strong."
            )
        if self._highest_rate(latest) >= MAX_RATE:
            notices.append(f"Some goal rates are held at {MAX_RATE:g} a match. Check the results for a mistyped score.")
        return tuple(notices)

    def _highest_rate(self, teams: Ints) -> float:
        """That of the best attack against any of `teams`."""
        best = teams[self.attack[teams].argmax()]
        others = teams[teams != best]
        sides = np.array([np.full(len(others), best), others])
        return float(self.rates(np.hstack([sides, sides[::-1]]), np.zeros(2 * len(others), bool)).max())

    @cached_property
    def covariance(self) -> Floats:
        """The posterior covariance of the attacks, the defences, the level and the home advantage, in that order."""
        return self.covariance_of(np.arange(len(self.teams)))

    def covariance_of(self, teams: Ints) -> Floats:
        """The rows and columns of `covariance` for these teams, the level and the home advantage."""
        raise NotImplementedError

    def rates(self, sides: Ints, neutral: Bools) -> Floats:
        """(2, n): the goal rates of the home and away sides. At a neutral venue they share the home advantage."""
        with np.errstate(over="ignore"):
            return self.raw_rates(sides, neutral).clip(MIN_RATE, MAX_RATE)

    def raw_rates(self, sides: Ints, neutral: Bools) -> Floats:
        """The model's equation, before its rates are held within bounds."""
        league = self.level + self.home_advantage * at_home(neutral)
        return np.exp(league + self.attack[sides] - self.defence[sides[::-1]])

    def expected_goals(self, sides: Ints, neutral: Bools) -> Floats:
        """(2, n): the mean goals of the home and away sides, which under some laws are not their rates."""
        return self.law.mean(self.rates(sides, neutral))

    def grids(self, fixtures: Matches) -> ScoreGrid:
        return self.law.grid(*self.rates(sides_in(self.teams, fixtures), fixtures.neutral))

    def outcomes(self, fixtures: Matches) -> Floats:
        home, away = self.rates(sides_in(self.teams, fixtures), fixtures.neutral)
        outcomes = np.empty((len(fixtures), 3))
        for rows in in_batches(0, len(fixtures)):
            outcomes[rows] = self.law.grid(home[rows], away[rows]).outcomes
        return outcomes

    def predict(self, home: str, away: str, neutral: bool = False) -> ScoreGrid:
        return self.grids(pairing(self.matches, home, away, neutral))[0]

    def about(self, teams: Ints) -> ScoreModel:
        """The fit that holds most of `teams`, which is this one unless it joins those of unconnected pools."""
        return self

    def ahead(self, days_ahead: Floats) -> ScoreModel:
        """The model for a run of matches that many days away, which differs where today's form will fade."""
        return self

    def loadings(self, sides: Ints, neutral: Bools, days_ahead: Floats) -> Floats:
        """(2, n, k): `rates * exp(loadings @ z)`, with z standard normal, draws the rates of one possible future.

        It holds the uncertainty of today's strengths, and their drift until each match.
        """
        teams, local = np.unique(sides, return_inverse=True)
        root = _square_root(self.covariance_of(teams))
        attack, defence, (level, home_advantage) = np.split(root, [len(teams), 2 * len(teams)])
        today = attack[local] - defence[local[::-1]] + level + at_home(neutral)[..., None] * home_advantage
        if not self.drift or days_ahead.max(initial=0) <= 0:
            return today
        return np.concatenate([today, self._drift_loadings(local, days_ahead)], axis=-1)

    def _drift_loadings(self, sides: Ints, days_ahead: Floats) -> Floats:
        """(2, n, teams * stages): each team's random walk in quality, as a few straight stages."""
        stage_days = days_ahead.max() / _DRIFT_STAGES
        share_elapsed = np.clip(days_ahead[:, None] / stage_days - np.arange(_DRIFT_STAGES), 0, 1)
        by_stage = share_elapsed * np.sqrt(self.drift * stage_days)
        is_scorer = np.eye(sides.max() + 1)[sides]
        by_team = is_scorer - is_scorer[::-1]
        return (by_team[..., None] * by_stage[:, None]).reshape(*sides.shape, -1)

    def strengths(self, teams: Ints) -> pd.DataFrame:
        """Attack, defence and their sum for each of `teams`, measured from those teams' mean, best first."""
        attack, defence = (values[teams] - values[teams].mean() for values in (self.attack, self.defence))
        return strength_table(self.matches.names(teams), attack, defence)


def sides_in(teams: tuple[str, ...], fixtures: Matches) -> Ints:
    """The fixtures' sides as indices into `teams`, which differ from their own if they came from another file."""
    if fixtures.teams == teams:
        return fixtures.sides
    ours = np.zeros(len(fixtures.teams), int)
    index = TeamIndex(teams)
    ours[fixtures.present] = [teams.index(index.resolve(name)) for name in fixtures.names(fixtures.present)]
    return ours[fixtures.sides]


def at_home(neutral: Bools) -> Floats:
    """(2, n): each side's share of the home advantage."""
    away = neutral * 0.5
    return np.array([1 - away, away])


def pairing(matches: Matches, home: str, away: str, neutral: bool = False) -> Matches:
    """One fixture between two named teams of `matches`."""
    index = TeamIndex(matches.teams)
    sides = np.array([[matches.teams.index(index.resolve(name))] for name in (home, away)])
    if sides[0] == sides[1]:
        raise TouchlineError("A team cannot play itself. Choose two different teams.")
    return matches.between(sides, neutral)


def _square_root(covariance: Floats) -> Floats:
    """The symmetric root, which unlike Cholesky's exists for a singular matrix."""
    values, vectors = np.linalg.eigh(covariance)
    return (vectors * np.sqrt(values.clip(0))) @ vectors.T


def strength_table(names: Ints, attack: Floats, defence: Floats, **more: Floats) -> pd.DataFrame:
    table = pd.DataFrame({"team": names, "attack": attack, "defence": defence, "overall": attack + defence, **more})
    return table.sort_values("overall", ascending=False, ignore_index=True)
