"""Room for the labels at the ends of a chart's lines."""

import numpy as np

from ..basics import Floats


def spread(wanted: Floats, gap: float) -> Floats:
    """Places from 0 to 1, in the same order and near those `wanted`, but at least `gap` apart."""
    order = np.argsort(wanted, kind="stable")
    stacked = gap * np.arange(len(wanted))
    slack = wanted[order] - stacked  # the labels are far enough apart just when this never falls
    pushed_up, pushed_down = np.maximum.accumulate(slack), np.minimum.accumulate(slack[::-1])[::-1]
    places = np.empty(len(wanted))
    places[order] = ((pushed_up + pushed_down) / 2).clip(0, 1 - stacked[-1]) + stacked
    return places
