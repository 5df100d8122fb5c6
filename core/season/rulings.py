"""What a league decides off the pitch, deductions and awarded results, as far as they are known at the cut-off."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..errors import TouchlineError
from ..matches import Matches
from ..names import find, fold
from ..scores import written
from ..snapshot import TOURNAMENTS, Snapshot, first_year
from ..types import Bools
from .rules import Award, Deduction, Withdrawal

_LIVE = np.timedelta64(75, "D")  # results this recent are those of today's table, even over a winter break
_A_ROUND = np.timedelta64(6, "D")


class Penalty(NamedTuple):
    """A deduction that is in force."""

    team: int  # its index in the data
    points: int
    day: np.datetime64
    after_split: bool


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


def penalties(
    stopped: Snapshot, deductions: Sequence[Deduction], day: np.datetime64
) -> tuple[list[Penalty], list[str]]:
    """The deductions made by `day`, and a note on those that have still to come."""
    in_force, notes = [], []
    for deduction in deductions:
        if not same_season(deduction.season, stopped.label):
            continue
        team, made = find_team(deduction.team, stopped), np.datetime64(deduction.date, "D")
        if not made > day:
            in_force.append(Penalty(team, deduction.points, made, deduction.after_split))
        elif not stopped.hides_results:
            notes.append(f"{deduction.team} {-deduction.points:+} counts from {deduction.date}, and not yet.")
    return in_force, notes


def withdrawals(stopped: Snapshot, given: Sequence[Withdrawal], replayed: bool) -> tuple[list[int], dict[int, int]]:
    """The teams whose results are struck out, and for those whose results stand, the goals by which they lose the rest.

    A team whose every result the data mark as expunged is struck out too.
    """
    current, day = stopped.current, last_known_day(stopped, finished=False)
    marked, counted = (current[rows].present for rows in (current.expunged, stopped.is_played & ~current.expunged))
    struck_out, standing = np.setdiff1d(marked, counted).tolist(), {}
    # Its opponents may have no other result yet either, but each has only one that is expunged.
    struck_out = [team for team in struck_out if (current.sides[:, current.expunged] == team).sum() > 1]
    for withdrawal in given:
        if not same_season(withdrawal.season, stopped.label):
            continue
        team = find_team(withdrawal.team, stopped)
        if stopped.hides_results and np.datetime64(withdrawal.date, "D") > day:
            continue
        if not withdrawal.results_stand:
            struck_out.append(team)
        elif withdrawal.date or not replayed:
            standing[team] = withdrawal.goals
    return struck_out, standing


def without_withdrawn(matches: Matches, withdrawn: dict[int, int]) -> tuple[Bools, Matches]:
    """The rows that are kept, and those matches, once each withdrawn team's fixtures are awarded or dropped."""
    conceded = np.full(len(matches.teams), -1)
    conceded[list(withdrawn)] = list(withdrawn.values())
    by_side = conceded[matches.sides]
    is_forfeited = ~matches.played & (by_side >= 0).any(0)
    is_awarded = is_forfeited & (by_side.max(0) > 0) & (by_side.min(0) < 0)
    goals = np.where(is_awarded, by_side[::-1].clip(0), matches.goals)
    kept = is_awarded | ~is_forfeited
    return kept, replace(matches, goals=goals, awarded=matches.awarded | is_awarded)[kept]


def with_awards(
    stopped: Snapshot, awards: Sequence[Award], meetings: int, replayed: bool = False
) -> tuple[Matches, list[str]]:
    """The season's matches with each award in a match's place, and notes on results replaced and awards to come.

    An award with no date counts at any cut-off. When the season is `replayed` it counts only from its match.
    """
    league, notes = stopped.current, []
    taken: list[int] = []
    for award in awards:
        if not same_season(award.season, stopped.label):
            continue
        league, row = _awarded_match(award, stopped, league, taken, meetings)
        taken.append(row)
        text = f"The award of {award.home} {award.home_goals}-{award.away_goals} {award.away}"
        if award.double_forfeit:
            text = f"The double forfeit of {award.home} v {award.away}"
        if league.played[row]:
            notes.append(f"{text} replaces the result {written(league.goals[:, [row]])[0]}.")
        elif (award.date or replayed) and _is_after_cut_off(league, row, stopped):
            notes.append(f"{text} is after the cut-off, and not yet counted.")
            continue
        chosen = np.arange(len(league)) == row
        league = league.hide(chosen)
        score = [[0], [0]] if award.double_forfeit else [[award.home_goals], [award.away_goals]]
        forfeited = league.double_forfeit | (chosen & award.double_forfeit)
        goals = np.where(chosen, score, league.goals)
        league = replace(league, goals=goals, awarded=league.awarded | chosen, double_forfeit=forfeited)
    return league, notes


def _awarded_match(
    award: Award, stopped: Snapshot, league: Matches, taken: list[int], meetings: int
) -> tuple[Matches, int]:
    """The row of the award's match: that of its date, or else one without a result, or else the latest.

    A match that the data leave out is added to the league.
    """
    sides = np.array([[find_team(name, stopped)] for name in (award.home, award.away)])
    if sides[0] == sides[1]:
        raise TouchlineError(f"An awarded result has {award.home} playing itself.")
    day = np.datetime64(award.date, "D")
    pairing = np.flatnonzero((league.sides == sides).all(0))
    free = np.setdiff1d(pairing, taken)  # an added match is always taken, so these are all rows of the data
    on_the_day = free[league.date[free] == day]
    if not league.knockout[pairing].all():  # a tie is awarded only by its date, if its teams also meet in the table
        pairing, free = pairing[~league.knockout[pairing]], free[~league.knockout[free]]
    without_result = free[~stopped.is_played[free]]
    if likely := [*on_the_day, *without_result]:
        return league, likely[0]
    if len(pairing) < max((meetings + 1) // 2, 1):
        return league + replace(stopped.league.between(sides), date=np.array([day])), len(league)
    if not len(free):
        raise TouchlineError(f"{award.home} v {award.away} has more awarded results than matches.")
    return league, free[-1]


def _is_after_cut_off(league: Matches, row: int, stopped: Snapshot) -> bool:
    is_hidden = row < len(stopped.is_played) and stopped.is_played[row]
    return bool(is_hidden or (stopped.hides_results and league.date[row] > last_known_day(stopped, finished=False)))


def find_team(name: str, stopped: Snapshot) -> int:
    """The index in the data of one of this season's teams."""
    teams = stopped.league.present
    return int(teams[find_name(name, list(stopped.league.names(teams)))])


def find_name(name: str, teams: Sequence[str]) -> int:
    """A team's place among `teams`, from its name or from words that only its name has."""
    found = called(name, teams)
    return found[0] if len(found) == 1 else find(name, teams, "team in this season")


def called(name: str, teams: Sequence[str]) -> list[int]:
    """The teams with this name, or failing that with all of its words, as "Bolton" has in "Bolton Wanderers FC"."""
    if name in teams:
        return [teams.index(name)]
    words = set(map(fold, name.split()))
    exact = [index for index, team in enumerate(teams) if fold(team) == fold(name)]
    return exact or [index for index, team in enumerate(teams) if words and words <= set(map(fold, team.split()))]


def same_season(given: str, label: str) -> bool:
    return (
        given in ("", label)
        or not label
        or ((first_year(given) or 0) == first_year(label) and _part(given) in ("", _part(label)))
    )


def _part(label: str) -> str:
    return next((part for part in TOURNAMENTS if part.lower() in label.lower()), "")
