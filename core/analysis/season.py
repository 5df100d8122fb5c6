"""Questions about the season: its rules, its table, and how it may end."""

from dataclasses import replace
from typing import NamedTuple, Self

import pandas as pd

from ..errors import TouchlineError
from ..league import sample_league
from ..league.teams import as_written, rules_renamed
from ..season import (
    SIMULATIONS,
    Bounds,
    FixturesLeft,
    Outlook,
    Projection,
    Rules,
    Season,
    code_of,
    fixtures_left,
    outlooks,
    project,
    prove_bounds,
    quick_bounds,
    rules_for,
    settle,
)
from ..season.race import race
from ..season.season import SetScores
from ..season.settlement import finished_seasons, settle_all, settle_by_results, track_record
from ..snapshot import choices_with_one_table
from .base import ADJUSTED, SNAPSHOT, Base, CutOff, remembered

SEASON = (*SNAPSHOT, "own_rules")
FORECAST = (*ADJUSTED, "own_rules", "options")

_MOST_COUNTED_TOGETHER = 15_000  # teams times fixtures: a whole season of 24 teams
_ENOUGH_SEASONS = 5  # with fewer of its own, a league borrows the Premier League's track record


class TrackRecord(NamedTuple):
    scores: pd.DataFrame  # a row for each method of settlement, best first
    seasons: int
    borrowed: bool  # whether they are the Premier League's seasons


