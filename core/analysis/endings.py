"""How the season may end: played out many times, proved on points, or settled as it stands."""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from ..league.value import sample_league
from ..season import Projection, project, prove_bounds
from ..season.answers.clinching import Bounds, quick_bounds
from ..season.answers.outlook import Outlook, outlooks
from ..season.answers.race import race
from ..season.answers.settlement import finished_seasons, settle_all, settle_by_results, track_record
from ..season.engine.season import SetScores
from ..snapshot import CutOff
from .topic import FORECAST, SEASON, Topic, is_ready, remembered

_MOST_COUNTED_TOGETHER = 15_000  # teams times fixtures: a whole season of 24 teams
_ENOUGH_SEASONS = 5  # with fewer of its own, a league borrows the Premier League's track record

type _Scores = tuple[tuple[int, tuple[int, int]], ...]  # `SetScores`, as a key of the cache


class TrackRecord(NamedTuple):
    scores: pd.DataFrame  # a row for each method of settlement, best first
    seasons: int
    borrowed: bool  # whether they are the Premier League's seasons


class Endings(Topic):
    @remembered(*FORECAST)
    def projection(self, set_scores: _Scores, simulations: int) -> Projection:
        season, model = self.analysis.tables.season_ahead, self.analysis.model
        with self.analysis.working("Playing out the season"):
            return project(season, model, simulations, self.options.seed, dict(set_scores))

    @remembered(*SEASON)
    def proved_bounds(self) -> Bounds:
        with self.analysis.working("Checking what is already certain"):
            return prove_bounds(self.analysis.tables.season_ahead)

    @property
    def known_bounds(self) -> Bounds:
        """The proof if it has been made, and otherwise what needs none: for a first draft, which the proof replaces."""
        return self.proved_bounds() if is_ready(self.proved_bounds) else quick_bounds(self.season)

    def outlook(self, team: str, set_scores: SetScores | None = None) -> Outlook:
        """One run serves every team, unless the competition is so large that counting them all would be the slower."""
        season = self.analysis.tables.season_ahead
        name = season.names[season.team(team)]
        is_small = len(season.teams) * len(season.remaining) <= _MOST_COUNTED_TOGETHER
        teams = tuple(season.names) if is_small else (name,)
        return self._outlooks(teams, tuple(sorted((set_scores or {}).items())), True)[name]

    def outlook_by_points(self, team: str) -> Outlook:
        """The same seasons, without the count by each match's result, which is most of the work."""
        season = self.analysis.tables.season_ahead
        return self._outlooks(tuple(season.names), (), False)[season.names[season.team(team)]]

    @remembered(*FORECAST)
    def _outlooks(self, teams: tuple[str, ...], set_scores: _Scores, by_result: bool) -> dict[str, Outlook]:
        season, model = self.analysis.tables.season_ahead, self.analysis.model
        with self.analysis.working("Playing out the season"):
            return outlooks(
                season, model, teams, seed=self.options.seed, set_scores=dict(set_scores), by_result=by_result
            )

    @remembered(*FORECAST)
    def race(self) -> pd.DataFrame:
        now, bounds = self.analysis.projection(), self.proved_bounds()
        with self.analysis.working("Replaying the season week by week") as progress:
            return race(now, self.model_name, self.options, progress, bounds)

    @remembered(*FORECAST)
    def settlements(self) -> dict[str, pd.DataFrame]:
        """The final order under every method, each in the order of the season's names."""
        return settle_all(self.analysis.projection(), self._settled_by_results())

    @remembered(*SEASON)
    def _settled_by_results(self) -> dict[str, pd.DataFrame]:
        return settle_by_results(self.season)

    @remembered(*FORECAST)
    def track_record(self) -> TrackRecord:
        """How each method has done in other seasons, stopped as far through as this one is."""
        seasons = finished_seasons(self.analysis.matches, skip=self.snapshot.label)
        borrowed = len(seasons) < _ENOUGH_SEASONS
        if borrowed:
            seasons = finished_seasons(replace(self.analysis, league=sample_league(), cut_off=CutOff()).matches)
        with self.analysis.working("Replaying finished seasons") as progress:
            scores = track_record(seasons, self.season.share_played, self.model_name, self.options, progress)
        return TrackRecord(scores.sort_values("places_out"), len(seasons), borrowed)
