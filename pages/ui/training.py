"""What the pages that train networks share."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

import pandas as pd
import streamlit as st

from core import Analysis
from core.types import Floats

from ..charts.in_play import learning_curves
from .tables import download
from .widgets import chart

T = TypeVar("T")


def on_request(
    analysis: Analysis, question: Callable[..., T], *arguments: Hashable, label: str, about: str
) -> T | None:
    """The answer to one of the analysis's slow questions, once a button has asked for it."""
    if not analysis.has(question, *arguments):
        slot = st.empty()
        with slot.container():
            st.markdown(about)
            asked = st.button(label, type="primary")
        if not asked:
            return None
        slot.empty()
    return question(*arguments)


def detail(*names: str) -> str:
    """A second row of tabs, under the page's own."""
    chosen = st.pills(
        "Detail",
        names,
        default=names[0],
        required=True,
        key="detail",
        label_visibility="collapsed",
        bind="query-params",
    )
    return chosen or names[0]


def show_learning(curves: Mapping[str, Floats], styles: Mapping[str, dict[str, str]]) -> None:
    if not curves:
        st.info("No network was trained.")
        return
    chart(learning_curves(curves, styles), "learning-curves")
    st.caption(
        "Dotted: the error on the matches being learnt. Solid: on the latest fifth of them, which is held back. "
        "Each network is kept as it was at the lowest point of its solid line."
    )
    frames = {
        name: pd.DataFrame(curve, range(1, len(curve) + 1), ["learning", "validation"])
        for name, curve in curves.items()
    }
    download(lambda: pd.concat(frames, names=["model", "epoch"]).round(4).reset_index(), "learning-curves")
