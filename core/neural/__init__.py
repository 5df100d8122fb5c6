"""The neural networks. This is the only package that imports JAX, so import it inside the function that trains.

Where the `neural` extra is missing, importing it or any of its modules raises a TouchlineError that says how to add it.
"""

from ..errors import TouchlineError
from ..extras import NEURAL_MISSING, has_neural

if not has_neural():
    raise TouchlineError(NEURAL_MISSING)
