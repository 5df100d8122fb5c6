"""Networks that forecast a match's outcome from recent form and squad ratings. Importing this registers them."""

from .contest import Contest, contest
from .models import NETWORKS, PreMatch, fit_network
from .squads import TEAM_RATINGS, read_ratings

__all__ = ["NETWORKS", "TEAM_RATINGS", "Contest", "PreMatch", "contest", "fit_network", "read_ratings"]
