"""Questions about how well the models would have forecast past matches."""

from dataclasses import replace
from datetime import date
from typing import Self

from ..evaluation.backtest import Forecasts, Trial, after_cut_off, forecast, since
from ..evaluation.comparison import Comparison
from ..models import model_named
from .base import FIT, SNAPSHOT, Base, remembered

Since = date | str | None
"""The first day to test, up to the cut-off. None tests the rest of the season after the cut-off."""


class Backtests(Base):
    def with_model(self, name: str) -> Self:
        return replace(self, model_name=model_named(name).name)

    @remembered(*SNAPSHOT)
    def trial(self, first_day: Since) -> Trial:
        return after_cut_off(self.snapshot) if first_day is None else since(self.snapshot.known, first_day)

    @remembered(*FIT)
    def backtest(self, first_day: Since, single_split: bool) -> Forecasts:
        trial = self.trial(first_day)
        with self.working(f"Forecasting with {model_named(self.model_name).label}") as progress:
            return forecast(
                trial.single_split() if single_split else trial, self.model_name, self.fit_options, progress
            )

    @remembered(*FIT)
    def both_backtests(self, first_day: Since) -> tuple[Forecasts, Forecasts]:
        """Refitted every week, and fitted once."""
        return self.backtest(first_day, False), self.backtest(first_day, True)

    @remembered(*SNAPSHOT, "options", "league")
    def comparison(self, names: tuple[str, ...], first_day: Since, single_split: bool) -> Comparison:
        each = [self.with_model(name) for name in names]
        forecasts = {one.model_name: one.backtest(first_day, single_split) for one in each}
        return Comparison(self.trial(first_day).tested, forecasts)
