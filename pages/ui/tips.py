"""The points of the user's prediction game."""

import streamlit as st

from core import TouchlineError
from core.tips import MOST_POINTS, Scheme

from .choices import carry
from .text import plain
from .widgets import whole_number

_LABELS = {"score": "Exact score", "margin": "Margin of a win", "outcome": "Right outcome"}


def choose_scheme() -> Scheme:
    """It lives in the link, so Match and Fixtures share it. While it makes no sense, the usual one stands in."""
    usual, points = Scheme(), []
    with st.expander("Your game's points"), st.container(horizontal=True):
        for name, label in _LABELS.items():
            carry(f"tip_{name}")
            points.append(whole_number(label, MOST_POINTS, int(getattr(usual, name)), f"tip_{name}"))
    try:
        return Scheme(*(each or 0 for each in points))
    except TouchlineError as error:
        st.warning(plain(f"{error} Until then, the tips are for {usual}."))
        return usual
