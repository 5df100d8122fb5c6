"""Tips for a prediction game: the score that earns the most points on average, which is seldom the likeliest."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from .basics import Floats, Ints, TouchlineError
from .matches import Matches
from .models import ScoreModel
from .scores import ScoreGrid, in_batches, written

MOST_POINTS = 1000


@dataclass(frozen=True)
class Scheme:
    """The points for the best thing that a tip has right. A draw with another score has only the outcome right."""

    score: float = 4
    margin: float = 3  # of a win
    outcome: float = 2

    def __post_init__(self) -> None:
        if not (MOST_POINTS >= self.score >= self.margin >= self.outcome >= 0 and self.score):
            raise TouchlineError(
                f"The points must be from 0 to {MOST_POINTS:,}, with some for the score, no more for the margin, and "
                "no more again for the outcome. If the margin earns nothing extra, repeat the outcome's: 3,1,1."
            )

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            score, margin, outcome = map(float, text.split(","))
        except ValueError:
            raise TouchlineError("Give the points for the score, the margin and the outcome, like 4,3,2.") from None
        return cls(score, margin, outcome)

    def __str__(self) -> str:
        return f"{self.score:g} for the score, {self.margin:g} for a win's margin and {self.outcome:g} for the outcome"

    def expected_points(self, grid: ScoreGrid) -> Floats:
        """What each tip earns on average, in the shape of the grid's cells."""
        home, away = np.indices((grid.size, grid.size))
        lead, widest = home - away, grid.size - 1
        right_outcome = grid.outcomes[..., 1 - np.sign(lead)]
        right_margin = np.where(lead == 0, grid.cells, grid.margins(widest)[..., lead + widest])
        return (
            self.outcome * (right_outcome - right_margin)
            + self.margin * (right_margin - grid.cells)
            + self.score * grid.cells
        )

    def tip(self, grid: ScoreGrid) -> tuple[Ints, Floats]:
        """The best tip's goals, (2, ...), and its expected points. Of tips that are as good, it is the likeliest."""
        shape = *grid.cells.shape[:-2], -1
        points, chances = self.expected_points(grid).reshape(shape), grid.cells.reshape(shape)
        most = points.max(-1, keepdims=True)
        best = np.where(np.isclose(points, most, rtol=1e-9), chances, -1).argmax(-1)
        return np.array(np.divmod(best, grid.size)), most[..., 0]


def tip_table(model: ScoreModel, fixtures: Matches, scheme: Scheme) -> pd.DataFrame:
    """Each fixture's `tip`, and the `tip_points` that it earns on average."""
    goals, points = np.empty((2, len(fixtures))), np.empty(len(fixtures))
    for rows in in_batches(0, len(fixtures)):
        goals[:, rows], points[rows] = scheme.tip(model.grids(fixtures[rows]))
    return pd.DataFrame({"tip": written(goals), "tip_points": points})
