"""The fixtures left. Every page and command means these by the words."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..matches import Matches
from ..snapshot import Snapshot
from ..types import Bools
from .season import Season, why_no_table


class FixturesLeft(NamedTuple):
    matches: Matches
    inferred: Bools  # the format requires it, and the data do not list it
    notices: tuple[str, ...] = ()


def fixtures_left(stopped: Snapshot, season: Callable[[], Season]) -> FixturesLeft:
    """Those that the projection plays, and any listed cup ties. Where the data make no table, the listed ones.

    `season` is called only where there is a table, since a season of many competitions has fixtures and no rules.
    """
    listed = stopped.current.fixtures
    if why_no_table(stopped):
        return FixturesLeft(listed, np.zeros(len(listed), bool))
    ours = season()
    cup_ties = listed[listed.knockout & ~stopped.league.knockout.all()]
    matches = ours.remaining + cup_ties
    inferred = np.append(ours.inferred, np.zeros(len(cup_ties), bool))
    order = np.lexsort((matches.date, inferred))
    return FixturesLeft(matches[order], inferred[order], ours.notices)
