"""Questions about the last round and the next."""

import numpy as np
import pandas as pd

from ..basics import Ints, TouchlineError
from ..matches import Matches
from ..season import Projection
from ..season.answers.outlook import POINTS_NEEDED
from ..season.answers.tally import Tally, tally
from ..season.briefing.clinched import clinched
from ..season.briefing.scenarios import Scenario, scenarios
from ..season.briefing.stakes import causes, moves, numbers_in, points_needed, stakes
from ..season.engine.simulation import SIMULATIONS
from ..teams import scorelines
from .topic import FORECAST, SEASON, Topic, remembered

_MOST_UNSCHEDULED = 500  # where no round is known to be next, more fixtures than this are not ranked
_LEAST_MOVE = 0.02  # two runs of the simulation can differ by nearly this much


class Briefing(Topic):
    @property
    @remembered(*FORECAST)
    def last_week(self) -> Projection | None:
        """The projection before the last round. There is none before the first result, or too few for the model."""
        try:
            return self.analysis.tables.before_last_round().projection() if self.analysis.rounds.last else None
        except TouchlineError:
            return None

    @remembered(*FORECAST)
    def moves(self) -> pd.DataFrame:
        """Every team's chance of every target, before the last round and now."""
        now = self.analysis.projection()
        return moves(self.last_week or now, now)

    @remembered(*FORECAST)
    def movers(self) -> pd.DataFrame:
        """Each team's greatest clear move, and `because` of which results, as a table of them."""
        moves = self.moves()
        movers = moves[abs(moves.change) >= _LEAST_MOVE].drop_duplicates("team", ignore_index=True)
        if movers.empty:
            return movers.assign(because=[])
        before, results = self.analysis.tables.before_last_round(), self._last_results
        numbers = numbers_in(before.season, results)
        results, counts = results[numbers >= 0], before.week._tally(tuple(numbers[numbers >= 0]))
        rows = [causes(before.season, counts, results, m.team, m.outcome, m.change) for m in movers.itertuples()]
        scores = list(scorelines(results).itertuples(index=False))
        return movers.assign(because=[[scores[row] for row in own] for own in rows])

    @remembered(*SEASON)
    def clinched(self) -> pd.DataFrame:
        """What the last round settled."""
        bounds = self.analysis.endings.proved_bounds()
        with self.analysis.working("Checking what is already certain"):
            return clinched(self.analysis.tables.before_last_round().season, self.season, bounds)

    @remembered(*FORECAST)
    def next_round(self) -> pd.DataFrame:
        """Its forecasts, the match that matters most first. Where no round is known to be next, the fixtures left."""
        rows, numbers = self._next_fixtures
        coming = self.analysis.coming_forecasts().iloc[rows].reset_index(drop=True)
        if not (numbers >= 0).any():
            return coming.assign(at_stake=0.0)
        at_stake = stakes(self.season, self._next_tally).set_axis(np.flatnonzero(numbers >= 0))
        ranked = coming.join(at_stake).fillna({"at_stake": 0})
        return ranked.sort_values("at_stake", ascending=False, kind="stable", ignore_index=True)

    @remembered(*FORECAST)
    def scenarios(self) -> list[Scenario]:
        """What the next round can settle."""
        bounds = self.analysis.endings.proved_bounds()
        if not self.analysis.rounds.next:
            return []
        rows, numbers = self._next_fixtures
        chances = self.analysis.coming_forecasts()[["p_home", "p_draw", "p_away"]].to_numpy()[rows]
        return scenarios(self.season, bounds, numbers[numbers >= 0], chances[numbers >= 0])

    @remembered(*FORECAST)
    def points_needed(self) -> pd.DataFrame:
        if not self.season.has_league or self.season.league_finished:
            return pd.DataFrame(columns=POINTS_NEEDED)
        return points_needed(self.season, self._next_tally)

    def points_needed_by(self, team: str) -> pd.DataFrame:
        if not self.season.has_table or self.season.league_finished:
            return pd.DataFrame(columns=POINTS_NEEDED)
        return self.analysis.endings.outlook_by_points(team).points_needed()

    @property
    def _last_results(self) -> Matches:
        last = self.analysis.rounds.last
        return self.analysis.tables.results[last.rows if last else slice(0)]

    @property
    def _next_fixtures(self) -> tuple[Ints, Ints]:
        """Rows of the fixtures left, and their numbers in the season."""
        left, coming = self.analysis.tables.fixtures_left.matches, self.analysis.rounds.next
        rows = coming.rows if coming else np.arange(len(left) if len(left) <= _MOST_UNSCHEDULED else 0)
        return rows, numbers_in(self.season, left[rows])

    @property
    def _next_tally(self) -> Tally:
        numbers = self._next_fixtures[1]
        return self._tally(tuple(numbers[numbers >= 0]))

    @remembered(*FORECAST)
    def _tally(self, fixtures: tuple[int, ...]) -> Tally:
        season = self.analysis.tables.season_ahead
        with self.analysis.working("Playing out the season"):
            teams = range(len(season.teams))
            return tally(season, self.analysis.model, teams, np.array(fixtures, int), SIMULATIONS, self.options.seed)
