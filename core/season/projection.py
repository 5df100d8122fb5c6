"""The projected final table, and what one team's chances hang on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..models import ScoreModel
from ..types import Floats, Ints
from .ranking import Ranks
from .rules import Zone
from .season import Season, SetScores
from .simulation import SIMULATIONS, simulate


@dataclass(frozen=True, eq=False)
class Projection:
    """Arrays over teams follow `season.names`."""

    season: Season
    simulations: int
    positions: Floats  # (teams, places): the chance of each finishing place
    gains: Floats  # (teams, points): the chance of winning 0, 1, 2, ... more points
    play_off_wins: Floats  # the chance of reaching the promotion play-offs and winning them

    @property
    def points(self) -> Ints:
        return self.season.standings["points"].to_numpy()

    @cached_property
    def expected_points(self) -> Floats:
        return self.points + self.gains @ np.arange(self.gains.shape[1])

    @cached_property
    def order(self) -> Ints:
        """The teams by mean finishing place, best first."""
        return np.lexsort((-self.expected_points, (self.positions @ np.arange(len(self.positions))).round(9)))

    def points_quantile(self, share: float) -> Ints:
        return self.points + (self.gains.cumsum(1) < share - 1e-9).sum(1)

    def chance(self, zone: Zone) -> Floats:
        return self.positions[:, zone.places(len(self.positions))].sum(1).round(12)

    @property
    def doubt(self) -> Floats:
        """(targets, teams): the variance of reaching each target, which is greatest for an even chance."""
        chances = np.array([self.chance(zone) for zone in self.season.targets])
        return chances * (1 - chances)

    def open_zone(self, team: int) -> Zone:
        """The target that is most in doubt for a team."""
        return list(self.season.targets)[self.doubt[:, team].argmax()]

    @property
    def promotion(self) -> Floats:
        """The chance of going up, automatically or through the play-offs."""
        return sum((self.chance(zone) for zone in self.season.zones if zone.kind == "promotion"), self.play_off_wins)

    def table(self) -> pd.DataFrame:
        """A row for each team, in `order`. `p_1` is the chance of finishing first."""
        columns = {
            "team": self.season.names,
            "points": self.points,
            "expected_points": self.expected_points,
            "points_p10": self.points_quantile(0.1),
            "points_p90": self.points_quantile(0.9),
        }
        columns |= {f"p_{place}": chances for place, chances in enumerate(self.positions.T, 1)}
        if self.season.play_offs:
            columns["promotion"] = self.promotion
        return pd.DataFrame({name: values[self.order] for name, values in columns.items()})


def project(
    season: Season,
    model: ScoreModel,
    simulations: int = SIMULATIONS,
    seed: int = 0,
    set_scores: SetScores | None = None,
) -> Projection:
    """Simulate the rest of the season. With `set_scores` it is a what-if, on the same random numbers as without."""
    settled = season.with_scores(set_scores) if set_scores else season
    size, width = len(season.teams), _most_gain(season) + 1
    positions, gains, wins = np.zeros((size, size)), np.zeros(size * width), np.zeros(size)
    start = np.arange(size) * width - settled.standings["points"].to_numpy()
    for _, ranks, winner in simulate(season, model, simulations, seed, set_scores):
        positions += _count_places(ranks)
        gains += np.bincount((ranks.points + start[:, None]).ravel(), minlength=len(gains))
        if winner is not None:
            wins += np.bincount(winner, minlength=size)
    totals = (positions, gains.reshape(size, width), wins)
    return Projection(settled, simulations, *(total / simulations for total in totals))


@dataclass(frozen=True, eq=False)
class Outlook:
    """One team's simulated seasons, counted by its final points and by the result of each remaining match.

    The first axis of each array holds all those seasons, and then those that end in each of `season.targets`.
    """

    season: Season
    team: int
    by_gain: Floats  # (1 + zones, points still to be won)
    by_result: Floats  # (1 + zones, fixtures, 3): home win, draw, away win

    def by_points(self, fewest: int = 30) -> pd.DataFrame:
        """Each zone's chance given the final points, for totals that came up in at least `fewest` seasons."""
        seasons = self.by_gain[0]
        gains = np.flatnonzero(seasons >= fewest)
        chances = (self.by_gain[1:, gains] / seasons[gains]).T
        index = pd.Index(self.season.standings["points"][self.team] + gains, name="final_points")
        return pd.DataFrame(chances, index, [zone.name for zone in self.season.targets])

    def key_matches(self, zone: Zone) -> pd.DataFrame:
        """The zone's chance after each result, for the matches that move it by more than noise could, most first."""
        seasons, inside = self.by_result[0], self.by_result[1 + list(self.season.targets).index(zone)]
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
    index, count = season.team(team), len(season.remaining)
    spans = [range(len(season.teams)), *season.targets.values()]
    by_gain, by_result = np.zeros((len(spans), _most_gain(season) + 1)), np.zeros((len(spans), count, 3))
    for scores, ranks, _ in simulate(season, model, simulations, seed):
        own = Ranks(*(values[index] for values in ranks))
        inside = np.array([own.share_in(places) for places in spans], np.float32)
        gain = own.points - season.standings["points"][index]
        by_gain += [np.bincount(gain, row, by_gain.shape[1]) for row in inside]
        for result, happened in enumerate((np.greater, np.equal, np.less)):
            by_result[..., result] += inside @ happened(scores.home, scores.away)[:, :count].astype(np.float32)
    return Outlook(season, index, by_gain, by_result)


def _most_gain(season: Season) -> int:
    return int(season.to_play.max()) * season.rules.win


def _count_places(ranks: Ranks) -> Floats:
    """(teams, places): how many seasons each team ends in each place. Level teams share their places evenly."""
    size = len(ranks.above)
    cell, level = (ranks.above + np.arange(size)[:, None] * size).ravel(), ranks.level.ravel()
    counts = np.zeros(size * size)
    for step in range(level.max() + 1):
        counts += np.bincount(cell + step, 1 / (level + 1), len(counts))
        cell, level = cell[level > step], level[level > step]
    return counts.reshape(size, size)
