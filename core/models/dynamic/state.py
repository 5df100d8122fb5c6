"""The algebra of the Kalman filter, which knows nothing of football.

Two filters run side by side, on the first axis of every array. Their state is a list of slots, which can grow. Each
slot has its own clock, and is brought up to date only when it is needed.
"""

import copy
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from ...basics import Floats, Ints

SINGLE = np.float32  # for the covariance, whose size sets the speed and memory of a wide fit
_BLOCK = 400  # columns of the covariance that are updated together, so that they stay in the processor's cache


class Dynamics(NamedTuple):
    """How each kind of slot starts and changes."""

    mean: Floats  # (2, kinds)
    variance: Floats  # (2, kinds): at the start, and in the long run if it fades
    drift: Floats  # (2, kinds): the variance gained in a day
    fading: Floats  # (kinds,): the rate, a day, at which it returns to 0


class Prediction(NamedTuple):
    """Some slots as they are expected to be on a day."""

    slots: Ints
    day: int
    mean: Floats  # (2, slots)
    covariance: Floats  # (2, slots, slots)
    decay: Floats  # (slots,): the share of each that has lasted


class State:
    def __init__(self, dynamics: Dynamics) -> None:
        self.dynamics = dynamics
        self.kind = np.zeros(0, int)
        self.clock = np.zeros(0, int)
        self.mean = np.zeros((2, 0))
        self.covariance = np.zeros((2, 0, 0), SINGLE)

    def __len__(self) -> int:
        return len(self.kind)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.clock, twin.mean, twin.covariance = self.clock.copy(), self.mean.copy(), self.covariance.copy()
        return twin

    def blend(self, states: Sequence[State], weights: Floats) -> None:
        """Take the mean and covariance of a mixture of states that have the same slots. The weights sum to 1."""
        mean = np.average([one.mean for one in states], axis=0, weights=weights)
        covariance = np.zeros_like(self.covariance)
        for one, weight in zip(states, weights.tolist(), strict=True):
            apart = (one.mean - mean).astype(SINGLE)
            covariance += weight * (one.covariance + apart[:, :, None] * apart[:, None])
        self.mean, self.covariance = mean, covariance

    def add(self, kinds: Ints, count: int, day: int) -> Ints:
        """Append `count` runs of slots of these kinds, and return them, (count, kinds)."""
        size, added = len(self), np.tile(kinds, count)
        if count:
            self.kind = np.concatenate([self.kind, added])
            self.clock = np.concatenate([self.clock, np.full(len(added), day)])
            self.mean = np.hstack([self.mean, self.dynamics.mean[:, added]])
            covariance = np.zeros((2, len(self), len(self)), SINGLE)
            covariance[:, :size, :size] = self.covariance
            _add_to_diagonal(covariance[:, size:, size:], self.dynamics.variance[:, added])
            self.covariance = covariance
        return np.arange(size, len(self)).reshape(count, len(kinds))

    def selection(self, slots: Ints) -> Floats:
        """(slots, state): the weights that give each of these slots."""
        return (slots[:, None] == np.arange(len(self))).astype(SINGLE)

    def mean_on(self, day: int) -> Floats:
        decay, _ = self._ageing(np.arange(len(self)), day)
        return self.mean * decay

    def predict(self, slots: Ints, day: int) -> Prediction:
        decay, process_variance = self._ageing(slots, day)
        covariance = self.covariance.take(self._cells(slots)) * np.outer(decay, decay).astype(SINGLE)
        _add_to_diagonal(covariance, process_variance)
        return Prediction(slots, day, self.mean[:, slots] * decay, covariance, decay.astype(SINGLE))

    def update(self, prediction: Prediction, design: Floats, innovation: Floats, noise_variance: Floats) -> None:
        """Learn from measurements of the predicted slots. `design` is (2, measurements, slots).

        Every mean moves, but the covariance among the other slots is left as it was (Schmidt's filter). That
        overstates the variance a little, and makes the cost linear in the size of the state.
        """
        slots, day, mean, covariance, decay = prediction
        own_cross = design @ covariance
        innovation_covariance = own_cross @ design.mT
        _add_to_diagonal(innovation_covariance, noise_variance)
        precision = np.linalg.inv(innovation_covariance)
        gain = own_cross.mT @ precision
        pull = innovation[:, None].astype(SINGLE) @ precision

        for start in range(0, len(self), _BLOCK):
            block = slice(start, start + _BLOCK)
            rows = self.covariance[:, slots, block]
            rows *= decay[:, None]
            cross_covariance = design @ rows
            self.mean[:, block] += (pull @ cross_covariance)[:, 0]
            rows -= gain @ cross_covariance
            self.covariance[:, slots, block] = rows
            self.covariance[:, block, slots] = rows.mT

        self.clock[slots] = day
        self.mean[:, slots] = mean + (pull @ own_cross)[:, 0]
        self.covariance.put(self._cells(slots), _symmetric(covariance - gain @ own_cross))

    def reconcile(self, slots: Ints, design: Floats, noise_variance: float) -> None:
        """Learn that `design`, (2, measurements, state), gives about 0, and let only `slots` move to make it so."""
        cross_covariance = design @ self.covariance
        innovation_covariance = cross_covariance @ design.mT + noise_variance * np.eye(design.shape[1])
        gain = np.linalg.solve(innovation_covariance, cross_covariance[..., slots]).mT
        self.mean[:, slots] -= (gain @ design @ self.mean[..., None])[..., 0]
        self._store(slots, self.covariance[:, slots] - gain.astype(SINGLE) @ cross_covariance)

    def move(self, slots: Ints, transition: Floats, process_variance: Floats) -> None:
        """Replace `slots` by `transition` @ the state, plus noise. `transition` is (2, slots, state)."""
        sources = np.flatnonzero(transition.any(axis=(0, 1)))
        transition = transition[..., sources].astype(SINGLE)
        self.mean[:, slots] = (transition @ self.mean[:, sources, None])[..., 0]
        rows = transition @ self.covariance.take(sources, axis=1)
        rows[..., slots] = rows[..., sources] @ transition.mT
        rows[:, np.arange(len(slots)), slots] += process_variance
        self._store(slots, rows)

    def _ageing(self, slots: Ints, day: int) -> tuple[Floats, Floats]:
        """The share of each slot that lasts until `day`, and the variance that it gains."""
        kind, dynamics = self.kind[slots], self.dynamics
        days = np.maximum(day - self.clock[slots], 0)
        decay = np.exp(-days * dynamics.fading[kind])
        return decay, dynamics.drift[:, kind] * days + dynamics.variance[:, kind] * (1 - decay**2)

    def _cells(self, slots: Ints) -> Ints:
        """(2, slots, slots): the flat indices of the covariance among these slots."""
        size = len(self)
        return np.array([slots, size + slots])[..., None] * size + slots

    def _store(self, slots: Ints, rows: Floats) -> None:
        """Write these rows of the covariance, and their columns."""
        rows[..., slots] = _symmetric(rows[..., slots])
        self.covariance[:, slots] = rows
        self.covariance[:, :, slots] = rows.mT


def _symmetric(matrices: Floats) -> Floats:
    """An asymmetry left by rounding would grow unchecked."""
    return (matrices + matrices.mT) / 2


def _add_to_diagonal(matrices: Floats, values: Floats) -> None:
    diagonals = np.einsum("...ii->...i", matrices)  # a view that can be written to
    diagonals += values
