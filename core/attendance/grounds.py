"""What each ground holds, and which crowds cannot be right."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ..types import Bools, Floats

RECORD_CROWD = 200_000  # the Maracanã held about this many in 1950
FULL = 0.98  # the share of its ceiling from which a ground is sold out: some seats always stay empty
_ENOUGH = 8  # crowds at a ground before one of them is judged by the others
_OVERFULL = 1.25  # official crowds pass the stated capacity by a few per cent, and not by a quarter
_SLIP = 4  # times the ground's next largest crowd: an extra digit gives about ten, and a derby two
_HANDFUL = 0.02  # of the ground's median crowd: officials and guests at a game behind closed doors


def reasons_to_set_aside(table: pd.DataFrame) -> pd.Series:
    """Why each game's crowd is not learnt from, or "". A capacity that a ground often passes is itself the error."""
    crowd, venue = table.crowd, table.venue
    real = crowd.where(crowd > 0).groupby(venue)
    judged = real.transform("count") >= _ENOUGH
    overfull = crowd > _OVERFULL * table.stated
    trusted = overfull.where(crowd > 0).astype(float).groupby(venue).transform("mean") <= 1 / _ENOUGH
    next_largest = crowd.where(real.rank(method="first", ascending=False) == 2).groupby(venue).transform("max")
    rules = {
        "No crowd is given": table.played & crowd.isna(),
        "Not a possible crowd": (crowd < 0) | (crowd > RECORD_CROWD),
        "Empty stadium": (crowd == 0) | judged & (crowd < _HANDFUL * real.transform("median")),
        "Far more than the ground holds": overfull & trusted,
        "Far more than any other crowd there": judged & (crowd > _SLIP * next_largest) & ~(crowd <= table.stated),
    }
    return pd.Series(np.select(list(rules.values()), list(rules), ""), table.index)


@dataclass(frozen=True, eq=False)
class Grounds:
    """Each venue's ceiling, learnt from known crowds alone. A venue whose stated capacity changes counts anew."""

    known: pd.DataFrame  # by ground: largest, estimate, and the low and usual crowd of a sell-out
    sold_out: Bools  # of the games that it was learnt from

    @classmethod
    def of(cls, games: pd.DataFrame) -> Self:
        """A ceiling is estimated to be as far above the largest crowd as that is above the third largest.

        At a ground that sells out the three agree, and the estimate is the sell-out. Fewer than three give none.
        """
        key = _key(games)
        crowd = pd.Series(games.crowd.to_numpy(), key)
        largest = crowd.groupby(key).max()
        third = crowd.sort_values(ascending=False).groupby(level=0).nth(2)
        known = pd.DataFrame({"largest": largest, "estimate": largest**2 / third})
        sold_out = crowd.to_numpy() >= FULL * np.fmin(_capacity(known, games), known.estimate.reindex(key).to_numpy())
        full = crowd[sold_out].groupby(level=0)
        return cls(known.assign(low=full.quantile(0.2), usual=full.median()), sold_out)

    def capacity(self, games: pd.DataFrame) -> Floats:
        """The stated capacity unless a known crowd has passed it, or else the estimate. NaN where there is neither."""
        return _capacity(self.known, games)

    def limits(self, games: pd.DataFrame) -> Floats:
        """(3, n): the most that the low end of a range, a forecast and the high end may be."""
        capacity = self.capacity(games)
        low, usual = self.known.reindex(_key(games))[["low", "usual"]].to_numpy().T
        return np.fmin([low, usual, capacity], capacity)


def _key(games: pd.DataFrame) -> pd.Index:
    return pd.Index(pd.util.hash_array(games.venue.to_numpy()) + pd.util.hash_array(games.stated.fillna(0).to_numpy()))


def _capacity(known: pd.DataFrame, games: pd.DataFrame) -> Floats:
    largest, estimate = known.reindex(_key(games))[["largest", "estimate"]].to_numpy().T
    stated = games.stated.to_numpy()
    return np.where(np.isnan(stated) | (largest > stated), estimate, stated)
