"""The in-play networks. Each gives logits for every step, (n, steps, 3), and no step can see a later one."""

from itertools import pairwise

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from ..neural.layers import Dense, Recurrent, dropout
from ..neural.outcomes import Fitted, fit_outcomes
from ..neural.training import Plan
from ..types import Ints, Progress
from .shapes import Shape
from .steps import Steps

# Other values did no better on the validation matches of five leagues, from 2015/16 and 2016/17.
PLAN = Plan(epochs=20, batch=64, rate=5e-3, anneal=True, keep_best=True)
SLOT_SCALE = 0.1  # the 174 slots hold far more noise than the few team inputs
SLOT_PENALTY = 0.01
_HEAD_UNITS = 32


class LSTM(eqx.Module):
    """Many to many: one pass gives the forecast at every step."""

    layers: list[Recurrent]
    head: Dense
    rate: float
    team_inputs: int

    def __call__(self, steps: Steps, key: Array | None) -> Array:
        values = _joined(steps).swapaxes(0, 1)
        for index, layer in enumerate(self.layers):
            values = dropout(layer(values), self.rate, key, index)
        return self.head(values).swapaxes(0, 1)

    @property
    def slot_weights(self) -> Array:
        return self.layers[0].read.weight[self.team_inputs :]


class CNN(eqx.Module):
    """Many to one: for each forecast, the later steps are zeroed and the rest are flattened into a dense layer.

    The kernels look only backwards, so the steps can be convolved once and zeroed afterwards.
    """

    layers: list[Dense]
    hidden: Dense
    head: Dense
    kernel: int
    rate: float
    team_inputs: int

    def __call__(self, steps: Steps, key: Array | None) -> Array:
        values = _joined(steps)
        count, length = values.shape[:2]
        for layer in self.layers:
            padded = jnp.pad(values, [(0, 0), (self.kernel - 1, 0), (0, 0)])
            values = jax.nn.relu(
                layer(
                    jnp.stack([padded[:, lag : lag + length] for lag in range(self.kernel)], -1).reshape(
                        count, length, -1
                    )
                )
            )
        # Each forecast gets the steps newest first, so that "now" always meets the same weights.
        earlier = np.arange(length)[:, None] - np.arange(length)
        seen = (values[:, earlier.clip(0)] * (earlier >= 0)[..., None]).reshape(count, length, -1)
        return self.head(dropout(jax.nn.relu(self.hidden(seen)), self.rate, key, 0))

    @property
    def slot_weights(self) -> Array:
        return self.layers[0].weight[self.team_inputs * self.kernel :]


def build(shape: Shape, steps: Steps, rng: np.random.Generator) -> LSTM | CNN:
    _, length, team_inputs = steps.team.shape
    sizes = list(pairwise([team_inputs + steps.slots.shape[-1], *[shape.units] * shape.layers]))
    if shape.model == "lstm":
        return LSTM([Recurrent(*size, rng) for size in sizes], Dense(shape.units, 3, rng), shape.dropout, team_inputs)
    layers = [Dense(shape.kernel * inputs, outputs, rng) for inputs, outputs in sizes]
    hidden, head = Dense(length * shape.units, _HEAD_UNITS, rng), Dense(_HEAD_UNITS, 3, rng)
    return CNN(layers, hidden, head, shape.kernel, shape.dropout, team_inputs)


def fit(shape: Shape, steps: Steps, outcome: Ints, seed: int, progress: Progress) -> Fitted:
    network = build(shape, steps, np.random.default_rng(seed))
    return fit_outcomes(network, steps, outcome, np.ones(len(outcome)), seed, PLAN, slot_penalty, progress)


def slot_penalty(network: LSTM | CNN) -> Array:
    return SLOT_PENALTY * (network.slot_weights**2).sum()


def _joined(steps: Steps) -> Array:
    return jnp.concatenate([steps.team, SLOT_SCALE * steps.slots], -1)
