"""Bookmakers' odds beside a model's chances: the edge, the stake, and what such bets returned in the past."""

from .implied import MAX_RATE, MIN_RATE, grid_from_goals, grid_from_odds
from .prices import MatchName, Odds, Price, Prices, parse_odds
from .record import Record
from .stakes import Staking

__all__ = [
    "MAX_RATE",
    "MIN_RATE",
    "MatchName",
    "Odds",
    "Price",
    "Prices",
    "Record",
    "Staking",
    "grid_from_goals",
    "grid_from_odds",
    "parse_odds",
]
