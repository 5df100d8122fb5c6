"""Scores for forecasts. `chances` is (..., 3) and `outcome` (...,), with 0 a home win, 1 a draw and 2 an away win."""

import numpy as np
import pandas as pd

from ..basics import Floats, Ints

_LEAST_CHANCE = 1e-6  # keeps one impossible result from making the log loss infinite


def rps(chances: Floats, outcome: Ints) -> Floats:
    """The ranked probability score of each forecast (Epstein, 1969). Lower is better."""
    return ((chances - np.eye(3)[outcome]).cumsum(-1)[..., :2] ** 2).mean(-1)


def log_loss(chances: Floats, outcome: Ints) -> Floats:
    return surprise((chances * np.eye(3)[outcome]).sum(-1))


def surprise(chance: Floats) -> Floats:
    """The log loss of having given this chance to what happened."""
    return -np.log(chance.clip(_LEAST_CHANCE))


def brier(chances: Floats, outcome: Ints) -> Floats:
    return ((chances - np.eye(3)[outcome]) ** 2).sum(-1)


def accuracy(chances: Floats, outcome: Ints) -> Floats:
    """1 where the likeliest outcome happened, and 0 elsewhere."""
    return (chances.argmax(-1) == outcome).astype(float)


def confusion(chances: Floats, outcome: Ints) -> Ints:
    """(3, 3) counts: rows are what happened, and columns the likeliest outcome."""
    return np.bincount((3 * outcome + chances.argmax(-1)).ravel(), minlength=9).reshape(3, 3)


def calibration(chances: Floats, outcome: Ints, bins: int = 10) -> pd.DataFrame:
    """The mean `forecast`, the share `observed` and the `count` in each equal band, pooling the three outcomes."""
    said, seen = chances.ravel(), np.eye(3)[outcome].ravel()
    band = np.minimum((said * bins).astype(int), bins - 1)
    count, forecast, observed = (np.bincount(band, values)[np.unique(band)] for values in (None, said, seen))
    return pd.DataFrame({"forecast": forecast / count, "observed": observed / count, "count": count})


def calibration_error(chances: Floats, outcome: Ints) -> float:
    """The mean gap between forecast and observed over the bands of `calibration`, weighted by their counts."""
    bands = calibration(chances, outcome)
    return float(np.average(abs(bands.forecast - bands.observed), weights=bands["count"]))
