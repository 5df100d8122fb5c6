"""Line charts that are labelled at the lines' ends, so that colour is never the only clue."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from core.basics import Floats
from core.report.labels import spread

from .theme import INK, figure, text_width

_TOP, _BOTTOM, _LABEL_HEIGHT, _LONGEST_LABEL = 15, 55, 15, 150  # pixels
_MARKS = {"solid": "●", "dash": "<b>– –</b>", "dot": "<b>···</b>", "dashdot": "<b>–·–</b>"}


def labelled_lines(traces: Sequence[dict[str, Any]], height: int = 400, **layout: Any) -> go.Figure:
    """Each trace has a `name`, which has been through `label`, a `line` with a colour, and `y`."""
    drawn = [trace for trace in traces if np.isfinite(_values(trace)).any()]
    if not drawn:
        return figure(traces, height, **layout)
    height = max(height, _TOP + _BOTTOM + _LABEL_HEIGHT * (len(drawn) + 1))
    yaxis = {"range": _padded_range(drawn), **layout.pop("yaxis", {})}
    low, high = yaxis["range"]
    ends = np.array([values[np.isfinite(values)][-1] for values in map(_values, drawn)])
    places = spread((ends - low) / (high - low), _LABEL_HEIGHT / (height - _TOP - _BOTTOM))
    widest = min(max(text_width(trace["name"]) for trace in drawn), _LONGEST_LABEL)
    return figure(
        traces,
        height,
        yaxis=yaxis,
        annotations=[_end_label(trace, place) for trace, place in zip(drawn, places, strict=True)],
        fixed_margins={"l": 65, "r": widest + 32, "t": _TOP, "b": _BOTTOM},
        showlegend=False,
        hovermode="x unified",
        **layout,
    )


def _values(trace: dict[str, Any]) -> Floats:
    return np.asarray(trace["y"], float)


def _padded_range(traces: Sequence[dict[str, Any]]) -> list[float]:
    values = np.concatenate([_values(trace) for trace in traces])
    low, high = np.nanmin(values), np.nanmax(values)
    room = 0.05 * (high - low) or 1
    return [low - room, high + room]


def _end_label(trace: dict[str, Any], place: float) -> dict[str, Any]:
    line = trace["line"]
    mark = _MARKS.get(line.get("dash", "solid"), "○")
    return {
        "text": f'<span style="color:{line["color"]}">{mark}</span> {trace["name"]}',
        "xref": "paper",
        "x": 1,
        "xanchor": "left",
        "yref": "paper",
        "y": place,
        "yanchor": "middle",
        "showarrow": False,
        "font": {"color": INK, "size": 12},
    }
