"""Questions about crowds."""

from dataclasses import replace
from datetime import date
from functools import cache
from typing import NamedTuple, Self

import pandas as pd

from .. import attendance
from ..attendance import DEFAULT, NEURAL, QUICK, CrowdModel, Games, Networks, Pooled, Settings
from ..league import League
from ..matches import Matches
from ..reading import opened
from .base import SNAPSHOT, Base, CutOff, remembered

SEEDED = (*SNAPSHOT, "_seed")

_TRAINING = "Training 40 networks for each team"
_LEARNING = "Learning from the crowds so far"


class CrowdAccuracy(NamedTuple):
    tested: pd.DataFrame  # a row for each model and held-out game
    by_model: pd.DataFrame
    by_team: pd.DataFrame


@cache
def _simulated_league() -> League:
    return League("a simulated season", (opened(attendance.SIMULATED),))


class Crowds(Base):
    def with_crowds(self) -> Self:
        """This analysis if its matches have crowds, and otherwise that of a simulated season."""
        if attendance.has_crowds(self._with_later_crowds):
            return self
        return replace(self, league=_simulated_league(), cut_off=CutOff())

    @property
    def crowds_are_simulated(self) -> bool:
        return self.league.files == _simulated_league().files

    @property
    def _with_later_crowds(self) -> Matches:
        """The rows of `known.own`, with what came after the cut-off."""
        return self.matches.own if self.known is self.matches else self.snapshot.full.own

    @property
    def _seed(self) -> int:
        return self.options.seed

    @remembered(*SNAPSHOT)
    def crowd_columns(self) -> list[str]:
        """The file's own columns that may be inputs."""
        return attendance.usable_columns(self._with_later_crowds)

    @remembered(*SNAPSHOT)
    def possible_derbies(self) -> list[tuple[str, str]]:
        return attendance.commonest_pairs(self.known.own)

    @remembered(*SNAPSHOT)
    def crowd_games(self, settings: Settings) -> Games:
        return attendance.prepare(self.known.own, settings)

    @remembered(*SNAPSHOT)
    def _pooled_crowds(self, settings: Settings) -> Pooled:
        return Pooled(self.crowd_games(settings).counted)

    @remembered(*SEEDED)
    def crowd_networks(self, settings: Settings) -> Networks:
        counted = self.crowd_games(settings).counted
        with self.working(_TRAINING) as progress:
            return Networks.search(counted, self._seed, progress)

    def _crowd_model(self, settings: Settings, model: str) -> CrowdModel:
        [name] = attendance.named([model])
        if name == DEFAULT:
            return self._pooled_crowds(settings)
        if name in NEURAL:
            return self.crowd_networks(settings).best(NEURAL[name])
        return attendance.fit(self.crowd_games(settings), name)

    @remembered(*SEEDED)
    def fixture_crowds(self, settings: Settings, model: str) -> pd.DataFrame:
        """A forecast for each game still to play."""
        with self.working(_LEARNING):
            return attendance.forecasts(self._crowd_model(settings, model), self.crowd_games(settings).fixtures)

    def coming_crowds(self, settings: Settings) -> pd.DataFrame:
        """The default model's forecasts of the coming games, with each real `crowd` that came after the cut-off."""
        coming = self.fixture_crowds(settings, DEFAULT).loc[self.crowd_games(settings).coming.index]
        return coming.assign(crowd=self._with_later_crowds.attendance[coming.index])

    @remembered(*SEEDED)
    def one_crowd(self, settings: Settings, model: str, home: str, away: str, day: date | None) -> pd.DataFrame:
        game = self.crowd_games(settings).pairing(home, away, day)
        with self.working(_LEARNING):
            return attendance.forecasts(self._crowd_model(settings, model), game)

    @remembered(*SEEDED)
    def crowd_accuracy(self, settings: Settings, models: tuple[str, ...], since: date | None) -> CrowdAccuracy:
        games = self.crowd_games(settings)
        with self.working("Testing the models" if models == QUICK else _TRAINING) as progress:
            tested = attendance.backtest(games, models, since, self._seed, progress)
        return CrowdAccuracy(tested, attendance.errors(tested), attendance.errors_by_team(tested))

    @remembered(*SNAPSHOT)
    def crowd_effects(self, settings: Settings) -> pd.DataFrame:
        with self.working(_LEARNING):
            return attendance.effects(self._pooled_crowds(settings))
