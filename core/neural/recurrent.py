"""Recurrent layers, of which Equinox has only single steps. Each turns (steps, inputs) into (steps, units)."""

import equinox as eqx
import jax
import jax.numpy as jnp
from jax import Array


class LSTM(eqx.Module):
    cell: eqx.nn.LSTMCell

    def __init__(self, inputs: int, units: int, key: Array) -> None:
        # The biases of the input gate, forget gate, candidate and output gate. It starts out inclined to remember.
        biases = jnp.repeat(jnp.array([0.0, 1.0, 0.0, 0.0]), units)
        self.cell = eqx.tree_at(lambda cell: cell.bias, eqx.nn.LSTMCell(inputs, units, key=key), biases)

    def __call__(self, sequence: Array) -> Array:
        def step(state: tuple[Array, Array], inputs: Array) -> tuple[tuple[Array, Array], Array]:
            hidden, memory = self.cell(inputs, state)
            return (hidden, memory), hidden

        blank = jnp.zeros(self.cell.hidden_size)
        return jax.lax.scan(step, (blank, blank), sequence)[1]


class SimpleRNN(eqx.Module):
    """Elman's layer: hidden = tanh(W [inputs, hidden] + b)."""

    linear: eqx.nn.Linear

    def __init__(self, inputs: int, units: int, key: Array) -> None:
        self.linear = eqx.nn.Linear(inputs + units, units, key=key)

    def __call__(self, sequence: Array) -> Array:
        def step(hidden: Array, inputs: Array) -> tuple[Array, Array]:
            hidden = jnp.tanh(self.linear(jnp.concatenate([inputs, hidden])))
            return hidden, hidden

        return jax.lax.scan(step, jnp.zeros(self.linear.out_features), sequence)[1]
