"""Questions about how well the models, and the pre-match networks, would have forecast past matches."""

from datetime import date

import pandas as pd

from ..evaluation.backtest import Forecasts, Trial, after_cut_off, forecast, since
from ..evaluation.comparison import Comparison
from ..matches import Matches
from ..models import Forecaster, model_named
from ..pre_match import NETWORKS, TEAM_RATINGS, Contest, contest
from ..reading import File
from .topic import FIT, SNAPSHOT, Topic, remembered

_RATED_LEAGUE = "en.1"
_ENOUGH_MATCHES = 1_000  # to tell apart two models whose RPS differs by about 0.003

Since = date | str | None
"""The first day to test, up to the cut-off. None tests the rest of the season after the cut-off."""


class Backtests(Topic):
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
        return bool(min(int(stopped.known.own.played.sum()) // 2, _ENOUGH_MATCHES) > later)

    @remembered(*SNAPSHOT)
    def trial(self, first_day: Since) -> Trial:
        return after_cut_off(self.snapshot) if first_day is None else since(self.snapshot.known, first_day)

    @remembered(*FIT)
    def backtest(self, first_day: Since, single_split: bool) -> Forecasts:
        trial = self.trial(first_day).single_split() if single_split else self.trial(first_day)
        with self.analysis.working(f"Forecasting with {model_named(self.model_name).label}") as progress:
            return forecast(trial, self.model_name, self.analysis.fitting.with_ratings, progress)

    @remembered(*SNAPSHOT, "options", "league")
    def comparison(self, names: tuple[str, ...], first_day: Since, single_split: bool) -> Comparison:
        each = [self.analysis.with_model(name) for name in names]
        forecasts = {one.model_name: one.backtests.backtest(first_day, single_split) for one in each}
        return Comparison(self.trial(first_day).tested, forecasts)

    @property
    def reads_ratings(self) -> bool:
        return self.model_name in NETWORKS

    @property
    def built_in_ratings(self) -> File | None:
        return self.analysis.data.bundled(TEAM_RATINGS) if self.league.code == _RATED_LEAGUE else None

    @remembered(*SNAPSHOT, "model_name", "options", "league.ratings")
    def contest(self) -> Contest:
        """The pre-match networks against this analysis's model, on the matches after the cut-off."""
        with self.analysis.working("Training the networks") as progress:
            return contest(self.trial(None), self.model_name, self.analysis.fitting.with_ratings, progress)

    def contest_forecasts(self, fixture: Matches) -> pd.DataFrame:
        """What each model of the contest makes of one match, from the results up to the cut-off."""
        networks = self.contest().networks
        known = self.snapshot.known
        models: dict[str, Forecaster] = {name: network.knowing(known) for name, network in networks.items()}
        models[self.model_name] = self.analysis.fitting.fitted
        rows = [[name, *model.outcomes(fixture)[0]] for name, model in models.items()]
        return pd.DataFrame(rows, columns=["model", "p_home", "p_draw", "p_away"])
