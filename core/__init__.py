"""Football forecasts: read matches, fit a model, and ask it about a match or a season."""

from . import pre_match  # noqa: F401 (registers its models)
from .adjustments import MAX_ADJUSTMENT, parse_adjustment
from .analysis import Analysis, CrowdAccuracy, CutOff
from .betting import MAX_RATE, MIN_RATE, MatchName, Record, Staking, grid_from_goals, grid_from_odds, parse_odds
from .cache import Cache
from .errors import TouchlineError
from .export import spreadsheet_csv, to_digits
from .extras import NEURAL_MISSING, has_neural
from .jobs import Job, Jobs
from .league import League, league_of_teams, load_league, sample_league, save_league
from .matches import MAX_GOALS, Matches
from .models import Options, ScoreModel, fit
from .official_table import Check, Difference
from .reading import Answers, read
from .samples import SUSPENDED_ON, SUSPENDED_SEASON
from .scores import ScoreGrid
from .snapshot import Snapshot, snapshot
from .team_badges import Badge, badges

__all__ = [
    "MAX_ADJUSTMENT",
    "MAX_GOALS",
    "MAX_RATE",
    "MIN_RATE",
    "NEURAL_MISSING",
    "SUSPENDED_ON",
    "SUSPENDED_SEASON",
    "Analysis",
    "Answers",
    "Badge",
    "Cache",
    "Check",
    "CrowdAccuracy",
    "CutOff",
    "Difference",
    "Job",
    "Jobs",
    "League",
    "MatchName",
    "Matches",
    "Options",
    "Record",
    "ScoreGrid",
    "ScoreModel",
    "Snapshot",
    "Staking",
    "TouchlineError",
    "badges",
    "fit",
    "grid_from_goals",
    "grid_from_odds",
    "has_neural",
    "league_of_teams",
    "load_league",
    "parse_adjustment",
    "parse_odds",
    "read",
    "sample_league",
    "save_league",
    "snapshot",
    "spreadsheet_csv",
    "to_digits",
]
