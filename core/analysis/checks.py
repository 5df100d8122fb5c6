"""Whether the data are true: how up to date the results are, and how the table compares with the official one."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Self

from ..errors import TouchlineError
from ..official_table import Check, Difference, check_table
from ..season import Deduction, Season
from ..season.stale import Stale, stale
from .base import remembered
from .season import SEASON, Seasons


class Checks(Seasons):
    @property
    def stale(self) -> Stale | None:
        """Where the results stopped long ago in a season that is not over, unless it is the cut-off that stops them."""
        return None if self.snapshot.hides_results else self._stale(date.today())

    @remembered(*SEASON)
    def _stale(self, today: date) -> Stale | None:
        try:
            left = self.fixtures_left.matches
            unfinished = [stage for stage in self.season.stages if not stage.finished]
            lacks_a_stage = bool(unfinished) and not len(unfinished[0].matches)  # and not just a shoot-out's winner
        except TouchlineError:  # the data make no table, or the rules do not fit, and some pages need neither
            left, lacks_a_stage = self.snapshot.current.fixtures, False
        return stale(left, self.snapshot.newest, today) if len(left) or lacks_a_stage else None

    @property
    def newest_season(self) -> Season:
        """The season with all of its results, whatever the cut-off."""
        return self.in_the_end or self.season

    @remembered(*SEASON)
    def check_table(self, pasted: str) -> Check:
        """How an official table differs from ours with all of the season's results."""
        season = self.newest_season
        return check_table(pasted, season.standings, season.remaining, season.rules.win, season.rules.draw)

    def with_deductions(self, differences: Sequence[Difference]) -> Self:
        """The analysis with these differences as deductions.

        They count from the newest result, since the official table does not show that they were made any earlier.
        """
        season = self.newest_season
        day, after_split = season.snapshot.newest, season.league.earlier is not None
        made = [Deduction(one.team, one.deduction, self.snapshot.label, day, after_split) for one in differences]
        return self.with_rules(replace(self.rules, deductions=(*self.rules.deductions, *made)))
