"""Charts of a league season."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from core.report import GREY, ORANGE, aim, kits, line_styles, percent, zone_colour
from core.season import Outcome, Projection, Season
from core.types import Ints

from .lines import labelled_lines
from .theme import INK, SHADES, axis, figure, label, text_width

_ROW = 25  # pixels for each team
_MOST_LABELLED = 30
_LOWEST_TOP = 0.25  # of the axis of a race, which would otherwise make much of little
_CHANCE_AXIS = {"tickformat": ".0%", "range": [-0.02, 1.02]}


def position_heatmap(projection: Projection, real: Ints | None, phone: bool) -> go.Figure:
    """Each team's chance of each place, with a box around the place in which it `real`ly finished."""
    order, size = projection.order, len(projection.order)
    among = kits(projection.season.names)
    chances, names = projection.positions[order], [label(among[name].name) for name in projection.season.names[order]]
    labelled = _MOST_LABELLED // 3 if phone else _MOST_LABELLED
    shown = [[percent(chance, projection.season.finished)[:-1] for chance in row] for row in chances.tolist()]
    trace = {
        "type": "heatmap",
        "x0": 1,
        "z": np.sqrt(chances).round(3),  # so that the long tails stay visible
        "customdata": shown,
        "hovertemplate": "%{y}<br>Place %{x}: %{customdata}%<extra></extra>",
        "colorscale": SHADES,
        "zmin": 0,
        "zmax": 1,
        "showscale": False,
    }
    # The heatmap's own labels cost the browser something for every cell, and most cells have none.
    rows, places = np.nonzero((chances >= 0.01) & (size <= labelled))
    numbers = {"type": "scatter", "mode": "text", "x": places + 1, "y": rows, "hoverinfo": "skip"}
    numbers |= {"text": np.array(shown)[rows, places].tolist(), "textfont": {"color": INK, "size": 11}}
    boxes = [] if real is None else [_boxes(real[order])]
    # Fixed margins, because Plotly finds automatic ones by drawing the whole chart twice.
    plain_axis = {"showgrid": False, "zeroline": False, "automargin": False}
    widest = max(text_width(kit.name) for kit in among.values())
    return figure(
        [trace, numbers],
        _ROW * size + 90,
        xaxis=axis("Finishing place", side="top", dtick=1 + size // labelled, range=[0.5, size + 0.5], **plain_axis),
        yaxis={"range": [size - 0.5, -0.5], "tickvals": list(range(size)), "ticktext": names, **plain_axis},
        shapes=[*_zone_lines(projection.season, "x"), *boxes],
        margin={"l": min(20 + widest, 130 if phone else 240), "r": 10, "t": 65, "b": 10},
    )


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
        _ROW * len(names) + 130,
        xaxis={"side": "top"},
        legend={"orientation": "h", "y": -0.02},
        yaxis={"range": [len(names) + 0.5, 0.5], **ticks},
        shapes=_zone_lines(season, "y"),
    )


def race_lines(chances: pd.DataFrame, among: Sequence[str], zone: Outcome) -> go.Figure:
    """`chances` has a column for each team, and is indexed by date or by the number of results."""
    kit = kits(among)
    traces = [_chance_line(chances[team], kit[team].name, line) for team, line in line_styles(chances, kit).items()]
    dated = isinstance(chances.index, pd.DatetimeIndex)
    top = min(1, max(_LOWEST_TOP, 1.2 * chances.to_numpy().max(initial=0)))
    return labelled_lines(
        traces,
        440,
        xaxis={"hoverformat": "%-d %B %Y"} if dated else axis("Matches played"),
        yaxis=axis(label(f"Chance of {aim(zone)}"), tickformat=".0%", range=[-0.02 * top, 1.02 * top]),
    )


def points_lines(chances: pd.DataFrame, zones: Iterable[Outcome]) -> go.Figure:
    """`chances` has a column for each zone, and is indexed by final points."""
    traces = [
        _chance_line(chances[zone.name], zone.name, {"color": zone_colour(zone)}) | {"mode": "lines+markers"}
        for zone in zones
    ]
    xaxis = axis("Final points", dtick=1 + int(np.ptp(chances.index)) // 8)
    return labelled_lines(traces, xaxis=xaxis, yaxis=axis("Chance", **_CHANCE_AXIS))


def _boxes(places: Ints) -> dict[str, Any]:
    """A box around one place in each row. They make one shape, because the browser's cost is for each shape."""
    path = "".join(
        f"M{place - 0.5},{row - 0.5}H{place + 0.5}V{row + 0.5}H{place - 0.5}Z" for row, place in enumerate(places)
    )
    return {"type": "path", "path": path, "line": {"color": ORANGE, "width": 2}}


def _chance_line(chances: pd.Series, name: str, line: dict[str, str]) -> dict[str, Any]:
    return {
        "type": "scatter",
        "x": chances.index.astype(str).tolist() if chances.index.dtype.kind == "M" else chances.index.tolist(),
        "y": chances.tolist(),
        "text": [percent(chance) for chance in chances],
        "name": label(name),
        "mode": "lines" if len(chances) > 1 else "markers",
        "line": line | {"width": 2.5},
        "hovertemplate": "%{text}",
    }


def _zone_lines(season: Season, along: str) -> list[dict[str, Any]]:
    """A dotted line across the chart at each edge of a zone, where the axis `along` holds the places."""
    across = "y" if along == "x" else "x"
    edges = {edge for places in season.zones.values() for edge in (places.start, places.stop)} - {0, len(season.teams)}
    line = {"type": "line", "line": {"color": GREY, "width": 1, "dash": "dot"}}
    span = {f"{across}ref": "paper", f"{across}0": 0, f"{across}1": 1}
    return [line | span | {f"{along}0": edge + 0.5, f"{along}1": edge + 0.5} for edge in sorted(edges)]
