"""Each team's own home advantage, which matters among nations: some play at altitude, or a day's flight from anyone."""

from typing import NamedTuple, Self

import numpy as np

from ...basics import Floats, Ints


class HomeGrounds(NamedTuple):
    """A scalar Kalman filter for each team. A match's supremacy gains both sides' `edge`, unless it is neutral.

    An edge is nearly independent of any strength, so it is kept out of the main state, whose size it would double.
    """

    edge: Floats
    variance: Floats

    def after(self, sides: Ints, innovation: Floats, noise_variance: Floats, drift: float) -> Self:
        """Learn from the supremacy of some matches at the home side's ground. `drift` is a variance for each."""
        teams, size = sides.ravel(), len(self.edge)
        precision = 1 / np.concatenate([noise_variance, noise_variance])
        slope = np.concatenate([innovation, innovation]) * precision
        variance = self.variance / (1 + self.variance * np.bincount(teams, precision, size))
        edge = self.edge + variance * np.bincount(teams, slope, size)
        return type(self)(edge, variance + drift * np.bincount(teams, minlength=size))
