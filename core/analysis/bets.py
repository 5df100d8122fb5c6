"""Questions about the odds: on the fixtures left, and on the results so far. Tips for a prediction game too."""

from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from ..basics import Bools
from ..betting.record import Record, betting_trial
from ..betting.stakes import Staking, bet_table
from ..evaluation.backtest import Forecasts, Trial, forecast
from ..matches import NUMBERS, Matches
from ..snapshot import day_number
from ..tips import Scheme, tip_table
from .topic import FIT, FORECAST, SNAPSHOT, Topic, remembered


class Bets(Topic):
    @property
    def stale_odds(self) -> Bools:
        """Which of the fixtures left have odds in the file for a day that has passed."""
        fixtures = self.analysis.tables.fixtures_left.matches
        return (fixtures.date < self.snapshot.current.latest_day) & np.isfinite(fixtures.odds).all(axis=0)

    @property
    def priced_fixtures(self) -> Matches:
        """The fixtures left, with the odds that can be taken: the typed ones, or else the file's."""
        fixtures = self.analysis.tables.fixtures_left.matches
        odds = np.where(self.stale_odds, np.nan, fixtures.odds)
        if typed := {price.match: price.odds for price in self.analysis.data.resolved.prices}:
            for row, key in enumerate(self.analysis.fixture_names()):
                odds[:, row] = typed.get(key, odds[:, row])
        return replace(fixtures, odds=odds)

    def priced_fixture(self, home: str, away: str, neutral: bool = False) -> Matches:
        """As `fixture`, with the odds that can be taken."""
        fixture, left = self.analysis.teams.fixture(home, away, neutral), self.priced_fixtures
        same = (left.sides == fixture.sides).all(axis=0) & (left.neutral == fixture.neutral)
        return replace(fixture, odds=left.odds[:, [same.argmax()]]) if same.any() else fixture

    @remembered(*FORECAST)
    def tips(self, scheme: Scheme) -> pd.DataFrame:
        """A row for each of `coming_forecasts`."""
        return tip_table(self.analysis.model, self.analysis.tables.fixtures_left.matches, scheme)

    def priced_forecasts(self) -> pd.DataFrame:
        """As `coming_forecasts`, with the odds that can be taken."""
        odds = dict(zip(NUMBERS["odds"], self.priced_fixtures.odds, strict=True))
        return self.analysis.coming_forecasts().assign(**odds)

    def coming_bets(self, staking: Staking) -> pd.DataFrame:
        """Each outcome that has odds. The index is its row among the fixtures left."""
        fixtures = self.priced_fixtures
        chances = self.analysis.coming_forecasts()[["p_home", "p_draw", "p_away"]].to_numpy()
        rounds = [one.rows for one in (*self.analysis.rounds.coming, *self.analysis.rounds.unscheduled)]
        return bet_table(fixtures, chances, staking.stakes(chances, fixtures.odds.T, rounds))

    @property
    def has_past_odds(self) -> bool:
        return bool(np.isfinite(self.snapshot.known.own.results.odds).any())

    def betting_record(self, first_day: date | str | None, staking: Staking, level: bool = True) -> Record:
        """What backing the model's edges would have returned up to the cut-off. `betting_trial` gives the default."""
        return Record.of(self._betting_trial(first_day), self._betting_forecasts(first_day).chances, staking, level)

    @remembered(*SNAPSHOT)
    def _betting_trial(self, first_day: date | str | None) -> Trial:
        known = self.snapshot.known
        return betting_trial(known, None if first_day is None else day_number(first_day, known))

    @remembered(*FIT)
    def _betting_forecasts(self, first_day: date | str | None) -> Forecasts:
        with self.analysis.working("Forecasting the past matches week by week") as progress:
            return forecast(
                self._betting_trial(first_day), self.model_name, self.analysis.fitting.with_ratings, progress
            )
