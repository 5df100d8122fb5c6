"""What changes between seasons: divisions pass a summer, and teams arrive in them.

Each change follows from one team's first match of a season and from the matches before it. No score is read.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...matches import Matches
from ...types import Ints

_LARGEST_DIVISION = 40
_MOST_NEUTRAL = 0.1  # the share of a league's matches
_EVERYONE = -1  # the one division of teams that do not play in separate leagues, such as nations


class Summer(NamedTuple):
    """A division's season is over."""

    row: int  # of the match that shows it
    season: int  # the one that follows
    teams: Ints


class Arrival(NamedTuple):
    """A team starts a season in a division that it was not in before the summer."""

    row: int  # of the match that shows it
    season: int
    team: int
    peers: Ints  # the division's teams before the summer
    left: Ints | None  # the teams of the division that it left, if that is another of the file's
    returning: bool  # it was last seen in this same division


Change = Summer | Arrival


@dataclass(eq=False)
class _Division:
    """One season of a competition."""

    competition: int
    season: int
    peers: list[int]  # its teams in the season before
    teams: list[int] = field(default_factory=list)
    over: bool = False


def changes(matches: Matches) -> list[Change]:
    """Every change that these results and fixtures show, in order."""
    found: list[Change] = []
    has_leagues: dict[int, bool] = {}  # for each season
    divisions: dict[tuple[int, int], _Division] = {}  # for each competition and season
    latest_teams: dict[int, list[int]] = {}  # for each competition
    division_of: dict[int, _Division] = {}  # for each team
    seen: set[int] = set()
    for row, team, season, competition, knockout in _first_matches(matches):
        is_debut = team not in seen
        seen.add(team)
        if season not in has_leagues:
            has_leagues[season] = _in_separate_leagues(matches[:row])
        old = division_of.get(team)
        if (old and old.season == season) or (knockout and has_leagues[season]):
            continue
        if not has_leagues[season]:
            competition = _EVERYONE

        if (competition, season) not in divisions:
            divisions[competition, season] = _Division(competition, season, latest_teams.get(competition, []))
            latest_teams[competition] = divisions[competition, season].teams
        new = division_of[team] = divisions[competition, season]
        new.teams.append(team)

        if old and not old.over:
            old.over = True
            found.append(Summer(row, season, np.array(old.teams)))
        if new.peers and (_has_moved(team, old, new) if has_leagues[season] else is_debut):
            returning = old is not None and old.competition == competition
            left = np.array(old.teams) if old and not returning else None
            found.append(Arrival(row, season, team, np.array(new.peers), left, returning))
    return found


def _first_matches(matches: Matches) -> list[list[int]]:
    """Each team's first league match and first tie of a season: row, team, season, competition and knockout flag."""
    rows, teams = np.repeat(np.arange(len(matches)), 2), matches.sides.T.ravel()
    kinds = 2 * matches.season + matches.knockout
    first = np.sort(np.unique(kinds[rows] * len(matches.teams) + teams, return_index=True)[1])
    rows, teams = rows[first], teams[first]
    table = np.column_stack([rows, teams, matches.season[rows], matches.competition[rows], matches.knockout[rows]])
    return list(table.tolist())


def _in_separate_leagues(past: Matches) -> bool:
    """Whether the latest season's teams each played in one competition of a league's size, at their own grounds."""
    league_rows = np.flatnonzero(~past.knockout)
    if not len(league_rows):
        return True
    rows = league_rows[past.season[league_rows] == past.season[league_rows[-1]]]
    entered = np.zeros((len(past.competitions), len(past.teams)), bool)
    entered[past.competition[rows], past.sides[:, rows]] = True
    small = entered.sum(axis=1).max() <= _LARGEST_DIVISION
    separate = entered.sum(axis=0).max() == 1
    return bool(small and separate and past.neutral[rows].mean() <= _MOST_NEUTRAL)


def _has_moved(team: int, old: _Division | None, new: _Division) -> bool:
    """A competition with mostly the same teams is the same division under another name, as a Clausura is."""
    if team in new.peers:
        return False
    if old is None or old.competition == new.competition:
        return True
    return len(set(old.teams) & set(new.peers)) < len(new.peers) / 2
