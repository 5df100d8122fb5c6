"""The extended Kalman filter that follows the strength of every team and division from match to match."""

import copy
from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np

from ...basics import Bools, Floats, Ints
from .evidence import GOALS, Evidence
from .grounds import HomeGrounds
from .slots import (
    BASE,
    FORM,
    HOME,
    LASTING,
    OF_A_DIVISION,
    OF_THE_VENUE,
    SHARED,
    STRENGTH,
    SUPREMACY,
    TEMPO,
    coefficients,
    dynamics,
    of_a_team,
)
from .state import SINGLE, State


class View(NamedTuple):
    """How the state is read as strengths."""

    day: int
    form_share: float  # of today's form that counts
    teams: Ints  # those whose divisions, on average, set the base and the zero of strength


class Filter:
    """`spread` scales how much teams differ, against a leading European league."""

    def __init__(self, teams: int, evidence: Evidence, spread: float, day: int) -> None:
        self.evidence, self.constants, self.spread = evidence, evidence.constants, spread
        self.team_kinds = of_a_team(evidence)
        self.in_leagues = True
        self.state = State(dynamics(evidence, spread, self.in_leagues))
        self.state.add(np.array(SHARED), 1, day)
        self.divisions: dict[int, Ints] = {}  # the slots of each
        # For each team: the shared slots, its division's and its own, in order of kind. They are 0 until it enters.
        self.slots = np.zeros((teams, LASTING + len(self.team_kinds)), int)
        self.grounds = HomeGrounds(np.zeros(teams), np.full(teams, (self.constants.ground_sd * min(spread, 1)) ** 2))

    @property
    def entered(self) -> Ints:
        return np.flatnonzero(self.slots[:, LASTING])

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.state, twin.divisions, twin.slots = self.state.copy(), self.divisions.copy(), self.slots.copy()
        return twin

    def set_in_leagues(self, in_leagues: bool) -> None:
        if in_leagues != self.in_leagues:
            self.in_leagues = in_leagues
            self.state.dynamics = dynamics(self.evidence, self.spread, in_leagues)

    def add(self, division_of: Mapping[int, int], day: int) -> None:
        """Extend the state with those of these teams and divisions that it lacks, as average ones."""
        divisions = [division for division in dict.fromkeys(division_of.values()) if division not in self.divisions]
        self.divisions |= zip(divisions, self.state.add(np.array(OF_A_DIVISION), len(divisions), day), strict=True)
        teams = [team for team in division_of if not self.slots[team, LASTING]]
        for team, own in zip(teams, self.state.add(self.team_kinds, len(teams), day), strict=True):
            self.slots[team] = [*SHARED, *self.divisions[division_of[team]], *own]

    def learn(self, evidence: Evidence, rows: slice, sides: Ints, neutral: Bools, day: int) -> Floats:
        """Update on a few matches at once, and return the (2, matches) supremacy and tempo expected of them."""
        sources = evidence.sources_in(rows)
        used, design = self._design(sides, neutral, sources)
        prediction = self.state.predict(used, day)
        expected = (design @ prediction.mean[:, None, :, None])[..., 0]
        expected[SUPREMACY] += self.grounds.edge[sides].sum(axis=0) * ~neutral
        innovation, noise_variance = evidence.measure(rows, sources, expected)
        if not evidence.goals_rate_teams:
            design[:, GOALS, :, self.state.kind[used] >= LASTING] = 0
        elif not self.in_leagues:
            by_goals = innovation[SUPREMACY, GOALS, ~neutral], noise_variance[SUPREMACY, GOALS, ~neutral]
            self.grounds = self.grounds.after(sides[:, ~neutral], *by_goals, self.constants.ground_drift)
        design = design.reshape(2, -1, len(used))
        self.state.update(prediction, design, innovation.reshape(2, -1), noise_variance.reshape(2, -1))
        return expected[:, GOALS]

    def strengths(self, view: View) -> tuple[Floats, Floats, Floats]:
        """The base, (2,), each team's quality and pace, (2, teams), and what it adds to the base's supremacy."""
        entered, mean = self.entered, self.state.mean_on(view.day)
        totals = self._totals(mean, entered, view)
        base = totals[:, -1]
        base[SUPREMACY] += 2 * self.grounds.edge[view.teams].mean()
        strengths = np.zeros((2, len(self.slots)))
        strengths[:, entered] = totals[:, :-1]
        edges = self.grounds.edge + mean[SUPREMACY, self.slots[:, HOME]]
        edges = np.where(self.slots[:, LASTING], edges - edges[view.teams].mean(), 0)
        return base, strengths, edges

    def covariance_of(self, teams: Ints, view: View) -> Floats:
        """(2, teams + 1, teams + 1): the covariance of these teams' `strengths`, and then of the base."""
        has_entered = self.slots[teams, LASTING] > 0
        used = np.unique(self.slots[np.union1d(teams[has_entered], view.teams)])
        weights = self._totals(np.array([self.state.selection(used)] * 2), teams[has_entered], view)
        places = np.flatnonzero(np.append(has_entered, True))
        covariance = self.state.dynamics.variance[:, LASTING, None, None] * np.eye(len(teams) + 1)
        covariance[:, places[:, None], places] = weights.mT @ self.state.predict(used, view.day).covariance @ weights
        return covariance

    def _totals(self, values: Floats, teams: Ints, view: View) -> Floats:
        """From the slots, on the last axis, to each team's strength and then the base."""
        usual_strength = values[..., self.slots[view.teams, STRENGTH]].mean(axis=-1, keepdims=True)
        usual_home = values[..., self.slots[view.teams, HOME]].mean(axis=-1, keepdims=True)
        of_division = values[..., self.slots[teams, STRENGTH]] - usual_strength
        strengths = of_division + values[..., self.slots[teams, LASTING]]
        if FORM in self.team_kinds:
            strengths += view.form_share * values[..., self.slots[teams, FORM]]
        base = values[..., [BASE]] + 2 * np.array([usual_home[SUPREMACY], usual_strength[TEMPO]])
        return np.concatenate([strengths, base], axis=-1)

    def _design(self, sides: Ints, neutral: Bools, sources: tuple[int, ...]) -> tuple[Ints, Floats]:
        """The slots that these matches use, and (2, sources, matches, those slots): what each measurement sums."""
        needed, of_home, of_away = coefficients(tuple(self.team_kinds.tolist()), sources)
        by_side = self.slots[sides][..., needed]
        used = np.flatnonzero(np.bincount(by_side.ravel()))
        home, away = used.searchsorted(by_side)
        match = np.arange(len(neutral))[:, None]
        design = np.zeros((2, len(sources), len(neutral), len(used)), SINGLE)
        design[..., match, home] = of_home
        design[..., match, away] += of_away
        design[SUPREMACY] *= ~np.outer(neutral, OF_THE_VENUE[self.state.kind[used]])
        return used, design
