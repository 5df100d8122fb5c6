"""What the user knows and the results do not: that a team is so many goals a match better or worse than they say."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from ..basics import Bools, Floats, Ints, TouchlineError
from ..basics.text import listed, long_date
from ..matches import Matches
from . import ScoreModel
from .laws import Poisson

MAX_ADJUSTMENT = 10.0  # goals a match, either way
_NEWTON_STEPS = 4  # one is exact where a law's mean is linear in its rates
_NUDGE = 1e-4  # goals, to measure a slope
# The matches in which a fit learns half of a sudden change in a team with a long record, by its best kind of evidence.
_HALF_LEARNT_IN = {"odds": 3, "xg": 20, "shots": 20, "goals": 30}
_WORTH_OF_THE_PRIOR = 6  # matches. A short record is half outweighed by as many matches again, and these


class Adjustment(NamedTuple):
    team: str
    goals: float  # added to the team's expected goal difference in every match


class DatedAdjustment(NamedTuple):
    """An adjustment as it was made. One that has neither `since` nor `played` never fades."""

    team: str
    goals: float
    since: date | None = None  # it was made on the results up to this day
    played: int | None = None  # where the results have no dates, how many the team had

    @classmethod
    def made(cls, team: str, goals: float, known: Matches, until: date | None) -> Self:
        """One that is as of the results `known`."""
        if not known.dated:
            return cls(team, float(goals), played=len(_results_of(team, known)))
        eve = np.nanmin(known.date) - np.timedelta64(1, "D")
        return cls(team, float(goals), until or known.latest_day.item() or eve.item())

    def faded(self, known: Matches, evidence: Sequence[str]) -> Adjustment:
        """What is left of it: the share of such a change that a fit has yet to learn from the team's later results."""
        results = _results_of(self.team, known)
        if self.since:
            later = int((results.date > np.datetime64(self.since)).sum())
        else:
            later = 0 if self.played is None else max(len(results) - self.played, 0)
        if not later:
            return Adjustment(self.team, self.goals)
        by_evidence = min(_HALF_LEARNT_IN[kind] for kind in ("goals", *evidence))
        half_life = min(len(results) - later + _WORTH_OF_THE_PRIOR, by_evidence)
        return Adjustment(self.team, round(self.goals * 0.5 ** (later / half_life), 3))


Adjustments = tuple[Adjustment, ...]
DatedAdjustments = tuple[DatedAdjustment, ...]


def with_adjustment(adjustments: DatedAdjustments, new: DatedAdjustment) -> DatedAdjustments:
    """The adjustments with this team's replaced, in order of name. An adjustment of 0 removes it."""
    if not abs(new.goals) <= MAX_ADJUSTMENT:
        raise TouchlineError(f"An adjustment must be from -{MAX_ADJUSTMENT:g} to {MAX_ADJUSTMENT:g} goals a match.")
    kept = [other for other in adjustments if other.team != new.team]
    return tuple(sorted([*kept, new] if new.goals else kept))


