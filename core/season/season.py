"""A league season at a cut-off under its rules: its results, what is left to play, and its table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..matches import MAX_GOALS, Matches
from ..names import counted
from ..snapshot import Snapshot
from ..types import Bools, Floats, Ints
from .presets import rules_for
from .ranking import Ledger, Ranks
from .rules import TIE_BREAKS, Rules, Zone
from .rulings import adjustments, find_team, last_known_day, with_awards
from .schedule import LISTED_ONLY, hosted, infer_meetings, local_sides, meeting_number, missing

MAX_LEAGUE = 100  # teams; the work of a simulated season grows with its square, and real tables have under 40
NO_FIXTURES = np.zeros((2, 0), int)

SetScores = Mapping[int, tuple[int, int]]
"""Home and away goals, by the number of the fixture in `Season.remaining`."""


@dataclass(frozen=True, eq=False)
class Season:
    """Arrays over teams follow `names`, which is in alphabetical order."""

    snapshot: Snapshot
    rules: Rules
    matches: Matches  # results, then listed fixtures, then inferred ones
    adjustment: Ints  # points added to each team
    meetings: int  # of each pair, before any split; LISTED_ONLY where it is no round-robin
    listed: int  # how many of the matches the data list
    lower: Bools | None = None  # the teams in the lower half, once the table has split
    rulings: tuple[str, ...] = ()  # notes on awards and deductions

    @classmethod
    def of(cls, stopped: Snapshot, rules: Rules | None = None, *, replayed: bool = False) -> "Season":
        """Apply `rules`, by default those that the data point to, and fill in the schedule.

        A season that is `replayed` knows of no award before its match.
        """
        if reason := why_no_table(stopped):
            raise TouchlineError(reason)
        size = len(stopped.league.present)
        rules = rules or rules_for(stopped)
        if rules.split >= size:
            raise TouchlineError(f"The rules split the table below place {rules.split}, and it has only {size} teams.")
        if not any(zone.places(size) for zone in rules.zones):
            raise TouchlineError(f"None of the rules' zones lies within a table of {size} teams.")
        meetings = infer_meetings(stopped) if rules.meetings is None else rules.meetings
        meetings = 1 if meetings is None else meetings
        league, awards = with_awards(stopped, rules.awards, meetings, replayed)
        league = league[np.argsort(~league.played, kind="stable")]

        def scheduled(adjustment: Ints) -> "Season":
            season = cls(stopped, rules, league, adjustment, meetings, len(league))
            return season._split() if rules.split else season._filled(np.full((size, size), meetings))

        day = last_known_day(stopped, scheduled(np.zeros(size, int)).finished)
        adjustment, deductions = adjustments(stopped, rules.deductions, day)
        return replace(scheduled(adjustment), rulings=(*awards, *deductions))

    @cached_property
    def question(self) -> str:
        """What must be asked before anything is projected, if the data cannot tell how long the season is."""
        if self.rules.meetings is not None or infer_meetings(self.snapshot) is not None:
            return ""
        return "With the fixtures listed, each pair of teams will have met once. Is that the whole season, or half?"

    @property
    def inferred(self) -> Bools:
        """Which of `remaining` the data do not list."""
        return np.flatnonzero(~self.matches.played) >= self.listed

    @cached_property
    def teams(self) -> Ints:
        """Each team's index in the data."""
        return self.snapshot.league.present

    @cached_property
    def names(self) -> Ints:
        return self.matches.names(self.teams)

    @cached_property
    def sides(self) -> Ints:
        return local_sides(self.matches, self.teams)

    @cached_property
    def remaining(self) -> Matches:
        return self.matches.fixtures

    @cached_property
    def fixtures(self) -> Ints:
        """(2, n): the sides of `remaining`."""
        return self.sides[:, ~self.matches.played]

    @property
    def overdue(self) -> Matches:
        """Fixtures dated before the latest result: postponed, or walkovers that name no winner."""
        return self.remaining[self.remaining.date < self.snapshot.latest_day]

    @property
    def awaits_split(self) -> bool:
        return bool(self.rules.split) and self.lower is None

    @property
    def finished(self) -> bool:
        return not len(self.remaining) and not self.awaits_split

    @cached_property
    def to_play(self) -> Ints:
        """Each team's matches still to come. Before a split it is the most that a team could have."""
        size, upper = len(self.teams), self.rules.split
        after_split = max(upper, size - upper) - 1 if self.awaits_split else 0
        return np.bincount(self.fixtures.ravel(), minlength=size) + after_split

    @property
    def share_played(self) -> float:
        played = 2 * self.matches.played.sum()
        return float(played / (played + self.to_play.sum()))

    @cached_property
    def zones(self) -> dict[Zone, range]:
        """The rules' zones that a table of this size has, each with its places counted from 0."""
        return {zone: places for zone in self.rules.zones if (places := zone.places(len(self.teams)))}

    @cached_property
    def targets(self) -> dict[Zone, range]:
        """The zones as things to aim at or to fear: one in mid-table takes in all the better, or worse, places."""
        size = len(self.teams)
        widened = [zone.or_beyond(size) for zone in self.zones]
        return {zone: zone.places(size) for zone in widened}

    @property
    def relegation(self) -> range:
        return self._places("relegation")

    @property
    def play_offs(self) -> range:
        """The places that go into promotion play-offs, unless those have begun."""
        current = self.snapshot.current
        begun = self.finished and (current.knockout & current.played & (current.day > self.matches.day.max())).any()
        return range(0) if begun else self._places("play-off")

    def ledger(self, only: Bools | None = None, simulated: Ints | None = None) -> Ledger:
        """The results, or `only` some of them, ready to be ranked with scores for the `simulated` fixtures."""
        rows = self.matches.played if only is None else self.matches.played & only
        unplayed = hosted(self.fixtures if simulated is None else NO_FIXTURES, len(self.teams))
        return Ledger(
            self.rules,
            self.sides[:, rows],
            self.matches.goals[:, rows].astype(np.int16),
            NO_FIXTURES if simulated is None else simulated,
            self.adjustment,
            unfinished=unplayed + unplayed.T > 0,
        )

    def rank(self, by: Floats | None = None, only: Bools | None = None) -> Ranks:
        """Today's order, by points or by another measure, as one value for each team."""
        lower = None if self.lower is None else self.lower[:, None]
        return Ranks(*(values[:, 0] for values in self.ledger(only).rank(lower=lower, by=by)))

    @cached_property
    def standings(self) -> pd.DataFrame:
        """The table's figures, in the order of `names`. Teams that nothing separates have the same position."""
        ledger, ranks = self.ledger(), self.rank()
        played, won, drawn, scored, against = (
            ledger.so_far(name).sum(1) for name in ("played", "wins", "draws", "goals_for", "goals_against")
        )
        return pd.DataFrame(
            {
                "position": ranks.above + 1,
                "team": self.names,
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
        )

    def table(self) -> pd.DataFrame:
        return self.standings.sort_values("position", kind="stable", ignore_index=True)

    def team(self, name: str) -> int:
        return find_team(name, self.snapshot)

    def with_scores(self, scores: SetScores) -> Self:
        """The season once these fixtures have been played."""
        goals = self.matches.goals.copy()
        for fixture, score in scores.items():
            if not (0 <= fixture < len(self.remaining) and 0 <= min(score) <= max(score) <= MAX_GOALS):
                raise TouchlineError(
                    f"Fixture {fixture} of {len(self.remaining)} cannot be set to {score[0]}-{score[1]}."
                )
            goals[:, np.flatnonzero(~self.matches.played)[fixture]] = score
        return replace(self, matches=replace(self.matches, goals=goals))

    def in_the_end(self) -> "Season | None":
        """The season with the results that came after the cut-off, if there are any."""
        stopped = self.snapshot
        if stopped.actual.played.sum() == stopped.league.played.sum():
            return None
        return self.of(Snapshot(stopped.full, stopped.full, stopped.season_index), self.rules)

    @property
    def notices(self) -> tuple[str, ...]:
        """What had to be assumed about the schedule."""
        often = {1: "once", 2: "twice"}.get(self.meetings, f"{self.meetings} times")
        if self.question:
            return (self.question,)
        if self.inferred.any():
            added = counted(int(self.inferred.sum()), "fixture")
            return (f"The schedule is inferred: each pair of teams is taken to meet {often}, which adds {added}.",)
        if self.rules.meetings is None and self.meetings == LISTED_ONLY:
            return ("These matches do not form a round-robin, so only those in the data are counted.",)
        if self.rules.meetings is None and self.meetings == 1:
            return ("Each pair of teams is taken to meet once, as in the data.",)
        return ()

    def describe_rules(self) -> str:
        rules = self.rules
        for_a_loss = f", {rules.loss} for a loss" if rules.loss else ""
        ties = ", then ".join(TIE_BREAKS[name].lower() for name in rules.tie_breaks)
        changes = [f"{name} {points:+}" for name, points in zip(self.names, self.adjustment, strict=True) if points]
        sentences = [
            f"{rules.name} rules: {rules.win} for a win, {rules.draw} for a draw{for_a_loss}.",
            f"Ties go by {ties}." if ties else "Ties are shared.",
            f"The top {rules.split} split from the rest." * bool(rules.split),
            f"Points adjusted: {', '.join(changes)}." if changes else "No deductions are counted.",
            *self.rulings,
        ]
        return " ".join(filter(None, sentences))

    def _places(self, kind: str) -> range:
        return next((places for zone, places in self.zones.items() if zone.kind == kind), range(0))

    def _filled(self, wanted: Ints) -> Self:
        """Add the fixtures that bring each pair up to its `wanted` meetings."""
        sides = self.teams[missing(self.sides, wanted)]
        added = self.snapshot.league.between(sides, neutral=bool(self.matches.neutral.all()))
        return replace(self, matches=self.matches + added)

    def _split(self) -> Self:
        size = len(self.teams)
        late = meeting_number(self.sides) >= self.meetings
        # Fixtures listed for after the split would give away who ends up in which half.
        before = replace(self, matches=self.matches[~late], listed=int((~late).sum()))._filled(
            np.full((size, size), self.meetings)
        )
        if len(before.remaining) and not self.matches.played[late].any():
            return before
        # Where the rules cannot part two teams on the line, the one that meets more of the upper half is in it.
        above, met = before.rank().above, hosted(self.sides[:, late], size)
        order = np.lexsort((-(met + met.T) @ (above < self.rules.split), above))
        lower = np.argsort(order) >= self.rules.split
        return replace(self, lower=lower)._filled(self.meetings + (lower[:, None] == lower))


def why_no_table(stopped: Snapshot) -> str:
    """What keeps these matches from making a league table, or "" if nothing does."""
    try:
        league = stopped.league
    except TouchlineError as several_competitions:
        return str(several_competitions)
    size = len(league.present)
    if size > MAX_LEAGUE:
        return (
            f"A league table can have at most {MAX_LEAGUE} teams, and this season has {size:,}. "
            "Choose one league or competition."
        )
    return ""
