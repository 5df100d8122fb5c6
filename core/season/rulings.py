"""What a league decides off the pitch, deductions and awarded results, as far as they are known at the cut-off."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import TouchlineError
from ..matches import Matches
from ..names import find, fold
from ..scores import written
from ..snapshot import Snapshot, first_year
from ..types import Ints
from .rules import Award, Deduction

_LIVE = np.timedelta64(75, "D")  # results this recent are those of today's table, even over a winter break
_A_ROUND = np.timedelta64(6, "D")


def last_known_day(stopped: Snapshot, finished: bool) -> np.datetime64:
    """The day that the table is of. Nothing dated later counts in it.

    A `finished` season's table is today's, since points are sometimes taken after the last match.
    """
    today, until = np.datetime64(datetime.date.today()), np.datetime64(stopped.until, "D")
    if stopped.hides_results:
        return until if stopped.until else stopped.first_hidden_day - 1
    latest = stopped.latest_day
    if stopped.until and until != latest:
        return until
    if finished or np.isnat(latest) or today - latest <= _LIVE:
        return np.fmax(today, latest)
    return until if stopped.until else latest + _A_ROUND


def adjustments(stopped: Snapshot, deductions: Sequence[Deduction], day: np.datetime64) -> tuple[Ints, list[str]]:
    """The points added to each of the league's teams by `day`, and a note on those that have still to come."""
    added, notes = np.zeros(len(stopped.league.present), int), []
    for deduction in deductions:
        if not same_season(deduction.season, stopped.label):
            continue
        team = find_team(deduction.team, stopped)
        if not np.datetime64(deduction.date, "D") > day:
            added[team] -= deduction.points
        elif not stopped.hides_results:
            notes.append(f"{deduction.team} {-deduction.points:+} counts from {deduction.date}, and not yet.")
    return added, notes


def with_awards(
    stopped: Snapshot, awards: Sequence[Award], meetings: int, replayed: bool = False
) -> tuple[Matches, list[str]]:
    """The league with each award in the place of a match, and a note on each result replaced or award still to come.

    An award with no date counts at any cut-off. When the season is `replayed` it counts only from its match.
    """
    league, notes = stopped.league, []
    taken: list[int] = []
    for award in awards:
        if not same_season(award.season, stopped.label):
            continue
        league, row = _awarded_match(award, stopped, league, taken, meetings)
        taken.append(row)
        text = f"The award of {award.home} {award.home_goals}-{award.away_goals} {award.away}"
        if league.played[row]:
            notes.append(f"{text} replaces the result {written(league.goals[:, [row]])[0]}.")
        elif (award.date or replayed) and _is_after_cut_off(league, row, stopped):
            notes.append(f"{text} is after the cut-off, and not yet counted.")
            continue
        chosen = np.arange(len(league)) == row
        league = league.hide(chosen)
        goals = np.where(chosen, [[award.home_goals], [award.away_goals]], league.goals)
        league = replace(league, goals=goals, awarded=league.awarded | chosen)
    return league, notes


def _awarded_match(
    award: Award, stopped: Snapshot, league: Matches, taken: list[int], meetings: int
) -> tuple[Matches, int]:
    """The row of the award's match: that of its date, or else one without a result, or else the latest.

    A match that the data leave out is added to the league.
    """
    sides = stopped.league.present[[[find_team(name, stopped)] for name in (award.home, award.away)]]
    if sides[0] == sides[1]:
        raise TouchlineError(f"An awarded result has {award.home} playing itself.")
    day = np.datetime64(award.date, "D")
    pairing = np.flatnonzero((league.sides == sides).all(0))
    free = np.setdiff1d(pairing, taken)  # an added match is always taken, so these are all rows of the data
    on_the_day, without_result = free[league.date[free] == day], free[~stopped.actual.played[free]]
    if likely := [*on_the_day, *without_result]:
        return league, likely[0]
    if len(pairing) < max((meetings + 1) // 2, 1):
        return league + replace(league.between(sides), date=np.array([day])), len(league)
    if not len(free):
        raise TouchlineError(f"{award.home} v {award.away} has more awarded results than matches.")
    return league, free[-1]


def _is_after_cut_off(league: Matches, row: int, stopped: Snapshot) -> bool:
    is_hidden = row < len(stopped.actual) and stopped.actual.played[row]
    return bool(is_hidden or (stopped.hides_results and league.date[row] > last_known_day(stopped, finished=False)))


def find_team(name: str, stopped: Snapshot) -> int:
    """A team's place among the league's, from its name or from words that only its name has."""
    names = list(stopped.league.names(stopped.league.present))
    found = called(name, names)
    return found[0] if len(found) == 1 else find(name, names, "team in this season")


def called(name: str, teams: Sequence[str]) -> list[int]:
    """The teams with this name, or failing that with all of its words, as "Bolton" has in "Bolton Wanderers FC"."""
    words = set(map(fold, name.split()))
    exact = [index for index, team in enumerate(teams) if fold(team) == fold(name)]
    return exact or [index for index, team in enumerate(teams) if words and words <= set(map(fold, team.split()))]


def same_season(given: str, label: str) -> bool:
    return given in ("", label) or not label or (first_year(given) or 0) == first_year(label)