def parse_adjustment(text: str) -> Adjustment:
    """One typed as Arsenal=-0.3."""
    team, _, number = text.rpartition("=")
    try:
        goals = float(number.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        goals = None
    if goals is None or not team.strip():
        raise TouchlineError(f'"{text}" is not an adjustment. Write the team and its goals a match, like Arsenal=-0.3.')
    return Adjustment(team.strip(), goals)


def describe(adjustments: Adjustments, as_made: DatedAdjustments) -> str:
    """A sentence that names them all, and what any has faded from, or nothing. It holds the user's text."""
    made, named = {one.team: one for one in as_made}, []
    for team, goals in adjustments:
        when = f" of {long_date(since)}" if (since := made[team].since) else ""
        faded = "" if goals == made[team].goals else f" (faded from the {made[team].goals:+g}{when})"
        named.append(f"{team} {goals:+g}{faded}")
    return f"Adjusted by hand, in goals a match: {listed(named)}." if named else ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Adjusted(ScoreModel):
    """A fitted model whose rates are moved. Its strengths and their uncertainty are still those of the fit."""

    fitted: ScoreModel
    goals: Floats  # each team's adjustment

    def rates(self, sides: Ints, neutral: Bools) -> Floats:
        rates = self.fitted.rates(sides, neutral).copy()
        change = self.goals[sides[0]] - self.goals[sides[1]]
        moves = change != 0
        rates[:, moves] = _moved_rates(self.law, rates[:, moves], change[moves])
        return rates

    def ahead(self, days_ahead: Floats) -> Self:
        """Form fades, and an adjustment does not."""
        later = self.fitted.ahead(days_ahead)
        return replace(self, fitted=later, **_shared_fields(later))

    @cached_property
    def notices(self) -> tuple[str, ...]:
        return self.fitted.notices

    def covariance_of(self, teams: Ints) -> Floats:
        return self.fitted.covariance_of(teams)

    def loadings(self, sides: Ints, neutral: Bools, days_ahead: Floats) -> Floats:
        return self.fitted.loadings(sides, neutral, days_ahead)

    def strengths(self, teams: Ints) -> pd.DataFrame:
        return self.fitted.strengths(teams)


def adjust(model: ScoreModel, adjustments: Adjustments) -> ScoreModel:
    """The model with these teams' expected goal differences moved, without a new fit."""
    if not adjustments:
        return model
    return Adjusted(fitted=model, goals=_by_team(adjustments, model.teams), **_shared_fields(model))


def adjust_profile(profile: pd.DataFrame, adjustments: Adjustments, additive: bool) -> pd.DataFrame:
    """A `teams.profile` with each team moved against the average side, and a column that says by how much.

    `additive` says that attack and defence are in goals, and not in log goals.
    """
    if not adjustments:
        return profile
    change = _by_team(adjustments, profile.team.tolist())
    goals = profile[["scores", "concedes"]].to_numpy().T
    scores, concedes = _with_difference(goals, profile.margin.to_numpy() + change)
    lift = change / 2 if additive else np.log(scores / goals[0])
    moved = profile.assign(scores=scores, concedes=concedes, adjustment=change)
    moved[["margin", "low", "high"]] += change[:, None]
    moved[["attack", "defence", "overall"]] += np.outer(lift, [1, 1, 2])
    return moved.sort_values("margin", ascending=False, ignore_index=True)


def _results_of(team: str, known: Matches) -> Matches:
    results = known.results
    return results[np.isin(results.sides, np.flatnonzero(np.array(known.teams) == team)).any(0)]


def _by_team(adjustments: Adjustments, teams: Sequence[str]) -> Floats:
    goals = dict(adjustments)
    return np.array([goals.get(team, 0.0) for team in teams])


def _shared_fields(model: ScoreModel) -> dict:
    return {field.name: getattr(model, field.name) for field in fields(ScoreModel)}


def _moved_rates(law: Poisson, rates: Floats, change: Floats) -> Floats:
    """The (2, n) rates at which the home side's expected margin under this law is greater by `change`."""

    def margin(difference: Floats) -> Floats:
        home, away = law.mean(_with_difference(rates, difference))
        return home - away

    difference = rates[0] - rates[1]
    wanted = margin(difference) + change
    for _ in range(_NEWTON_STEPS):
        reached = margin(difference)
        slope = (margin(difference + _NUDGE) - reached) / _NUDGE
        difference = difference + (wanted - reached) / slope
    return _with_difference(rates, difference)


def _with_difference(rates: Floats, difference: Floats) -> Floats:
    """The pairs of rates with this difference and the same product.

    One rate is multiplied by what the other is divided by, as when a side's attack and defence change alike. So
    neither can reach zero.
    """
    total = np.sqrt(difference**2 + 4 * rates[0] * rates[1])
    return np.array([total + difference, total - difference]) / 2
