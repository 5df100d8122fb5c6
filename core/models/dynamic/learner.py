"""One pass through the results, with a filter for each level of play until the results have chosen between them."""

import copy
from collections import deque
from itertools import takewhile
from typing import Self

import numpy as np

from ...basics import Floats
from ...matches import Matches
from .calendar import in_learning_order, result_rows, runs, weeks
from .constants import FilterConstants
from .evidence import GOALS, Evidence, Opening, goal_rates
from .filter import Filter
from .moves import apply
from .seasons import NO_LEAGUE, SeasonStart, Summer, changes

# How much teams differ, against a leading European league: handball sides far less, amateurs and nations far more.
# Where the scoring is professional football's, each starts with this penalty, in log-likelihood.
_SPREADS = {1.0: 0.0, 0.35: 7.0, 1.7: 4.5, 2.8: 7.0}
# Where it is higher, the usual spread is this over the root of a side's goals, and its log has this standard deviation.
_AMATEUR_SPREAD, _AMATEUR_DOUBT = 2.55, 0.25
_MOST_FROM_ONE_MATCH = 2  # of penalty: less than any of those, so that one result cannot change the spread
_OUT_OF_THE_RUNNING = 14  # of penalty beyond the best filter's
_MATCHES_TO_CHOOSE = 15  # for each team
_MOST_TEAMS_TO_CHOOSE = 400  # a filter's memory grows with the square of its teams


class Learner:
    """Learns the first `count` results of `matches`, a step at a time."""

    def __init__(self, matches: Matches, count: int, kinds: tuple[str, ...], constants: FilterConstants | None) -> None:
        self.matches, self.kinds, self.constants = matches, kinds, constants
        self.changes = deque(changes(matches))
        outside_leagues = (
            one.row for one in self.changes if isinstance(one, SeasonStart) and one.division == NO_LEAGUE
        )
        self.result_rows = result_rows(matches)
        self.joined_from = int(self.result_rows.searchsorted(next(outside_leagues, len(matches))))
        self.learnt = 0
        self._plan(count)
        self.filters = [Filter(len(matches.teams), self.evidence, spread, matches.day[0]) for spread in _SPREADS]
        self.penalties = _first_penalties(self.evidence.opening)

    def filter_after(self, count: int, week_end: int, season: int, day: int) -> Filter:
        """The filters as one on `day`, after `count` results and with every season up to `season` begun.

        The changes that show before the row `week_end` are made first, so that no later one can sway that week.
        """
        self._learn_runs(count)
        learner = self if self.learnt == count else self._fork(count)
        this_week = [change for change in learner.changes if change.row < week_end]
        later = (change for change in learner.changes if change.row >= week_end)
        begun = takewhile(lambda change: change.season <= season, later)
        at_the_start = [change for change in begun if isinstance(change, Summer) or not change.mid_season]
        filters = [one.copy() for one in learner.filters]
        for one in filters:
            apply(this_week, one, day)
            apply(at_the_start, one, day)
        best = filters[learner.penalties.argmin()]
        if len(filters) > 1:
            best.state.blend([one.state for one in filters], _weights(learner.penalties))
        return best

    def _plan(self, count: int) -> None:
        """Set out what is left to learn of the first `count` results."""
        self.results = in_learning_order(self.matches.results[:count])
        self.evidence = Evidence.of(self.results, self.kinds, self.constants)
        planned = runs(self.results, self.evidence.sources == (GOALS,), self.joined_from)
        self.runs = deque(run for run in planned if run[0].start >= self.learnt)
        # For each result, the count at the end of its week.
        week = weeks(self.results)
        self.week_end = np.searchsorted(week, week, "right")

    def _fork(self, count: int) -> Self:
        """A copy that has learnt all of `count` results, while this one waits for later ones to complete its run."""
        twin = copy.copy(self)
        twin.changes = self.changes.copy()
        twin.filters = [one.copy() for one in self.filters]
        if self.week_end[count - 1] > count:  # the rest of the week must shape neither the steps nor the evidence
            twin._plan(count)
            twin._learn_runs(count)
        if twin.learnt < count:
            twin._learn(slice(twin.learnt, count))
        return twin

    def _learn_runs(self, count: int) -> None:
        while self.runs and self.runs[0][-1].stop <= count:
            for step in self.runs.popleft():
                self._learn(step)

    def _learn(self, rows: slice) -> None:
        results = self.results
        last_row = self.result_rows[self.week_end[rows.stop - 1] - 1]
        due = []
        while self.changes and self.changes[0].row <= last_row:
            due.append(self.changes.popleft())
        day = results.day[(rows.start + rows.stop) // 2]
        expected = []
        for one in self.filters:
            apply(due, one, results.day[rows.start])
            expected.append(one.learn(self.evidence, rows, results.sides[:, rows], results.neutral[rows], day))
        self.learnt = rows.stop
        if len(self.filters) > 1:
            self._judge(goal_rates(np.array(expected)), results.goals[:, rows])

    def _judge(self, rates: Floats, goals: Floats) -> None:
        """Penalise each filter by how much worse than the best it forecast each match, and drop the hopeless."""
        log_likelihood = (goals * np.log(rates) - rates).sum(axis=1)  # (filters, matches)
        shortfall = log_likelihood.max(axis=0) - log_likelihood
        self.penalties = self.penalties + np.minimum(shortfall, _MOST_FROM_ONE_MATCH).sum(axis=1)
        teams = len(self.filters[0].entered)
        if self.learnt >= _MATCHES_TO_CHOOSE * teams or teams > _MOST_TEAMS_TO_CHOOSE:
            kept = self.penalties.argmin(keepdims=True)
        else:
            kept = np.flatnonzero(self.penalties < self.penalties.min() + _OUT_OF_THE_RUNNING)
        self.filters = [self.filters[index] for index in kept]
        self.penalties = self.penalties[kept]


def _first_penalties(opening: Opening) -> Floats:
    """Each spread's penalty before any result. With more goals, a smaller gap in log goals makes the same mismatch."""
    spreads, professional = np.array(list(_SPREADS.items())).T
    usual = _AMATEUR_SPREAD * np.exp(-opening.tempo / 2)
    amateur = (np.log(spreads / usual) / _AMATEUR_DOUBT) ** 2 / 2
    return -np.log((1 - opening.amateur) * _weights(professional) + opening.amateur * _weights(amateur))


def _weights(penalties: Floats) -> Floats:
    weights = np.exp(penalties.min() - penalties)
    return weights / weights.sum()
