"""What a league decides off the pitch, deductions and awarded results, as far as they are known at the cut-off."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import TouchlineError
from ..matches import Matches
from ..names import find
from ..snapshot import Snapshot
from ..types import Ints
from .presets import called, first_year
from .rules import Award, Deduction


def adjustments(stopped: Snapshot, deductions: Sequence[Deduction]) -> Ints:
    """The points added to each of the league's teams."""
    added = np.zeros(len(stopped.league.present), int)
    for deduction in deductions:
        if _same_season(deduction.season, stopped.label):
            in_force = _has_come(np.datetime64(deduction.date, "D"), stopped)
            added[find_team(deduction.team, stopped)] -= deduction.points * in_force
    return added


def with_awards(stopped: Snapshot, awards: Sequence[Award], meetings: int) -> Matches:
    """The league with each award in the place of a match between its teams at its ground.

    That is the match of its date, or else one without a result, listed or not, or else the latest.
    """
    league, unplayed, taken = stopped.league, ~stopped.actual.played, np.zeros(0, int)
    for award in awards:
        if not _same_season(award.season, stopped.label):
            continue
        sides = league.present[[[find_team(name, stopped)] for name in (award.home, award.away)]]
        if sides[0] == sides[1]:
            raise TouchlineError(f"An awarded result has {award.home} playing itself.")
        day, pairing = np.datetime64(award.date, "D"), np.flatnonzero((league.sides == sides).all(0))
        free = np.setdiff1d(pairing, taken)
        rows = [*free[league.date[free] == day], *free[unplayed[free]]]
        if not rows and len(pairing) < max((meetings + 1) // 2, 1):
            rows, unplayed = [len(league)], np.append(unplayed, True)
            league += replace(league.between(sides), date=np.array([day]))
        if not (rows := [*rows, *free[::-1]]):
            raise TouchlineError(f"{award.home} v {award.away} has more awarded results than matches.")
        row, taken = rows[0], np.append(taken, rows[0])
        if league.played[row] or (unplayed[row] and _has_come(league.date[row], stopped)):
            chosen = np.arange(len(league)) == row
            goals = np.where(chosen, [[award.home_goals], [award.away_goals]], league.goals)
            league = replace(league, goals=goals, awarded=league.awarded | chosen)
    return league


def find_team(name: str, stopped: Snapshot) -> int:
    """A team's place among the league's, from its name or from words that only its name has."""
    names = list(stopped.league.names(stopped.league.present))
    found = called(name, names)
    return found[0] if len(found) == 1 else find(name, names, "team in this season")


def _has_come(day: np.datetime64, stopped: Snapshot) -> bool:
    """Whether something of this date is known. It is if it has no date, or if no result is hidden."""
    hidden = stopped.actual.date[stopped.actual.played & ~stopped.league.played]
    return not (len(hidden) and (day > np.datetime64(stopped.until) if stopped.until else day >= hidden[0]))


def _same_season(written: str, label: str) -> bool:
    return written in ("", label) or not label or (first_year(written) or 0) == first_year(label)
