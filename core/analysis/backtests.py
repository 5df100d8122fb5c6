"""Questions about how well the models would have forecast past matches."""

from dataclasses import replace
from datetime import date
from typing import Self

from ..evaluation.backtest import Forecasts, Trial, after_cut_off, forecast, since
from ..evaluation.comparison import Comparison
from ..models import model_named
from .base import FIT, SNAPSHOT, Base, remembered

_ENOUGH_MATCHES = 1_000  # to tell apart two models whose RPS differs by about 0.003

Since = date | str | None
"""The first day to test, up to the cut-off. None tests the rest of the season after the cut-off."""


class Backtests(Base):
    def with_model(self, name: str) -> Self:
        return replace(self, model_name=model_named(name).name)

    @property
    def usual_first_day(self) -> date | None:
        """From when to test on enough results, and still leave half of them to start from. None without dates."""
        known = self.snapshot.known.own
        days = known.day[known.played].astype("datetime64[D]")
        if not known.dated or not len(days):
            return None
        return days[max(len(days) // 2, len(days) - _ENOUGH_MATCHES)].item()

    @property
    def longer_test_is_better(self) -> bool:
        """Whether testing from `usual_first_day` takes in more matches than the season has after the cut-off."""
        stopped = self.snapshot
        later = stopped.full.own.played.sum() - stopped.known.own.played.sum()
        return bool(min(stopped.known.own.played.sum() // 2, _ENOUGH_MATCHES) > later)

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

    @remembered(*SNAPSHOT, "options", "league")
    def comparison(self, names: tuple[str, ...], first_day: Since, single_split: bool) -> Comparison:
        each = [self.with_model(name) for name in names]
        forecasts = {one.model_name: one.backtest(first_day, single_split) for one in each}
        return Comparison(self.trial(first_day).tested, forecasts)
