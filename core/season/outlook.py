"""What one team's chances hang on: the results of the matches left, and its own final points."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..models import ScoreModel
from ..types import Floats
from .outcomes import Outcome
from .projection import point_range
from .season import Season
from .simulation import SIMULATIONS, simulate


@dataclass(frozen=True, eq=False)
class Outlook:
    """One team's simulated seasons, counted by its final points and by the result of each remaining match.

    The first axis of each array holds all those seasons, and then those that reach each of `season.targets`.
    """

    season: Season
    team: int
    by_total: Floats  # (1 + targets, points of `point_range`)
    by_result: Floats  # (1 + targets, fixtures, 3): home win, draw, away win

    def by_points(self, fewest: int = 30) -> pd.DataFrame:
        """Each target's chance given the final points, for totals that came up in at least `fewest` seasons."""
        seasons = self.by_total[0]
        totals = np.flatnonzero(seasons >= fewest)
        chances = (self.by_total[1:, totals] / seasons[totals]).T
        index = pd.Index(point_range(self.season).start + totals, name="final_points")
        return pd.DataFrame(chances, index, [target.name for target in self.season.targets])

    def key_matches(self, target: Outcome) -> pd.DataFrame:
        """The target's chance after each result, for the matches that move it by more than noise could, most first."""
        seasons, inside = self.by_result[0], self.by_result[1 + self.season.targets.index(target)]
        overall = inside.sum(1, keepdims=True) / seasons.sum(1, keepdims=True)
        chances = np.divide(inside, seasons, out=np.full_like(inside, np.nan), where=seasons > 0)
        swing = abs(chances[:, 0] - chances[:, 2])
        noise = np.sqrt((overall * (1 - overall)).clip(0) / seasons[:, ::2].clip(1)).sum(1)
        fixtures = self.season.remaining
        home, away = fixtures.names(fixtures.sides)
        after = dict(zip(("if_home_win", "if_draw", "if_away_win"), chances.T, strict=True))
        table = pd.DataFrame({"date": fixtures.date, "home": home, "away": away, **after, "swing": swing})
        # The two standard errors are added, so twice their sum is about three standard errors of the difference.
        return table[swing > 2 * noise + 1e-6].sort_values("swing", ascending=False)


def outlook(season: Season, model: ScoreModel, team: str, simulations: int = 4 * SIMULATIONS, seed: int = 0) -> Outlook:
    """It takes more seasons than a table does, because they are divided among results and points totals."""
    index, points, rows = season.team(team), point_range(season), 1 + len(season.targets)
    by_total, by_result = np.zeros((rows, len(points))), np.zeros((rows, len(season.remaining), 3))
    for futures in simulate(season, model, simulations, seed):
        scores = futures.scores
        shares = [futures.share(target, index) for target in season.targets]
        inside = np.array([np.ones(len(scores.home)), *shares], np.float32)
        if futures.ranks:
            by_total += [np.bincount(futures.ranks.points[index] - points.start, row, len(points)) for row in inside]
        for result, happened in enumerate((np.greater, np.equal, np.less)):
            by_result[..., result] += inside @ happened(scores.home, scores.away).astype(np.float32)
    return Outlook(season, index, by_total, by_result)
