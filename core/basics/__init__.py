"""What every part needs: the one exception, the bundled data's folder, and names for array and callback types."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

DATA = Path(__file__).resolve().parents[2] / "data"  # data/README.md gives its sources

# NumPy's stubs lose the kind of number in calls such as `bincount`, so these two differ only for the reader.
Floats = NDArray[Any]
Ints = NDArray[Any]
Texts = NDArray[Any]  # of Python's strings
Bools = NDArray[np.bool_]
Dates = NDArray[np.datetime64]

Progress = Callable[[float], object]
"""Told the share of a long job that is done, from 0 to 1."""


class TouchlineError(Exception):
    """Bad input or an impossible request. The message names the cause in a user's words, as plain text."""


def quietly(_share: float) -> None:
    """The `Progress` that shows nothing."""


def part_of(progress: Progress, done: int, parts: int) -> Progress:
    """The `Progress` of one of a job's equal parts, after `done` others."""
    return lambda share: progress((done + share) / parts)
