"""One match in a sentence and a bar, and the scores that its heatmap shows."""

import numpy as np

from ..basics import Floats, Ints
from ..scores import ScoreGrid
from ..tips import Scheme
from .colours import OUTCOME_COLOURS
from .markup import macros
from .text import Chance, percent

_SHOWN = 0.004  # goal counts less likely than this are left off the heatmap


def match_answer(grid: ScoreGrid, home: str, away: str, typed: str = "") -> str:
    """Plain text. `typed` names what the user gave in place of the model."""
    win, _, loss = grid.outcomes
    favourite, other = (home, away) if win >= loss else (away, home)
    home_goals, away_goals, chance = (values[0] for values in grid.likeliest())
    return (
        f"{f'From {typed}, the' if typed else 'The'} chance that {favourite} beat {other} is "
        f"{percent(max(win, loss))}. The likeliest score is {home} {home_goals}-{away_goals} {away}, at "
        f"{percent(chance)}."
    )


def tip_answer(grid: ScoreGrid, home: str, away: str, scheme: Scheme) -> str:
    """Plain text."""
    (home_goals, away_goals), points = scheme.tip(grid)
    return f"{home} {home_goals}-{away_goals} {away}. It earns {points:.2f} points on average, at {scheme}."


def outcome_bar_html(chances: Floats, home: str, away: str, proved: bool = False) -> str:
    shown = [Chance(chance, proved) for chance in chances]
    return macros().outcome_bar(list(zip((home, "Draw", away), shown, OUTCOME_COLOURS, strict=True)))


def likely_goals(grid: ScoreGrid) -> tuple[Ints, Ints]:
    """The home side's goals and the visitors' that are worth a row and a column."""
    return _likely(grid.cells.sum(1)), _likely(grid.cells.sum(0))


def _likely(chances: Floats) -> Ints:
    likely = np.flatnonzero(chances >= _SHOWN).tolist()
    return np.arange(likely[0], min(max(likely[-1], likely[0] + 3) + 1, len(chances)))
