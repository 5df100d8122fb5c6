"""Simulated seasons, counted by final points and by the results of matches: what a team's chances hang on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...basics import Floats, Ints
from ...models import ScoreModel
from ..engine.season import Season, SetScores
from ..engine.simulation import simulate
from .projection import count_by_row, point_range


class Tally(NamedTuple):
    """The second axis of the first two holds all the seasons, and then those with each of `season.targets`."""

    by_total: Floats  # (teams, 1 + targets, points of `point_range`)
    by_result: Floats  # (teams, 1 + targets, fixtures, 3): home win, draw, away win
    by_place: Floats  # (places, points of `point_range`): the total of whoever finishes there, in a league


def tally(
    season: Season,
    model: ScoreModel,
    teams: Sequence[int],
    fixtures: Ints,
    simulations: int,
    seed: int,
    set_scores: SetScores | None = None,
) -> Tally:
    """`fixtures` are numbers in `season.remaining`. One seed gives the seasons that the projection has."""
    points, rows = point_range(season), 1 + len(season.targets)
    counts = Tally(
        np.zeros((len(teams), rows, len(points))),
        np.zeros((len(teams), rows, len(fixtures), 3)),
        np.zeros((season.places, len(points))),
    )
    for futures in simulate(season, model, simulations, seed, set_scores):
        home, away = futures.scores.home[:, fixtures], futures.scores.away[:, fixtures]
        results = np.stack([home > away, home == away, home < away], axis=-1)
        happened = results.reshape(len(home), -1).astype(np.float32)
        for index, team in enumerate(teams):
            shares = [futures.share(target, team) for target in season.targets]
            inside = np.array([np.ones(len(home)), *shares], np.float32)
            counts.by_result[index] += (inside @ happened).reshape(rows, len(fixtures), 3)
            if futures.ranks:
                totals = futures.ranks.points[team] - points.start
                counts.by_total[index] += [np.bincount(totals, row, len(points)) for row in inside]
        if futures.ranks and season.has_league:
            in_order = np.take_along_axis(futures.ranks.points, futures.ranks.above.argsort(axis=0), axis=0)
            counts.by_place[:] += count_by_row(in_order - points.start, len(points))
    return counts
