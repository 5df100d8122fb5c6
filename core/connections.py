"""Which teams can be compared: those that have met, directly or through their opponents."""

import numpy as np

from .matches import Matches
from .types import Ints


def components(matches: Matches) -> Ints:
    """A number for each of `matches.teams`, which two teams share if a chain of these matches joins them."""
    size = len(matches.teams)
    met = np.eye(size, dtype=bool)
    home, away = matches.sides
    met[home, away] = met[away, home] = True
    absent = np.ones(size, bool)
    absent[matches.present] = False
    if (met | absent).all(axis=1).any():
        # In most leagues some team has met all the others. Importing SciPy would add a third to a command's time.
        return np.where(absent, 1 + np.arange(size), 0)

    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(len(matches)), (home, away)), shape=(size, size))
    labels: Ints = connected_components(graph, directed=False)[1]
    return labels
