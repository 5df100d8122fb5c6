"""What pages and commands ask. Each file here answers one kind of question, and `Analysis` joins them."""

from .base import CutOff
from .crowds import CrowdAccuracy, Crowds
from .networks import Networks
from .season import Seasons, TrackRecord
from .teams import Teams

__all__ = ["Analysis", "CrowdAccuracy", "CutOff", "TrackRecord"]


class Analysis(Teams, Seasons, Networks, Crowds):
    """A league, a cut-off and a model, and all that follows from them, each computed once."""
