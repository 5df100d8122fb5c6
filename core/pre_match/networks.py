"""The pre-match networks: three that read each side's recent matches in order, and a dense one that does not."""

from itertools import pairwise

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from ..neural.layers import Dense, Recurrent, dropout
from ..neural.outcomes import Fitted, fit_outcomes
from ..neural.training import Plan
from ..types import Floats, Ints, Progress
from .form import Inputs

# The epochs, batches and order are the published study's. Other rates and sizes did no better on 2018/19-2022/23.
PLAN = Plan(epochs=10, batch=16, rate=2e-3, shuffle=False, anneal=True, keep_best=True)
UNITS = 8
DENSE_UNITS = (32, 32, 16, 16)
DENSE_DROPOUT = 0.1


class SequenceNetwork(eqx.Module):
    """The same recurrent layer sums up each side's matches. Both summaries then join the eight facts."""

    layers: list[Recurrent]  # forwards and, if there are two, backwards
    head: Dense

    def __call__(self, inputs: Inputs, key: Array | None) -> Array:
        steps = jnp.moveaxis(inputs.recent, 2, 0).reshape(inputs.recent.shape[2], -1, inputs.recent.shape[3])
        summaries = [layer(steps[::way]).mean(0) for layer, way in zip(self.layers, (1, -1), strict=False)]
        return self.head(jnp.hstack([inputs.facts, *(part.reshape(len(inputs.facts), -1) for part in summaries)]))


class DenseNetwork(eqx.Module):
    layers: list[Dense]
    head: Dense

    def __call__(self, inputs: Inputs, key: Array | None) -> Array:
        values = jnp.asarray(inputs.facts)
        for index, layer in enumerate(self.layers):
            values = dropout(jax.nn.leaky_relu(layer(values)), DENSE_DROPOUT, key, index)
        return self.head(values)


def build(name: str, inputs: Inputs, rng: np.random.Generator) -> SequenceNetwork | DenseNetwork:
    """An untrained network. Its last layer starts at zero, so that with little to learn from it says little."""
    facts = inputs.facts.shape[1]
    if name == "dense":
        layers = [Dense(*sizes, rng) for sizes in pairwise((facts, *DENSE_UNITS))]
        return DenseNetwork(layers, Dense(DENSE_UNITS[-1], 3, rng, gain=0))
    ways = 2 if name == "bilstm" else 1
    recurrent = [Recurrent(inputs.recent.shape[-1], UNITS, rng, gated=name != "rnn") for _ in range(ways)]
    return SequenceNetwork(recurrent, Dense(facts + 2 * ways * UNITS, 3, rng, gain=0))


def fit(name: str, inputs: Inputs, outcome: Ints, weights: Floats, seed: int, progress: Progress) -> Fitted:
    network = build(name, inputs, np.random.default_rng(seed))
    return fit_outcomes(network, inputs, outcome, weights, seed, PLAN, progress=progress)
