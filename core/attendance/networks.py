"""Park and Park's (2017) search: for each home team, 40 small networks are ranked by cross-validation.

Every new size of array costs seconds of compiling. So rows, inputs and units are padded with zeros to a few sizes, and
the networks of one size train together.
"""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, groupby, pairwise, product
from typing import NamedTuple

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from ..basics import Floats, Progress, quietly
from ..neural.training import Plan, Rows, Trained, train

FOLDS = 5
KEPT = 5
# On Korean baseball's March to August 2015, longer training and other rates and starting sizes did no better.
PLAN = Plan(epochs=60, rate=0.01, check_every=60)
_STARTING_SCALE = 0.5
_WIDTHS = (20, 40, 60, 80)
_PENALTIES = (1e-3, 1e-4)


def _round_up(number: int, step: int) -> int:
    return math.ceil(number / step) * step


class LayerShape(NamedTuple):
    widths: tuple[int, ...]
    l1: float

    @property
    def padded(self) -> tuple[int, ...]:
        """The grid pads to five sizes, which wastes little work and little compiling."""
        step = 80 if len(self.widths) == 1 else 40
        return tuple(_round_up(width, step) for width in self.widths)


_HIDDEN_LAYERS = [*product(_WIDTHS, repeat=1), *product(_WIDTHS, repeat=2)]
GRID = sorted(
    (LayerShape(widths, l1) for widths, l1 in product(_HIDDEN_LAYERS, _PENALTIES)), key=lambda shape: shape.padded
)


class Network(eqx.Module):
    """ReLU layers and a linear output. A padded unit has zero weights on both sides, so no gradient ever wakes it."""

    layers: list[eqx.nn.Linear]
    l1: Array

    def __init__(self, weights: Sequence[Array], l1: Array) -> None:
        self.layers = [_linear(weight) for weight in weights]
        self.l1 = l1

    def __call__(self, values: Array) -> Array:
        *hidden, output = self.layers
        for layer in hidden:
            values = jax.nn.relu(layer(values))
        return output(values)[0]

    def predict(self, design: Floats) -> Floats:
        """The output for each row of a team's design matrix."""
        _, padded_inputs = self.layers[0].weight.shape
        size = _round_up(len(design), 128), padded_inputs
        outputs = _outputs(self, _padded(design, size))
        return np.asarray(outputs, float)[: len(design)]

    def importance(self) -> Floats:
        """Gedeon's (1997) share of each input: every unit's share is split among its sources by size of weight."""
        shares = np.ones(1)
        for layer in reversed(self.layers):
            sizes = np.abs(layer.weight)
            total_of_unit = sizes.sum(axis=1, keepdims=True).clip(min=1e-30)
            shares = shares @ (sizes / total_of_unit)
        return shares


class Ranked(NamedTuple):
    shape: LayerShape
    rmse: float  # in cross-validation
    network: Network  # trained on all the rows


def search(teams: Sequence[tuple[Floats, Floats]], seed: int = 0, progress: Progress = quietly) -> list[list[Ranked]]:
    """For each team's design matrix and targets, the best few of the grid, best first."""
    most_rows = max(design.shape[0] for design, _ in teams)
    most_inputs = max(design.shape[1] for design, _ in teams)
    size = _round_up(most_rows, 16), _round_up(most_inputs, 16)
    batches = [list(shapes) for _, shapes in groupby(GRID, lambda shape: shape.padded)]
    found = []
    with ThreadPoolExecutor() as pool:  # one batch is too small to keep several cores busy
        for design, targets in teams:
            by_batch = pool.map(partial(_cross_validate, design, targets, size, seed), batches)
            ranked = sorted(chain.from_iterable(by_batch), key=lambda each: each.rmse)
            found.append(ranked[:KEPT])
            progress(len(found) / len(teams))
    return found


