"""Crowd forecasts for any sport's game list: `prepare` the games, then `fit` a model or `backtest` several."""

from .evaluation import backtest, errors, errors_by_team
from .games import Games, Period, Settings, prepare
from .models import DEFAULT, MODELS, fit, forecasts

__all__ = [
    "DEFAULT",
    "MODELS",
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
