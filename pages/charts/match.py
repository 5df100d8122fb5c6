"""Charts of one match."""

import numpy as np
import plotly.graph_objects as go

from core import ScoreGrid
from core.report.colours import OUTCOME_COLOURS
from core.report.match_parts import likely_goals

from .theme import INK, SHADES, axis, figure, label

_MOST_LABELLED = 12


def score_heatmap(grid: ScoreGrid, home: str, away: str) -> go.Figure:
    rows, columns = likely_goals(grid)
    cells = grid.cells[np.ix_(rows, columns)]
    trace = {
        "type": "heatmap",
        "x": columns,
        "y": rows,
        "z": cells,
        "text": [[f"{cell:.1%}" if cell >= 0.001 else "" for cell in row] for row in cells],
        "texttemplate": "%{text}" if max(cells.shape) <= _MOST_LABELLED else "",
        "hovertemplate": "%{y}–%{x}: %{z:.2%}<extra></extra>",
        "textfont": {"color": INK, "size": 13},
        "colorscale": SHADES,
        "zmin": 0,
        "showscale": False,
    }
    ticks = {"dtick": 1 + max(cells.shape) // 16, "showgrid": False, "zeroline": False}
    return figure(
        [trace],
        420,
        xaxis=axis(f"{label(away)} goals", side="top", **ticks),
        yaxis=axis(f"{label(home)} goals", autorange="reversed", **ticks),
        fixed_margins={"l": 55, "t": 60},
    )


def margin_bars(grid: ScoreGrid, home: str, away: str) -> go.Figure:
    widest = max(4, round(2.5 * float(grid.expected_goals.sum()) ** 0.5))
    margins = np.arange(widest, -widest - 1, -1)
    trace = {
        "type": "bar",
        "x": margins,
        "y": grid.margins(widest)[::-1],
        "marker": {"color": [OUTCOME_COLOURS[1 - sign] for sign in np.sign(margins)]},
        "texttemplate": "%{y:.0%}",
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    ticks = [f"{abs(margin)}{'+' * (abs(margin) == widest)}" if margin else "Draw" for margin in margins.tolist()]
    title = f"← {label(home)} win by  ·  {label(away)} win by →"
    return figure(
        [trace],
        260,
        xaxis=axis(title, tickvals=margins, ticktext=ticks, autorange="reversed"),
        yaxis={"visible": False},
    )
