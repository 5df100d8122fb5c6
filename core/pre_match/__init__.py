"""Networks that forecast a match's outcome from recent form and squad ratings. Importing this registers them."""

from .models import NETWORKS, PreMatch, fit_network
from .squads import TEAM_RATINGS, read_ratings

__all__ = ["NETWORKS", "TEAM_RATINGS", "PreMatch", "fit_network", "read_ratings"]
