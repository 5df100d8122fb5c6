"""What pages and commands ask. Each file here answers one kind of question, and `Analysis` joins them."""

from .base import CutOff, fetch_league
from .networks import Networks
from .season import Seasons, TrackRecord
from .teams import Teams

__all__ = ["Analysis", "CutOff", "TrackRecord", "fetch_league"]


class Analysis(Teams, Seasons, Networks):
    """A league, a cut-off and a model, and all that follows from them, each computed once."""
