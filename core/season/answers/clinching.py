"""The best and worst place in which each team can still finish, on points.

A tie on points counts for the team in its best place and against it in its worst, so both are proofs whatever
the tie-breaks. Deciding this under three points for a win is NP-complete (Bernholt and others, 1999).
"""

import time
from itertools import product
from typing import NamedTuple

import numpy as np
lazy from scipy import sparse
lazy from scipy.optimize import milp

from ...basics import Floats, Ints
from ..engine.season import Season
from ..engine.tables import TableSoFar
from ..infer.schedule import hosted

TIME_LIMIT = 4.0  # seconds for a whole table


class Bounds(NamedTuple):
    """No team can finish above its `best` place or below its `worst`. Both count from 1."""

    best: Ints
    worst: Ints
    exact: bool  # whether each of these places is also known to be within reach

    def __and__(self, other: Bounds) -> Bounds:
        """What follows from both."""
        return Bounds(np.maximum(self.best, other.best), np.minimum(self.worst, other.worst), exact=False)


def quick_bounds(season: Season) -> Bounds:
    """What follows from each team's fewest and most points alone. It ignores that rivals have to meet.

    Places are within each team's group, where the table has groups. In a cup every team is first of one.
    """
    if not season.has_table:
        first = np.ones(len(season.teams), int)
        return Bounds(first, first, exact=True)
    return _quick(season.league_stages[-1])


def prove_bounds(season: Season, time_limit: float = TIME_LIMIT, teams: Ints | None = None) -> Bounds:
    """Tighten `quick_bounds` by integer programming, for all teams or only some.

    When time runs out they are still true, and not `exact`.
    """
    quick = quick_bounds(season)
    if quick.exact or not has_fixed_points(table := season.league_stages[-1]):
        return quick
    deadline, size, rules = time.monotonic() + time_limit, len(season.teams), season.rules
    points, outcomes, exact = points_by_group(table), np.array(rules.results), teams is None
    passed = np.array([quick.best - 1 + table.first_place, size - quick.worst - table.first_place])
    questions = list(product(range(size) if teams is None else teams, (0, 1)))
    for done, (team, side) in enumerate(questions):
        # At best the team wins every match, and rivals stay at or below it. The worst is that with the signs turned.
        sign, (own, theirs) = (1, (rules.win, rules.loss)) if side == 0 else (-1, (rules.loss, rules.win))
        involved = (table.fixtures == team).any(0)
        opponents = np.bincount(table.fixtures[:, involved].ravel(), minlength=size)
        room = sign * (points[team] + table.to_play[team] * own - points - opponents * theirs)
        room[team] = 0
        seconds = (deadline - time.monotonic()) / min(len(questions) - done, 4)  # most need no time at all
        fewest, solved = _fewest_past(room, table.fixtures[:, ~involved], sign * outcomes, seconds)
        passed[side, team], exact = max(passed[side, team], fewest), exact and solved
    return Bounds(passed[0] + 1 - table.first_place, size - passed[1] - table.first_place, exact)


def _quick(table: TableSoFar) -> Bounds:
    if table.finished:
        ranks = table.rank()
        return Bounds(ranks.above + 1, ranks.above + ranks.level + 1, exact=True)
    if table.group is None and table.earlier:
        return _before_split(table, table.earlier)
    points = points_by_group(table)
    fewest = points + table.to_play * table.rules.loss * has_fixed_points(table)
    best, worst = _by_points(fewest, points + table.to_play * table.rules.win)
    return Bounds(best - table.first_place, worst - table.first_place, exact=False)


def _before_split(split: TableSoFar, earlier: TableSoFar) -> Bounds:
    """A team can end anywhere in the groups that it can reach and, if points are kept, as far as they can take it."""
    before, ends = _quick(earlier), np.cumsum(split.sizes)
    best, worst = (
        (ends - split.sizes + 1)[np.searchsorted(ends, before.best)],
        ends[np.searchsorted(ends, before.worst)],
    )
    by_group = Bounds(best, worst, exact=False)
    if earlier.group is None or any(group.carry != "all" for group in split.stage.groups):
        return by_group
    points, rules = points_by_group(earlier), split.rules
    fewest, most = points + earlier.to_play * rules.loss, points + split.to_play * rules.win
    return by_group & Bounds(*_by_points(fewest, most), exact=False)


