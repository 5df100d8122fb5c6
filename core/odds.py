"""What bookmakers' odds say about a match."""

import numpy as np

from .types import Floats

_NEWTON_STEPS = 6  # towards the power at which the three chances sum to 1


def fair_chances(odds: Floats) -> Floats:
    """(n, 3) chances from (3, n) decimal odds, or NaN where a price is missing or impossible.

    The margin is removed by the power method, which takes more of it from long shots, as bookmakers put it there.
    """
    raw = 1 / np.where(odds > 1, odds, np.nan)
    log_raw = np.log(raw)
    power = np.ones(odds.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = np.exp(power * log_raw)
        power -= (chances.sum(0) - 1) / (chances * log_raw).sum(0)
    return (chances / chances.sum(0)).T
