"""The fixtures left, and the results that count. Every page and command means these by the words."""

from typing import NamedTuple

import numpy as np

from ...basics import Bools
from ...matches import Matches
from ...snapshot import Snapshot
from ..engine.season import Season


class FixturesLeft(NamedTuple):
    matches: Matches
    inferred: Bools  # the format requires it, and the data do not list it
    notices: tuple[str, ...] = ()


def fixtures_left(stopped: Snapshot, ours: Season | None) -> FixturesLeft:
    """Those that the projection plays, unless their opponents are a guess, and any listed cup ties.

    Where the data make no season they are the listed ones.
    """
    if ours is None:
        listed = stopped.current.fixtures
        return FixturesLeft(listed, np.zeros(len(listed), bool))
    others = (ours.outside + ours.unplaced).fixtures
    if stopped.hides_results:  # a tie after the league's last match would give away who reached it
        others = others[others.knockout & (others.date < stopped.league.date.max()) & ours.has_table]
    matches = ours.remaining + others
    inferred = np.append(ours.inferred, np.zeros(len(others), bool))
    order = np.lexsort((matches.date, inferred))
    if ours.has_table and ours.league.guessed:
        order = order[~inferred[order]]
    return FixturesLeft(matches[order], inferred[order], ours.notices)


def counted_results(stopped: Snapshot, ours: Season | None) -> Matches:
    """The season's results as its rules have them, oldest first: with the awards, and without what was struck out."""
    if ours is None:
        return stopped.current[stopped.current.played]
    matches = ours.matches + ours.outside + ours.unplaced
    results = matches[matches.played]
    return results[np.argsort(results.date, kind="stable")]
