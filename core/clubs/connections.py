"""Which teams can be compared: those that have met, directly or through their opponents."""

import numpy as np
lazy from scipy.sparse import csr_array
lazy from scipy.sparse.csgraph import connected_components

from ..basics import Ints
from ..matches import Matches

LARGEST_LEAGUE = 100  # teams: a competition with more is a heap of matches, whose name connects nobody


def components(matches: Matches) -> Ints:
    """A number for each of `matches.teams`, which two teams share if a chain of these matches joins them."""
    return _components(matches.sides, len(matches.teams))


def pools(matches: Matches) -> Ints:
    """As `components`, but the teams of one competition are also joined, as a league's are before they have met.

    A model learns nothing about one pool from the matches of another.
    """
    size = len(matches.teams)
    entered = np.zeros((len(matches.competitions), size), bool)
    entered[matches.competition, matches.sides] = True
    leagues = entered[entered.sum(axis=1) <= LARGEST_LEAGUE]
    league, member = np.nonzero(leagues)
    first_member = leagues.argmax(axis=1)[league]
    return _components(np.hstack([matches.sides, [first_member, member]]), size)


def connected_to(matches: Matches, teams: Ints) -> Matches:
    """The matches in the pools of `teams`, which are all that a model needs to forecast them."""
    pool = pools(matches)
    return matches[np.isin(pool[matches.sides[0]], pool[teams])]


def without_other_divisions(matches: Matches) -> Matches:
    """Hide each season of history that shares no team with our own of that season, such as the division below's.

    A model that cannot weigh one division against another would take a promoted team's wins at face value.
    """
    if not matches.in_history.any():
        return matches
    is_own = ~matches.in_history
    is_ours = np.zeros((len(matches.seasons), len(matches.teams)), bool)
    is_ours[matches.season[is_own], matches.sides[:, is_own]] = True
    edition = matches.season * len(matches.competitions) + matches.competition
    has_our_team = is_ours[matches.season, matches.sides].any(axis=0)
    in_our_seasons = np.isin(matches.season, matches.season[is_own])
    return matches.hide(in_our_seasons & ~np.isin(edition, edition[has_our_team]))


def _components(pairs: Ints, size: int) -> Ints:
    """A label for each of `size` teams, given the (2, n) pairs that are joined."""
    present = np.bincount(pairs.ravel(), minlength=size) > 0
    joined = np.eye(size, dtype=bool)
    joined[pairs[0], pairs[1]] = joined[pairs[1], pairs[0]] = True
    if (joined.sum(axis=1) >= present.sum()).any():
        # In most leagues some team is joined to all the others. Importing SciPy would add a third to a command's time.
        return np.where(present, 0, 1 + np.arange(size))

    labels: Ints = connected_components(csr_array(joined), directed=False)[1]
    return labels
