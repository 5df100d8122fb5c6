"""The season's rules: those that its data point to, the user's own, and a check against the official table."""

from collections.abc import Sequence
from dataclasses import replace

from ..basics import TouchlineError
from ..keys import latest_before
from ..league import League
from ..league.teams import as_written, rules_renamed
from ..reading.problems import Doubt
from ..season import Deduction, Rules, Season, rules_for
from ..season.checks import season_doubts, with_split_points
from ..season.official_table.check import Check, Difference, check_table
from ..snapshot import choices_with_one_table
from .topic import SEASON, SNAPSHOT, Topic, remembered


class Rulebook(Topic):
    @property
    @remembered(*SNAPSHOT)
    def automatic(self) -> Rules:
        """A competition is recognised, and its deductions are known, by the names that its teams have in the files."""
        data, (competition, season) = self.analysis.data, self.scope
        awaited = [tie for tie in data.edited.log.awaited if competition in (None, tie.competition)]
        shown = {old: new for old, new in self.league.renames if old in data.as_read.matches.teams}
        stopped = as_written(self.snapshot, shown) if shown else self.snapshot
        rules = rules_for(stopped, code=self.league.code, awaited=awaited if season == data.seasons[-1] else ())
        return rules_renamed(with_split_points(rules, stopped, self.league.answers), shown)

    @property
    @remembered(*SEASON)
    def doubts(self) -> tuple[Doubt, ...]:
        """Where the season's matches are at odds with its rules."""
        are_own = self.own is not None
        return tuple(season_doubts(self.snapshot, self.analysis.rules, self.league.answers, are_own))

    @property
    def own(self) -> Rules | None:
        """What the user has set for this competition and season."""
        return self._rules_by_season.get(self.snapshot.label) or self._inherited_rules

    @property
    def scope(self) -> tuple[str | None, str]:
        return self.analysis.cut_off.competition, self.snapshot.label

    @property
    @remembered(*SNAPSHOT)
    def _same_table(self) -> list[str | None]:
        return choices_with_one_table(self.analysis.data.edited.matches, *self.scope)

    @property
    def _rules_by_season(self) -> dict[str, Rules]:
        """What the user has set for this table, under whichever choice of competition."""
        set_for = self.analysis.data.resolved.rules.items() if self.league.rules else ()
        return {season: rules for choice in self._same_table[::-1] for (own, season), rules in set_for if own == choice}

    @property
    def _inherited_rules(self) -> Rules | None:
        """A league of one's own goes on as it was last set. A competition that we know has its own for each season."""
        set_for = self._rules_by_season
        earlier = latest_before(self.snapshot.label, set_for, self.analysis.data.seasons)
        if earlier is None or self.league.code or self.automatic.preset:
            return None
        return self.carried_over(set_for[earlier])

    @remembered(*SNAPSHOT)
    def carried_over(self, rules: Rules) -> Rules:
        """Another season's rules without its rulings. Where its format does not fit, its points and ties alone."""
        fresh = rules.without_rulings()
        try:
            Season.of(self.snapshot, fresh)
        except TouchlineError:
            usual = self.automatic
            return replace(fresh, stages=usual.stages, zones=usual.zones, meetings=usual.meetings, hosts=usual.hosts)
        return fresh

    def league_with(self, rules: Rules) -> League:
        """The league with these rules for this season. They are not kept if the season would have them anyway."""
        Season.of(self.snapshot, rules)
        scopes = [(choice, self.snapshot.label) for choice in self._same_table]
        are_usual = rules == (self._inherited_rules or self.automatic)
        return self.analysis.data.resolved.with_rules(scopes, None if are_usual else rules)

    @remembered(*SEASON)
    def check_table(self, pasted: str) -> Check:
        """How an official table differs from ours with all of the season's results."""
        season = self.analysis.tables.newest_season
        return check_table(pasted, season.standings, season.remaining, season.rules.win, season.rules.draw)

    def league_with_deductions(self, differences: Sequence[Difference]) -> League:
        """The league with these differences as deductions.

        They count from the table's newest result, since nothing shows that they were made any earlier.
        """
        season, rules = self.analysis.tables.newest_season, self.analysis.rules
        day, after_split = season.league.counted.latest_day.item(), season.league.earlier is not None
        made = [Deduction(one.team, one.deduction, self.snapshot.label, day, after_split) for one in differences]
        return self.league_with(replace(rules, deductions=(*rules.deductions, *made)))
