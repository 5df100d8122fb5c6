"""Crowd forecasts for any sport's game list: `prepare` the games, then `fit` a model or `backtest` several."""

from ..basics import DATA
from .days import Period
from .evaluation import backtest, errors
from .games import Settings, prepare
from .models import fit, forecasts

SIMULATED = DATA / "simulated-attendance.csv"  # made up, by data/build_attendance.py
