"""What the line-ups add to a forecast made from results: how good the starters are, and how many are regulars."""

from collections import defaultdict, deque

import numpy as np

from ..basics import Floats
from ..matches import Matches
from .fit import log_edge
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
        eleven = set(people[rows])
        earlier = recent[matches.sides[side, match]]
        if earlier:
            shares[side, match] = np.mean([len(eleven & other) for other in earlier]) / len(eleven)
        earlier.append(eleven)
    return shares


def with_team_news(rates: Floats, lineups: Lineups, matches: Matches, gap: Floats, split: int) -> Floats:
    """The `rates`, (2, matches), tilted by the regulars and the `gap` in ratings, as the first `split` matches suggest.

    The rates' own edge is an input too, since the ratings repeat much of it. The tilt is small, so one Newton step of a
    Poisson regression fits it. Leaving out each of 2014/15-2016/17 in turn, these inputs did better than others.
    """
    home, away = regulars(lineups, matches)
    edge = np.where(np.isnan(gap), 0, log_edge(rates))
    inputs = np.nan_to_num(np.column_stack([home - away, gap, edge]))
    inputs[np.isnan(home - away)] = 0

    past, past_rates = inputs[:split], rates[:, :split]
    lined_up = max(past.any(1).sum(), 1)
    mean_square = (past**2).sum(0) / lined_up
    home_residual, away_residual = matches.goals[:, :split] - past_rates
    gradient = past.T @ (home_residual - away_residual)
    hessian = (past.T * past_rates.sum(0)) @ past + np.diag(mean_square / _PRIOR_SPREAD**2)
    tilt = inputs @ np.linalg.lstsq(hessian, gradient)[0]
    return rates * np.exp([tilt, -tilt])
