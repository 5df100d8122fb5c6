"""What a league decides off the pitch, deductions and awarded results, as far as they are known at the cut-off."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...basics import Bools, TouchlineError
from ...clubs.index import TeamIndex
from ...keys import meeting_meant
from ...matches import Matches
from ...scores import written
from ...snapshot import CutOff, Snapshot
from ..rules.stages import Knockout
from ..rules.value import Award, Deduction, Rules

_LIVE = np.timedelta64(75, "D")  # results this recent are those of today's table, even over a winter break
_A_ROUND = np.timedelta64(6, "D")


def last_known_day(stopped: Snapshot, finished: bool) -> np.datetime64:
    """The day that the table is of. Nothing dated later counts in it.

    A `finished` season's table is today's, since points are sometimes taken after the last match.
    """
    today, until = np.datetime64(CutOff().today), np.datetime64(stopped.until, "D")
    if stopped.hides_results:
        return until if stopped.until else stopped.first_hidden_day - np.timedelta64(1, "D")
    latest = stopped.current.latest_day
    if stopped.until and until != latest:
        return until
    if finished or np.isnat(latest) or today - latest <= _LIVE:
        return np.fmax(today, latest)
    return until if stopped.until else latest + _A_ROUND


def deductions_made(
    stopped: Snapshot, deductions: Sequence[Deduction], day: np.datetime64
) -> tuple[list[Deduction], list[str]]:
    """The deductions made by `day`, under their teams' full names, and a note on those that have still to come."""
    in_force, notes = [], []
    for deduction in (one for one in deductions if stopped.is_named(one.season)):
        team = stopped.known.teams[find_team(deduction.team, stopped)]
        if not np.datetime64(deduction.date, "D") > day:
            in_force.append(replace(deduction, team=team))
        elif not stopped.hides_results:
            notes.append(f"{deduction.team} {-deduction.points:+} counts from {deduction.date}, and not yet.")
    return in_force, notes


def withdrawals(stopped: Snapshot, rules: Rules, replayed: bool) -> tuple[list[int], dict[int, int]]:
    """The teams whose results are struck out, and for those whose results stand, the goals by which they lose the rest.

    A team whose every result the data mark as expunged is struck out too.
    """
    current, day = stopped.current, last_known_day(stopped, finished=False)
    marked, counted = (current[rows].present for rows in (current.expunged, stopped.is_played & ~current.expunged))
    struck_out, standing = np.setdiff1d(marked, counted).tolist(), {}
    # Its opponents may have no other result yet either, but each has only one that is expunged.
    struck_out = [team for team in struck_out if (current.sides[:, current.expunged] == team).sum() > 1]
    for withdrawal in (one for one in rules.withdrawals if stopped.is_named(one.season)):
        team = find_team(withdrawal.team, stopped)
        if stopped.hides_results and np.datetime64(withdrawal.date, "D") > day:
            continue
        if not withdrawal.results_stand and not _is_in_the_knockouts(team, stopped, rules):
            struck_out.append(team)
        elif withdrawal.date or not replayed:
            standing[team] = withdrawal.goals
    return struck_out, standing


def _is_in_the_knockouts(team: int, stopped: Snapshot, rules: Rules) -> bool:
    """Whether a team has come so far that others' ties rest on its results, which then cannot be struck out."""
    own = stopped.current[(stopped.current.sides == team).any(0)]
    is_past_the_table = own.knockout.any() and own.played[~own.knockout].all()
    first, last = rules.stages[0], rules.stages[-1]
    return isinstance(first, Knockout) or (isinstance(last, Knockout) and bool(is_past_the_table))


def without_withdrawn(matches: Matches, withdrawn: dict[int, int]) -> tuple[Bools, Matches]:
    """The rows that are kept, and those matches, once each withdrawn team's fixtures are awarded or dropped."""
    conceded = np.full(len(matches.teams), -1)
    conceded[list(withdrawn)] = list(withdrawn.values())
    by_side = conceded[matches.sides]
    is_forfeited = ~matches.played & (by_side >= 0).any(0)
    is_awarded = is_forfeited & (by_side.max(0) > 0) & (by_side.min(0) < 0)
    kept = is_awarded | ~is_forfeited
    return kept, matches.award(is_awarded, by_side[::-1].clip(0))[kept]


def with_awards(
    stopped: Snapshot, awards: Sequence[Award], meetings: int, replayed: bool = False
) -> tuple[Matches, list[str]]:
    """The season's matches with each award in a match's place, and notes on results replaced and awards to come.

    An award with no date counts at any cut-off. When the season is `replayed` it counts only from its match.
    """
    league, notes = stopped.current, []
    taken: list[int] = []
    for award in (one for one in awards if stopped.is_named(one.season)):
        award = _at_listed_venue(award, stopped, meetings)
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
        score = np.array([[award.home_goals], [award.away_goals]])
        league = league.award(np.arange(len(league)) == row, score, award.double_forfeit)
    return league, notes


def _at_listed_venue(award: Award, stopped: Snapshot, meetings: int) -> Award:
    """The award turned round, if the pair has all its meetings listed at the other ground."""
    league = stopped.league
    sides = np.array([[find_team(name, stopped)] for name in (award.home, award.away)])
    as_given, turned = ((league.sides == pair).all(0).sum() for pair in (sides, sides[::-1]))
    if as_given or not 0 < meetings <= turned:
        return award
    return replace(award, home=award.away, away=award.home, home_goals=award.away_goals, away_goals=award.home_goals)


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
    if not league.knockout[pairing].all():  # a tie is awarded only by its date, if its teams also meet in the table
        pairing = pairing[~league.knockout[pairing]]
    to_play = np.isin(free, pairing) & ~stopped.is_played[free]
    if (meant := meeting_meant(league.date[free].tolist(), to_play.tolist(), award.date)) is not None:
        return league, free[meant]
    free = np.intersect1d(free, pairing)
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
    return stopped.known.teams.index(TeamIndex(stopped.teams).resolve(name, "team in this season"))
