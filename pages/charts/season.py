"""Charts of a league season."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from core.basics import Ints
from core.report.chances import values_of
from core.report.colours import GREY, zone_colour
from core.report.kits import kits, line_styles
from core.report.season_text import aim
from core.report.text import percent
from core.season import Season
from core.season.engine.outcomes import Outcome

from .lines import labelled_lines
from .theme import axis, figure, label, room_for

_ROW = 25  # pixels for each team
_LOWEST_TOP = 0.25  # of the axis of a race, which would otherwise make much of little
_CHANCE_AXIS = {"tickformat": ".0%", "range": [-0.02, 1.02]}


def method_lines(season: Season, positions: Mapping[str, Ints], picked: Iterable[int]) -> go.Figure:
    """Each team's place under each method. The `picked` teams are in colour, and the first method names the rows."""
    places, picked, among = np.array(list(positions.values())).T, set(picked), kits(season.names)
    order, names = np.argsort(places[:, 0], kind="stable"), [among[team].name for team in season.names]
    lines = line_styles(season.names[sorted(picked)], among)

    def trace(teams: list[int], **style: Any) -> dict[str, Any]:
        """Several teams share a trace, with a gap after each, because the browser's cost is for each trace."""
        return {
            "type": "scatter",
            "x": [*positions, None] * len(teams),
            "y": [place for team in teams for place in [*places[team].tolist(), None]],
            "text": [label(names[team]) for team in teams for _ in range(len(positions) + 1)],
            "hovertemplate": "%{text}<br>%{x}: place %{y}<extra></extra>",
            **style,
        }

    traces = [
        trace(
            [team for team in order if team not in picked],
            mode="lines",
            line={"color": GREY, "width": 1},
            showlegend=False,
        )
    ]
    traces += [
        trace([team], mode="lines+markers", name=label(names[team]), line=lines[season.names[team]] | {"width": 3})
        for team in order
        if team in picked
    ]
    rows = [f"{label(names[team])}  {places[team, 0]}" for team in order]
    ticks = {"tickvals": list(range(1, len(names) + 1)), "ticktext": rows, "showgrid": False, "zeroline": False}
    return figure(
        traces,
        _ROW * len(names) + 160,
        xaxis={"side": "top", "tickangle": -35},
        fixed_margins={"l": room_for(rows), "t": 95, "r": 55, "b": 50},
        legend={"orientation": "h", "y": -0.02},
        yaxis={"range": [len(names) + 0.5, 0.5], **ticks},
        shapes=_zone_lines(season),
    )


def race_lines(chances: pd.DataFrame, among: Sequence[str], zone: Outcome) -> go.Figure:
    """`chances` has a column of `Chance` for each team, and is indexed by date or by the number of results."""
    kit = kits(among)
    traces = [_chance_line(chances[team], kit[team].name, line) for team, line in line_styles(chances, kit).items()]
    dated = isinstance(chances.index, pd.DatetimeIndex)
    top = min(1, max(_LOWEST_TOP, 1.2 * np.nanmax(values_of(chances).to_numpy(float), initial=0)))
    return labelled_lines(
        traces,
        440,
        xaxis={"hoverformat": "%-d %B %Y"} if dated else axis("Matches played"),
        yaxis=axis(label(f"Chance of {aim(zone)}"), tickformat=".0%", range=[-0.02 * top, 1.02 * top]),
    )


def points_lines(chances: pd.DataFrame, zones: Iterable[Outcome]) -> go.Figure:
    """`chances` has a column of `Chance` for each zone, and is indexed by final points."""
    traces = [
        _chance_line(chances[zone.name], zone.name, {"color": zone_colour(zone)}) | {"mode": "lines+markers"}
        for zone in zones
    ]
    xaxis = axis("Final points", dtick=1 + int(np.ptp(chances.index)) // 8)
    return labelled_lines(traces, xaxis=xaxis, yaxis=axis("Chance", **_CHANCE_AXIS))


def _chance_line(chances: pd.Series, name: str, line: dict[str, str]) -> dict[str, Any]:
    chances = chances.dropna()
    return {
        "type": "scatter",
        "x": chances.index.astype(str).tolist() if chances.index.dtype.kind == "M" else chances.index.tolist(),
        "y": [chance.value for chance in chances],
        "text": [percent(chance) for chance in chances],
        "name": label(name),
        "mode": "lines" if len(chances) > 1 else "markers",
        "line": line | {"width": 2.5},
        "hovertemplate": "%{text}",
    }


def _zone_lines(season: Season) -> list[dict[str, Any]]:
    """A dotted line across a chart of places, at each edge of a zone."""
    edges = {edge for places in season.zones.values() for edge in (places.start, places.stop)} - {0, len(season.teams)}
    line = {"type": "line", "line": {"color": GREY, "width": 1, "dash": "dot"}, "xref": "paper", "x0": 0, "x1": 1}
    return [line | {"y0": edge + 0.5, "y1": edge + 0.5} for edge in sorted(edges)]
