"""The one ranking routine. The real table is a batch of one season with nothing simulated."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..types import Bools, Floats, Ints
from .rules import Rules
from .schedule import meeting_number

_HEAD_TO_HEAD = "head_to_head_"

# What a side earns from a match, given its goals, its opponent's and whether it is away. More is better.
_EARNED: dict[str, Callable[[Ints, Ints, bool], Ints]] = {
    "played": lambda scored, conceded, away: np.ones_like(scored),
    "wins": lambda scored, conceded, away: scored > conceded,
    "draws": lambda scored, conceded, away: scored == conceded,
    "goal_difference": lambda scored, conceded, away: scored - conceded,
    "goals_for": lambda scored, conceded, away: scored,
    "goals_against": lambda scored, conceded, away: -conceded,
    "away_wins": lambda scored, conceded, away: (scored > conceded) & away,
    "away_goals": lambda scored, conceded, away: scored * away,
}


class Scores(NamedTuple):
    """Simulated results, each (seasons, fixtures). Where `counted` is false, that match is not played."""

    home: Ints
    away: Ints
    counted: Bools | None = None

    def take(self, index: Ints, axis: int | None = None) -> "Scores":
        counted = None if self.counted is None else self.counted.take(index, axis)
        return Scores(self.home.take(index, axis), self.away.take(index, axis), counted)


class Ranks(NamedTuple):
    """Each (teams, seasons). A team shares the places from `above` to `above + level`, counted from 0."""

    points: Ints
    above: Ints
    level: Ints  # the other teams that nothing separates from it

    def share_in(self, places: range) -> Floats:
        """How much of each team's finish lies in `places`. It is a fraction where a tie straddles their edge."""
        overlap = np.minimum(self.above + self.level + 1, places.stop) - np.maximum(self.above, places.start)
        return overlap.clip(0) / (self.level + 1)

    def by_lot(self, rng: np.random.Generator) -> Ints:
        """(places, seasons): the team in each place, with lots drawn where a tie must be broken."""
        return np.argsort(self.above + rng.random(self.above.shape), axis=0)


