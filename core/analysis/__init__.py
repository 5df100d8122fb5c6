"""What pages and commands ask. Each file here answers one kind of question, and `Analysis` joins them."""

from .base import CutOff
from .bets import Bets
from .checks import Checks
from .crowds import CrowdAccuracy, Crowds
from .keeping import Keeping
from .networks import Networks
from .season import TrackRecord
from .tables import Tables
from .week import Weeks

__all__ = ["Analysis", "CrowdAccuracy", "CutOff", "TrackRecord"]


class Analysis(Bets, Weeks, Checks, Tables, Keeping, Networks, Crowds):
    """A league, a cut-off and a model, and all that follows from them, each computed once."""