def _by_points(fewest: Ints, most: Ints) -> tuple[Ints, Ints]:
    return (fewest > most[:, None]).sum(1) + 1, (most >= fewest[:, None]).sum(1)


def has_fixed_points(table: TableSoFar) -> bool:
    """Whether the groups and fixtures are known, and every point still to be won will count in full."""
    keeps_all = all(group.carry == "all" for group in table.stage.groups)
    return table.group is not None and not table.guessed and (not table.earlier or table.earlier.finished or keeps_all)


def points_by_group(table: TableSoFar) -> Ints:
    """Points so far, with each group put out of reach of those before it."""
    points = table.standings["points"].to_numpy(int)
    assert table.group is not None
    return points - table.group * (np.ptp(points) + table.to_play.max() * table.rules.win + 1)


def _fewest_past(room: Ints, fixtures: Ints, outcomes: Ints, seconds: float) -> tuple[int, bool]:
    """A lower bound on the number of teams that must gain more than their `room`, and whether it is the minimum."""
    matches = np.bincount(fixtures.ravel(), minlength=len(room))
    least, most = matches * outcomes.min(), matches * outcomes.max()
    past, contested = least > room, (least <= room) & (room < most)
    # A team whose fate is sealed can take whichever result is kindest to its opponent.
    between = contested[fixtures].all(0)
    room = room - outcomes.min() * np.bincount(fixtures[:, ~between].ravel(), minlength=len(room))
    fixtures = fixtures[:, between]
    if _fits(room, fixtures, outcomes):
        return int(past.sum()), True
    if seconds <= 0:
        return int(past.sum()), False
    bound, solved = _solve(np.where(contested, room, np.inf), fixtures, outcomes, seconds)
    return int(past.sum()) + bound, solved


def _fits(room: Ints, fixtures: Ints, outcomes: Ints) -> bool:
    """Whether a greedy choice of results keeps every team within its room. It spares most calls to the solver."""
    extra = (outcomes - outcomes.min()).tolist()
    to_play = np.bincount(fixtures.ravel(), minlength=len(room))
    spare, left = (room - to_play * outcomes.min()).tolist(), to_play.tolist()
    for home, away in fixtures.T.tolist():
        slack, home_gain, away_gain = max(
            (min((spare[home] - one) / left[home], (spare[away] - other) / left[away]), one, other)
            for one, other in extra
        )
        if slack < 0:
            return False
        spare[home], spare[away] = spare[home] - home_gain, spare[away] - away_gain
        left[home], left[away] = left[home] - 1, left[away] - 1
    return True


def _solve(room: Floats, fixtures: Ints, outcomes: Ints, seconds: float) -> tuple[int, bool]:
    """The variables count each pair's results of each kind, and then flag the teams that go past their room."""
    size = len(room)
    met = hosted(np.sort(fixtures, axis=0), size)
    pairs = np.array(met.nonzero())
    meetings = met[tuple(pairs)]
    plays = pairs[:, None] == np.arange(size)[:, None]
    gains = sum(map(sparse.kron, map(sparse.coo_array, plays), outcomes.T[:, None], strict=True))
    overshoot = (plays.sum(0) @ meetings * outcomes.max() - room).clip(0)
    all_played = sparse.kron(sparse.eye_array(len(meetings)), np.ones((1, len(outcomes))))
    matrix = sparse.block_array([[gains, sparse.diags_array(-overshoot)], [all_played, None]])
    result = milp(
        np.r_[np.zeros(len(outcomes) * len(meetings)), np.ones(size)],
        integrality=1,
        bounds=(0, np.r_[meetings.repeat(len(outcomes)), np.ones(size)]),
        constraints=(matrix, np.r_[np.full(size, -np.inf), meetings], np.r_[room, meetings]),
        options={"time_limit": seconds},
    )
    return int(np.ceil(max(result.mip_dual_bound or 0, 0) - 1e-6)), result.status == 0
