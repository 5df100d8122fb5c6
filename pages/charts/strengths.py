"""Charts of team strengths."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from core.report.colours import BLUE, GREY
from core.report.kits import kits, line_styles

from .lines import labelled_lines
from .theme import axis, figure, label, room_for

_MOST_LABELS = 30
# Where a label may stand: its name in Plotly, and its centre's offset in half label sizes.
_PLACES = {
    "top center": (0, 1),
    "bottom center": (0, -1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "top right": (1, 1),
    "bottom left": (-1, -1),
    "top left": (-1, 1),
    "bottom right": (1, -1),
}
_LAPTOP, _PHONE, _LETTER_SIZE, _MARKER = (760, 440), (200, 440), np.array([6.4, 14]), 6  # pixels


def attack_and_defence(profile: pd.DataFrame, phone: bool) -> go.Figure:
    among = kits(profile.team)
    teams = [among[team].name for team in profile.team]
    places = _place_labels(np.array([profile.scores, -profile.concedes]).T, teams, _PHONE if phone else _LAPTOP)
    trace = {
        "type": "scatter",
        "mode": "markers+text",
        "x": profile.scores.to_numpy(),
        "y": profile.concedes.to_numpy(),
        "text": [label(team) if place else "" for team, place in zip(teams, places, strict=True)],
        "textposition": [place or "top center" for place in places],
        "hovertext": [label(team) for team in teams],
        "hovertemplate": "%{hovertext}: scores %{x:.2f}, concedes %{y:.2f}<extra></extra>",
        "marker": {"size": 10, "color": [among[team].colour for team in profile.team]},
        "cliponaxis": False,
    }
    room = (0.24 if phone else 0.08) * np.ptp(profile.scores.to_numpy()) + 0.01
    return figure(
        [trace],
        540,
        xaxis=axis(
            "Goals scored a match → better attack", range=[profile.scores.min() - room, profile.scores.max() + room]
        ),
        yaxis=axis("Goals conceded a match → better defence", autorange="reversed"),
        fixed_margins={"l": 60, "b": 55},
    )


def _place_labels(points: np.ndarray, names: Sequence[str], size: tuple[int, int]) -> list[str | None]:
    """Give each label, best team first, the first place where it covers nothing, or none if there is no room."""
    centres = (points - points.min(0)) / (np.ptp(points, axis=0) + 1e-9) * size
    taken = np.hstack([centres, np.full_like(centres, _MARKER - 1)])  # centre and half size of everything drawn
    offsets = np.array(list(_PLACES.values()))
    places: list[str | None] = [None] * len(names)
    for index, name in enumerate(names[:_MOST_LABELS]):
        half = _LETTER_SIZE * [len(name), 1] / 2
        spots = centres[index] + offsets * (half + _MARKER)
        free = np.flatnonzero((abs(spots[:, None] - taken[:, :2]) >= half + taken[:, 2:]).any(2).all(1))
        if len(free):
            places[index] = list(_PLACES)[free[0]]
            taken = np.vstack([taken, [*spots[free[0]], *half]])
    return places


def ranking(profile: pd.DataFrame) -> go.Figure:
    among, shown = kits(profile.team), profile.head(40)
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": shown.margin.to_numpy(),
        "y": [label(among[team].name) for team in shown.team],
        "error_x": {"array": (shown.high - shown.margin).to_numpy(), "color": GREY, "width": 0},
        "marker": {"size": 10, "color": [among[team].colour for team in shown.team]},
        "hovertemplate": "%{y}: %{x:+.2f}<extra></extra>",
    }
    return figure(
        [trace],
        120 + 24 * len(shown),
        xaxis=axis("Goals a match above average,<br>with the 80% range"),
        yaxis={"type": "category", "autorange": "reversed", "dtick": 1},
        fixed_margins={"l": room_for(among[team].name for team in shown.team), "b": 70},
    )


def over_time(history: pd.DataFrame, teams: Sequence[str]) -> go.Figure:
    among = kits(history)
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": history.index.to_numpy(),
            "y": history[team].to_numpy(),
            "name": label(among[team].name),
            "line": line,
            "hovertemplate": "%{y:+.2f}",
        }
        for team, line in line_styles(teams, among).items()
    ]
    title = "" if history.index.name == "date" else "Matches played in the league"
    return labelled_lines(traces, 440, xaxis=axis(title), yaxis=axis("Strength (0 is average)"))


def loss_curve(losses: Sequence[float]) -> go.Figure:
    trace = {
        "type": "scatter",
        "y": np.array(losses),
        "line": {"color": BLUE},
        "hovertemplate": "%{y:.4f}<extra></extra>",
    }
    return figure([trace], 280, xaxis=axis("Step of the fit", dtick=1), yaxis=axis("Misfit (−log likelihood)"))
