"""Football forecasts: read matches, fit a model, and ask it about a match or a season. See docs/api.md."""

from . import pre_match  # registers its models
from .analysis import Analysis
from .analysis.migration import load_league
from .basics import TouchlineError
from .betting.implied import grid_from_goals, grid_from_odds
from .betting.prices import parse_odds
from .betting.stakes import Staking
from .clubs.badges import badges
from .league.file import save_league
from .league.fixture_list import league_of_teams
from .league.value import League, sample_league
from .matches import Matches
from .models import Options, ScoreModel, fit
from .reading import Answers, read
from .scores import ScoreGrid
from .snapshot import CutOff, Snapshot, snapshot
