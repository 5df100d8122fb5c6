"""A table stage as it stands at the cut-off, and how it comes out in a batch of seasons."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...basics import Bools, Floats, Ints
from ...matches import Matches
from ..infer.schedule import NO_FIXTURES, local_sides, meeting_number, met, missing
from ..rules.sources import Source
from ..rules.stages import Table
from ..rules.value import Rules
from .placings import Placings, Standing, entrants_from
from .ranking import AWAY_IN_OVERTIME, BOTH_LOST, BY_GOALS, HOME_IN_OVERTIME, Ledger, Ranks, Scores, no_scores


@dataclass(frozen=True, eq=False)
class TableSoFar:
    """Arrays over teams follow the season's. A team that is not in this stage is in a group after the last."""

    stage: Table
    rules: Rules  # with this stage's tie-breaks
    teams: Ints
    matches: Matches  # of this stage alone: results, then listed fixtures, then inferred ones
    inferred: Bools
    group: Ints | None  # each team's, or None until the entrants are known
    sizes: Ints  # of the groups
    adjustment: Ints  # points added to each team, here and in the tables that this one continues
    by_hand: Ints
    sources: tuple[list[Source], ...] = ()  # for each group of a later stage
    earlier: TableSoFar | None = None  # the table that a split continues
    dead_heat: tuple[int, ...] = ()  # level teams of the table before, whose order must be known for it to begin

    @property
    def is_ladder(self) -> bool:
        """Whether its places make one order, as they do not in groups or conferences."""
        return self.earlier.is_ladder if self.earlier else len(self.sizes) == 1

    @property
    def has_begun(self) -> bool:
        return bool(self.matches.played.any())

    @property
    def guessed(self) -> int:
        """How many fixtures the format requires without saying between whom, so that their opponents are a guess."""
        return int(self.inferred.sum()) if self.stage.matches else 0

    @cached_property
    def finished(self) -> bool:
        return self.group is not None and bool(self.counted.played.all())

    @cached_property
    def counted(self) -> Matches:
        """The matches that make the table: its own, after any that are carried in."""
        return self.earlier.counted + self.matches if self.earlier else self.matches

    @cached_property
    def sides(self) -> Ints:
        return local_sides(self.counted, self.teams)

    @cached_property
    def fixtures(self) -> Ints:
        """(2, n): the sides of the matches left to count."""
        return self.sides[:, ~self.counted.played]

    @cached_property
    def possible_fixtures(self) -> Ints:
        """Until the groups are known every pair gets its matches, and a season counts those within a group."""
        if self.group is not None:
            return NO_FIXTURES
        return missing(self.sides, met(self.sides, len(self.teams)) + self._meetings.max())

    @cached_property
    def to_play(self) -> Ints:
        """Each team's matches still to come. Until the groups are known, it is the most that a team could have."""
        if self.guessed:
            return (self.stage.matches - self.standings["played"].to_numpy()).clip(0)
        if self.group is not None:
            return np.bincount(self.fixtures.ravel(), minlength=len(self.teams))
        before = self.earlier.to_play if self.earlier else np.zeros(len(self.teams), int)
        return before + ((self.sizes - 1) * self._meetings[:-1]).max()

    @cached_property
    def first_place(self) -> Ints:
        """How many places of the whole stage come before the one that is first for each team."""
        if self.is_ladder or self.group is None:
            return np.zeros(len(self.teams), int)
        return np.append(0, np.cumsum(self.sizes))[self.group]

    def play(self, scores: Scores, placings: Placings, rng: np.random.Generator) -> Standing:
        """The stage in a batch of seasons, given scores for its own fixtures and the stages before it."""
        if self.group is None:
            group = self.groups_from(placings, rng)
            home, away = group[self.possible_fixtures]
            is_needed = meeting_number(self.possible_fixtures)[:, None] < self._meetings[home]
            scores = scores._replace(counted=((home == away) & is_needed).T)
        else:
            group = self.group[:, None]
        before = placings[-1] if self.earlier else None
        assert not isinstance(before, tuple)
        scores = before.scores.followed_by(scores) if before else scores
        return self._standing(self._simulated_ledger, scores, group, before, rng)

    def as_it_stands(self, rng: np.random.Generator, seasons: int = 1) -> Standing:
        """The real table, once for each of some ways in which lots may fall."""
        return self._standing(self._ledger(), no_scores(seasons), self._group_so_far, self._before, rng)

    def by_lot(self, group: Ints, placings: Placings, rng: np.random.Generator) -> Standing:
        """A table whose groups are not yet known, given each team's `group` in some ways that lots may fall."""
        before = placings[-1] if self.earlier else None
        assert not isinstance(before, tuple)
        return self._standing(self._ledger(), no_scores(group.shape[1]), group, before, rng)

    def rank(self, by: Floats | None = None, only: Bools | None = None) -> Ranks:
        """Today's order, by points or by another measure, and on `only` some matches, as one value for each team."""
        ranks, _ = self._rank(self._ledger(only), no_scores(), self._group_so_far, self._before, by)
        return Ranks(ranks.points[:, 0], ranks.above[:, 0] - self.first_place, ranks.level[:, 0])

    def earned(self, name: str) -> Ints:
        """(2, results): each side's "points", "wins", "draws" or "goals_for" in each match that has been played."""
        ledger = self._ledger()
        return np.array(ledger.earned(name, ledger.results))

    def groups_from(self, placings: Placings, rng: np.random.Generator) -> Ints:
        """(teams, seasons): the group that the earlier stages send each team to."""
        entrants = np.vstack(entrants_from([source for own in self.sources for source in own], placings, rng))
        group = np.full((len(self.teams), entrants.shape[1]), len(self.sizes))
        np.put_along_axis(group, entrants, np.repeat(np.arange(len(self.sizes)), self.sizes)[:, None], axis=0)
        return group

    @cached_property
    def standings(self) -> pd.DataFrame:
        """The table's figures, with a row for each of the season's teams. Level teams have the same position."""
        ledger, ranks = self._ledger(), self.rank()
        played, won, drawn, scored, against = (
            ledger.so_far(name).sum(1) for name in ("played", "wins", "draws", "goals_for", "goals_against")
        )
        figures = {
            "position": ranks.above + 1,
            "team": self.matches.names(self.teams),
            "played": played,
            "won": won,
            "drawn": drawn,
            "lost": played - won - drawn,
            "goals_for": scored,
            "goals_against": -against,
            "goal_difference": scored + against,
            "deducted": -self.adjustment,
            "points": ranks.points,
        }
        if self.stage.groups and self.group is not None:
            figures["group"] = np.array([*(group.name for group in self.stage.groups), ""], object)[self.group]
        return pd.DataFrame(figures)

    def table(self) -> pd.DataFrame:
        """The teams of this stage in order, group by group."""
        order = np.argsort(self.standings["position"].to_numpy() + self.first_place, kind="stable")
        return self.standings.iloc[order[: self.sizes.sum()]].reset_index(drop=True)

    def _standing(
        self, ledger: Ledger, scores: Scores, group: Ints, before: Standing | None, rng: np.random.Generator
    ) -> Standing:
        ranks, halved = self._rank(ledger, scores, group, before)
        return Standing(ranks, rng, self.sizes, self.is_ladder, ledger, scores, halved, self.stage.unequal_groups)

    def _rank(
        self, ledger: Ledger, scores: Scores, group: Ints, before: Standing | None, by: Floats | None = None
    ) -> tuple[Ranks, Ints | int]:
        """The ranks, and the points that each team lost to splits."""
        if before is None:
            return ledger.rank(scores, group=group, by=by), 0
        carried, rounding = self._carry(before.ranks.points, group)
        halved = before.halved + before.ranks.points - carried
        brought = {"rounding": rounding, "earlier_place": -before.ranks.above}
        return ledger.rank(scores, group=group, by=by, halved=halved, brought=brought), halved

    def _carry(self, points: Ints, group: Ints) -> tuple[Ints, Ints]:
        """The points that each team brings, and the half points that rounding took from it."""
        carry = np.array([*(own.carry for own in self.stage.groups), "all"])
        rounds_down, rounds_up = (carry == "half rounded down")[group], (carry == "half rounded up")[group]
        carried = np.select([rounds_down, rounds_up], [points // 2, -(-points // 2)], points * (carry == "all")[group])
        return carried, (points - 2 * carried) * (rounds_down | rounds_up)

    @property
    def _group_so_far(self) -> Ints:
        assert self.group is not None, "a table has no standing until its groups are known"
        return self.group[:, None]

    @cached_property
    def _before(self) -> Standing | None:
        return self.earlier.as_it_stands(np.random.default_rng(0)) if self.earlier else None

    @cached_property
    def _meetings(self) -> Ints:
        """Of each pair in each group of a later stage, and then of the teams that are in none."""
        return np.array([*(group.meetings for group in self.stage.groups), 0])

    @cached_property
    def _simulated_fixtures(self) -> Ints:
        own = local_sides(self.matches.fixtures, self.teams)
        before = self.earlier._simulated_fixtures if self.earlier else NO_FIXTURES
        return np.hstack([before, own, self.possible_fixtures])

    @cached_property
    def _simulated_ledger(self) -> Ledger:
        return self._ledger(simulated=self._simulated_fixtures)

    def _ledger(self, only: Bools | None = None, simulated: Ints | None = None) -> Ledger:
        """The results, or `only` some of them, ready to be ranked with scores for the `simulated` fixtures."""
        size = len(self.teams)
        rows = self.counted.played if only is None else self.counted.played & only
        results = self.counted[rows]
        home, away = results.final_goals.astype(np.int16)
        return Ledger(
            self.rules,
            self.sides[:, rows],
            Scores(home, away, ending=endings(results, self.rules)),
            NO_FIXTURES if simulated is None else simulated,
            self.adjustment,
            unfinished=met(self.fixtures if simulated is None else NO_FIXTURES, size) > 0,
            rivals=np.ones((size, size), bool) if self.group is None else self.group[:, None] == self.group,
            by_hand=self.by_hand,
        )


def endings(results: Matches, rules: Rules) -> Ints:
    """How each match ended, for the points."""
    ending = np.where(results.double_forfeit, BOTH_LOST, BY_GOALS)
    if not rules.has_overtime:
        return ending
    home, away = results.final_goals
    by_shoot_out = ~np.isnan(results.shoot_out)
    home_won = np.where(by_shoot_out, results.shoot_out == 0, home > away)
    in_overtime = by_shoot_out | (results.extra_time & (home != away))
    return np.where(in_overtime, np.where(home_won, HOME_IN_OVERTIME, AWAY_IN_OVERTIME), ending)


def standard_points(results: Matches) -> Ints:
    """The points of each of `results.present` in one plain table, under the standard rules."""
    nothing = np.zeros(len(results.present), int)
    sizes, listed = np.array([len(nothing)]), np.zeros(len(results), bool)
    return (
        TableSoFar(Table(), Rules(), results.present, results, listed, nothing, sizes, nothing, nothing).rank().points
    )
