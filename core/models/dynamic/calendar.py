"""The order in which the filter meets the results, and how many it learns in one step."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ...basics import Ints
from ...matches import Matches

# Matches in one step, whose cost grows with the square of its measurements.
_MOST_AT_ONCE, _MOST_FROM_GOALS_ALONE = 16, 64
_FEWEST_JOINED = 40
_DECADES_REMEMBERED = 3  # before that of the latest result


def weeks(matches: Matches) -> Ints:
    """Each match's week. An undated season is one week, since the order of its rows may mean nothing."""
    return matches.week if matches.dated else matches.season


def result_rows(matches: Matches) -> Ints:
    """The rows of `matches.results`."""
    return np.flatnonzero(matches.played & ~matches.awarded)


def first_remembered(matches: Matches, rows: Sequence[int]) -> list[int]:
    """For each row, the first that a fit before it learns from. Older results would add time, and change nothing."""
    results = result_rows(matches)
    if not matches.dated or not len(results):
        return [0] * len(rows)
    latest = results[np.maximum(results.searchsorted(rows) - 1, 0)]
    decade = matches.day[latest].astype("datetime64[D]").astype("datetime64[10Y]")
    first_day = (decade - np.timedelta64(_DECADES_REMEMBERED, ("Y", 10))).astype("datetime64[D]").astype(int)
    return list(np.minimum(matches.day.searchsorted(first_day), rows).tolist())


def in_learning_order(results: Matches) -> Matches:
    """Week by week, with each competition's matches together. The order of an undated file plays no part."""
    if results.dated:
        return results[np.lexsort((results.competition, results.week))]
    rounds = np.zeros(len(results), int)
    for season in np.unique(results.season):
        rows = results.season == season
        teams, (home, away) = np.unique(results.sides[:, rows], return_inverse=True)
        rounds[rows] = (away - home) % len(teams)  # no team is at home twice in such a round
    return results[np.lexsort((*results.goals, results.sides[0], rounds, results.season))]


def runs(results: Matches, goals_alone: bool, joined_from: int) -> list[list[slice]]:
    """Each week's results, in even steps. No run depends on a later week.

    From the result `joined_from` on, teams seldom play and slowly change, as nations do. So thin weeks are joined in
    one run, and the last few may be left over.
    """
    most = _MOST_FROM_GOALS_ALONE if goals_alone else _MOST_AT_ONCE
    week_ends = np.flatnonzero(np.diff(weeks(results), append=np.inf)) + 1
    found, start = [], 0
    for end in week_ends.tolist():
        if goals_alone and start > joined_from and end - start < _FEWEST_JOINED:
            continue
        count = math.ceil((end - start) / most)
        edges = [start + (end - start) * part // count for part in range(count + 1)]
        found.append([slice(*pair) for pair in pairwise(edges)])
        start = end
    return found
