"""Park and Park's (2017) search: for each home team, 40 small networks are ranked by cross-validation."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, groupby, pairwise, product
from typing import Any, NamedTuple

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from ..neural.training import Plan, Rows, train
from ..types import Floats, Progress, quietly

FOLDS = 5
KEPT = 5
# On Korean baseball's March to August 2015, longer training and other rates and starting sizes did no better.
PLAN = Plan(epochs=60, rate=0.01, check_every=60)
_START = 0.5


def _round_up(number: int, step: int) -> int:
    return -(-number // step) * step


class Shape(NamedTuple):
    widths: tuple[int, ...]
    l1: float

    @property
    def padded(self) -> tuple[int, ...]:
        """Shapes that pad alike train as one batch. Five batches waste little work and little compiling."""
        return tuple(_round_up(width, 40 if len(self.widths) > 1 else 80) for width in self.widths)


GRID = sorted(
    (Shape(w, l1) for depth in (1, 2) for w in product((20, 40, 60, 80), repeat=depth) for l1 in (1e-3, 1e-4)),
    key=lambda shape: shape.padded,
)


class Network(NamedTuple):
    """ReLU layers and a linear output. A padded unit has zero weights on both sides, so no gradient ever wakes it."""

    weights: list[Any]
    biases: list[Any]
    l1: Any

    def __call__(self, x: Any) -> Any:
        for weights, bias in zip(self.weights[:-1], self.biases, strict=False):
            x = x @ weights + bias
            x = x * (x > 0)
        return (x @ self.weights[-1] + self.biases[-1])[..., 0]

    def importance(self) -> Floats:
        """Gedeon's (1997) share of each input: every unit's share is split among its sources by size of weight."""
        shares = np.ones(1)
        for weights in map(np.abs, reversed(self.weights)):
            shares = weights / weights.sum(0).clip(1e-30) @ shares
        return shares


class Ranked(NamedTuple):
    shape: Shape
    rmse: float  # in cross-validation
    network: Network  # trained on all the rows, as NumPy arrays


def search(teams: Sequence[tuple[Floats, Floats]], seed: int = 0, progress: Progress = quietly) -> list[list[Ranked]]:
    """For each team's inputs and targets, the best few of the grid, best first."""
    size = [_round_up(max(x.shape[axis] for x, _ in teams), 16) for axis in (0, 1)]
    batches = [list(shapes) for _, shapes in groupby(GRID, lambda shape: shape.padded)]
    found = []
    with ThreadPoolExecutor() as pool:  # one batch is too small to keep several cores busy
        for x, y in teams:
            ranked = chain.from_iterable(pool.map(partial(_cross_validate, x, y, size, seed), batches))
            found.append(sorted(ranked, key=lambda each: each.rmse)[:KEPT])
            progress(len(found) / len(teams))
    return found


def _cross_validate(x: Floats, y: Floats, size: list[int], seed: int, shapes: list[Shape]) -> list[Ranked]:
    """Train each shape once for each fold, and once more on every row. The data is padded to `size`."""
    rng = np.random.default_rng(seed)
    count, inputs = x.shape
    fold = np.pad(rng.permutation(count) % FOLDS, (0, size[0] - count), constant_values=-1)
    held_out = fold == np.arange(FOLDS + 1)[:, None]
    data = np.pad(x, [(0, size[0] - count), (0, size[1] - inputs)]), np.pad(y, (0, size[0] - count))
    starts = jax.tree.map(lambda *each: np.stack(each), *(_start(shape, inputs, size[1], rng) for shape in shapes))
    networks, curves = jax.device_get(_train_all(starts, data, 1.0 * (~held_out & (fold >= 0)), 1.0 * held_out))
    errors = np.sqrt(curves[:, :, -1, 1] @ held_out.sum(1) / count)

    def final(index: int) -> Network:
        (first, *rest), biases, l1 = jax.tree.map(lambda stacked: stacked[index, FOLDS].copy(), networks)
        return Network([first[:inputs], *rest], biases, l1)

    return [Ranked(shape, errors[index], final(index)) for index, shape in enumerate(shapes)]


def _start(shape: Shape, inputs: int, padded_inputs: int, rng: np.random.Generator) -> Network:
    sizes, padded = (inputs, *shape.widths, 1), (padded_inputs, *shape.padded, 1)
    weights = [np.zeros(size, np.float32) for size in pairwise(padded)]
    for layer, (rows, columns) in zip(weights, pairwise(sizes), strict=True):
        layer[:rows, :columns] = rng.normal(0, _START / np.sqrt(rows + columns), (rows, columns))
    return Network(weights, [np.zeros(size, np.float32) for size in padded[1:]], np.float32(shape.l1))


def _squared_error(network: Network, data: tuple[Array, Array], _key: Array | None) -> Array:
    return (network(data[0]) - data[1]) ** 2


def _l1(network: Network) -> Array:
    # Written with `sign`, whose product has no slope at zero, so that padding stays zero.
    return jax.lax.stop_gradient(network.l1) * sum((jnp.sign(layer) * layer).sum() for layer in network.weights)


@eqx.filter_jit  # the plan has a single check, so there is no progress to lose by compiling it whole
@eqx.filter_vmap(in_axes=(0, None, None, None))
@eqx.filter_vmap(in_axes=(None, None, 0, 0))
def _train_all(network: Network, data: tuple[Array, Array], learn: Array, check: Array) -> Any:
    return train(network, _squared_error, Rows(data, learn), Rows(data, check), jax.random.key(0), PLAN, _l1)
