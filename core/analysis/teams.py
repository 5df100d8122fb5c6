"""Questions about teams and single matches."""

import numpy as np
import pandas as pd

from .. import teams
from ..basics import Floats
from ..markets import forecast_table
from ..matches import Matches
from ..models import pairing
from ..models.adjustments import adjust_profile
from ..snapshot import in_season
from .topic import ADJUSTED, FIT, FORECAST, Topic, remembered


class Teams(Topic):
    def fixture(self, home: str, away: str, neutral: bool = False) -> Matches:
        """The next listed match between two named teams, or else a new one."""
        known = self.snapshot.known
        home, away = (self.analysis.data.find_team(name, known) for name in (home, away))
        return teams.listed_fixture(self.snapshot.current, pairing(known, home, away, neutral))

    def is_at_neutral_venue(self, home: str, away: str) -> bool:
        """Whether their next fixture is. Without one, it goes by the return fixture and then by the competition."""
        left, sides = self.analysis.tables.fixtures_left.matches, self.fixture(home, away).sides
        listed, returns = (left.neutral[(left.sides == pair).all(axis=0)] for pair in (sides, sides[::-1]))
        return bool(listed[0] if len(listed) else returns[:1].any() or self.usually_neutral)

    @property
    def usually_neutral(self) -> bool:
        """Whether the competition is played on neutral ground, as a World Cup is."""
        if self.analysis.tables.has_season:
            return bool(self.season.rules.neutral or self.season.matches.neutral.mean() > 0.5)
        return bool(self.snapshot.current.neutral.mean() > 0.5)

    def recent_form(self, team: str) -> pd.DataFrame:
        return teams.latest_results(self._all_results, team)

    def latest_results(self, team: str) -> pd.DataFrame:
        """Of this season alone."""
        return teams.latest_results(self.analysis.tables.counted_results, team)

    def opponents_left(self, team: str) -> pd.DataFrame:
        """The team's fixtures left, with its chances `p_win`, `p_draw` and `p_loss`."""
        left = self.analysis.tables.fixtures_left.matches
        own = teams.seen_by(team, self.coming_forecasts().assign(date=left.date), left.neutral)
        return own.assign(p_win=own.p_home.where(own.host, own.p_away), p_loss=own.p_away.where(own.host, own.p_home))

    def past_meetings(self, fixture: Matches) -> pd.DataFrame:
        return teams.meetings(self._all_results, fixture.sides)

    def home_advantage(self) -> Floats:
        return teams.home_advantage(self.analysis.fitting.fitted, self.snapshot.present)

    @property
    def _all_results(self) -> Matches:
        """Those that count this season, among those of other seasons and competitions."""
        known = self.snapshot.known
        others = known[known.played & ~in_season(known, self.snapshot.season_index)]
        results = others + self.analysis.tables.counted_results
        return results[np.argsort(results.day, kind="stable")]

    @remembered(*FORECAST)
    def coming_forecasts(self) -> pd.DataFrame:
        left = self.analysis.tables.fixtures_left
        return forecast_table(self.analysis.fitting.forecaster, left.matches).assign(inferred=left.inferred)

    @remembered(*ADJUSTED)
    def strengths(self) -> pd.DataFrame:
        profile = teams.profile(self.analysis.fitting.fitted, self.snapshot.present)
        return adjust_profile(profile, self.analysis.fitting.adjustments, additive=self.model_name == "additive")

    @remembered(*FIT)
    def strength_history(self) -> pd.DataFrame:
        stopped = self.snapshot
        with self.analysis.working("Following the teams week by week") as progress:
            return teams.history(stopped.known, stopped.present, self.model_name, self.options, progress)

    @remembered(*FORECAST)
    def fixture_difficulty(self) -> pd.DataFrame:
        fitting, left = self.analysis.fitting, self.analysis.tables.fixtures_left
        return teams.difficulty(fitting.fitted, fitting.model, self.snapshot.current.results, left.matches)
