"""The chances as a match goes on: the live model, and a study that sets it against two networks and a rule."""

from . import clock
from .constants import Constants
from .events import RED, Events
from .live import MOST_GOALS, MOST_REDS, OUTCOMES, Live, summary
from .results import LABELS, Results
from .steps import MINUTES
from .timeline import turning_point, typed_incidents

__all__ = [
    "LABELS",
    "MINUTES",
    "MOST_GOALS",
    "MOST_REDS",
    "OUTCOMES",
    "RED",
    "Constants",
    "Events",
    "Live",
    "Results",
    "clock",
    "summary",
    "turning_point",
    "typed_incidents",
]