def _cross_validate(
    design: Floats, targets: Floats, size: tuple[int, int], seed: int, shapes: list[LayerShape]
) -> list[Ranked]:
    """Train each shape once for each fold, and last with no row held out. The design matrix is padded to `size`."""
    rng = np.random.default_rng(seed)
    rows, inputs = design.shape
    padded_rows, padded_inputs = size
    data = _padded(design, size), _padded(targets, (padded_rows,))

    fold_of_row = rng.permutation(rows) % FOLDS
    held_out = fold_of_row == np.arange(FOLDS + 1)[:, None]
    training_masks = _padded(~held_out, (FOLDS + 1, padded_rows))
    validation_masks = _padded(held_out, (FOLDS + 1, padded_rows))

    starts = [_starting_weights(shape, inputs, padded_inputs, rng) for shape in shapes]
    weights_by_layer = [np.stack(layer) for layer in zip(*starts, strict=True)]
    penalties = np.array([shape.l1 for shape in shapes], np.float32)
    networks, curves = jax.device_get(_train_all(weights_by_layer, penalties, data, training_masks, validation_masks))

    validation_mse = curves[:, :, -1, 1]
    rmse = np.sqrt(np.average(validation_mse, axis=1, weights=held_out.sum(axis=1)))

    def trained_on_all(index: int) -> Network:
        return jax.tree.map(lambda stacked: stacked[index, FOLDS].copy(), networks)

    return [Ranked(shape, rmse[index], trained_on_all(index)) for index, shape in enumerate(shapes)]


def _starting_weights(shape: LayerShape, inputs: int, padded_inputs: int, rng: np.random.Generator) -> list[Floats]:
    """Each layer's padded weights, (outputs, inputs): normal, with variance proportional to 1 / (fan in + fan out)."""
    sizes = pairwise((inputs, *shape.widths, 1))
    padded_sizes = pairwise((padded_inputs, *shape.padded, 1))
    weights = []
    for size, padded_size in zip(sizes, padded_sizes, strict=True):
        drawn = rng.normal(0, _STARTING_SCALE / np.sqrt(sum(size)), size)
        weights.append(_padded(drawn, padded_size).T)
    return weights


def _padded(array: Floats, size: tuple[int, ...]) -> Floats:
    padding = [(0, wanted - length) for wanted, length in zip(size, array.shape, strict=True)]
    return np.pad(array.astype(np.float32), padding)


def _linear(weight: Array) -> eqx.nn.Linear:
    """A layer with these weights and zero biases, in place of Equinox's random ones, which would fill the padding."""
    outputs, inputs = weight.shape
    layer = eqx.nn.Linear(inputs, outputs, key=jax.random.key(0))
    return eqx.tree_at(lambda layer: (layer.weight, layer.bias), layer, (weight, jnp.zeros(outputs)))


@eqx.filter_jit
def _outputs(network: Network, design: Array | Floats) -> Array:
    return jax.vmap(network)(jnp.asarray(design))


def _squared_error(network: Network, data: tuple[Array, Array], _key: Array | None) -> Array:
    design, targets = data
    return (jax.vmap(network)(design) - targets) ** 2


def _l1_penalty(network: Network) -> Array:
    # Unlike `abs`, this product has no slope at zero, so the padding stays zero.
    total = sum((jnp.sign(layer.weight) * layer.weight).sum() for layer in network.layers)
    return jax.lax.stop_gradient(network.l1) * total


@eqx.filter_jit  # the plan has a single check, so there is no progress to lose by compiling it whole
@eqx.filter_vmap(in_axes=(0, 0, None, None, None))  # over the shapes
@eqx.filter_vmap(in_axes=(None, None, None, 0, 0))  # over the folds
def _train_all(
    weights: list[Array], l1: Array, data: tuple[Array, Array], training_mask: Array, validation_mask: Array
) -> Trained:
    training_set = Rows(data, training_mask)
    validation_set = Rows(data, validation_mask)
    network = Network(weights, l1)
    return train(network, _squared_error, training_set, validation_set, jax.random.key(0), PLAN, _l1_penalty)
