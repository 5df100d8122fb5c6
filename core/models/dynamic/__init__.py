"""The default model: strengths that move over time, learnt from whatever evidence the file has."""

from .constants import WITHOUT_FORM, Constants
from .evidence import found
from .model import Dynamic, fit_dynamic, walk_dynamic

__all__ = ["WITHOUT_FORM", "Constants", "Dynamic", "fit_dynamic", "found", "walk_dynamic"]
