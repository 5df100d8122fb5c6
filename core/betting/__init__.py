"""Bookmakers' odds beside a model's chances: the edge, the stake, and what such bets returned in the past."""

from .implied import FEWEST_GOALS, MOST_GOALS, grid_from_goals, grid_from_odds
from .prices import MatchName, Odds, Price, Prices, parse_odds
from .record import Record
from .stakes import Staking

__all__ = [
    "FEWEST_GOALS",
    "MOST_GOALS",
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
