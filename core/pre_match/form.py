"""What the pre-match networks know of a match: eight numbers, and each side's recent results."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..matches import Matches
from ..types import Floats, Ints
from .squads import squad_ratings

INPUTS = (
    "Home side's home win rate",
    "Home side's home draw rate",
    "Visitor's away win rate",
    "Visitor's away draw rate",
    "Home squad's mean rating",
    "Home squad's best rating",
    "Away squad's mean rating",
    "Away squad's best rating",
)
RECENT = 38  # matches in a sequence
_WIDEST_MARGIN = 3
_FEWEST_FOR_RATE = 5


class Inputs(NamedTuple):
    facts: Floats  # (n, 8), in the order of INPUTS; NaN where unknown
    recent: Floats  # (n, 2, RECENT, k), oldest first; zeros before a team's first match


class Form:
    """Every team's record, arranged so that any match can be described from the results before any row."""

    def __init__(self, results: Matches, ratings: pd.DataFrame | None) -> None:
        self.results, self.ratings = results, ratings
        self._rated = None if ratings is None else squad_ratings(ratings, results.teams)
        count = len(results)
        # One entry for each side of each match, ordered by team and then by row.
        keys = (results.sides * (count + 1) + np.arange(count)).ravel()
        order = np.argsort(keys)
        self._keys = keys[order]
        scored, conceded = results.goals.ravel()[order], results.goals[::-1].ravel()[order]
        away = order >= count
        tallies = (
            np.stack([scored > conceded, scored == conceded, scored >= 0], -1)[:, None] * np.eye(2)[away * 1, :, None]
        )
        self._tallies = np.concatenate([np.zeros((1, 2, 3)), tallies.cumsum(0)])  # by venue: wins, draws, played
        margin = np.clip(scored - conceded, -_WIDEST_MARGIN, _WIDEST_MARGIN) / 2
        totals = np.r_[0, margin.cumsum()]
        first, last = self._window(results.sides[::-1].ravel()[order], order % count)
        opponent = 2 * (totals[last] - totals[first]) / RECENT
        venue = np.where(results.neutral[order % count], 0, 1 - 2 * away) / 2
        entries = [margin, np.sign(margin), np.log1p(scored + conceded) - 1.2, venue, opponent, np.ones(2 * count)]
        self._entries = np.vstack([np.stack(entries, -1), np.zeros(len(entries))]).astype(np.float32)
        self._days = np.r_[results.day[order % count], 0]
        self._season_starts = np.full(len(results.seasons) + 1, count)
        np.minimum.at(self._season_starts, results.season, np.arange(count))

    def inputs(self, sides: Ints, season: Ints, day: Ints, before: Ints | int) -> Inputs:
        """Describe matches between `sides` in `season` on `day`, from the results in the rows below `before`."""
        first, last = self._window(sides, before)
        index = last[..., None] - np.arange(RECENT, 0, -1)
        index = np.where(index >= first[..., None], index, -1)
        years_ago = np.clip((day[:, None] - self._days[index]) / 365, 0, 3) * (index >= 0)
        recent = np.concatenate([self._entries[index], years_ago[..., None]], -1, dtype=np.float32)
        facts = np.concatenate([self._rates(sides, season, before), self._ratings(sides, day)])
        return Inputs(np.hstack(list(facts)), recent.swapaxes(0, 1))

    def _entry(self, teams: Ints, row: Ints | int) -> Ints:
        """The position of each team's first entry from `row` on."""
        return np.searchsorted(self._keys, teams * (len(self.results) + 1) + row)

    def _window(self, teams: Ints, before: Ints | int) -> tuple[Ints, Ints]:
        last = self._entry(teams, before)
        return np.maximum(self._entry(teams, 0), last - RECENT), last

    def _rates(self, sides: Ints, season: Ints, before: Ints | int) -> Floats:
        """(2, n, 2): win and draw rates at this venue last season or, for a team that was not here, so far in this."""
        start = np.minimum(self._season_starts[season], before)
        bounds = np.minimum(self._season_starts[season - 1], start), start, before
        oldest, middle, newest = (self._tallies[self._entry(sides, row), [[0], [1]]] for row in bounds)
        previous, current = middle - oldest, newest - middle
        tally = np.where(previous[..., 2:] >= _FEWEST_FOR_RATE, previous, current)
        return tally[..., :2] / np.where(tally[..., 2:] >= _FEWEST_FOR_RATE, tally[..., 2:], np.nan)

    def _ratings(self, sides: Ints, day: Ints) -> Floats:
        if self._rated is None:
            return np.full((*sides.shape, 2), np.nan)
        days, values = self._rated
        return values[np.searchsorted(days, day, "right"), sides]
