"""Newton's method, shared by every maximum-likelihood model."""

from collections.abc import Callable

import numpy as np

from ..basics import Floats, TouchlineError

Derivatives = Callable[[], tuple[Floats, Floats]]
Objective = Callable[[Floats], tuple[float, Derivatives]]
"""A point's loss (infinite where it is not allowed), and a call that gives the gradient and Hessian there."""

MAX_STEPS = 200
# A step predicted to gain less than this leaves under 1e-8 of log-likelihood, so it is taken as the last.
_LAST_GAIN = 1e-7
_SHORTEST_STEP = 1e-12
_ENOUGH_OF_THE_GAIN = 1e-4


@np.errstate(over="ignore", divide="ignore", invalid="ignore")  # a wild trial step is turned down by its loss
def minimise(
    objective: Objective, point: Floats, last_within: tuple[float, float] | None = None
) -> tuple[Floats, list[float]]:
    """The optimum and the loss before each step. `last_within` bounds the last coordinate."""
    loss, derivatives = objective(point)
    losses = [loss]
    for _ in range(MAX_STEPS):
        gradient, hessian = derivatives()
        try:
            step = _newton_step(point, gradient, hessian, last_within)
        except np.linalg.LinAlgError:
            break
        gain = -gradient @ step / 2
        if gain < _LAST_GAIN:
            return point + step, losses
        point, loss, derivatives = _line_search(objective, point, loss, step, gain)
        losses.append(loss)
    raise _not_converged()


def _line_search(
    objective: Objective, point: Floats, loss: float, step: Floats, gain: float
) -> tuple[Floats, float, Derivatives]:
    """Halve the step until the loss falls enough (Armijo's rule): a full one can overshoot far from the optimum."""
    length = 1.0
    while length >= _SHORTEST_STEP:
        trial = point + length * step
        trial_loss, derivatives = objective(trial)
        if -np.inf < trial_loss < loss - _ENOUGH_OF_THE_GAIN * length * gain:
            return trial, trial_loss, derivatives
        length /= 2
    raise _not_converged()


def _newton_step(point: Floats, gradient: Floats, hessian: Floats, last_within: tuple[float, float] | None) -> Floats:
    step = np.linalg.solve(hessian, -gradient)
    if gradient @ step > 0:
        # Away from the optimum the loss may curve downwards. Flipping those directions keeps the step downhill.
        values, vectors = np.linalg.eigh(hessian)
        hessian = (vectors * np.maximum(abs(values), 1e-8)) @ vectors.T
        step = np.linalg.solve(hessian, -gradient)
    if last_within and not last_within[0] <= point[-1] + step[-1] <= last_within[1]:
        # Stop the last coordinate at its bound, and solve for the rest given that.
        step[-1] = np.clip(point[-1] + step[-1], *last_within) - point[-1]
        step[:-1] = np.linalg.solve(hessian[:-1, :-1], -gradient[:-1] - hessian[:-1, -1] * step[-1])
    return step


def _not_converged() -> TouchlineError:
    return TouchlineError(
        "This model did not converge: the results are too few or too one-sided for it. Try the dynamic model."
    )
