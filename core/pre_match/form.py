"""What the pre-match networks know of a match: eight numbers, and each side's recent results."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..basics import Floats, Ints
from ..matches import Matches
from .squads.ratings import squad_ratings

RECENT = 38  # matches in a sequence
_WIDEST_MARGIN = 3
_USUAL_LOG_GOALS = 1.2  # about log(1 + a match's goals)
_MOST_YEARS_AGO = 3
_FEWEST_FOR_RATE = 5


class Inputs(NamedTuple):
    """The facts are each side's win and draw rates at its venue, and then each squad's mean and best rating."""

    facts: Floats  # (n, 8), the home side's first; NaN where unknown
    recent: Floats  # (n, 2, RECENT, k), oldest first; zeros before a team's first match

    @property
    def ratings(self) -> Floats:
        return self.facts[:, 4:]


class Form:
    """Every team's record, arranged so that any match can be described from the results before any row.

    An appearance is one side of one match. They are kept in order of team and then of row, so that any spell of a
    team's matches is a range of positions, and its totals are a difference of running totals.
    """

    def __init__(self, results: Matches, ratings: pd.DataFrame | None) -> None:
        self.results = results
        self.ratings = ratings
        self._squads = None if ratings is None else squad_ratings(ratings, results.teams)

        rows = np.arange(len(results))
        keys = self._key(results.sides, rows)
        side, row = np.unravel_index(np.argsort(keys, axis=None), keys.shape)
        self._keys = keys[side, row]
        self._days = results.day[row]
        self._records = self._running_records(side, row)
        self._features = self._describe(side, row)

        self._season_starts = np.full(len(results.seasons) + 1, len(results))
        np.minimum.at(self._season_starts, results.season, rows)

    def inputs(self, sides: Ints, season: Ints, day: Ints, before: Ints | int) -> Inputs:
        """Describe matches between `sides` in `season` on `day`, from the results in the rows below `before`."""
        facts = np.hstack([*self._rates(sides, season, before), *self._squad_ratings(sides, day)])
        return Inputs(facts, self._recent(sides, day, before).swapaxes(0, 1))

    def _key(self, teams: Ints, row: Ints | int) -> Ints:
        return teams * (len(self.results) + 1) + row

    def _position(self, teams: Ints, row: Ints | int) -> Ints:
        """Each team's first appearance from `row` on."""
        return np.searchsorted(self._keys, self._key(teams, row))

    def _window(self, teams: Ints, before: Ints | int) -> tuple[Ints, Ints]:
        """The range of each team's recent appearances."""
        end = self._position(teams, before)
        return np.maximum(self._position(teams, 0), end - RECENT), end

    def _running_records(self, side: Ints, row: Ints) -> Floats:
        """(appearances + 1, 2, 3): the wins, draws and matches before each position, at home and away."""
        scored, conceded = self.results.goals[side, row], self.results.goals[1 - side, row]
        records = np.zeros((len(row) + 1, 2, 3))
        after = np.arange(len(row)) + 1
        records[after, side] = np.column_stack([scored > conceded, scored == conceded, np.ones(len(row))])
        return records.cumsum(0)

    def _describe(self, side: Ints, row: Ints) -> Floats:
        """(appearances, k): what a network reads of each appearance, every feature of about unit size."""
        results = self.results
        scored, conceded = results.goals[side, row], results.goals[1 - side, row]
        margin = np.clip(scored - conceded, -_WIDEST_MARGIN, _WIDEST_MARGIN)
        goals = np.log1p(scored + conceded) - _USUAL_LOG_GOALS
        venue = np.where(results.neutral[row], 0, 0.5 - side)

        running_margin = np.r_[0, margin.cumsum()]
        start, end = self._window(results.sides[1 - side, row], row)
        opponents_form = (running_margin[end] - running_margin[start]) / RECENT

        played = np.ones(len(row))  # tells a match from the zeros before a team's first
        return np.column_stack([margin / 2, np.sign(margin), goals, venue, opponents_form, played]).astype(np.float32)

    def _recent(self, sides: Ints, day: Ints, before: Ints | int) -> Floats:
        """(2, n, RECENT, k + 1): the features of each side's recent matches, and their ages."""
        start, end = self._window(sides, before)
        positions = end[..., None] - np.arange(RECENT, 0, -1)
        played = positions >= start[..., None]
        positions = positions.clip(0)
        years_ago = np.clip((day[:, None] - self._days[positions]) / 365, 0, _MOST_YEARS_AGO)
        recent = np.concatenate([self._features[positions], years_ago[..., None]], -1, dtype=np.float32)
        return recent * played[..., None]

    def _rates(self, sides: Ints, season: Ints, before: Ints | int) -> Floats:
        """(2, n, 2): win and draw rates at this venue last season or, for a team that was not here, so far in this."""
        venue = np.array([[0], [1]])

        def record(start: Ints, end: Ints | int) -> Floats:
            return self._records[self._position(sides, end), venue] - self._records[self._position(sides, start), venue]

        this_start = np.minimum(self._season_starts[season], before)
        last_start = np.minimum(self._season_starts[season - 1], this_start)
        last_season, this_season = record(last_start, this_start), record(this_start, before)
        was_here = last_season[..., 2:] >= _FEWEST_FOR_RATE
        wins_and_draws, played = np.split(np.where(was_here, last_season, this_season), [2], -1)
        return wins_and_draws / np.where(played >= _FEWEST_FOR_RATE, played, np.nan)

    def _squad_ratings(self, sides: Ints, day: Ints) -> Floats:
        if self._squads is None:
            return np.full((*sides.shape, 2), np.nan)
        days, values = self._squads
        return values[np.searchsorted(days, day, "right"), sides]
