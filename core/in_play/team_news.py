"""What the line-ups add to a forecast made from results: how good the starters are, and how many are regulars."""

from collections import defaultdict, deque

import numpy as np

from ..matches import Matches
from ..types import Floats
from .lineups import Lineups

_REMEMBERED = 10  # line-ups
_PRIOR_SPREAD = 0.05  # of the change in a log rate that an input of the usual size makes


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


def with_team_news(rates: Floats, lineups: Lineups, matches: Matches, gap: Floats, split: int) -> Floats:
    """The `rates`, (2, matches), tilted by the regulars and the `gap` in ratings, as the first `split` matches suggest.

    The rates' own edge is an input too, since the ratings repeat much of it. The tilt is small, so one Newton step of a
    Poisson regression fits it. Leaving out each of 2014/15-2016/17 in turn, these inputs did better than others.
    """
    home, away = regulars(lineups, matches)
    edge = np.where(np.isnan(gap), 0, np.log(rates[0].clip(0.1) / rates[1].clip(0.1)))
    inputs = np.nan_to_num(np.c_[home - away, gap, edge]) * np.isfinite(home - away)[:, None]
    past, surprise = inputs[:split], (matches.goals - rates)[:, :split]
    prior = np.diag((past**2).sum(0) / max(past.any(1).sum(), 1) / _PRIOR_SPREAD**2)
    curvature = (past.T * rates[:, :split].sum(0)) @ past + prior
    effects = np.linalg.lstsq(curvature, past.T @ (surprise[0] - surprise[1]))[0]
    return rates * np.exp(np.outer([1, -1], inputs @ effects))
