"""What each ground holds, and which crowds cannot be right."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from ..basics import Bools, Floats

RECORD_CROWD = 200_000  # the Maracanã held about this many in 1950
FULL = 0.98  # the share of its ceiling from which a ground is sold out: some seats always stay empty
_ENOUGH = 8  # crowds at a ground before one of them is judged by the others
_OVERFULL = 1.25  # official crowds pass the stated capacity by a few per cent, and not by a quarter
_SLIP = 4  # times the ground's next largest crowd: an extra digit gives about ten, and a derby two
_HANDFUL = 0.02  # of the ground's median crowd: officials and guests at a game behind closed doors


def reasons_to_set_aside(table: pd.DataFrame) -> pd.Series:
    """Why each game's crowd is not learnt from, or "". A capacity that a ground often passes is itself the error."""
    crowd, venue = table.crowd, table.venue
    at_venue = crowd.where(crowd > 0).groupby(venue)
    comparable = at_venue.transform("count") >= _ENOUGH
    handful = comparable & (crowd < _HANDFUL * at_venue.transform("median"))

    overfull = crowd > _OVERFULL * table.stated_capacity
    share_overfull = overfull.where(crowd > 0).astype(float).groupby(venue).transform("mean")
    capacity_is_trusted = share_overfull <= 1 / _ENOUGH

    is_second_largest = at_venue.rank(method="first", ascending=False) == 2
    second_largest = crowd.where(is_second_largest).groupby(venue).transform("max")
    outlier = comparable & (crowd > _SLIP * second_largest)
    within_capacity = crowd <= table.stated_capacity

    reasons = {
        "No crowd is given": table.played & crowd.isna(),
        "Not a possible crowd": (crowd < 0) | (crowd > RECORD_CROWD),
        "Empty stadium": (crowd == 0) | handful,
        "Far more than the ground holds": overfull & capacity_is_trusted,
        "Far more than any other crowd there": outlier & ~within_capacity,
    }
    return pd.Series(np.select(list(reasons.values()), list(reasons), ""), table.index)


class Limits(NamedTuple):
    """The most that the low end of a range, a forecast and the high end may be. NaN is no limit."""

    low: Floats
    forecast: Floats
    capacity: Floats


@dataclass(frozen=True, eq=False)
class Grounds:
    """Each venue's ceiling, learnt from known crowds alone. A venue whose stated capacity changes counts anew."""

    known: pd.DataFrame  # by ground: largest, estimate, low_sell_out and usual_sell_out
    sold_out: Bools  # of the games that it was learnt from

    @classmethod
    def of(cls, games: pd.DataFrame) -> Self:
        """A ceiling is estimated to be as far above the largest crowd as that is above the third largest.

        At a ground that sells out the three agree, and the estimate is the sell-out. Fewer than three give none.
        """
        ground = _ground(games)
        crowd = pd.Series(games.crowd.to_numpy(), ground)
        largest = crowd.groupby(level=0).max()
        third_largest = crowd.sort_values(ascending=False).groupby(level=0).nth(2)
        known = pd.DataFrame({"largest": largest, "estimate": largest**2 / third_largest})

        ceiling = np.fmin(_capacity(known, games), known.estimate.reindex(ground).to_numpy())
        sold_out = crowd.to_numpy() >= FULL * ceiling
        sell_outs = crowd[sold_out].groupby(level=0)
        return cls(known.assign(low_sell_out=sell_outs.quantile(0.2), usual_sell_out=sell_outs.median()), sold_out)

    def capacity(self, games: pd.DataFrame) -> Floats:
        """The stated capacity unless a known crowd has passed it, or else the estimate. NaN where there is neither."""
        return _capacity(self.known, games)

    def limits(self, games: pd.DataFrame) -> Limits:
        capacity = self.capacity(games)
        known = self.known.reindex(_ground(games))
        return Limits(
            low=np.fmin(known.low_sell_out.to_numpy(), capacity),
            forecast=np.fmin(known.usual_sell_out.to_numpy(), capacity),
            capacity=capacity,
        )


def _ground(games: pd.DataFrame) -> pd.Index:
    """A hash of each game's venue and stated capacity."""
    venue = pd.util.hash_array(games.venue.to_numpy())
    capacity = pd.util.hash_array(games.stated_capacity.fillna(0).to_numpy())
    return pd.Index(venue + capacity)


def _capacity(known: pd.DataFrame, games: pd.DataFrame) -> Floats:
    known = known.reindex(_ground(games))
    stated = games.stated_capacity.to_numpy()
    unusable = np.isnan(stated) | (known.largest.to_numpy() > stated)
    return np.where(unusable, known.estimate, stated)
