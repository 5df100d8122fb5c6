"""Which division each team is in, and what changes between seasons.

Each change follows from one team's first match of a season and from the matches before it. No score is read.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...basics import Ints
from ...clubs.connections import LARGEST_LEAGUE
from ...matches import Matches
from .constants import YEAR

NO_LEAGUE = -1  # the one division of teams that do not play in leagues, such as nations

_LONG_SEASON = 14  # matches a team: more than a cup's groups or a year's qualifiers
_NEARLY_ALL = 0.9
_NOBODY = np.zeros(0, int)


class Summer(NamedTuple):
    """A division's season is over."""

    row: int  # of the match that shows it
    season: int  # the one that follows
    teams: Ints


class SeasonStart(NamedTuple):
    """A team takes its place in a division. One that plays only in cups has the first of them for its division."""

    row: int  # of the match that shows it
    season: int
    team: int
    division: int  # a competition, or NO_LEAGUE
    peers: Ints = _NOBODY  # the division's teams before the summer, if this one is new among them
    left: Ints = _NOBODY  # the teams of the division that it left, if that is another of the file's
    returning: bool = False  # it was last seen in this same division
    mid_season: bool = False  # it began this season in what proves to be a cup

    @property
    def is_up_or_down(self) -> bool:
        return len(self.left) > 0 and len(self.peers) > 0


Change = Summer | SeasonStart


@dataclass(eq=False)
class _Division:
    """One season of a competition."""

    competition: int
    season: int
    peers: list[int]  # its teams in the season before
    teams: list[int] = field(default_factory=list)
    over: bool = False


class _LastYear(NamedTuple):
    """What the latest year of play shows of the competitions."""

    has_leagues: bool  # for most of its matches
    cups: set[int]  # the competitions that were not leagues
    short: set[int]  # those without a long season. Alone in a file, a cup's groups look like a short league


def changes(matches: Matches) -> list[Change]:
    """Every change that these results and fixtures show, in order."""
    found: list[Change] = []
    last_years: dict[int, _LastYear] = {}  # for each season
    divisions: dict[tuple[int, int], _Division] = {}  # for each competition and season
    latest_teams: dict[int, list[int]] = {}  # for each competition
    division_of: dict[int, _Division] = {}  # for each team
    seen: set[int] = set()
    for row, team, season, competition, knockout in _first_matches(matches):
        is_debut = team not in seen
        seen.add(team)
        if season not in last_years:
            last_years[season] = _last_year(matches, row)
        has_leagues, cups, short = last_years[season]
        if not has_leagues:
            competition = NO_LEAGUE
        elif knockout or competition in cups:
            if is_debut:
                found.append(SeasonStart(row, season, team, competition))
            continue

        if (competition, season) not in divisions:
            divisions[competition, season] = _Division(competition, season, latest_teams.get(competition, []))
            latest_teams[competition] = divisions[competition, season].teams
        old, new = division_of.get(team), divisions[competition, season]
        mid_season = old is not None and old.season == season
        if old and mid_season and not _is_rather(team, old, new, short):
            continue
        division_of[team] = new
        new.teams.append(team)

        if old and not mid_season and old.competition != NO_LEAGUE and not old.over:
            old.over = True
            found.append(Summer(row, season, np.array(old.teams)))
        is_newcomer = is_debut if competition == NO_LEAGUE else _has_moved(team, old, new)
        peers = np.array(new.peers, int) if is_newcomer else _NOBODY
        if old is None:
            found.append(SeasonStart(row, season, team, competition, peers))
        elif old.competition != competition:
            found.append(SeasonStart(row, season, team, competition, peers, np.array(old.teams), mid_season=mid_season))
        elif len(peers):
            found.append(SeasonStart(row, season, team, competition, peers, returning=True))
    return found


def _first_matches(matches: Matches) -> list[list[int]]:
    """Each team's first table match and first tie in each season of a competition.

    They are given as row, team, season, competition and knockout flag.
    """
    rows, teams = np.repeat(np.arange(len(matches)), 2), matches.sides.T.ravel()
    kinds = 2 * (matches.season * len(matches.competitions) + matches.competition) + matches.knockout
    first = np.sort(np.unique(kinds[rows] * len(matches.teams) + teams, return_index=True)[1])
    rows, teams = rows[first], teams[first]
    table = np.column_stack([rows, teams, matches.season[rows], matches.competition[rows], matches.knockout[rows]])
    return list(table.tolist())


def _last_year(matches: Matches, end: int) -> _LastYear:
    """A league has a long season, or else is played at its teams' grounds and is nearly all that they play."""
    rows = np.flatnonzero(~matches.knockout[:end])
    if not len(rows):
        return _LastYear(True, set(), set())
    rows = rows[matches.day[rows].searchsorted(matches.day[rows[-1]] - YEAR, "right") :]
    competitions, competition = np.unique(matches.competition[rows], return_inverse=True)
    played = np.zeros((len(competitions), len(matches.teams)))
    np.add.at(played, (competition, matches.sides[:, rows]), 1)
    entrants, appearances = (played > 0).sum(axis=1), played.sum(axis=1)
    at_a_ground = 2 * np.bincount(competition, ~matches.neutral[rows])
    all_appearances = (played > 0) @ played.sum(axis=0)
    is_long = appearances >= _LONG_SEASON * entrants
    is_league = (entrants <= LARGEST_LEAGUE) & (is_long | (at_a_ground >= _NEARLY_ALL * all_appearances))
    has_leagues = is_league[competition].mean() >= 0.5
    return _LastYear(bool(has_leagues), set(competitions[~is_league].tolist()), set(competitions[~is_long].tolist()))


def _is_rather(team: int, old: _Division, new: _Division, short: set[int]) -> bool:
    """Whether `new` is a team's league, and `old`, in which it began this season, only a cup that was taken for one."""
    return old is not new and new.competition not in short and (old.competition in short or team in new.peers)


def _has_moved(team: int, old: _Division | None, new: _Division) -> bool:
    """A competition with mostly the same teams is the same division under another name, as a Clausura is."""
    if team in new.peers:
        return False
    if old is None or old.competition == new.competition:
        return True
    return len(set(old.teams) & set(new.peers)) < len(new.peers) / 2
