"""The one training loop: Adam on minibatches, seeded, with a validation curve."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import equinox as eqx
import jax
import jax.numpy as jnp
import optax
from jax import Array

from ..types import Progress, quietly

# Otherwise every epoch is merely queued, and the progress bar fills before the work is done.
jax.config.update("jax_cpu_enable_async_dispatch", False)

Loss = Callable[[Any, Any, Array | None], Array]
"""The loss of each row, given the network, some rows of data, and a key for dropout that is None when validating."""

Penalty = Callable[[Any], Array | float]

_ADAM = optax.scale_by_adam()


class Rows(NamedTuple):
    data: Any  # any tree of arrays whose first axis runs over the rows
    weights: Any  # (n,); 0 masks a row


@dataclass(frozen=True)
class Plan:
    epochs: int
    batch: int | None = None  # None takes every row at each step
    rate: float = 1e-3
    shuffle: bool = True
    anneal: bool = False  # lower the rate to nothing along half a cosine
    keep_best: bool = False  # end with the network that validated best, and not the last
    check_every: int = 1  # epochs between points of the curve


class Trained(NamedTuple):
    network: Any
    curve: Array  # (checks, 2): the mean loss while learning, and on the validation rows; neither has the penalty


def no_penalty(_network: Any) -> float:
    return 0.0


def train(
    network: Any,
    loss: Loss,
    learn: Rows,
    check: Rows,
    key: Array,
    plan: Plan,
    penalty: Penalty = no_penalty,
    progress: Progress = quietly,
) -> Trained:
    """Fit the floating-point arrays of `network` to `learn`, and watch the loss on `check`.

    To train a grid of networks at once, call this inside `eqx.filter_vmap`, and not inside `jit`. Compiled code is
    reused for as long as `loss` and `penalty` are the same objects, so define them at the top of a module.
    """
    batch = plan.batch or len(learn.weights)
    count = jnp.asarray(len(learn.weights))
    if plan.batch:
        learn, check = _padded(learn, batch), _padded(check, batch)
    moments = _ADAM.init(eqx.filter(network, eqx.is_inexact_array))
    best, lowest, curve = network, jnp.asarray(jnp.inf), []
    checks = math.ceil(plan.epochs / plan.check_every)
    for done in range(checks):
        rate = plan.rate * (math.cos(math.pi / 2 * done / checks) ** 2 if plan.anneal else 1)
        keys = jax.random.split(jax.random.fold_in(key, done), plan.check_every)
        shuffle = plan.shuffle and plan.batch is not None
        network, moments, learnt = _epochs(
            network, moments, loss, penalty, learn, count, batch, shuffle, jnp.asarray(rate), keys
        )
        checked = _mean_loss(network, loss, check)
        best, lowest = _better(network, checked, best, lowest) if plan.keep_best else (network, lowest)
        curve.append(jnp.stack([learnt, checked]))
        progress((done + 1) / checks)
    return Trained(best, jnp.stack(curve))


def _padded(rows: Rows, batch: int) -> Rows:
    """Masked rows up to a power of two of batches, because each new shape costs seconds of compiling."""
    count = len(rows.weights)
    extra = batch * 2 ** math.ceil(math.log2(max(count / batch, 1))) - count
    return jax.tree.map(lambda array: jnp.pad(array, [(0, extra)] + [(0, 0)] * (array.ndim - 1)), rows)


@eqx.filter_jit
def _epochs(
    network: Any,
    moments: Any,
    loss: Loss,
    penalty: Penalty,
    learn: Rows,
    count: Array,
    batch: int,
    shuffle: bool,
    rate: Array,
    keys: Array,
) -> tuple[Any, Any, Array]:
    """One pass over the first `count` rows for each key. Gives the network, Adam's moments and the last mean loss."""
    parameters, fixed = eqx.partition(network, eqx.is_inexact_array)
    size, total = len(learn.weights), jnp.maximum(learn.weights.sum(), 1e-9)
    steps = 1 if size == batch else (count + batch - 1) // batch

    def objective(parameters: Any, rows: Rows, key: Array) -> tuple[Array, Array]:
        # Dividing by the average batch's weight, and not this one's, lets a row count alike in any batch.
        network = eqx.combine(parameters, fixed)
        share = loss(network, rows.data, key) @ rows.weights / total
        return share * steps + penalty(network), share

    def epoch(state: Any, key: Array) -> tuple[Any, Array]:
        order_key, dropout_key = jax.random.split(key)
        order = jnp.arange(size)
        if shuffle:
            order = jnp.argsort(jnp.where(order < count, jax.random.uniform(order_key, (size,)), 1))

        def step(index: Array, state: Any) -> Any:
            parameters, moments, so_far = state
            rows = learn if size == batch else jax.tree.map(lambda array: array[order.reshape(-1, batch)[index]], learn)
            slopes, share = jax.grad(objective, has_aux=True)(parameters, rows, jax.random.fold_in(dropout_key, index))
            moves, moments = _ADAM.update(slopes, moments)
            return jax.tree.map(lambda value, move: value - rate * move, parameters, moves), moments, so_far + share

        parameters, moments, mean = jax.lax.fori_loop(0, steps, step, (*state, jnp.zeros(())))
        return (parameters, moments), mean

    (parameters, moments), means = jax.lax.scan(epoch, (parameters, moments), keys)
    return eqx.combine(parameters, fixed), moments, means[-1]


@eqx.filter_jit
def _mean_loss(network: Any, loss: Loss, rows: Rows) -> Array:
    return loss(network, rows.data, None) @ rows.weights / jnp.maximum(rows.weights.sum(), 1e-9)


@eqx.filter_jit
def _better(network: Any, checked: Array, best: Any, lowest: Array) -> tuple[Any, Array]:
    def pick(new: Any, old: Any) -> Any:
        return jnp.where(checked <= lowest, new, old) if eqx.is_array(new) else new

    return jax.tree.map(pick, network, best), jnp.fmin(checked, lowest)
