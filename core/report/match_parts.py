"""One match in a sentence and a bar, and the scores that its heatmap shows."""

from html import escape

import numpy as np

from ..basics import Floats, Ints
from ..scores import ScoreGrid
from ..tips import Scheme
from .colours import OUTCOME_COLOURS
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
    parts = list(zip((home, "Draw", away), chances, OUTCOME_COLOURS, strict=True))
    labels = [f"<span>{escape(name)} <b>{escape(str(Chance(chance, proved)))}</b></span>" for name, chance, _ in parts]
    bars = [f'<i style="flex:{chance:.4f} 0 0;background:{colour}"></i>' for _, chance, colour in parts]
    return f'<div class="outcomes"><div>{"".join(labels)}</div><div>{"".join(bars)}</div></div>'


def likely_goals(grid: ScoreGrid) -> tuple[Ints, Ints]:
    """The home side's goals and the visitors' that are worth a row and a column."""
    return _likely(grid.cells.sum(1)), _likely(grid.cells.sum(0))


def _likely(chances: Floats) -> Ints:
    likely = np.flatnonzero(chances >= _SHOWN).tolist()
    return np.arange(likely[0], min(max(likely[-1], likely[0] + 3) + 1, len(chances)))
