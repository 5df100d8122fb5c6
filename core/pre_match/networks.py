"""The pre-match networks: three that read each side's recent matches in order, and a dense one that does not."""

from itertools import pairwise

import equinox as eqx
import jax
import jax.numpy as jnp
from jax import Array

from ..basics import Floats, Ints
from ..neural.classifier import Classifier, fit_classifier, keys_from
from ..neural.recurrent import LSTM, SimpleRNN
from ..neural.training import Plan
from .form import Inputs

# The epochs, batches and order are the published study's. Other rates and sizes did no better on 2018/19-2022/23.
PLAN = Plan(epochs=10, batch=16, rate=2e-3, shuffle=False, anneal=True, keep_best=True)
UNITS = 8
DENSE_UNITS = (32, 32, 16, 16)
DENSE_DROPOUT = 0.1


class SequenceNetwork(eqx.Module):
    """The same recurrent layer sums up each side's matches. Both summaries then join the eight facts."""

    forwards: LSTM | SimpleRNN
    backwards: LSTM | None
    head: eqx.nn.Linear

    def __call__(self, match: Inputs, _key: Array) -> Array:
        summaries = jax.vmap(self.summarise)(jnp.asarray(match.recent))
        return self.head(jnp.concatenate([match.facts, summaries.ravel()]))

    def summarise(self, recent: Array) -> Array:
        hidden = self.forwards(recent)
        if self.backwards:
            hidden = jnp.hstack([hidden, self.backwards(recent[::-1])])
        return hidden.mean(0)


class DenseNetwork(eqx.Module):
    layers: list[eqx.nn.Linear]
    dropout: eqx.nn.Dropout
    head: eqx.nn.Linear

    def __call__(self, match: Inputs, key: Array) -> Array:
        values = jnp.asarray(match.facts)
        for layer, layer_key in zip(self.layers, jax.random.split(key, len(self.layers)), strict=True):
            values = self.dropout(jax.nn.leaky_relu(layer(values)), key=layer_key)
        return self.head(values)


def build(name: str, inputs: Inputs, key: Array) -> SequenceNetwork | DenseNetwork:
    """An untrained network."""
    facts, per_match = inputs.facts.shape[-1], inputs.recent.shape[-1]
    if name == "dense":
        sizes = pairwise((facts, *DENSE_UNITS))
        keys = jax.random.split(key, len(DENSE_UNITS))
        layers = [eqx.nn.Linear(*size, key=key) for size, key in zip(sizes, keys, strict=True)]
        return DenseNetwork(layers, eqx.nn.Dropout(DENSE_DROPOUT), _head(DENSE_UNITS[-1]))
    forward_key, backward_key = jax.random.split(key)
    layer = SimpleRNN if name == "rnn" else LSTM
    forwards = layer(per_match, UNITS, forward_key)
    if name == "bilstm":
        return SequenceNetwork(forwards, LSTM(per_match, UNITS, backward_key), _head(facts + 4 * UNITS))
    return SequenceNetwork(forwards, None, _head(facts + 2 * UNITS))


def fit(name: str, inputs: Inputs, outcome: Ints, weights: Floats, seed: int) -> Classifier:
    starting_key, training_key = keys_from(seed)
    return fit_classifier(build(name, inputs, starting_key), inputs, outcome, weights, training_key, PLAN)


def _head(inputs: int) -> eqx.nn.Linear:
    """The last layer starts at zero, so that a network with little to learn from says little."""
    shapes = eqx.filter_eval_shape(eqx.nn.Linear, inputs, 3, key=jax.random.key(0))
    return jax.tree.map(jnp.zeros_like, shapes)
