"""What one team's chances hang on: the results of the matches left, and its own final points."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...basics import Floats
from ...models import ScoreModel
from ..engine.outcomes import Outcome
from ..engine.season import Season, SetScores
from ..engine.simulation import SIMULATIONS
from .projection import point_range
from .tally import tally

SAFE = 0.95
POINTS_NEEDED = ("outcome", "to_avoid", "even", "safe")  # the columns of every table of them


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

    def points_needed(self) -> pd.DataFrame:
        """For each target in doubt, the fewest final points that give an `even` chance of success, and a `safe` one."""
        rows = []
        for target, (_, chances) in zip(self.season.targets, self.by_points().items(), strict=True):
            success = 1 - chances if target.is_bad else chances
            if success.min() < SAFE and success.max() >= 0.5:
                even, safe = (success.index[success >= enough].min() for enough in (0.5, SAFE))
                rows.append((target.name, target.is_bad, even, safe))
        return pd.DataFrame(rows, columns=POINTS_NEEDED)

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


def outlooks(
    season: Season,
    model: ScoreModel,
    teams: Sequence[str],
    simulations: int = 4 * SIMULATIONS,
    seed: int = 0,
    set_scores: SetScores | None = None,
    by_result: bool = True,
) -> dict[str, Outlook]:
    """It takes more seasons than a table does, because they are divided among results and points totals."""
    indices = [season.team(team) for team in teams]
    fixtures = np.arange(len(season.remaining) if by_result else 0)
    counts = tally(season, model, indices, fixtures, simulations, seed, set_scores)
    return {
        team: Outlook(season, index, by_total, by_result)
        for team, index, by_total, by_result in zip(teams, indices, counts.by_total, counts.by_result, strict=True)
    }
