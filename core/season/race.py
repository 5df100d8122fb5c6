"""Each team's chances week by week, as they would have been given at the time."""

import numpy as np
import pandas as pd

from ..models import DEFAULT, Options, ScoreModel
from ..models.registry import walk
from ..snapshot import snapshot
from ..types import Ints, Progress, quietly
from .projection import Projection, project
from .season import Season

RACE_SIMULATIONS = 2_000  # a chance is then right to about two points, less than a week usually moves it
_MOST_STEPS = 60  # more than a real season has weeks


def race(
    now: Projection, model: str = DEFAULT, options: Options | None = None, progress: Progress = quietly
) -> pd.DataFrame:
    """A row for each week, team and zone, ending with the projection `now`."""
    stopped, options = now.season.snapshot, options or Options()
    rows = np.flatnonzero(stopped.known.played & (stopped.known.season == stopped.season_index))
    steps, weeks = _steps(stopped.known.week[rows]), []
    for first, fitted in zip(steps, walk(stopped.known, model, rows[steps].tolist(), options), strict=True):
        progress(first / len(rows))
        if isinstance(fitted, ScoreModel):  # a static model has no forecast before the first goal
            season = Season.of(
                snapshot(stopped.full, season=stopped.label, first=first), now.season.rules, replayed=True
            )
            weeks.append(_chances(project(season, fitted, RACE_SIMULATIONS, options.seed)))
    return pd.concat([*weeks, _chances(now)], ignore_index=True)


def _steps(week: Ints) -> Ints:
    """How many results were in before each week's first, given the week of each."""
    starts = np.unique(week, return_index=True)[1]
    return starts[:: len(starts) // _MOST_STEPS + 1]


def _chances(projection: Projection) -> pd.DataFrame:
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
        }
    )
