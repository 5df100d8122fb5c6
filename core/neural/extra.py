"""Whether the optional `neural` extra is installed, found out without importing it."""

from importlib.util import find_spec

from ..basics import TouchlineError

NEURAL_MISSING = (
    "The neural networks need Touchline's neural extra. Add it with: pip install jax equinox optax. "
    "Then start Touchline again."
)


def has_neural() -> bool:
    return all(find_spec(name) for name in ("jax", "equinox", "optax"))


def require_neural() -> None:
    if not has_neural():
        raise TouchlineError(NEURAL_MISSING)
