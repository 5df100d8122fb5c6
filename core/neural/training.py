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

from ..basics import Progress, quietly

# Otherwise every epoch is merely queued, and the progress bar fills before the work is done.
jax.config.update("jax_cpu_enable_async_dispatch", False)

Loss = Callable[[Any, Any, Array], Array]
"""The loss of each row, given the network, some rows of data, and a key for dropout."""

Penalty = Callable[[Any], Array | float]


class Rows(NamedTuple):
    data: Any  # any tree of arrays whose first axis runs over the rows
    weights: Any  # (n,); 0 masks a row

    def take(self, chosen: Array | slice) -> Rows:
        return jax.tree.map(lambda array: array[chosen], self)

    @property
    def total_weight(self) -> Array:
        """Never zero, so that it can divide."""
        return jnp.maximum(self.weights.sum(), 1e-9)


@dataclass(frozen=True)
class Plan:
    epochs: int
    batch: int | None = None  # None takes every row at each step
    rate: float = 1e-3
    shuffle: bool = True
    anneal: bool = False  # lower the rate to nothing along half a cosine
    keep_best: bool = False  # end with the network that validated best, and not the last
    check_every: int = 1  # epochs between points of the curve

    @property
    def checks(self) -> int:
        return math.ceil(self.epochs / self.check_every)

    @property
    def schedule(self) -> optax.Schedule:
        """The learning rate after so many checks."""
        if self.anneal:
            return optax.cosine_decay_schedule(self.rate, self.checks)
        return optax.constant_schedule(self.rate)


class Trained(NamedTuple):
    network: Any
    curve: Array  # (checks, 2): the mean training loss and validation loss; neither has the penalty


def no_penalty(_network: Any) -> float:
    return 0.0


def train(
    network: Any,
    loss: Loss,
    training: Rows,
    validation: Rows,
    key: Array,
    plan: Plan,
    penalty: Penalty = no_penalty,
    progress: Progress = quietly,
) -> Trained:
    """Fit the floating-point arrays of `network` to the training set, and watch the loss on the validation set.

    To train a grid of networks at once, call this inside `eqx.filter_vmap`. Compiled code is reused for as long as
    `loss` and `penalty` are the same objects, so define them at the top of a module.
    """
    task = _Task(loss, penalty, plan, _padded(training, plan.batch), jnp.asarray(len(training.weights)))
    validation = _padded(validation, plan.batch)
    moments = optax.adam(plan.rate).init(eqx.filter(network, eqx.is_inexact_array))
    best, lowest_loss = network, jnp.asarray(jnp.inf, "float32")
    curve = []
    for check in range(plan.checks):
        network, moments, training_loss = _run_epochs(task, network, moments, jnp.asarray(check), key)
        validation_loss = _validate(network, loss, validation, key)
        if plan.keep_best:
            best, lowest_loss = _better(network, validation_loss, best, lowest_loss)
        curve.append(jnp.stack([training_loss, validation_loss]))
        progress((check + 1) / plan.checks)
    return Trained(best if plan.keep_best else network, jnp.stack(curve))


class _Task(NamedTuple):
    """All that stays the same from one step to the next."""

    loss: Loss
    penalty: Penalty
    plan: Plan
    rows: Rows
    size: Array  # the rows before the padding; an array, so that another size needs no compiling

    @property
    def steps(self) -> Array | int:
        """The batches in an epoch."""
        return jnp.ceil(self.size / self.plan.batch).astype(int) if self.plan.batch else 1

    def order(self, key: Array) -> Array:
        """An epoch's order of the rows, with the padding last."""
        rows = jnp.arange(len(self.rows.weights))
        if not self.plan.shuffle:
            return rows
        lots = jax.random.uniform(key, rows.shape)
        return jnp.argsort(jnp.where(rows < self.size, lots, jnp.inf))

    def batch(self, order: Array, step: Array) -> Rows:
        if not self.plan.batch:
            return self.rows
        return self.rows.take(order.reshape(-1, self.plan.batch)[step])

    def objective(self, network: Any, batch: Rows, key: Array) -> tuple[Array, Array]:
        """What a step lowers, and the batch's share of the epoch's mean loss."""
        # Dividing by the average batch's weight, and not this one's, lets a row count alike in any batch.
        share = self.loss(network, batch.data, key) @ batch.weights / self.rows.total_weight
        return share * self.steps + self.penalty(network), share


@eqx.filter_jit
def _run_epochs(task: _Task, network: Any, moments: Any, check: Array, key: Array) -> tuple[Any, Any, Array]:
    """Train until the next check. Gives the network, Adam's moments and the last epoch's mean loss."""
    parameters, fixed = eqx.partition(network, eqx.is_inexact_array)
    adam = optax.adam(task.plan.schedule(check))
    gradient_of = eqx.filter_grad(task.objective, has_aux=True)

    def epoch(state: Any, key: Array) -> tuple[Any, Array]:
        order_key, dropout_key = jax.random.split(key)
        order = task.order(order_key)

        def step(index: Array, state: Any) -> Any:
            parameters, moments, mean_loss = state
            network = eqx.combine(parameters, fixed)
            gradient, share = gradient_of(network, task.batch(order, index), jax.random.fold_in(dropout_key, index))
            updates, moments = adam.update(gradient, moments)
            return eqx.apply_updates(parameters, updates), moments, mean_loss + share

        parameters, moments, mean_loss = jax.lax.fori_loop(0, task.steps, step, (*state, jnp.zeros(())))
        return (parameters, moments), mean_loss

    keys = jax.random.split(jax.random.fold_in(key, check), task.plan.check_every)
    (parameters, moments), mean_losses = jax.lax.scan(epoch, (parameters, moments), keys)
    return eqx.combine(parameters, fixed), moments, mean_losses[-1]


def _padded(rows: Rows, batch: int | None) -> Rows:
    """Masked rows up to a power of two of batches, because each new shape costs seconds of compiling."""
    if not batch:
        return rows
    count = len(rows.weights)
    doublings = math.ceil(math.log2(max(count / batch, 1)))
    extra = batch * 2**doublings - count

    def pad(array: Array) -> Array:
        other_axes = [(0, 0)] * (array.ndim - 1)
        return jnp.pad(array, [(0, extra), *other_axes])

    return jax.tree.map(pad, rows)


@eqx.filter_jit
def _validate(network: Any, loss: Loss, rows: Rows, key: Array) -> Array:
    return loss(eqx.nn.inference_mode(network), rows.data, key) @ rows.weights / rows.total_weight


@eqx.filter_jit
def _better(network: Any, validation_loss: Array, best: Any, lowest_loss: Array) -> tuple[Any, Array]:
    """The network with the lower loss, and that loss. An `if` could not choose for each network of a grid."""

    def choose(new: Any, old: Any) -> Any:
        return jnp.where(validation_loss <= lowest_loss, new, old) if eqx.is_array(new) else new

    return jax.tree.map(choose, network, best), jnp.fmin(validation_loss, lowest_loss)
