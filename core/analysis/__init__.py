"""What pages and commands ask. Each file here answers one kind of question, and `Analysis` joins them."""

from .backtests import Backtests
from .base import CutOff, fetch_league
from .season import Seasons, TrackRecord
from .teams import Teams

__all__ = ["Analysis", "CutOff", "TrackRecord", "fetch_league"]


class Analysis(Teams, Seasons, Backtests):
    """A league, a cut-off and a model, and all that follows from them, each computed once."""
