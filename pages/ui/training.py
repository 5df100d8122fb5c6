"""What the pages that train networks share."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

import pandas as pd
import streamlit as st

from core import Analysis, Job
from core.types import Floats

from ..charts.in_play import learning_curves
from .tables import download
from .text import plain
from .widgets import chart

T = TypeVar("T")


def on_request(
    analysis: Analysis, question: Callable[..., T], *arguments: Hashable, label: str, about: str
) -> T | None:
    """The answer to one of the analysis's slow questions, or None until a button has had it worked out.

    The work goes on in the background, so the visitor may leave the page and come back.
    """
    job = analysis.job(question, *arguments)  # before the cache, as the job may end between the two
    if analysis.has(question, *arguments):
        return question(*arguments)
    with st.empty():
        if job is None or job.ended.is_set():
            job = analysis.start(question, *arguments) if _offer(label, about, job) else None
        if job:
            st.session_state.setdefault("jobs", set()).add(job)  # a job that nobody holds is forgotten when it ends
            with st.container():
                _watch(job)
    return None


def _offer(label: str, about: str, last_try: Job | None) -> bool:
    with st.container():
        st.markdown(about)
        if last_try and last_try.failure:
            st.error(plain(last_try.failure))
        return st.button(label, type="primary")


@st.fragment(run_every=0.5)
def _watch(job: Job) -> None:
    if job.ended.is_set():
        st.rerun()
    st.progress(job.share, plain(job.doing))
    st.caption("This carries on if you go to another page. Come back with the same data and settings to see it.")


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