@dataclass(frozen=True, eq=False)
class Ledger:
    """Results so far and fixtures to be simulated, with the teams numbered from 0."""

    rules: Rules
    sides: Ints  # (2, results)
    goals: Ints  # (2, results)
    fixtures: Ints  # (2, fixtures)
    adjustment: Ints  # points added to each team
    unfinished: Bools  # (teams, teams): the pairs that will still have to meet after these fixtures

    def rank(self, scores: Scores | None = None, *, lower: Bools | None = None, by: Floats | None = None) -> Ranks:
        """Rank by points, or by another measure `by`, and then by the tie-breaks.

        Teams in the `lower` half of a split, (teams, seasons or 1), stay below the rest.
        """
        scores = scores or Scores(*np.zeros((2, 1, 0), np.int16))
        points = (self.total("points", scores) + self.adjustment[:, None]).astype(np.int32)
        key = points if by is None else by[:, None]
        if lower is not None and lower.any():
            key = key - lower * (np.ptp(key) + 1)
        size, seasons = key.shape
        above = (key[:, None] > key).sum(0, np.uint8).astype(int).ravel()
        # From here on only the level pairs matter. A team in a season is one number, its index into `above`.
        one, other = np.triu_indices(size, 1)
        pair, season = np.divmod(np.flatnonzero(key[one] == key[other]), seasons)
        level = np.array([one[pair], other[pair]]) * seasons + season
        mini_table = None
        for name in self.rules.tie_breaks:
            if not level.size:
                break
            if name.startswith(_HEAD_TO_HEAD):  # a run of these shares one mini-table
                mini_table = self._settled(level, seasons) if mini_table is None else _touching(mini_table, level)
                first, second = self._head_to_head(name.removeprefix(_HEAD_TO_HEAD), scores, mini_table).take(level)
            else:
                mini_table = None
                first, second = self._overall(name, scores, level)
            above += np.bincount(np.where(first < second, *level)[first != second], minlength=len(above))
            level = level.compress(first == second, axis=1)
        shared = np.bincount(level.ravel(), minlength=len(above))
        return Ranks(points, above.reshape(key.shape), shared.reshape(key.shape))

    def so_far(self, name: str) -> Ints:
        """(teams, teams): what each team has earned against each other in the real results."""
        size = len(self.adjustment)
        pairs = self.sides * size + self.sides[::-1]
        earned = np.concatenate(self._earned(name, Scores(*self.goals)))
        return np.bincount(pairs.ravel(), earned, size * size).reshape(size, size).astype(int)

    def total(self, name: str, scores: Scores) -> Floats:
        """(teams, seasons): what each team has earned in the real and the simulated results."""
        home, away = (earned.astype(np.float32).T for earned in self._earned(name, scores))
        return self._plays[0] @ home + self._plays[1] @ away + self.so_far(name).sum(1, np.float32)[:, None]

    def _earned(self, name: str, scores: Scores) -> list[Ints]:
        earn = self._points if name == "points" else _EARNED[name]
        both = [earn(scores.home, scores.away, False), earn(scores.away, scores.home, True)]
        return both if scores.counted is None else [earned * scores.counted for earned in both]

    def _points(self, scored: Ints, conceded: Ints, away: bool) -> Ints:
        win, draw, loss = np.int8(self.rules.win), np.int8(self.rules.draw), np.int8(self.rules.loss)
        won, unbeaten = (scored > conceded).view(np.int8), (scored >= conceded).view(np.int8)
        return won * (win - draw) + unbeaten * (draw - loss) + loss

    def _overall(self, name: str, scores: Scores, level: Ints) -> Floats:
        """(2, pairs): the totals of both teams of each pair, worked out only in the seasons that need them."""
        team, season = np.divmod(level, len(scores.home))
        needed = np.bincount(season[0], minlength=len(scores.home)) > 0
        return self.total(name, scores.take(np.flatnonzero(needed), 0))[team, needed.cumsum()[season] - 1]

    def _head_to_head(self, name: str, scores: Scores, pairs: Ints) -> Floats:
        """For each team in each season, what it has earned against those that it is paired with."""
        seasons, count = scores.home.shape
        one, other = pairs // seasons
        row, real = (pairs[0] - one * seasons) * count, self.so_far(name)
        pair = one * len(real) + other
        first, second = real.take(pair), real.T.take(pair)
        for meeting in self._meetings:
            met = np.flatnonzero(meeting.take(pair) >= 0)
            fixture = meeting.take(pair[met])
            home, away = self._earned(name, scores.take(row[met] + fixture))
            at_home = self.fixtures[0].take(fixture) == one[met]
            first[met] += np.where(at_home, home, away)
            second[met] += np.where(at_home, away, home)
        return np.bincount(pairs.ravel(), np.concatenate([first, second]), len(real) * seasons)

    def _settled(self, pairs: Ints, seasons: int) -> Ints:
        """The pairs whose mini-table counts. Where the rules wait, one match still to play voids the whole of it."""
        if not (self.rules.head_to_head_waits and self.unfinished.any()):
            return pairs
        return pairs[:, ~np.isin(pairs, pairs[:, self.unfinished[tuple(pairs // seasons)]]).any(0)]

    @cached_property
    def _plays(self) -> Floats:
        """(2, teams, fixtures): 1 where a team is the home side, and where it is the away side."""
        return (self.fixtures[:, None] == np.arange(len(self.adjustment))[:, None]).astype(np.float32)

    @cached_property
    def _meetings(self) -> Ints:
        """(meetings, teams, teams): each pair's fixtures, lower-numbered team first, padded with -1."""
        low, high = np.sort(self.fixtures, axis=0)
        number = meeting_number(self.fixtures)
        meetings = np.full((number.max(initial=-1) + 1, *self.unfinished.shape), -1)
        meetings[number, low, high] = np.arange(len(low))
        return meetings


def _touching(pairs: Ints, others: Ints) -> Ints:
    """The `pairs` that have a team in one of the `others`."""
    return pairs.compress(np.isin(pairs, others, kind="table").any(0), axis=1)
