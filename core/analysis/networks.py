"""Questions that train the networks, during a match and before it."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Self

import pandas as pd

from ..in_play.lineups import Lineups, read_lineups
from ..in_play.results import Results
from ..in_play.study import Study, study
from ..matches import Matches
from ..models import Forecaster
from ..pre_match import NETWORKS, TEAM_RATINGS, Contest, contest
from .backtests import Backtests, Since
from .base import SNAPSHOT, remembered
from .in_play import InPlay

_TRAINING = (*SNAPSHOT, "model_name", "options")
_RATED_LEAGUE = "en.1"


class Networks(InPlay, Backtests):
    @property
    def _ratings_file(self) -> Hashable:
        return self.league.ratings

    @property
    def _side_files(self) -> Hashable:
        return self.events_file, self.league.lineups, self.league.ratings

    @property
    def reads_ratings(self) -> bool:
        return self.model_name in NETWORKS

    @property
    def has_built_in_ratings(self) -> bool:
        return self.league.code == _RATED_LEAGUE

    def with_built_in_ratings(self) -> Self:
        return replace(self, league=replace(self.league, ratings=self._bundled(TEAM_RATINGS)))

    @property
    @remembered(*SNAPSHOT, "_side_files")
    def lineups(self) -> Lineups | None:
        if self.league.lineups is None:
            return None
        with self.working("Matching the players to their ratings"):
            file = self.league.under_names_on_show(self.league.lineups)
            return read_lineups(file, self.events, self.fit_options.ratings)

    @remembered(*_TRAINING, "_side_files")
    def in_play_results(self, first_day: Since, networks: bool) -> Results:
        """`study` says what is tested where there is no `first_day`."""
        prepared = self._study(first_day)
        with self.working("Training the networks") as progress:
            return prepared.run(networks, progress)

    @remembered(*_TRAINING, "_side_files")
    def in_play_sizes(self, first_day: Since) -> pd.DataFrame:
        prepared = self._study(first_day)
        with self.working("Training each size") as progress:
            return prepared.search(progress)

    def _study(self, first_day: Since) -> Study:
        with self.working("Forecasting every match from its kick-off"):
            return study(self.events, self.lineups, first_day, self.model_name, self.fit_options)

    @remembered(*_TRAINING, "_ratings_file")
    def contest(self) -> Contest:
        """The pre-match networks against this analysis's model, on the matches after the cut-off."""
        with self.working("Training the networks") as progress:
            return contest(self.trial(None), self.model_name, self.fit_options, progress)

    def contest_forecasts(self, fixture: Matches) -> pd.DataFrame:
        """What each model of the contest makes of one match, from the results up to the cut-off."""
        networks = self.contest().networks
        known = self.snapshot.known
        models: dict[str, Forecaster] = {name: network.knowing(known) for name, network in networks.items()}
        models[self.model_name] = self.fitted
        rows = [[name, *model.outcomes(fixture)[0]] for name, model in models.items()]
        return pd.DataFrame(rows, columns=["model", "p_home", "p_draw", "p_away"])
