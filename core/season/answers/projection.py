"""The projected end of a season: places, points, rounds and prizes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...basics import Floats, Ints
from ...models import ScoreModel
from ..engine.knockouts import RoundSoFar
from ..engine.outcomes import Outcome
from ..engine.placings import PlayedRound
from ..engine.ranking import Ranks
from ..engine.season import Season, SetScores
from ..engine.simulation import SIMULATIONS, simulate
from ..rules.value import Zone


@dataclass(frozen=True, eq=False)
class Projection:
    """Arrays over teams follow `season.names`."""

    season: Season
    simulations: int
    positions: Floats  # (teams, places): the chance of each finishing place in the league, or in the team's group
    totals: Floats  # (teams, points): the chance of ending on each of `point_range`
    point_range: range
    byes: dict[int, Floats]  # for each knockout stage, (byes, teams): the chance of having each
    paired: dict[int, Floats]  # for each knockout stage, (slots, teams): the chance of filling each slot
    winners: dict[int, Floats]  # for each knockout stage, (ties, teams): the chance of winning each tie
    set_scores: SetScores | None = None  # the results that it supposes, which `season` has as played

    @property
    def points(self) -> Ints:
        return self.season.standings["points"].to_numpy()

    @cached_property
    def expected_points(self) -> Floats:
        return self.points + (self.totals * (np.array(self.point_range) - self.points[:, None])).sum(1)

    @cached_property
    def order(self) -> Ints:
        """The teams, best first: by mean finishing place, group by group, or in a cup by the rounds that they reach."""
        season = self.season
        if not season.has_table:
            return np.lexsort([-self.chance(outcome) for outcome in (*season.rounds, *season.targets)])
        mean_place = (self.positions @ np.arange(season.places)).round(9)
        return np.lexsort((-self.expected_points, mean_place, season.league_stages[0].first_place))

    def points_quantile(self, share: float) -> Ints:
        return self.point_range.start + (self.totals.cumsum(1) < share - 1e-9).sum(1)

    def chance(self, outcome: Outcome | Zone) -> Floats:
        if isinstance(outcome, Zone):
            outcome = Outcome.of(outcome, self.season.places)
        chance = self.positions[:, outcome.places].sum(1)
        for stage, part in outcome.parts:
            paired, won = self.paired[stage].sum(0), self.winners[stage].sum(0)
            chance += {"entrants": paired + self.byes[stage].sum(0), "winners": won, "losers": paired - won}[part]
        return chance.round(12).clip(0, 1)

    @property
    def champion(self) -> Floats:
        """The chance of the title. Under unknown rules it is that of topping a plain league, and otherwise NaN."""
        season = self.season
        if title := season.prize("title"):
            return self.chance(title)
        return self.positions[:, 0] if season.is_plain_league else np.full(len(season.teams), np.nan)

    @property
    def uncertainty(self) -> Floats:
        """(targets, teams): the variance of reaching each target, which is greatest for an even chance."""
        chances = np.array([self.chance(target) for target in self.season.targets])
        return chances * (1 - chances)

    def open_target(self, team: int) -> Outcome:
        """The target that is most in doubt for a team. With none in doubt, one that it has, or else the nearest."""
        mean_place = self.positions[team] @ np.arange(self.season.places)

        def interest(target: Outcome) -> tuple[float, float, float]:
            chance = self.chance(target)[team]
            distance = min((abs(place - mean_place) for place in target.places), default=np.inf)
            return chance * (1 - chance), chance, 0 if chance else -distance

        return max(self.season.targets, key=interest)

    def table(self) -> pd.DataFrame:
        """A row for each team, in `order`. `p_1` is the chance of finishing first, in its group if it has one."""
        season = self.season
        columns = {"team": season.names}
        if season.has_table:
            columns |= {} if season.has_league else {"group": season.standings["group"].to_numpy()}
            columns |= {
                "points": self.points,
                "expected_points": self.expected_points,
                "points_p10": self.points_quantile(0.1),
                "points_p90": self.points_quantile(0.9),
            }
        columns |= {f"p_{place}": chances for place, chances in enumerate(self.positions.T, 1)}
        promoted = season.prize("promotion")
        if promoted and promoted.parts:
            columns["promotion"] = self.chance(promoted)
        columns |= {outcome.column: self.chance(outcome) for outcome in season.rounds}
        columns["p_champion"] = self.champion
        columns |= {outcome.column: self.chance(outcome) for outcome in season.prizes}
        zones = [Outcome.of(zone, season.places) for zone in season.zones]
        columns |= {zone.column: self.chance(zone) for zone in zones if zone.column not in columns}
        return pd.DataFrame({name: values[self.order] for name, values in columns.items()})

    def slots(self, stage: int) -> Floats:
        """(slots, teams): the chance of filling each slot of a knockout round, two to a tie."""
        return _with_known_ties(self.paired[stage], self.season.knockouts[stage])

    def bracket(self) -> pd.DataFrame:
        """For each slot of each knockout round, the teams that may fill it, likeliest first.

        A row has the `stage`, the `tie` and `side` counted from 1, the `team`, its `chance` of being there, and whether
        the tie is `known`. Ties are in bracket order, and in no order where they are still to be drawn.
        """
        frames = []
        for index, this in self.season.knockouts.items():
            chances = self.slots(index)
            slot, team = np.nonzero(chances)
            columns = {"tie": slot // 2 + 1, "side": slot % 2 + 1, "team": self.season.names[team]}
            frame = pd.DataFrame({"stage": this.stage.name, **columns, "chance": chances[slot, team]})
            frame["known"] = np.isin(slot // 2, this.positions)
            frames.append(frame.sort_values(["tie", "side", "chance"], ascending=[True, True, False]))
        empty = pd.DataFrame(columns=["stage", "tie", "side", "team", "chance", "known"])
        return pd.concat(frames, ignore_index=True) if frames else empty


def project(
    season: Season,
    model: ScoreModel,
    simulations: int = SIMULATIONS,
    seed: int = 0,
    set_scores: SetScores | None = None,
) -> Projection:
    """Simulate the rest of the season. With `set_scores` it is a what-if, on the same random numbers as without."""
    settled = season.with_scores(set_scores) if set_scores else season
    size, points = len(season.teams), point_range(season)
    positions, totals = np.zeros((size, season.places)), np.zeros((size, len(points)))
    tallies: dict[str, dict[int, Floats]] = {part: {} for part in PlayedRound._fields}
    for _, placings, ranks in simulate(season, model, simulations, seed, set_scores):
        if ranks:
            positions += _count_places(ranks, season.places)
            totals += count_by_row(ranks.points - points.start, len(points))
        for index, played in enumerate(placings):
            if isinstance(played, PlayedRound):
                for part, tally in tallies.items():
                    tally[index] = tally.get(index, 0) + count_by_row(getattr(played, part), size)
    byes, paired, winners = ({index: counts / simulations for index, counts in own.items()} for own in tallies.values())
    return Projection(
        settled, simulations, positions / simulations, totals / simulations, points, byes, paired, winners, set_scores
    )


def point_range(season: Season) -> range:
    """Every total that a team of the league could end on, whatever a split does to its points."""
    if not season.has_table:
        return range(0)
    first, final = season.league_stages[0], season.league_stages[-1]
    earned = first.standings["played"].max() + first.to_play.max()
    if len(season.league_stages) > 1:
        earned += sum(stage.to_play.max() + len(stage.matches) for stage in season.league_stages[1:])
    adjustments = np.array([first.adjustment, final.adjustment, final.adjustment - first.adjustment])
    return range(2 * min(adjustments.min(), 0), earned * season.rules.win + 2 * max(adjustments.max(), 0) + 1)


def count_by_row(values: Ints, kinds: int) -> Ints:
    """(rows, kinds): how often each value from 0 comes up in each row."""
    cells = values + np.arange(len(values))[:, None] * kinds
    return np.bincount(cells.ravel(), minlength=len(values) * kinds).reshape(len(values), kinds)


def _count_places(ranks: Ranks, places: int) -> Floats:
    """(teams, places): how many seasons each team ends in each place. Level teams share their places evenly."""
    size = len(ranks.above)
    cell, level = (ranks.above + np.arange(size)[:, None] * places).ravel(), ranks.level.ravel()
    counts = np.zeros(size * places)
    for step in range(level.max() + 1):
        counts += np.bincount(cell + step, 1 / (level + 1), len(counts))
        cell, level = cell[level > step], level[level > step]
    return counts.reshape(size, places)


def _with_known_ties(chances: Floats, this: RoundSoFar) -> Floats:
    """A drawn tie has no fixed slot in the simulated seasons, so each known one is given its own."""
    chances = chances.copy()
    chances[:, this.known("entrants")] = 0
    for position, tie in zip(this.positions, this.ties, strict=True):
        chances[2 * position : 2 * position + 2] = np.eye(chances.shape[1])[list(tie.teams)]
    return chances / chances.sum(1, keepdims=True).clip(1e-12)
