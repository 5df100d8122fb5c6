"""Charts of crowds."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from core.report.colours import BLUE, GREY, ORANGE

from .theme import axis, figure, label

_CROWD = {"tickformat": ",d", "rangemode": "tozero"}
_DOWNWARDS = {"autorange": "reversed", "type": "category"}
_MOST_POINTS = 2_000


def coming(forecasts: pd.DataFrame) -> go.Figure:
    rows = np.arange(len(forecasts))
    expected = _points(
        "Forecast and likely range",
        x=forecasts.forecast.to_numpy(),
        y=rows,
        text=_names(forecasts),
        error_x=_range(forecasts, BLUE),
        marker={"size": 11, "color": BLUE},
        hovertemplate="%{text}: %{x:,.0f}<extra></extra>",
    )
    capacity = _points(
        "Capacity",
        x=forecasts.capacity.to_numpy(),
        y=rows,
        marker={"symbol": "line-ns-open", "size": 14, "color": GREY, "line": {"width": 2}},
        hovertemplate="Holds %{x:,.0f}<extra></extra>",
    )
    ticks = [f"{label(game.home)}<br>v {label(game.away)}" for game in forecasts.itertuples()]
    yaxis = {"tickvals": rows, "ticktext": ticks, "autorange": "reversed", "zeroline": False}
    return figure([expected, capacity], 110 + 40 * len(rows), xaxis=axis("Crowd", **_CROWD), yaxis=yaxis)


def among_home_games(hosted: pd.DataFrame, forecast: pd.DataFrame) -> go.Figure:
    """One forecast beside the team's known crowds."""
    dated = forecast.date.notna().all()
    hover = "%{text}: %{y:,.0f}<extra></extra>"
    known = _points(
        "Home crowds",
        x=hosted.date.to_numpy() if dated else np.arange(len(hosted)) + 1,
        y=hosted.crowd.to_numpy(),
        text=_names(hosted),
        marker={"size": 8, "color": BLUE},
        hovertemplate=hover,
    )
    expected = _points(
        "Forecast and likely range",
        x=forecast.date.to_numpy() if dated else [len(hosted) + 1],
        y=forecast.forecast.to_numpy(),
        text=_names(forecast),
        error_y=_range(forecast, ORANGE),
        marker={"size": 13, "color": ORANGE, "symbol": "diamond"},
        hovertemplate=hover,
    )
    return figure([known, expected], xaxis=axis("" if dated else "Home game"), yaxis=axis("Crowd", **_CROWD))


def bars(values: pd.Series, title: str, signed: bool = False) -> go.Figure:
    """A bar for each of some figures in per cent, named by the index."""
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": values.to_numpy(),
        "y": [label(name) for name in values.index],
        "marker": {"color": np.where(values < 0, ORANGE, BLUE).tolist()},
        "text": [f"{value:+z.0f}%" if signed else f"{value:z.1f}%" for value in values],
        "textposition": "outside",
        "hoverinfo": "skip",
    }
    low, high = min(values.min(), 0), max(values.max(), 0)
    room = 0.2 * (high - low)
    xaxis = axis(title, ticksuffix="%", range=[low - room if low < 0 else 0, high + room])
    return figure([trace], 100 + 26 * len(values), xaxis=xaxis, yaxis=_DOWNWARDS)


def against_actual(tested: pd.DataFrame) -> go.Figure:
    shown = tested[:: len(tested) // _MOST_POINTS + 1]
    ends = [0, tested.crowd.max()]
    diagonal = {
        "type": "scatter",
        "mode": "lines",
        "name": "Exactly right",
        "x": ends,
        "y": ends,
        "line": {"color": GREY, "dash": "dot", "width": 1},
        "hoverinfo": "skip",
    }
    games = _points(
        "Games" if len(shown) == len(tested) else "A sample of the games",
        x=shown.crowd.to_numpy(),
        y=shown.forecast.to_numpy(),
        text=_names(shown),
        marker={"color": BLUE, "size": 6, "opacity": 0.6},
        hovertemplate="%{text}: forecast %{y:,.0f}, real %{x:,.0f}<extra></extra>",
    )
    return figure([diagonal, games], 420, xaxis=axis("Real crowd", **_CROWD), yaxis=axis("Forecast", **_CROWD))


def _points(name: str, **trace: Any) -> dict[str, Any]:
    return {"type": "scatter", "mode": "markers", "name": name, **trace}


def _names(games: pd.DataFrame) -> list[str]:
    return [label(name) for name in games.home + " v " + games.away]


def _range(forecasts: pd.DataFrame, colour: str) -> dict[str, Any]:
    above, below = forecasts.high - forecasts.forecast, forecasts.forecast - forecasts.low
    return {"array": above.to_numpy(), "arrayminus": below.to_numpy(), "color": colour, "thickness": 3, "width": 0}
