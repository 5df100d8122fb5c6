"""Charts that judge forecasts."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from core.basics import Ints
from core.evaluation.comparison import Comparison
from core.models import model_named, models
from core.report.colours import BLUE, GREY, ORANGE

from .lines import labelled_lines
from .theme import INK, SHADES, axis, figure, nth_style, room_for

_OUTCOMES = ["Home win", "Draw", "Away win"]
_MOST_POINTS = 600


def model_style(name: str, among: Iterable[str]) -> dict[str, str]:
    """A model's colour and dash `among` those compared. There are more models than colours, so none has its own."""
    if name == "market":
        return {"color": GREY, "dash": "solid"}
    compared = set(among) - {"market"}
    return nth_style([model for model in models() if model in compared].index(name))


def gaps(scores: pd.DataFrame) -> go.Figure:
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": scores.behind.to_numpy(),
        "y": [model_named(name).label for name in scores.model],
        "error_x": {"array": scores.margin.to_numpy(), "color": GREY, "width": 0},
        "marker": {"size": 11, "color": [model_style(name, scores.model)["color"] for name in scores.model]},
        "hovertemplate": "%{y}: %{x:.4f} behind<extra></extra>",
    }
    xaxis = axis("How far behind the best forecaster", zeroline=True, zerolinecolor=GREY, exponentformat="none")
    margins = {"l": room_for(trace["y"]), "b": 55}
    return figure([trace], 110 + 32 * len(scores), xaxis=xaxis, yaxis={"autorange": "reversed"}, fixed_margins=margins)


def running_lead(comparison: Comparison, baseline: str) -> go.Figure:
    lead = comparison.rps.rsub(comparison.rps[baseline], axis=0).cumsum()
    shown = np.unique(np.linspace(0, len(lead) - 1, _MOST_POINTS).astype(int))
    dated = comparison.tested.dated
    x = comparison.tested.date[comparison.common][shown] if dated else shown + 1
    traces = [
        {"type": "scatter", "mode": "lines", "x": x, "y": lead[name].to_numpy()[shown]}
        | {"name": model_named(name).label, "line": model_style(name, lead), "hovertemplate": "%{y:+.2f}"}
        for name in lead
    ]
    yaxis = axis(f"Lead over {model_named(baseline).label}")
    return labelled_lines(traces, xaxis=axis("" if dated else "Match"), yaxis=yaxis)


def calibration_curves(bands: Mapping[str, pd.DataFrame], styles: Mapping[str, dict[str, str]]) -> go.Figure:
    """Each named forecaster's `metrics.calibration`, with larger points where there were more forecasts."""
    perfect = {"type": "scatter", "mode": "lines", "x": [0, 1], "y": [0, 1], "name": "Perfect"}
    traces = [perfect | {"line": {"color": GREY, "dash": "dot", "width": 1}, "hoverinfo": "skip"}]
    traces += [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "x": table.forecast.to_numpy(),
            "y": table.observed.to_numpy(),
            "name": name,
            "line": styles[name],
            "marker": {"size": 4 + 10 * np.sqrt(table["count"] / table["count"].max()).to_numpy()},
            "customdata": table["count"].to_numpy(),
            "hovertemplate": "Said %{x:.0%}, happened %{y:.0%} of %{customdata} times",
        }
        for name, table in bands.items()
    ]
    return figure(
        traces, 440, xaxis=axis("Chance given", tickformat=".0%"), yaxis=axis("How often it happened", tickformat=".0%")
    )


def confusion_heatmap(counts: Ints) -> go.Figure:
    trace = {
        "type": "heatmap",
        "x": _OUTCOMES,
        "y": _OUTCOMES,
        "z": counts,
        "texttemplate": "%{z}",
        "hoverinfo": "skip",
    }
    look = {
        "textfont": {"color": INK, "size": 14},
        "colorscale": SHADES,
        "zmin": 0,
        "showscale": False,
    }
    xaxis, yaxis = axis("Picked", side="top", showgrid=False), axis("Happened", autorange="reversed", showgrid=False)
    return figure([trace | look], 300, xaxis=xaxis, yaxis=yaxis)


def observed_and_expected(counts: pd.DataFrame, title: str, counted: str = "Matches") -> go.Figure:
    """Bars for what happened and marks for what was expected, along the table's first column."""
    x = counts.iloc[:, 0].astype(str).tolist()
    traces = [
        {"type": "bar", "x": x, "y": counts.observed.to_numpy(), "name": "Happened", "marker": {"color": BLUE}},
        {"type": "scatter", "mode": "markers", "x": x, "y": counts.expected.round(1).to_numpy(), "name": "Expected"}
        | {"marker": {"color": ORANGE, "size": 11, "symbol": "diamond"}},
    ]
    return figure(traces, 320, xaxis=axis(title, type="category"), yaxis=axis(counted), hovermode="x unified")
