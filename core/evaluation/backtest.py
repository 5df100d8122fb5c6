"""Forecasting past matches from what was known before them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby, pairwise

import numpy as np

from ..basics import Bools, Floats, Ints, Progress, TouchlineError, quietly
from ..matches import Matches
from ..models import Forecaster, Options, ScoreModel
from ..models.laws import Poisson
from ..models.registry import fit_forecaster, walk
from ..scores import ScoreGrid, in_batches
from ..snapshot import Snapshot, before, day_number, in_season

HELD_OUT = 0.2  # the share of a season that is tested where no results follow the cut-off


@dataclass(frozen=True, eq=False)
class Trial:
    """The results to forecast, and the row of `matches` before which each one's model must stop learning."""

    matches: Matches
    rows: Ints
    stops: Ints
    held_out: bool = False  # nothing followed the cut-off, so the last matches before it are tested

    @property
    def tested(self) -> Matches:
        return self.matches[self.rows]

    def weeks(self, model: str, options: Options) -> Iterator[tuple[slice, Forecaster | None]]:
        """Each week's part of `tested`, and the model as it was before it, or None if it could not be fitted yet."""
        stops, starts = np.unique(self.stops, return_index=True)
        parts = [slice(*pair) for pair in pairwise([*starts.tolist(), len(self.rows)])]
        return zip(parts, walk(self.matches, model, stops.tolist(), options), strict=True)

    def single_split(self) -> Trial:
        """The same matches, all forecast by the first week's model."""
        if not self.matches.played[: self.rows[0]].any():
            raise TouchlineError(
                "No results come before this test, so a model that is fitted once has nothing to learn from. "
                "Start the test later, or refit every week."
            )
        return replace(self, stops=np.full(len(self.rows), self.rows[0]))


@dataclass(frozen=True, eq=False)
class Forecasts:
    """One model's forecasts of a trial's matches. Those of scores are NaN for a model of outcomes alone."""

    chances: Floats  # (n, 3)
    expected_goals: Floats  # (2, n)
    likeliest: Floats  # (2, n)
    of_the_score: Floats  # (n,): the chance that it gave the real score
    expected_scores: Floats  # (size, size): the sum of all the score grids, or empty
    stood_in: int  # matches that got the league's base rates, because the model could not be fitted yet


def since(matches: Matches, first_day: date | str) -> Trial:
    """Every result from `first_day` on, each forecast from the matches strictly before that week's Monday."""
    return weekly(matches, matches.day >= day_number(first_day, matches))


def after_cut_off(stopped: Snapshot) -> Trial:
    """The season's results after the cut-off or, where there are none, its last fifth.

    A season that is still to begin gives way to the latest that has results.
    """
    full = stopped.full
    with_results = full.season[full.played & ~full.in_history]
    season = stopped.season_index if stopped.is_played.any() else with_results.max(initial=0)
    scored = full.played & ~full.awarded & in_season(full, season)
    later = scored & ~stopped.known.played
    if later.any():
        return weekly(full, later)
    rows = np.flatnonzero(scored)
    if len(rows) < 1 / HELD_OUT:
        raise TouchlineError("There are too few results in this season to test a model on.")
    first = rows[int(len(rows) * (1 - HELD_OUT))]
    if full.dated:
        first = np.searchsorted(full.day, full.day[first])
    return replace(weekly(full, scored & (np.arange(len(full)) >= first)), held_out=True)


def weekly(matches: Matches, chosen: Bools) -> Trial:
    """The results among the `chosen` rows, each forecast from the matches before its week."""
    rows = np.flatnonzero(chosen & matches.played & ~matches.awarded & ~matches.in_history)
    if not len(rows):
        raise TouchlineError("There are no results from that date on, so there is nothing to test.")
    return Trial(matches, rows, np.searchsorted(matches.week, matches.week[rows]))


def forecast(trial: Trial, model: str, options: Options | None = None, progress: Progress = quietly) -> Forecasts:
    """Walk one model through the trial."""
    return gather(trial, trial.weeks(model, options or Options()), progress)


def gather(trial: Trial, weeks: Iterable[tuple[slice, Forecaster | None]], progress: Progress = quietly) -> Forecasts:
    """The forecasts of each week's model, as `Trial.weeks` gives them."""
    tested = trial.tested
    fixtures = tested.hide(tested.played)
    chances, rates = np.empty((len(tested), 3)), np.empty((2, len(tested)))
    laws: list[Poisson | None] = []
    stood_in = 0
    for week, fitted in weeks:
        start, end = week.start, week.stop
        if fitted is None:
            fitted = fit_forecaster(before(trial.matches, trial.stops[start]), "base-rates")
            stood_in += end - start
        if isinstance(fitted, ScoreModel):
            rates[:, week] = fitted.rates(fixtures.sides[:, week], fixtures.neutral[week])
        else:
            chances[week] = fitted.outcomes(fixtures[week])
        laws += [fitted.law if isinstance(fitted, ScoreModel) else None] * (end - start)
        progress(end / len(tested))

    expected_goals, likeliest = np.full((2, *rates.shape), np.nan)
    of_the_score, expected_scores = np.full(len(tested), np.nan), np.zeros((0, 0))
    for rows, grids in _grids(laws, rates):
        chances[rows], expected_goals[:, rows] = grids.outcomes, grids.expected_goals
        likeliest[:, rows] = np.array(grids.likeliest()[:2])[..., 0]
        of_the_score[rows] = grids.chances_of(tested.goals[:, rows].astype(int))
        expected_scores = np.pad(expected_scores, (0, max(grids.size - len(expected_scores), 0)))
        expected_scores[: grids.size, : grids.size] += grids.cells.sum(0)
    return Forecasts(chances, expected_goals, likeliest, of_the_score, expected_scores, int(stood_in))


def _grids(laws: Sequence[Poisson | None], rates: Floats) -> Iterator[tuple[slice, ScoreGrid]]:
    """The score grids of each run of matches with one law, which is far quicker than a week at a time."""
    start = 0
    for law, run in groupby(laws):
        end = start + len(list(run))
        if law:
            yield from ((rows, law.grid(*rates[:, rows])) for rows in in_batches(start, end))
        start = end