class Seasons(Base):
    @property
    @remembered(*SNAPSHOT)
    def automatic_rules(self) -> Rules:
        """A competition is recognised, and its deductions are known, by the names that its teams have in the files."""
        is_latest = self.snapshot.label == self.seasons[-1]
        awaited = [tie for tie in self.reading.log.awaited if self.cut_off.competition in (None, tie.competition)]
        shown = {old: new for old, new in self.league.renames if old in self._as_read.matches.teams}
        stopped = as_written(self.snapshot, shown) if shown else self.snapshot
        return rules_renamed(rules_for(stopped, code=self.league.code, awaited=awaited if is_latest else ()), shown)

    @property
    def own_rules(self) -> Rules | None:
        """What the user has set for this competition and season."""
        return self._rules_by_season.get(self.snapshot.label) or self._inherited_rules

    @property
    def _scope(self) -> tuple[str | None, str]:
        return self.cut_off.competition, self.snapshot.label

    @property
    @remembered(*SNAPSHOT)
    def _same_table(self) -> list[str | None]:
        return choices_with_one_table(self.reading.matches, *self._scope)

    @property
    def _rules_by_season(self) -> dict[str, Rules]:
        """What the user has set for this table, under whichever choice of competition."""
        set_for = self.placed.rules.items()
        return {season: rules for choice in self._same_table[::-1] for (own, season), rules in set_for if own == choice}

    @property
    def _inherited_rules(self) -> Rules | None:
        """A league of one's own goes on as it was last set. A competition that we know has its own for each season."""
        earlier = [label for label in self._rules_by_season if label < self.snapshot.label]
        if not earlier or self.league.code or code_of(self.automatic_rules):
            return None
        return self._carried_over(self._rules_by_season[max(earlier)])

    @remembered(*SNAPSHOT)
    def _carried_over(self, rules: Rules) -> Rules:
        """Another season's rules without its rulings. Where its format does not fit, its points and ties alone."""
        fresh = replace(rules, deductions=(), awards=(), withdrawals=(), order=())
        try:
            Season.of(self.snapshot, fresh)
        except TouchlineError:
            usual = self.automatic_rules
            return replace(fresh, stages=usual.stages, zones=usual.zones, meetings=usual.meetings, hosts=usual.hosts)
        return fresh

    @property
    def rules(self) -> Rules:
        return self.own_rules or self.automatic_rules

    def with_rules(self, rules: Rules) -> Self:
        """The analysis of the league with these rules for this season. It refuses rules that do not fit."""
        scopes = [(choice, self.snapshot.label) for choice in self._same_table]
        own = {other: kept for other, kept in self.placed.rules.items() if other not in scopes}
        if rules != (self._inherited_rules or self.automatic_rules):
            own[scopes[0]] = rules
        Season.of(self.snapshot, rules)
        return replace(self, league=replace(self.placed, rules=own))

    @property
    @remembered(*SEASON)
    def season(self) -> Season:
        return Season.of(self.snapshot, self.rules)

    @property
    def _season_ahead(self) -> Season:
        """The season, for anything that turns on what is still to come. Its length must be known."""
        if question := self.season.question:
            raise TouchlineError(f"{question} Say how often each pair meets, with --meetings 1 or --meetings 2.")
        return self.season

    @property
    @remembered(*SEASON)
    def in_the_end(self) -> Season | None:
        return self.season.in_the_end()

    @property
    @remembered(*SEASON)
    def fixtures_left(self) -> FixturesLeft:
        return fixtures_left(self.snapshot, lambda: self.season)

    def projection(self, set_scores: SetScores | None = None, simulations: int = SIMULATIONS) -> Projection:
        return self._projection(tuple(sorted((set_scores or {}).items())), simulations)

    @remembered(*FORECAST)
    def _projection(self, set_scores: tuple[tuple[int, tuple[int, int]], ...], simulations: int) -> Projection:
        season, model = self._season_ahead, self.model
        with self.working("Playing out the season"):
            return project(season, model, simulations, self.options.seed, dict(set_scores))

    @remembered(*SEASON)
    def proved_bounds(self) -> Bounds:
        with self.working("Checking what is already certain"):
            return prove_bounds(self._season_ahead)

    @property
    def known_bounds(self) -> Bounds:
        """The proof if it has been made, and otherwise what needs none."""
        return self.proved_bounds() if self.has(self.proved_bounds) else quick_bounds(self.season)

    def outlook(self, team: str) -> Outlook:
        """One run serves every team, unless the competition is so large that counting them all would be the slower."""
        season = self._season_ahead
        name = season.names[season.team(team)]
        is_small = len(season.teams) * len(season.remaining) <= _MOST_COUNTED_TOGETHER
        return self._outlooks(tuple(season.names) if is_small else (name,))[name]

    @remembered(*FORECAST)
    def _outlooks(self, teams: tuple[str, ...]) -> dict[str, Outlook]:
        season, model = self._season_ahead, self.model
        with self.working("Playing out the season"):
            return outlooks(season, model, teams, seed=self.options.seed)

    @remembered(*FORECAST)
    def race(self) -> pd.DataFrame:
        now = self.projection()
        with self.working("Replaying the season week by week") as progress:
            return race(now, self.model_name, self.options, progress)

    def settlement(self, method: str, simulations: int = SIMULATIONS) -> pd.DataFrame:
        return settle(self.season, method, lambda: self.projection(simulations=simulations))

    @remembered(*FORECAST)
    def settlements(self) -> dict[str, pd.DataFrame]:
        """The final order under every method, each in the order of the season's names."""
        return settle_all(self.projection(), self._settled_by_results())

    @remembered(*SEASON)
    def _settled_by_results(self) -> dict[str, pd.DataFrame]:
        return settle_by_results(self.season)

    @remembered(*FORECAST)
    def track_record(self) -> TrackRecord:
        """How each method has done in other seasons, stopped as far through as this one is."""
        seasons = finished_seasons(self.matches, skip=self.snapshot.label)
        borrowed = len(seasons) < _ENOUGH_SEASONS
        if borrowed:
            seasons = finished_seasons(replace(self, league=sample_league(), cut_off=CutOff()).matches)
        with self.working("Replaying finished seasons") as progress:
            scores = track_record(seasons, self.season.share_played, self.model_name, self.options, progress)
        return TrackRecord(scores.sort_values("places_out"), len(seasons), borrowed)
