"""Crowd forecasts for any sport's game list: `prepare` the games, then `fit` a model or `backtest` several."""

from ..samples import DATA
from .by_team import MIN_GAMES, Networks
from .columns import usable_columns
from .days import Period, countries, regions
from .evaluation import FOLDS, backtest, errors, errors_by_team, last_fifth
from .explain import chosen_networks, effects, importance, strongest
from .games import Games, Settings, commonest_pairs, has_crowds, prepare
from .models import DEFAULT, MODELS, NEURAL, QUICK, CrowdModel, fit, forecasts, named
from .pooled import Pooled

SIMULATED = DATA / "simulated-attendance.csv"  # made up, by data/build_attendance.py

__all__ = [
    "DEFAULT",
    "FOLDS",
    "MIN_GAMES",
    "MODELS",
    "NEURAL",
    "QUICK",
    "SIMULATED",
    "CrowdModel",
    "Games",
    "Networks",
    "Period",
    "Pooled",
    "Settings",
    "backtest",
    "chosen_networks",
    "commonest_pairs",
    "countries",
    "effects",
    "errors",
    "errors_by_team",
    "fit",
    "forecasts",
    "has_crowds",
    "importance",
    "last_fifth",
    "named",
    "prepare",
    "regions",
    "strongest",
    "usable_columns",
]
