"""What the starting line-ups add to a forecast made from results: a side that leaves out its regulars does worse."""

from collections import defaultdict, deque

import numpy as np

from ..matches import Matches
from ..types import Floats
from .lineups import Lineups

_REMEMBERED = 10  # line-ups
_PRIOR_SPREAD = 0.35  # of the tilt; five leagues put it near 0.2


def regulars(lineups: Lineups, matches: Matches) -> Floats:
    """(2, matches): the share of its team's latest matches that the average starter also started, or NaN."""
    shares = np.full(matches.sides.shape, np.nan)
    recent: dict[int, deque[set[str]]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
    starters = lineups.players[lineups.players.starter]
    people = starters.person.where(starters.person != "", starters.player).to_numpy(object)
    for (match, side), rows in sorted(starters.groupby(["match", "side"]).indices.items()):
        eleven, earlier = set(people[rows]), recent[matches.sides[side, match]]
        if earlier:
            shares[side, match] = sum(len(eleven & other) for other in earlier) / len(eleven) / len(earlier)
        earlier.append(eleven)
    return shares


def with_team_news(rates: Floats, lineups: Lineups, matches: Matches, split: int) -> Floats:
    """The `rates`, (2, matches), tilted towards the side with more regulars, by as much as the first `split` suggest.

    The tilt is small, so one Newton step of a Poisson regression fits it.
    """
    home, away = regulars(lineups, matches)
    edge, surprise = np.nan_to_num(home - away), matches.goals - rates
    slope, curvature = (edge * (surprise[0] - surprise[1]))[:split].sum(), (edge**2 * rates)[:, :split].sum()
    return rates * np.exp(np.outer([1, -1], edge * slope / (curvature + _PRIOR_SPREAD**-2)))
