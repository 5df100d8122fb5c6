"""Each team's points beside those that its play deserved."""

import numpy as np
import pandas as pd

from ...basics import Bools
from ...matches import Matches
from ...models import ScoreModel
from ...models.laws import Poisson
from ..engine.season import Season


def luck(season: Season, model: ScoreModel) -> pd.DataFrame:
    """A row for each team, luckiest first. `luck` is its `points` less its `deserved_points`.

    A match deserves the points that its xG would bring on average, as two Poisson rates. Without xG, it deserves those
    that the model expects of it today. Awarded matches and deductions count as they stand, so they are not luck.
    """
    table = season.league
    results, sides = table.counted[table.counted.played], table.sides[:, table.counted.played]
    has_xg = _has_xg(results)
    chances = model.outcomes(results)
    chances[has_xg] = Poisson().grid(*results.xg[:, has_xg]).outcomes
    win, *level, loss = season.rules.results
    deserved = (chances @ np.array([win, np.mean(level, axis=0), loss])).T
    surplus = (table.earned("points") - deserved) * ~results.awarded
    by_team = np.bincount(sides.ravel(), surplus.ravel(), len(season.teams))
    points = season.standings["points"].to_numpy()
    columns = {"team": season.names, "points": points, "deserved_points": points - by_team, "luck": by_team}
    columns["matches_with_xg"] = np.bincount(sides[:, has_xg].ravel(), minlength=len(season.teams))
    return pd.DataFrame(columns).sort_values("luck", ascending=False, kind="stable", ignore_index=True)


def _has_xg(results: Matches) -> Bools:
    return (results.xg >= 0).all(0) & (results.xg.sum(0) > 0)  # some files write 0 and 0 for unknown
