"""Charts and tables that save as a picture. The browser draws it, in static/pictures.js."""

import json
from urllib.parse import quote

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.analysis import Analysis
from core.report.provenance import credit, method, when

from .session import current_analysis


def picture_frame(name: str) -> DeltaGenerator:
    """A place for one chart, or for any `st.html`, which the `picture_button` of the same name saves."""
    return st.container(key=f"picture-{name}")


def picture_of(figure: go.Figure, name: str) -> None:
    picture_frame(name).plotly_chart(figure, config={"displayModeBar": False}, key=f"chart-{name}")


def picture_button(name: str, title: str = "", adjusted: bool = True, of: Analysis | None = None) -> None:
    """Offer `name`.png under a title, which is by default the name in words.

    `adjusted` says that the picture shows the chosen model's forecasts, with the user's adjustments of teams.
    It is `of` the analysis on show, unless another is given.
    """
    title = title or name.replace("-", " ").capitalize()
    analysis = of or current_analysis()
    source = [credit(analysis), method(analysis), analysis.fitting.adjustments_note] if adjusted else [credit(analysis)]
    captioned_button(name, title, f"{analysis.title}. {when(analysis)}.", " ".join(source))


def captioned_button(name: str, title: str, subject: str, source: str) -> None:
    words = quote(json.dumps([name, title, subject, source]))  # Streamlit drops an attribute that looks like markup
    st.html(f'<button class="save-picture" data-words="{words}">Save picture</button>', width="content")
