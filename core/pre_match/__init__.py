"""Networks that forecast a match's outcome from recent form and squad ratings. Importing this registers them."""

from .contest import Contest, contest
from .models import NETWORKS, PreMatch, fit_network
from .squads.ratings import TEAM_RATINGS, read_ratings
