"""One pass of the filter through the results, and the fitted model that it leaves at any point."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...matches import Matches
from ...snapshot import before
from ...types import Floats
from ..dixon_coles import DixonColes
from ..fitted import ScoreModel
from ..registry import Options, register
from .calendar import Seasons, batches, in_weeks
from .constants import GOALS_ONLY, Constants
from .evidence import Evidence, found
from .filter import Belief, Filter

# How much teams differ, against a leading European league: handball sides far less, amateurs and nations far more.
# A filter runs for each, with this handicap in log-likelihood, until the results have chosen between them.
_SPREADS = {1.0: 0.0, 0.35: 7.0, 1.7: 3.0, 2.8: 4.0}
_OUT_OF_THE_RUNNING = 14  # log-likelihood behind the best
_MATCHES_TO_CHOOSE = 15  # for each team
_MOST_TEAMS_TO_CHOOSE = 500  # a filter's memory grows with the square of the teams


@dataclass(frozen=True, eq=False, kw_only=True)
class Dynamic(ScoreModel):
    """Attack is quality + pace, and defence is quality - pace."""

    belief: Belief
    constants: Constants
    form_share: float

    @cached_property
    def covariance(self) -> Floats:
        size = len(self.teams)
        total = np.zeros((2 * size + 2, 2 * size + 2))
        index = np.r_[:size, :size, size, size]
        # How the attacks, the defences, the level and the home advantage follow from each of the two filters.
        for part, signs in zip(self.belief.covariance(self.form_share), ([1, 1, -1, 2], [1, -1, 1, 0]), strict=True):
            factor = np.repeat(signs, [size, size, 1, 1])
            total += part[np.ix_(index, index)] * np.outer(factor, factor)
        return total

    def ahead(self, days_ahead: Floats) -> "Dynamic":
        """Today's form counts by the share that will last, on average. Form still to come is added to the drift."""
        horizon = days_ahead.max(initial=0)
        if horizon <= 0:
            return self
        lasts = np.exp(-days_ahead / self.constants.form_days)
        fades = 2 * days_ahead.mean() / self.constants.form_days
        # The variance of new form, averaged over the run, and the random walk that has the same.
        gone = -np.expm1(-fades)
        new_form = self.belief.form_variance * (2 * (fades - gone) - gone**2) / fades**2
        drift = self.drift + 3 * new_form / horizon
        return _model(self.matches, self.belief, self.constants, drift, float(lasts.mean()))


def walk_dynamic(
    matches: Matches, rows: Sequence[int], options: Options, constants: Constants | None = None
) -> Iterator[Dynamic]:
    """The model before each of the rising `rows`. Those that start a week all come from a single pass."""
    if constants is None:
        constants = Constants() if set(found(matches)) & set(options.evidence) - {"goals"} else GOALS_ONLY
    results, week_end = in_weeks(matches.results)
    evidence = Evidence.of(results, options.evidence, week_end, constants)
    spreads = list(_SPREADS) if len(matches.teams) <= _MOST_TEAMS_TO_CHOOSE else [1.0]
    filters = [Filter(len(matches.teams), evidence, spread, matches.day[0]) for spread in spreads]
    seasons, to_learn, learnt = Seasons(matches), deque(batches(week_end)), 0
    result_rows = np.flatnonzero(matches.played & ~matches.awarded)
    for row in rows:
        count = int(np.searchsorted(result_rows, row))
        if 0 < count < len(results) and week_end[count - 1] != count:
            yield fit_dynamic(before(matches, row), options, constants)
            continue
        while learnt < count:
            batch = to_learn.popleft()
            day, learnt = results.day[(batch.start + batch.stop) // 2], batch.stop
            seasons.open(results.season[batch], filters, results.day[batch.start])
            for filter in filters:
                filter.learn(batch, results.sides[:, batch], results.neutral[batch], day)
            if len(filters) > 1:
                filters = _contenders(filters, learnt >= _MATCHES_TO_CHOOSE * len(seasons.division))
        following = result_rows[count - 1] + 1 if count else 0
        today = matches.day[min(following, len(matches) - 1)]
        seasons.open(matches.season[following : row + 1], filters, today)
        best = max(filters, key=_merit)
        yield _model(matches, best.belief(today), constants, constants.quality_drift * best.spread**2 / 365, 1)


@register(
    "dynamic",
    "Dynamic",
    "Strengths that move from week to week, learnt from goals and from any shots, xG and past odds.",
    order=10,
    walk=walk_dynamic,
)
def fit_dynamic(matches: Matches, options: Options, constants: Constants | None = None) -> Dynamic:
    return next(walk_dynamic(matches, [len(matches)], options, constants))


def _merit(filter: Filter) -> float:
    return filter.log_likelihood - _SPREADS[filter.spread]


def _contenders(filters: list[Filter], decide: bool) -> list[Filter]:
    best = max(filters, key=_merit)
    return [best] if decide else [one for one in filters if _merit(one) > _merit(best) - _OUT_OF_THE_RUNNING]


def _model(matches: Matches, belief: Belief, constants: Constants, drift: float, form_share: float) -> Dynamic:
    supremacy, tempo = belief.mean(form_share)
    return Dynamic(
        matches=matches,
        law=DixonColes(constants.rho),
        level=float(tempo[-1] - supremacy[-1]),
        home_advantage=float(2 * supremacy[-1]),
        attack=(supremacy + tempo)[:-1],
        defence=(supremacy - tempo)[:-1],
        drift=drift,
        belief=belief,
        constants=constants,
        form_share=form_share,
    )
