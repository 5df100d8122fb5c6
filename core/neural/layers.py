"""The layers that the match networks are built from. Each takes a whole batch."""

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
from jax import Array


class Dense(eqx.Module):
    """A linear layer over the last axis, with Glorot's starting weights scaled by `gain`."""

    weight: Array
    bias: Array

    def __init__(self, inputs: int, outputs: int, rng: np.random.Generator, gain: float = 1.0) -> None:
        self.weight = jnp.asarray(gain * rng.normal(0, (2 / (inputs + outputs)) ** 0.5, (inputs, outputs)), "float32")
        self.bias = jnp.asarray(np.zeros(outputs, "float32"))

    def __call__(self, values: Array) -> Array:
        return values @ self.weight + self.bias


class Recurrent(eqx.Module):
    """A simple recurrent layer or, if `gated`, an LSTM. It turns (steps, n, inputs) into (steps, n, units)."""

    read: Dense
    recall: Dense
    gated: bool

    def __init__(self, inputs: int, units: int, rng: np.random.Generator, gated: bool = True) -> None:
        width = 4 * units if gated else units
        self.read, self.recall, self.gated = Dense(inputs, width, rng), Dense(units, width, rng), gated

    def __call__(self, steps: Array) -> Array:
        def step(state: tuple[Array, Array], seen: Array) -> tuple[tuple[Array, Array], Array]:
            shown, memory = state
            total = seen + self.recall(shown)
            if not self.gated:
                return (jnp.tanh(total), memory), jnp.tanh(total)
            admit, keep, reveal, fresh = jnp.split(total, 4, -1)
            memory = jax.nn.sigmoid(keep + 1) * memory + jax.nn.sigmoid(admit) * jnp.tanh(fresh)
            shown = jax.nn.sigmoid(reveal) * jnp.tanh(memory)
            return (shown, memory), shown

        blank = jnp.zeros((steps.shape[1], len(self.recall.weight)))
        return jax.lax.scan(step, (blank, blank), self.read(steps))[1]


def dropout(values: Array, rate: float, key: Array | None, layer: int) -> Array:
    if key is None or not rate:
        return values
    return values * jax.random.bernoulli(jax.random.fold_in(key, layer), 1 - rate, values.shape) / (1 - rate)
