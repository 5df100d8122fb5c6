"""The order in which the filter meets things: weeks of results, and the teams that each season brings."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from ...matches import Matches
from ...types import Ints
from .filter import Filter

_MOST_AT_ONCE = 16  # matches in one update, whose cost grows with the square of this
_LARGEST_LEAGUE = 40


def in_weeks(results: Matches) -> tuple[Matches, Ints]:
    """The results in learning order, and for each the row after its week's last.

    An undated season is one week, dealt into rounds in a way that does not depend on the file's order.
    """
    if results.dated:
        week = results.week
    else:
        home, away = results.sides
        results = results[np.lexsort((*results.goals, home, (away - home) % len(results.teams), results.season))]
        week = results.season
    return results, np.searchsorted(week, week, "right")


def batches(week_end: Ints) -> list[slice]:
    edges = [0]
    for end in np.unique(week_end).tolist():
        start = edges[-1]
        count = -((start - end) // _MOST_AT_ONCE)
        edges += [start + (end - start) * part // count for part in range(1, count + 1)]
    return [slice(*pair) for pair in pairwise(edges)]


@dataclass
class Seasons:
    """Opens each season once, telling the filters which teams stay, come up or go down. It reads no result."""

    matches: Matches
    opened: set[int] = field(default_factory=set)
    members: dict[int, Ints] = field(default_factory=dict)  # each division's teams in its latest season
    division: dict[int, int] = field(default_factory=dict)  # each team's latest division

    def open(self, seasons: Ints, filters: list[Filter], day: int) -> None:
        for season in sorted(set(seasons.tolist()) - self.opened):
            self.opened.add(season)
            divisions, leagues = _divisions(self.matches[self.matches.season == season])
            for filter in filters:
                self._start(divisions, leagues, filter, day)
            self.members |= divisions
            self.division |= {team: name for name, teams in divisions.items() for team in teams.tolist()}

    def _start(self, divisions: dict[int, Ints], leagues: bool, filter: Filter, day: int) -> None:
        quality = filter.quality()
        for name, teams in divisions.items():
            before = np.array([self.division.get(team, -2) for team in teams.tolist()])
            filter.found(teams[before == -2], day)
            peers = self.members.get(name)
            stay = np.isin(teams, peers) if leagues and peers is not None else before != -2
            if peers is not None and not stay.all():
                new, before = teams[~stay], before[~stay]
                # A team from another division of the file came down if it was among the weaker there.
                direction = [
                    -1 if old not in (-2, name) and quality[team] < quality[self.members[old]].mean() else 1
                    for team, old in zip(new, before, strict=True)
                ]
                filter.join(new, peers, np.array(direction), before == name, day)
            if stay.any():
                filter.pass_summer(teams[stay])


def _divisions(season: Matches) -> tuple[dict[int, Ints], bool]:
    """Each competition's teams, if they are separate leagues. Otherwise, as with national teams, one pool."""
    league = season[~season.knockout]
    divisions = {int(name): np.unique(league.sides[:, league.competition == name]) for name in set(league.competition)}
    sizes = [len(teams) for teams in divisions.values()]
    if (
        sizes
        and max(sizes) <= _LARGEST_LEAGUE
        and sum(sizes) == len(league.present)
        and not league.neutral.mean() > 0.1
    ):
        return divisions, True
    return {-1: season.present}, False
