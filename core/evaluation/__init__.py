"""Scoring forecasts against what happened."""

from .comparison import Comparison
from .metrics import calibration, confusion

__all__ = ["Comparison", "calibration", "confusion"]
