"""What the pages that train networks share."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial

import pandas as pd
import streamlit as st

from core.analysis.topic import find_job, is_ready, start_job
from core.basics import Floats
from core.serving.jobs import Job

from ..charts.in_play import learning_curves
from .choices import page_tabs
from .tables import download
from .text import plain
from .widgets import chart


def on_request[T](question: Callable[..., T], *arguments: Hashable, label: str, about: str) -> T | None:
    """The answer to one of an analysis's slow questions, or None until a button has had it worked out.

    The work goes on in the background, so the visitor may leave the page and come back.
    """
    job = find_job(question, *arguments)  # before the cache, as the job may end between the two
    if is_ready(question, *arguments):
        return question(*arguments)
    if job and not job.ended.is_set():
        _hold(job)
        _watch(job)
        return None
    st.markdown(about)
    if job and job.failure:
        st.error(plain(job.failure))
    if st.button(label, type="primary"):
        _hold(start_job(question, *arguments))
        st.rerun()
    return None


def _hold(job: Job) -> None:
    """So that this visitor hears of a failure. A job that nobody holds is forgotten when it ends."""
    st.session_state.setdefault("jobs", set()).add(job)


@st.fragment(run_every=0.5)
def _watch(job: Job) -> None:
    if job.ended.is_set():
        st.rerun()
    st.progress(job.share, plain(job.doing))
    st.caption("This carries on if you go to another page. Come back with the same data and settings to see it.")


def detail(*names: str) -> str:
    """A second row of tabs, under the page's own."""
    return page_tabs("detail", names, partial(st.pills, "Detail"))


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
