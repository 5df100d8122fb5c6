"""The default model: strengths that move over time, learnt from whatever evidence the file has."""

from .constants import GOALS_ONLY, Constants
from .evidence import found
from .model import Dynamic, fit_dynamic, walk_dynamic

__all__ = ["GOALS_ONLY", "Constants", "Dynamic", "fit_dynamic", "found", "walk_dynamic"]
