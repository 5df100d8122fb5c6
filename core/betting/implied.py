"""A score grid from typed goals or odds, in place of a model's two rates."""

import numpy as np
lazy from scipy.optimize import least_squares

from ..basics import Floats, TouchlineError
from ..models.laws import Poisson
from ..scores import ScoreGrid, fair_chances
from .prices import Odds

MIN_RATE, MAX_RATE = 0.05, 60.0  # expected of one side
_USUAL_RATES = (1.4, 1.2)
_TOLERANCE = 1e-3  # in goals, or in chance


def grid_from_goals(law: Poisson, home: float, away: float) -> ScoreGrid:
    """The grid under this law in which the sides score these goals on average."""
    goals = np.array([home, away], float)
    if not ((goals >= MIN_RATE) & (goals <= MAX_RATE)).all():
        raise TouchlineError(f"Expected goals must be from {MIN_RATE:g} to {MAX_RATE:g}.")
    grid = law.grid(*law.rates_for(goals))
    _check(grid.expected_goals - goals)
    return grid


def grid_from_odds(law: Poisson, odds: Odds) -> ScoreGrid:
    """The grid under this law whose win, draw and loss are those of the odds, less the bookmaker's margin."""
    chances = fair_chances(np.array(odds)[:, None])[0]
    found = least_squares(lambda rates: law.grid(*rates).outcomes - chances, _USUAL_RATES, bounds=(1e-4, MAX_RATE))
    _check(found.fun)
    return law.grid(*found.x)


def _check(misfit: Floats) -> None:
    if abs(misfit).max() > _TOLERANCE:
        raise TouchlineError("No match has these figures under this model. Check them, or choose another model.")
