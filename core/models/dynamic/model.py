"""The fitted model that the filter leaves at any point in the results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import numpy as np

from ...basics import Bools, Floats, Ints
from ...matches import Matches
from ..close_scores import CloseScores
from ..fitted import ScoreModel
from ..registry import Options, register
from .calendar import first_remembered, result_rows, weeks
from .constants import FilterConstants
from .evidence import MOST_TEAMS_WITH_FORM, OPENING_MATCHES, opening_count, sources_by_match
from .filter import Filter, View
from .learner import Learner
from .slots import LASTING, SUPREMACY


@dataclass(frozen=True, eq=False, kw_only=True)
class Dynamic(ScoreModel):
    """Attack is quality + pace, and defence is quality - pace."""

    filter: Filter  # its own copy, which learns no more
    view: View
    home_edges: Floats  # what each team adds to the supremacy of its matches, home or away, unless they are neutral

    def raw_rates(self, sides: Ints, neutral: Bools) -> Floats:
        edge = self.home_edges[sides].sum(axis=0) * ~neutral
        return super().raw_rates(sides, neutral) * np.exp([edge, -edge])

    def covariance_of(self, teams: Ints) -> Floats:
        size = len(teams)
        supremacy, tempo = self.filter.covariance_of(teams, self.view)
        # How the attacks, the defences, the level and the home advantage follow from each of the two filters.
        source = np.r_[:size, :size, size, size]
        by_supremacy = np.repeat([1, 1, -1, 2], [size, size, 1, 1])
        by_tempo = np.repeat([1, -1, 1, 0], [size, size, 1, 1])
        cells = np.ix_(source, source)
        return supremacy[cells] * np.outer(by_supremacy, by_supremacy) + tempo[cells] * np.outer(by_tempo, by_tempo)

    def ahead(self, days_ahead: Floats) -> Dynamic:
        """Today's form counts by the share that will last, on average. Form still to come is added to the drift."""
        horizon = days_ahead.max(initial=0)
        if horizon <= 0:
            return self
        constants = self.filter.constants
        lasts = np.exp(-days_ahead / constants.form_days)
        fades = 2 * days_ahead.mean() / constants.form_days
        # The variance of new form, averaged over the run, and the random walk that has the same.
        gone = -np.expm1(-fades)
        form_variance = (constants.form_sd * self.filter.spread) ** 2
        new_form = form_variance * (2 * (fades - gone) - gone**2) / fades**2
        view = self.view._replace(form_share=float(lasts.mean()))
        return _model(self.matches, self.filter, view, more_drift=3 * new_form / horizon)


def walk_dynamic(
    matches: Matches, rows: Sequence[int], options: Options, constants: FilterConstants | None = None
) -> Iterator[Dynamic]:
    """The model before each of the rising `rows`."""
    on_show = _on_show(matches)
    for first, run in groupby(zip(first_remembered(matches, rows), rows, strict=True), itemgetter(0)):
        for filter, day in _filters(matches[first:], [row - first for _, row in run], options, constants):
            teams = np.intersect1d(filter.entered, on_show, assume_unique=True)
            yield _model(matches, filter, View(day, 1, teams if len(teams) else filter.entered))


def _filters(
    matches: Matches, rows: Sequence[int], options: Options, constants: FilterConstants | None
) -> Iterator[tuple[Filter, int]]:
    """The filter and the day before each of the rising `rows`, with as few passes through the results as will do.

    A pass is set up from the results so far. So it starts again when they show a new source of evidence or too many
    teams for form, and while the opening matches are coming in.
    """
    results, played_rows = matches.results, result_rows(matches)
    week = weeks(matches)
    sources_so_far = np.logical_or.accumulate(sources_by_match(results, options.evidence), axis=1).sum(axis=0)
    debuts = np.sort(np.unique(results.sides.T, return_index=True)[1]) // 2
    counts = np.searchsorted(played_rows, rows).tolist()  # of the results before each row
    opening = max(opening_count(results), OPENING_MATCHES)
    last_row = len(matches) - 1

    def set_up(stop: tuple[int, int]) -> tuple[object, ...]:
        _, count = stop
        if count < opening:
            return "own pass", count
        is_wide = debuts.searchsorted(count) > MOST_TEAMS_WITH_FORM
        return "shared pass", sources_so_far[count - 1], is_wide

    for _, group in groupby(zip(rows, counts, strict=True), set_up):
        stops = list(group)
        learner = Learner(matches, stops[-1][1], options.evidence, constants)
        for row, count in stops:
            next_row = min(played_rows[count - 1] + 1 if count else 0, last_row)
            week_end = int(np.searchsorted(week, week[min(row, last_row)], "right"))
            season, today = matches.season[next_row:week_end].max(), matches.day[next_row]
            yield learner.filter_after(count, week_end, season, today), today


@register(
    "dynamic",
    "Dynamic",
    "Strengths that move from week to week, learnt from goals and from any shots, xG and past odds.",
    order=10,
    walk=walk_dynamic,
)
def fit_dynamic(matches: Matches, options: Options, constants: FilterConstants | None = None) -> Dynamic:
    return next(walk_dynamic(matches, [len(matches)], options, constants))


def _on_show(matches: Matches) -> Ints:
    """The teams of the latest season, less those that are only history."""
    is_own = ~matches.in_history
    latest = matches.season[is_own].max(initial=0)
    return np.unique(matches.sides[:, is_own & (matches.season == latest)])


def _model(matches: Matches, filter: Filter, view: View, more_drift: float = 0) -> Dynamic:
    (supremacy, tempo), (quality, pace), home_edges = filter.strengths(view)
    is_even = filter.spread <= 1 and filter.in_leagues  # unequal teams have too many routs for a narrowed margin
    return Dynamic(
        matches=matches,
        law=CloseScores(filter.constants.narrowing if is_even else 0),
        level=float(tempo - supremacy),
        home_advantage=float(2 * supremacy),
        attack=quality + pace,
        defence=quality - pace,
        drift=filter.state.dynamics.drift[SUPREMACY, LASTING] + more_drift,
        filter=filter,
        view=view,
        home_edges=home_edges,
    )
