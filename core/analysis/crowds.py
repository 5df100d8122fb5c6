"""Questions about crowds."""

from dataclasses import replace
from datetime import date
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from .. import attendance
from ..attendance import Settings
from ..attendance.by_team import Networks
from ..attendance.columns import usable_columns
from ..attendance.evaluation import errors_by_team
from ..attendance.explain import effects
from ..attendance.games import Games, commonest_pairs, has_crowds
from ..attendance.models import DEFAULT, NEURAL, QUICK, CrowdModel, named
from ..attendance.pooled import PooledCrowds
from ..league import League
from ..matches import Matches
from ..reading import opened
from ..snapshot import CutOff
from .topic import SNAPSHOT, Topic, remembered

if TYPE_CHECKING:
    from . import Analysis

SEEDED = (*SNAPSHOT, "options.seed")

_TRAINING = "Training 40 networks for each team"
_LEARNING = "Learning from the crowds so far"


class CrowdAccuracy(NamedTuple):
    tested: pd.DataFrame  # a row for each model and held-out game
    by_model: pd.DataFrame
    by_team: pd.DataFrame


@cache
def _simulated_league() -> League:
    return League("a simulated season", (opened(attendance.SIMULATED),))


class Crowds(Topic):
    def with_crowds(self) -> Analysis:
        """This analysis if its matches have crowds, and otherwise that of a simulated season."""
        if has_crowds(self._with_later_crowds):
            return self.analysis
        return replace(self.analysis, league=_simulated_league(), cut_off=CutOff())

    @property
    def are_simulated(self) -> bool:
        return self.league.files == _simulated_league().files

    @property
    def _with_later_crowds(self) -> Matches:
        """The rows of `known.own`, with what came after the cut-off."""
        data = self.analysis.data
        return data.matches.own if data.known is data.matches else self.snapshot.full.own

    @remembered(*SNAPSHOT)
    def columns(self) -> list[str]:
        """The file's own columns that may be inputs."""
        return usable_columns(self._with_later_crowds)

    @remembered(*SNAPSHOT)
    def possible_derbies(self) -> list[tuple[str, str]]:
        return commonest_pairs(self.analysis.data.known.own)

    @remembered(*SNAPSHOT)
    def games(self, settings: Settings) -> Games:
        return attendance.prepare(self.analysis.data.known.own, settings)

    @remembered(*SNAPSHOT)
    def _pooled_crowds(self, settings: Settings) -> PooledCrowds:
        return PooledCrowds(self.games(settings).counted)

    @remembered(*SEEDED)
    def networks(self, settings: Settings) -> Networks:
        counted = self.games(settings).counted
        with self.analysis.working(_TRAINING) as progress:
            return Networks.search(counted, self.options.seed, progress)

    def _crowd_model(self, settings: Settings, model: str) -> CrowdModel:
        [name] = named([model])
        if name == DEFAULT:
            return self._pooled_crowds(settings)
        if name in NEURAL:
            return self.networks(settings).best(NEURAL[name])
        return attendance.fit(self.games(settings), name)

    @remembered(*SEEDED)
    def of_fixtures(self, settings: Settings, model: str) -> pd.DataFrame:
        """A forecast for each game still to play."""
        with self.analysis.working(_LEARNING):
            return attendance.forecasts(self._crowd_model(settings, model), self.games(settings).fixtures)

    def coming(self, settings: Settings) -> pd.DataFrame:
        """The default model's forecasts of the coming games, with each real `crowd` that came after the cut-off."""
        coming = self.of_fixtures(settings, DEFAULT).loc[self.games(settings).coming.index]
        return coming.assign(crowd=self._with_later_crowds.attendance[coming.index])

    @remembered(*SEEDED)
    def of_one_game(self, settings: Settings, model: str, home: str, away: str, day: date | None) -> pd.DataFrame:
        game = self.games(settings).pairing(home, away, day)
        with self.analysis.working(_LEARNING):
            return attendance.forecasts(self._crowd_model(settings, model), game)

    @remembered(*SEEDED)
    def accuracy(self, settings: Settings, models: tuple[str, ...], since: date | None) -> CrowdAccuracy:
        games = self.games(settings)
        with self.analysis.working("Testing the models" if models == QUICK else _TRAINING) as progress:
            tested = attendance.backtest(games, models, since, self.options.seed, progress)
        return CrowdAccuracy(tested, attendance.errors(tested), errors_by_team(tested))

    @remembered(*SNAPSHOT)
    def effects(self, settings: Settings) -> pd.DataFrame:
        with self.analysis.working(_LEARNING):
            return effects(self._pooled_crowds(settings))
