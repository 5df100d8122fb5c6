"""What a round has settled for good."""

import numpy as np
import pandas as pd

from .. import Season, prove_bounds
from ..answers.certainty import certainty
from ..answers.clinching import Bounds, quick_bounds


def clinched(before: Season, now: Season, bounds: Bounds) -> pd.DataFrame:
    """The teams that are now sure to have an outcome, or sure not to, and were not before. `bounds` are `now`'s."""
    news = _not_among(_settled(now, bounds), _settled(before, quick_bounds(before)))
    doubtful = np.flatnonzero(np.isin(before.names, news.team))
    return _not_among(news, _settled(before, prove_bounds(before, teams=doubtful)))


def _settled(season: Season, bounds: Bounds) -> pd.DataFrame:
    rows = []
    for target in season.targets:
        sure, possible = certainty(season, target, bounds)
        rows += [(season.names[team], target.name, sure[team]) for team in np.flatnonzero(sure | ~possible)]
    return pd.DataFrame(rows, columns=["team", "outcome", "has_it"]).astype({"has_it": bool})


def _not_among(settled: pd.DataFrame, earlier: pd.DataFrame) -> pd.DataFrame:
    known = set(earlier.itertuples(index=False))
    return settled.loc[[row not in known for row in settled.itertuples(index=False)]].reset_index(drop=True)
