"""A score grid from typed goals or odds, in place of a model's two rates."""

from collections.abc import Callable

import numpy as np

from ..errors import TouchlineError
from ..models.laws import Poisson
from ..odds import fair_chances
from ..scores import ScoreGrid
from ..types import Floats
from .prices import Odds

FEWEST_GOALS, MOST_GOALS = 0.05, 60.0  # expected of one side
_TOLERANCE = 1e-3  # in goals, or in chance


def grid_from_goals(law: Poisson, home: float, away: float) -> ScoreGrid:
    """The grid under this law in which the sides score these goals on average."""
    goals = np.array([home, away], float)
    if not ((goals >= FEWEST_GOALS) & (goals <= MOST_GOALS)).all():
        raise TouchlineError(f"Expected goals must be from {FEWEST_GOALS:g} to {MOST_GOALS:g}.")
    return _solve(law, lambda grid: grid.expected_goals - goals, start=goals)


def grid_from_odds(law: Poisson, odds: Odds) -> ScoreGrid:
    """The grid under this law whose win, draw and loss are those of the odds, less the bookmaker's margin."""
    chances = fair_chances(np.array(odds)[:, None])[0]
    return _solve(law, lambda grid: grid.outcomes - chances, start=np.array([1.4, 1.2]))


def _solve(law: Poisson, misfit: Callable[[ScoreGrid], Floats], start: Floats) -> ScoreGrid:
    from scipy.optimize import least_squares

    found = least_squares(lambda rates: misfit(law.grid(*rates)), start, bounds=(1e-4, 2 * MOST_GOALS), diff_step=1e-4)
    if abs(found.fun).max() > _TOLERANCE:
        raise TouchlineError("No match has these figures under this model. Check them, or choose another model.")
    return law.grid(*found.x)
