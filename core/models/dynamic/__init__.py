"""The default model: strengths that move over time, learnt from whatever evidence the file has."""

from .constants import WITHOUT_FORM, FilterConstants
from .evidence import found
from .model import Dynamic, fit_dynamic, walk_dynamic
