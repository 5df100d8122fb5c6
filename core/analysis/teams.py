"""Questions about teams and single matches."""

from typing import Self

import numpy as np
import pandas as pd

from .. import teams
from ..adjustments import adjust_profile
from ..markets import forecast_table
from ..matches import Matches
from ..models import Options, pairing
from ..models.additive import Additive, fit_additive
from ..models.ratio import Ratio, fit_ratio
from ..rounds import Rounds, rounds_of
from ..scores import written
from ..season import counted_results
from ..snapshot import in_season
from ..types import Floats
from .base import ADJUSTED, FIT, SNAPSHOT, remembered
from .season import FORECAST, SEASON, Seasons


class Teams(Seasons):
    def fixture(self, home: str, away: str, neutral: bool = False) -> Matches:
        """The next listed match between two named teams, or else a new one."""
        return teams.listed_fixture(self.snapshot.current, pairing(self.snapshot.known, home, away, neutral))

    def is_at_neutral_venue(self, home: str, away: str) -> bool:
        """Whether the next fixture between two named teams is, if they have one."""
        left = self.fixtures_left.matches
        same = (left.sides == self.fixture(home, away).sides).all(axis=0)
        return bool(left.neutral[same][:1].any())

    def recent_form(self, team: int) -> pd.DataFrame:
        return teams.recent_form(self._all_results, team)

    def latest_results(self, team: str, count: int = 6) -> pd.DataFrame:
        """The team's last results of the season, newest first, with its own goals first in each score."""
        results = self.counted_results
        scores = teams.scorelines(results).assign(outcome=results.outcome, turned=written(results.goals[::-1]))
        own = teams.seen_by(team, scores, results.neutral)[::-1].head(count)
        result = own.outcome.where(own.host, 2 - own.outcome).map(dict(enumerate(teams.RESULTS)))
        return own.assign(result=result, score=own.score.where(own.host, own.turned))

    def opponents_left(self, team: str) -> pd.DataFrame:
        """The team's fixtures left, with its chances `p_win`, `p_draw` and `p_loss`."""
        left = self.fixtures_left.matches
        own = teams.seen_by(team, self.coming_forecasts().assign(date=left.date), left.neutral)
        return own.assign(p_win=own.p_home.where(own.host, own.p_away), p_loss=own.p_away.where(own.host, own.p_home))

    def past_meetings(self, fixture: Matches) -> pd.DataFrame:
        return teams.meetings(self._all_results, fixture.sides)

    def home_advantage(self) -> Floats:
        return teams.home_advantage(self.fitted, self.snapshot.current.present)

    @property
    def season_results(self) -> Matches:
        """The season's results at the cut-off, as the data have them. The rounds played are rows of these."""
        current = self.snapshot.current
        return current[current.played]

    @property
    @remembered(*SEASON)
    def counted_results(self) -> Matches:
        return counted_results(self.snapshot, lambda: self.season)

    @property
    def _all_results(self) -> Matches:
        """Those that count this season, among those of other seasons and competitions."""
        known = self.snapshot.known
        results = known[known.played & ~in_season(known, self.snapshot.season_index)] + self.counted_results
        return results[np.argsort(results.day, kind="stable")]

    @property
    @remembered(*SEASON)
    def rounds(self) -> Rounds:
        left = self.fixtures_left
        return rounds_of(self.season_results, left.matches, left.inferred)

    def before_last_round(self) -> Self:
        """The analysis as it stood before the last round's first result."""
        last = self.rounds.last
        return self.at(season=self.snapshot.label, first=int(last.rows[0])) if last else self

    @remembered(*FORECAST)
    def coming_forecasts(self) -> pd.DataFrame:
        left = self.fixtures_left
        return forecast_table(self.forecaster, left.matches).assign(inferred=left.inferred)

    @remembered(*ADJUSTED)
    def strengths(self) -> pd.DataFrame:
        profile = teams.profile(self.fitted, self.snapshot.current.present)
        return adjust_profile(profile, self.adjustments, additive=self.model_name == "additive")

    @remembered(*FIT)
    def strength_history(self) -> pd.DataFrame:
        stopped = self.snapshot
        with self.working("Following the teams week by week") as progress:
            return teams.history(stopped.known, stopped.current.present, self.model_name, self.options, progress)

    @remembered(*FORECAST)
    def fixture_difficulty(self) -> pd.DataFrame:
        return teams.difficulty(self.fitted, self.model, self.snapshot.current.results, self.fixtures_left.matches)

    @remembered(*SNAPSHOT)
    def ratio_fit(self) -> Ratio:
        """Of this season alone, as it was published."""
        return fit_ratio(self.snapshot.current, Options())

    @remembered(*SNAPSHOT)
    def additive_fit(self) -> Additive:
        """Of this season alone, as it was published."""
        return fit_additive(self.snapshot.current, Options())
