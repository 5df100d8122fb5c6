"""The one look of every chart."""

import html
from collections.abc import Iterable, Sequence
from typing import Any
from unicodedata import east_asian_width

import plotly.graph_objects as go

from core.report.colours import DASHES, PALETTE

_LETTER, _WIDEST_MARGIN = 7, 200  # pixels

# Translucent, so that the theme's own text colour is readable on every cell, in light and in dark.
SHADES = [[0, "rgba(30,144,215,0.03)"], [1, "rgba(30,144,215,0.7)"]]
INK = "#000037"  # Streamlit swaps this near-black for a text colour that suits the light or dark theme


def label(text: object) -> str:
    """A user's text, safe to put in a Plotly label, legend or hover."""
    return html.escape(str(text), quote=False).replace("%{", "%\u2060{")


def text_width(text: str) -> int:
    """About how many pixels a label takes. Letters of East Asian scripts are twice as wide."""
    return _LETTER * sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def room_for(labels: Iterable[str]) -> int:
    """The left margin, in pixels, for an axis of names."""
    return min(20 + max(map(text_width, labels), default=0), _WIDEST_MARGIN)


def nth_style(number: int) -> dict[str, str]:
    turn, index = divmod(number, len(PALETTE))
    return {"color": PALETTE[index], "dash": DASHES[turn % len(DASHES)]}


def figure(traces: Sequence[dict[str, Any]], height: int = 380, **layout: Any) -> go.Figure:
    """A themed figure from plain trace dicts, such as {"type": "bar", "x": ...}.

    Plotly finds margins by drawing the chart again, so one that comes with `fixed_margins` is quicker.
    """
    fixed = layout.pop("fixed_margins", {})
    axes = {name: {"automargin": not fixed, "fixedrange": True, **layout.pop(name, {})} for name in ("xaxis", "yaxis")}
    themed = {
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10} | fixed,
        "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.02, "x": 0},
        "colorway": PALETTE,
        "template": {},
    }
    return go.Figure(list(traces), themed | axes | layout)


def axis(title: str, **more: Any) -> dict[str, Any]:
    return {"title": {"text": title}, **more}
