"""Charts of a match in play, and of the networks' training."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from core.basics import Floats
from core.in_play.live import OUTCOMES
from core.in_play.results import LABELS
from core.in_play.steps import MINUTES
from core.report.colours import OUTCOME_COLOURS
from core.report.text import Chance, percent

from .theme import INK, axis, figure, label, nth_style

_MINUTE_AXIS = axis("Minute", tickvals=MINUTES, showgrid=False)
_CROWDED = 7  # minutes within which two labels would touch


def win_chart(path: pd.DataFrame, home: str, away: str) -> go.Figure:
    """The three chances stacked, with a labelled line at each goal and red card."""
    x = path.elapsed.to_numpy()
    over = path.minute == "FT"
    bands = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": x,
            "y": path[column].to_numpy(),
            "name": label(name),
            "stackgroup": "all",
            "fillcolor": colour,
            "line": {"width": 0, "color": colour, "shape": "hv"},
            "text": [label(percent(Chance(chance, proved))) for chance, proved in zip(path[column], over, strict=True)],
            "hovertemplate": "%{text}",
        }
        for column, name, colour in zip(OUTCOMES, (home, "Draw", away), OUTCOME_COLOURS, strict=True)
    ]
    captions = {
        "type": "scatter",
        "mode": "none",
        "x": x,
        "y": np.ones(len(x)),
        "text": [label(f"{row.minute}: {row.score} {row.event}") for row in path.itertuples()],
        "showlegend": False,
        "hovertemplate": "%{text}<extra></extra>",
    }
    dotted = {"color": "white", "width": 1, "dash": "dot"}
    lines = [{"type": "line", "x0": at, "x1": at, "y0": 0, "y1": 1, "line": dotted} for at in x[path.event != ""]]
    return figure(
        [*bands, captions],
        430,
        xaxis=_MINUTE_AXIS | {"range": [0, x[-1] + 1], "unifiedhovertitle": {"text": " "}},
        yaxis={"range": [0, 1], "tickformat": ".0%"},
        shapes=lines,
        annotations=list(_event_labels(path)),
        hovermode="x unified",
        margin={"l": 10, "r": 10, "t": 55, "b": 10},
        legend={"orientation": "h", "traceorder": "normal", "yanchor": "top", "y": -0.18, "x": 0},
    )


def _event_labels(path: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """The new score, or "Red", above the chart. A label that would touch the last one goes up a row."""
    row, previous = 0, -np.inf
    for event in path[path.event != ""].itertuples():
        row = (row + 1) % 3 if event.elapsed - previous < _CROWDED else 0
        previous = event.elapsed
        scored = event.score != path.score[event.Index - 1]
        yield {
            "text": event.score if scored else "Red",
            "x": event.elapsed,
            "y": 1,
            "yref": "paper",
            "yanchor": "bottom",
            "yshift": 15 * row,
            "showarrow": False,
            "font": {"color": INK},
        }


def in_play_style(model: str) -> dict[str, str]:
    return nth_style(list(LABELS).index(model))


def step_lines(by_step: pd.DataFrame, column: str, title: str, numbers: str) -> go.Figure:
    traces = [
        {"type": "scatter", "mode": "lines+markers", "x": rows.minute.to_numpy(), "y": rows[column].to_numpy()}
        | {"name": LABELS[model], "line": in_play_style(model), "hovertemplate": f"%{{y:{numbers}}}"}
        for model, rows in by_step.groupby("model", sort=False)
    ]
    return figure(traces, xaxis=_MINUTE_AXIS, yaxis=axis(title, tickformat=numbers), hovermode="x unified")


def learning_curves(curves: Mapping[str, Floats], styles: Mapping[str, dict[str, str]]) -> go.Figure:
    """For each named network, a dotted line for the matches it learnt from and a solid one for those held back."""
    traces = [
        {"type": "scatter", "mode": "lines", "x": np.arange(len(curve)) + 1, "y": curve[:, part]}
        | {"name": name if part else f"{name}, learning", "legendgroup": name, "showlegend": bool(part)}
        | {"line": styles[name] | {"dash": ("dot", "solid")[part]}, "hovertemplate": "%{y:.3f}"}
        for name, curve in curves.items()
        for part in (1, 0)
    ]
    return figure(traces, xaxis=axis("Passes through the matches"), yaxis=axis("Log loss"), hovermode="x unified")
