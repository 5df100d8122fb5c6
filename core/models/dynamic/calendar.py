"""The order in which the filter meets the results, and how many it learns in one step."""

import math
from itertools import pairwise

import numpy as np

from ...matches import Matches
from ...types import Ints

# Matches in one step, whose cost grows with the square of its measurements.
_MOST_AT_ONCE, _MOST_FROM_GOALS_ALONE = 16, 40
_WIDE = 60  # teams, beyond which a thin week costs more to learn alone than its few results are worth


def weeks(matches: Matches) -> Ints:
    """Each match's week. An undated season is one week, since the order of its rows may mean nothing."""
    return matches.week if matches.dated else matches.season


def result_rows(matches: Matches) -> Ints:
    """The rows of `matches.results`."""
    return np.flatnonzero(matches.played & ~matches.awarded)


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


def steps(results: Matches, goals_alone: bool) -> list[slice]:
    """Runs of results, each a week or an even share of one. No run depends on a later week.

    From goals alone strengths move slowly. So among many teams that seldom play, such as nations, thin weeks are
    joined, and the last few may be left over.
    """
    most = _MOST_FROM_GOALS_ALONE if goals_alone else _MOST_AT_ONCE
    week_ends = np.flatnonzero(np.diff(weeks(results), append=np.inf)) + 1
    debuts = np.sort(np.unique(results.sides.T, return_index=True)[1]) // 2
    joined_from = debuts[_WIDE] if goals_alone and len(debuts) > _WIDE else np.inf
    edges = [0]
    for end in week_ends.tolist():
        start = edges[-1]
        if start > joined_from and end - start < most / 2:
            continue
        count = math.ceil((end - start) / most)
        edges += [start + (end - start) * part // count for part in range(1, count + 1)]
    return [slice(*pair) for pair in pairwise(edges)]
