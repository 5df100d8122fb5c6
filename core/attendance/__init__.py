"""Crowd forecasts for any sport's game list: `prepare` the games, then `fit` a model or `backtest` several."""

from ..samples import DATA
from .days import Period
from .evaluation import backtest, errors, errors_by_team
from .games import Games, Settings, prepare
from .models import DEFAULT, MODELS, fit, forecasts

SIMULATED = DATA / "simulated-attendance.csv"  # made up, by data/build_attendance.py

__all__ = [
    "DEFAULT",
    "MODELS",
    "SIMULATED",
    "Games",
    "Period",
    "Settings",
    "backtest",
    "errors",
    "errors_by_team",
    "fit",
    "forecasts",
    "prepare",
]
