"""Each team's chances week by week, as they would have been given at the time."""

import numpy as np
import pandas as pd

from ...basics import Ints, Progress, quietly
from ...matches import Matches
from ...models import DEFAULT, Options, ScoreModel
from ...models.registry import walk
from ...snapshot import in_season, snapshot
from ..engine.season import Season
from .certainty import decided
from .clinching import Bounds, quick_bounds
from .projection import Projection, project

RACE_SIMULATIONS = 2_000  # a chance is then right to about two points, less than a week usually moves it
_MOST_STEPS = 60  # more than a real season has weeks
_LONGEST_TOURNAMENT = 60  # days


def race(
    now: Projection,
    model: str = DEFAULT,
    options: Options | None = None,
    progress: Progress = quietly,
    bounds: Bounds | None = None,
) -> pd.DataFrame:
    """A row for each week, team and target, ending with the projection `now` and its `bounds`."""
    stopped, options = now.season.snapshot, options or Options()
    rows = np.flatnonzero(stopped.known.played & in_season(stopped.known, stopped.season_index))
    steps, weeks = _steps(stopped.known, rows), []
    for first, fitted in zip(steps, walk(stopped.known, model, rows[steps].tolist(), options), strict=True):
        progress(first / len(rows))
        if isinstance(fitted, ScoreModel):  # a static model has no forecast before the first goal
            season = Season.of(
                snapshot(stopped.full, season=stopped.label, first=first), now.season.rules, replayed=True
            )
            weeks.append(_chances(project(season, fitted, RACE_SIMULATIONS, options.seed), quick_bounds(season)))
    return pd.concat([*weeks, _chances(now, bounds or quick_bounds(now.season))], ignore_index=True)


def _steps(known: Matches, rows: Ints) -> Ints:
    """How many of the season's results were in before each week or, in a tournament of a few weeks, each day."""
    days = known.own.day[known.own.season == known.season[rows[0]]] if len(rows) else np.zeros(1)
    is_short = known.dated and np.ptp(days) <= _LONGEST_TOURNAMENT and known.neutral[rows].any()
    starts = np.unique((known.day if is_short else known.week)[rows], return_index=True)[1]
    return starts[:: len(starts) // _MOST_STEPS + 1]


def _chances(projection: Projection, bounds: Bounds) -> pd.DataFrame:
    season = projection.season
    current = season.snapshot.current
    played = current.date[current.played]
    return pd.DataFrame(
        {
            "date": played[-1] if len(played) else current.date[0] - np.timedelta64(1, "D"),
            "results": len(played),
            "team": np.tile(season.names, len(season.targets)),
            "zone": np.repeat([zone.name for zone in season.targets], len(season.names)),
            "chance": np.ravel([projection.chance(zone) for zone in season.targets]),
            "proved": np.ravel([decided(season, zone, bounds) for zone in season.targets]),
        }
    )
