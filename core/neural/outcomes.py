"""Training and asking any network that turns a batch of matches into logits for a win, a draw and a loss."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import equinox as eqx
import jax
import numpy as np
from jax import Array

from ..types import Floats, Ints, Progress, quietly
from .training import Penalty, Plan, Rows, no_penalty, train

Network = Callable[[Any, Array | None], Array]

VALIDATING = 0.2  # the latest share of the matches, which is watched and not learnt from
_ASKED_AT_ONCE = 64  # always this many, so that forecasting is compiled once


@dataclass(frozen=True, eq=False)
class Fitted:
    network: Network
    curve: Floats  # (epochs, 2): the log loss while learning, and on the validation matches

    def __call__(self, inputs: Any) -> Floats:
        """(n, ..., 3): the chances for one or more matches."""
        count = len(inputs[0])
        batches = np.resize(np.arange(count), (-(-count // _ASKED_AT_ONCE), _ASKED_AT_ONCE))
        parts = [_softmax(self.network, jax.tree.map(itemgetter(rows), inputs)) for rows in batches]
        chances = np.concatenate(parts, dtype=float)[:count]
        return chances / chances.sum(-1, keepdims=True)


def fit_outcomes(
    network: Network,
    inputs: Any,
    outcome: Ints,
    weights: Floats,
    seed: int,
    plan: Plan,
    penalty: Penalty = no_penalty,
    progress: Progress = quietly,
) -> Fitted:
    """`inputs` is a tuple of arrays with one row for each match, oldest first."""
    rows, split = Rows((inputs, outcome), weights.astype("float32")), round(len(outcome) * (1 - VALIDATING))
    learn, check = (jax.tree.map(itemgetter(part), rows) for part in (slice(split), slice(split, None)))
    trained = train(network, cross_entropy, learn, check, jax.random.key(seed % 2**32), plan, penalty, progress)
    return Fitted(trained.network, np.asarray(trained.curve, float))


def cross_entropy(network: Network, data: tuple[Any, Array], key: Array | None) -> Array:
    """The log loss of each match, averaged over its steps if it has several."""
    inputs, outcome = data
    logs = jax.nn.log_softmax(network(inputs, key)).reshape(len(outcome), -1, 3)
    return -(logs.mean(1) * jax.nn.one_hot(outcome, 3)).sum(-1)


@eqx.filter_jit
def _softmax(network: Network, inputs: Any) -> Array:
    return jax.nn.softmax(network(inputs, None))
