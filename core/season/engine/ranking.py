"""The one ranking routine. The real table is a batch of one season with nothing simulated."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...basics import Bools, Floats, Ints
from ..infer.schedule import meeting_number
from ..rules.value import Rules

_HEAD_TO_HEAD = "head_to_head_"
_AGAIN = "head_to_head_again"

# How a match ended, where its goals do not say.
BY_GOALS, HOME_IN_OVERTIME, AWAY_IN_OVERTIME, BOTH_LOST = range(4)

# What a side earns from a match, given its goals, its opponent's and whether it is away. More is better.
_EARNED: dict[str, Callable[[Ints, Ints, bool], Ints]] = {
    "played": lambda scored, conceded, away: np.ones_like(scored),
    "fewest_played": lambda scored, conceded, away: -np.ones_like(scored),
    "wins": lambda scored, conceded, away: scored > conceded,
    "draws": lambda scored, conceded, away: scored == conceded,
    "goal_difference": lambda scored, conceded, away: scored - conceded,
    "goals_for": lambda scored, conceded, away: scored,
    "goals_against": lambda scored, conceded, away: -conceded,
    "away_wins": lambda scored, conceded, away: (scored > conceded) & away,
    "away_goals": lambda scored, conceded, away: scored * away,
}


class Scores(NamedTuple):
    """Results, each (seasons, fixtures). Where `counted` is false, that match is not played."""

    home: Ints
    away: Ints
    counted: Bools | None = None
    ending: Ints | None = None

    def take(self, index: Ints, axis: int | None = None) -> Scores:
        return self._map(lambda values: values.take(index, axis))

    def columns(self, fixtures: slice) -> Scores:
        return self._map(lambda values: values[:, fixtures])

    def followed_by(self, later: Scores) -> Scores:
        both = (self, later)
        counted = [np.ones(part.home.shape, bool) if part.counted is None else part.counted for part in both]
        ending = None if self.ending is None or later.ending is None else np.hstack([self.ending, later.ending])
        return Scores(
            np.hstack([self.home, later.home]), np.hstack([self.away, later.away]), np.hstack(counted), ending
        )

    def _map(self, change: Callable[[Ints], Ints]) -> Scores:
        return Scores._make(None if values is None else change(values) for values in self)


def no_scores(seasons: int = 1) -> Scores:
    return Scores(*np.zeros((2, seasons, 0), np.int16))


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
        order = np.empty_like(self.above)
        np.put_along_axis(order, self.above, np.arange(len(order))[:, None], axis=0)
        tied = self.level.any(0)
        lots = rng.random(self.above.shape, np.float32)  # for all, so that a what-if leaves other seasons' lots alone
        order[:, tied] = np.argsort(self.above[:, tied] + lots[:, tied], axis=0)
        return order


@dataclass(frozen=True, eq=False)
class Ledger:
    """Results so far and fixtures to be simulated, with the teams numbered from 0."""

    rules: Rules
    sides: Ints  # (2, results)
    results: Scores  # each (results,)
    fixtures: Ints  # (2, fixtures)
    adjustment: Ints  # points added to each team
    unfinished: Bools  # (teams, teams): the pairs that will still have to meet after these fixtures
    rivals: Bools  # (teams, teams): the pairs that can be in one group
    by_hand: Ints  # more for a team that goes first where nothing else parts it

    def rank(
        self,
        scores: Scores,
        *,
        group: Ints | None = None,
        by: Floats | None = None,
        halved: Ints | int = 0,
        brought: Mapping[str, Ints] | None = None,
    ) -> Ranks:
        """Rank by points, or by another measure `by`, and then by the tie-breaks.

        Teams stay below those of an earlier `group`, (teams, seasons or 1). After a split, `halved` is the points
        that each lost to it, and `brought` the tie-breaks that look back at the table before.
        """
        points = (self.total("points", scores) + self.adjustment[:, None] - halved).astype(np.int32)
        key = points if by is None else np.broadcast_to(by[:, None], points.shape)
        if group is not None and group.any():
            key = key - group.astype(np.int32) * (np.ptp(key) + 1)
        seasons = key.shape[1]
        above = (key[:, None] > key).sum(0, np.uint8).astype(int).ravel()
        # From here on only the level pairs matter. A team in a season is one number, its index into `above`.
        one, other = np.nonzero(np.triu(self.rivals, 1))
        pair, season = np.divmod(np.flatnonzero(key[one] == key[other]), seasons)
        level = np.array([one[pair], other[pair]]) * seasons + season
        mini_table = None
        for name in self._tie_breaks:
            if not level.size:
                break
            if name == _AGAIN:
                mini_table = None
                continue
            if name.startswith(_HEAD_TO_HEAD):  # a run of these shares one mini-table
                mini_table = self._settled(level, seasons) if mini_table is None else _touching(mini_table, level)
                first, second = self._head_to_head(name.removeprefix(_HEAD_TO_HEAD), scores, mini_table).take(level)
            elif name in _EARNED:
                mini_table = None
                first, second = self._overall(name, scores, level)
            else:
                given = self.by_hand[:, None] if name == "by_hand" else (brought or {}).get(name, 0)
                first, second = np.broadcast_to(given, key.shape)[np.divmod(level, seasons)]
            above += np.bincount(np.where(first < second, *level)[first != second], minlength=len(above))
            level = level.compress(first == second, axis=1)
        shared = np.bincount(level.ravel(), minlength=len(above))
        ranks = Ranks(points, above.reshape(key.shape), shared.reshape(key.shape))
        if by is None and not self.unfinished.any():
            for place in self.rules.play_off_if_level:
                ranks = self._played_off(ranks, place - 1 if place > 0 else len(points) + place)
        return ranks

    def _played_off(self, ranks: Ranks, row: int) -> Ranks:
        """The ranks once the teams in this row and the next, if level on points, go by a match and not by tie-breaks.

        The order by hand says who won it. Without one they share the two places, as either is as likely to win.
        """
        upper, lower = ((ranks.above == own) & (ranks.level == 0) for own in (row, row + 1))
        sign = upper.astype(int) - lower
        are_level = upper.any(0) & lower.any(0) & ((sign * ranks.points).sum(0) == 0)
        lead = self.by_hand @ sign
        is_open, is_turned = are_level & (lead == 0), are_level & (lead < 0)
        above = ranks.above + sign * is_turned - (lower & is_open)
        return Ranks(ranks.points, above, ranks.level + ((upper | lower) & is_open))

    def record(self, points: Ints, scores: Scores, dropped: Bools | None = None, per_match: bool = False) -> Floats:
        """(measures, teams, seasons): points, the tie-breaks that need no meeting, and then the order by hand.

        Results against the `dropped` teams, (teams, seasons), are left out.
        """
        names = ["points", *(name for name in self.rules.tie_breaks if name in _EARNED)]
        record = np.array([points, *(self.total(name, scores) for name in names[1:])], float)
        if dropped is not None:
            record -= [self._against(name, scores, dropped) for name in names]
        if per_match:
            record /= self.total("played", scores).clip(1)
        return np.vstack([record, np.broadcast_to(self.by_hand[:, None], (1, *points.shape))])

    def _against(self, name: str, scores: Scores, opponents: Bools) -> Floats:
        """(teams, seasons): what each team has earned against the `opponents`, (teams, seasons)."""
        home, away = np.array(self.earned(name, scores)).transpose(0, 2, 1) * opponents[self.fixtures[::-1]]
        return self._plays[0] @ home + self._plays[1] @ away + self.so_far(name) @ opponents

    @cached_property
    def _tie_breaks(self) -> list[str]:
        """The rules' list, with the head-to-head ones repeated where it asks, and ending with the order by hand."""
        names: list[str] = []
        for name in self.rules.tie_breaks:
            repeated = [earlier for earlier in names if earlier.startswith(_HEAD_TO_HEAD)] if name == _AGAIN else []
            names += [name, *repeated]
        return [*names, "by_hand"] if self.by_hand.any() else names

    def so_far(self, name: str) -> Ints:
        """(teams, teams): what each team has earned against each other in the real results."""
        size = len(self.adjustment)
        pairs = self.sides * size + self.sides[::-1]
        earned = np.concatenate(self.earned(name, self.results))
        return np.bincount(pairs.ravel(), earned, size * size).reshape(size, size).astype(int)

    def total(self, name: str, scores: Scores) -> Floats:
        """(teams, seasons): what each team has earned in the real and the simulated results."""
        home, away = (earned.astype(np.float32).T for earned in self.earned(name, scores))
        return self._plays[0] @ home + self._plays[1] @ away + self.so_far(name).sum(1, np.float32)[:, None]

    def earned(self, name: str, scores: Scores) -> list[Ints]:
        """What the home sides earn from these scores, and what the away sides do."""
        earn = self._points if name == "points" else _EARNED[name]
        both = [earn(scores.home, scores.away, False), earn(scores.away, scores.home, True)]
        if scores.ending is not None and name in self._by_ending:
            by_goals = scores.ending == BY_GOALS
            by_ending = self._by_ending[name].T[:, scores.ending]
            both = [np.where(by_goals, *ways) for ways in zip(both, by_ending, strict=True)]
        return both if scores.counted is None else [earned * scores.counted for earned in both]

    @cached_property
    def _by_ending(self) -> dict[str, Ints]:
        """(endings, 2): what the home and away sides earn where the goals do not decide it."""
        won, lost, loss = self.rules.overtime_win or 0, self.rules.overtime_loss or 0, self.rules.loss
        return {
            "points": np.array([(0, 0), (won, lost), (lost, won), (loss, loss)], np.int8),
            "wins": np.array([(0, 0), (1, 0), (0, 1), (0, 0)], np.int8),
            "away_wins": np.array([(0, 0), (0, 0), (0, 1), (0, 0)], np.int8),
            "draws": np.zeros((4, 2), np.int8),
        }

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
            home, away = self.earned(name, scores.take(row[met] + fixture))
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
