"""The in-play networks. Each gives a match's logits at every step, (steps, 3), and no step can see a later one."""

from itertools import pairwise

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from ..basics import Ints, Progress
from ..neural.classifier import Classifier, fit_classifier, keys_from
from ..neural.recurrent import LSTM
from ..neural.training import Plan
from .shapes import Shape
from .steps import Steps

# Other values did no better on the validation matches of five leagues, from 2015/16 and 2016/17.
PLAN = Plan(epochs=20, batch=64, rate=5e-3, anneal=True, keep_best=True)
SLOT_SCALE = 0.1  # the 174 slots hold far more noise than the few team inputs
SLOT_PENALTY = 0.01
_HIDDEN_UNITS = 32


class Recurrent(eqx.Module):
    """Many to many: one pass gives the forecast at every step."""

    layers: list[LSTM]
    dropout: eqx.nn.Dropout
    head: eqx.nn.Linear
    team_inputs: int

    def __call__(self, match: Steps, key: Array) -> Array:
        values = _joined(match)
        for layer, layer_key in zip(self.layers, jax.random.split(key, len(self.layers)), strict=True):
            values = self.dropout(layer(values), key=layer_key)
        return jax.vmap(self.head)(values)

    @property
    def slot_weights(self) -> Array:
        return self.layers[0].cell.weight_ih[:, self.team_inputs :]


class Convolutional(eqx.Module):
    """Many to one: for each forecast, the later steps are zeroed and the rest are flattened into a dense layer.

    The kernels look only backwards, so the steps can be convolved once and zeroed afterwards.
    """

    layers: list[eqx.nn.Conv1d]
    hidden: eqx.nn.Linear
    dropout: eqx.nn.Dropout
    head: eqx.nn.Linear
    team_inputs: int

    def __call__(self, match: Steps, key: Array) -> Array:
        channels = _joined(match).T
        for layer in self.layers:
            channels = jax.nn.relu(layer(channels))
        hidden = jax.nn.relu(jax.vmap(self.hidden)(_histories(channels.T)))
        return jax.vmap(self.head)(self.dropout(hidden, key=key))

    @property
    def slot_weights(self) -> Array:
        return self.layers[0].weight[:, self.team_inputs :]


def build(shape: Shape, steps: Steps, key: Array) -> Recurrent | Convolutional:
    """An untrained network."""
    _, length, team_inputs = steps.team.shape
    widths = [team_inputs + steps.slots.shape[-1]] + [shape.units] * shape.layers
    head_key, hidden_key, *layer_keys = jax.random.split(key, 2 + shape.layers)
    layers = list(zip(pairwise(widths), layer_keys, strict=True))
    dropout = eqx.nn.Dropout(shape.dropout)
    if shape.model == "lstm":
        head = eqx.nn.Linear(shape.units, 3, key=head_key)
        return Recurrent([LSTM(*size, key) for size, key in layers], dropout, head, team_inputs)
    causal = [(shape.kernel - 1, 0)]
    convolutions = [eqx.nn.Conv1d(*size, shape.kernel, padding=causal, key=key) for size, key in layers]
    hidden = eqx.nn.Linear(length * shape.units, _HIDDEN_UNITS, key=hidden_key)
    head = eqx.nn.Linear(_HIDDEN_UNITS, 3, key=head_key)
    return Convolutional(convolutions, hidden, dropout, head, team_inputs)


def fit(shape: Shape, steps: Steps, outcome: Ints, seed: int, progress: Progress) -> Classifier:
    starting_key, training_key = keys_from(seed)
    network = build(shape, steps, starting_key)
    weights = np.ones(len(outcome))
    return fit_classifier(network, steps, outcome, weights, training_key, PLAN, slot_penalty, progress)


def slot_penalty(network: Recurrent | Convolutional) -> Array:
    return SLOT_PENALTY * (network.slot_weights**2).sum()


def _joined(match: Steps) -> Array:
    return jnp.concatenate([match.team, SLOT_SCALE * match.slots], -1)


def _histories(values: Array) -> Array:
    """For each step, itself and those before it, then zeros. Newest first, so "now" always meets the same weights."""
    steps = np.arange(len(values))
    earlier = steps[:, None] - steps
    happened = earlier >= 0
    return jnp.where(happened[..., None], values[earlier.clip(0)], 0).reshape(len(values), -1)
