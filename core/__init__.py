"""Football forecasts: read matches, fit a model, and ask it about a match or a season."""

from . import pre_match  # noqa: F401 (registers its models)
from .errors import TouchlineError
from .matches import Matches
from .models import Options, ScoreModel, fit
from .reading import read
from .scores import ScoreGrid
from .snapshot import Snapshot, snapshot

__all__ = ["Matches", "Options", "ScoreGrid", "ScoreModel", "Snapshot", "TouchlineError", "fit", "read", "snapshot"]
