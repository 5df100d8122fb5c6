"""Each team's points beside those that its play deserved."""

import numpy as np
import pandas as pd

from ...basics import Bools, Floats
from ...matches import Matches
from ...models import ScoreModel
from ...models.laws import Poisson
from ..engine.season import Season
from ..engine.tables import TableSoFar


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
    surplus = (table.earned("points") - deserved) * ~results.awarded * _share_kept(table)[:, table.counted.played]
    by_team = np.bincount(sides.ravel(), surplus.ravel(), len(season.teams))
    points = season.standings["points"].to_numpy()
    columns = {"team": season.names, "points": points, "deserved_points": points - by_team, "luck": by_team}
    columns["matches_with_xg"] = np.bincount(sides[:, has_xg].ravel(), minlength=len(season.teams))
    return pd.DataFrame(columns).sort_values("luck", ascending=False, kind="stable", ignore_index=True)


def _share_kept(table: TableSoFar) -> Floats:
    """(2, matches): how much of each side's points still counts, where a split has halved them or wiped them out."""
    if not table.earlier or table.group is None:
        return np.ones(table.sides.shape)
    by_group = np.array([{"all": 1, "nothing": 0}.get(group.carry, 0.5) for group in table.stage.groups] + [1])
    carried = _share_kept(table.earlier) * by_group[table.group][table.earlier.sides]
    return np.hstack([carried, np.ones(table.matches.sides.shape)])


def _has_xg(results: Matches) -> Bools:
    return (results.xg >= 0).all(0) & (results.xg.sum(0) > 0)  # some files write 0 and 0 for unknown
