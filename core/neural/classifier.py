"""Training and asking any network that turns one row of inputs into logits, for one step or for several."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import equinox as eqx
import jax
import numpy as np
import optax
from jax import Array

from ..basics import Floats, Ints, Progress, quietly
from .training import Penalty, Plan, Rows, no_penalty, train

Network = Callable[[Any, Array], Array]
"""Takes one row's inputs and a key for dropout."""

VALIDATING = 0.2  # the latest share of the rows, which is the validation set
_ASKED_AT_ONCE = 64  # always this many, so that forecasting is compiled once


@dataclass(frozen=True, eq=False)
class Classifier:
    network: Network
    curve: Floats  # (epochs, 2): the log loss on the training set and on the validation set

    def __call__(self, inputs: Any) -> Floats:
        """(n, ..., classes): the chances for one or more rows."""
        count = len(inputs[0])
        # The last batch is filled up with the first rows again.
        batches = np.resize(np.arange(count), (math.ceil(count / _ASKED_AT_ONCE), _ASKED_AT_ONCE))
        parts = [_chances(self.network, jax.tree.map(itemgetter(rows), inputs)) for rows in batches]
        chances = np.concatenate(parts, dtype=float)[:count]
        return chances / chances.sum(-1, keepdims=True)


def keys_from(seed: int) -> tuple[Array, Array]:
    """A key for the starting weights, and one for training."""
    starting, training = jax.random.split(jax.random.key(seed % 2**32))
    return starting, training


def fit_classifier(
    network: Network,
    inputs: Any,
    labels: Ints,
    weights: Floats,
    key: Array,
    plan: Plan,
    penalty: Penalty = no_penalty,
    progress: Progress = quietly,
) -> Classifier:
    """`inputs` is a tuple of arrays with one row for each label, oldest first."""
    rows = Rows((inputs, labels), weights.astype("float32"))
    split = round(len(labels) * (1 - VALIDATING))
    training, validation = rows.take(slice(split)), rows.take(slice(split, None))
    trained = train(network, cross_entropy, training, validation, key, plan, penalty, progress)
    return Classifier(eqx.nn.inference_mode(trained.network), np.asarray(trained.curve, float))


def cross_entropy(network: Network, data: tuple[Any, Array], key: Array) -> Array:
    """The log loss of each row, averaged over its steps if it has several."""

    def row_loss(inputs: Any, label: Array, key: Array) -> Array:
        logits = network(inputs, key)
        return optax.softmax_cross_entropy(logits, jax.nn.one_hot(label, logits.shape[-1])).mean()

    inputs, labels = data
    return jax.vmap(row_loss)(inputs, labels, jax.random.split(key, len(labels)))


@eqx.filter_jit
def _chances(network: Network, inputs: Any) -> Array:
    unused_key = jax.random.key(0)  # a trained network has its dropout turned off
    return jax.nn.softmax(jax.vmap(lambda row: network(row, unused_key))(inputs))
