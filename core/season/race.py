"""Each team's chances week by week, as they would have been given at the time."""

from contextlib import suppress

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..models import DEFAULT, Options, fit
from ..snapshot import snapshot
from ..types import Ints, Progress, quietly
from .projection import Projection, project
from .season import Season

RACE_SIMULATIONS = 2_000  # a chance is then right to about two points, less than a week usually moves it
_MOST_STEPS = 60  # more than a real season has weeks
_TUESDAY = 5  # days after 1 January 1970; weeks start there, so that a round ending on Monday stays whole


def race(
    now: Projection, model: str = DEFAULT, options: Options | None = None, progress: Progress = quietly
) -> pd.DataFrame:
    """A row for each week, team and zone, ending with the projection `now`. Every week has a fit of its own."""
    stopped, seed = now.season.snapshot, (options or Options()).seed
    steps, weeks = _steps(now.season), []
    for done, first in enumerate(steps):
        progress(done / len(steps))
        then = snapshot(stopped.full, season=stopped.label, first=first)
        with suppress(TouchlineError):  # a static model has no forecast until there are goals
            season = Season.of(then, now.season.rules)
            weeks.append(project(season, fit(then.known, model, options), RACE_SIMULATIONS, seed))
    return pd.concat([_rows(week) for week in (*weeks, now)], ignore_index=True)


def _steps(season: Season) -> Ints:
    """How many results were in before each week's first. Without dates, a week is a round's worth of rows."""
    current = season.snapshot.current
    played = current[current.played]
    week = (played.day - _TUESDAY) // 7 if played.dated else np.arange(len(played)) // (len(season.teams) // 2)
    starts = np.unique(week, return_index=True)[1]
    return starts[:: len(starts) // _MOST_STEPS + 1]


def _rows(projection: Projection) -> pd.DataFrame:
    season = projection.season
    current = season.snapshot.current
    played = current.date[current.played]
    return pd.DataFrame(
        {
            "date": played[-1] if len(played) else current.date[0] - np.timedelta64(1, "D"),
            "results": len(played),
            "team": np.tile(season.names, len(season.zones)),
            "zone": np.repeat([zone.name for zone in season.zones], len(season.names)),
            "chance": np.ravel([projection.chance(zone) for zone in season.zones]),
        }
    )
