"""Leagues whose crowds follow known effects."""

import numpy as np
import pandas as pd

from ..leagues import simulated


def crowded(teams=10, legs=4, seed=0, noise=0.05, sunday=-0.2):
    """A frame in which team k draws 1,000 (k + 1), and a third of the games move to Sunday."""
    rng = np.random.default_rng(seed)
    frame = simulated(teams, legs, seed)
    moved = rng.random(len(frame)) < 1 / 3
    size = 1000 * (frame.home.str[1:].astype(int) + 1)
    frame["attendance"] = (size * np.exp(sunday * moved + rng.normal(0, noise, len(frame)))).round()
    frame["date"] += pd.to_timedelta(moved.astype(int), "D")
    return frame.sort_values(["date", "home"], ignore_index=True)
