"""What a first visit sees above the example: that it is one, and three ways on."""

from pathlib import Path

import streamlit as st

from core.league.value import SUSPENDED_ON
from core.sources.menu import leagues

from .session import current_analysis, on_show, visit

_START = Path(__file__).parents[1] / "my_league.py"


def welcome() -> None:
    """It goes once the visitor has chosen anything else to look at."""
    analysis = current_analysis()
    place = st.container(key="welcome")  # there on every run, so that the rest of the page keeps its place
    if not analysis.league.is_sample or on_show().is_own or analysis.cut_off.until != SUSPENDED_ON:
        return
    box = place.container(border=True, gap="xsmall")
    box.markdown("**This is an example:** the Premier League when 2019/20 was suspended. Now try your own.")
    with box.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.selectbox(
            "Pick a competition",
            list(leagues()),
            None,
            lambda code: leagues()[code].title,
            "welcome-pick",
            on_change=_open_picked,
            placeholder="Pick a competition",
            label_visibility="collapsed",
            width=300,
        )
        st.button("Upload results", "welcome-upload", icon=":material/upload:")  # static/welcome.js opens the chooser
        if st.button("Start a league", icon=":material/add:"):
            st.switch_page(_START)


def _open_picked() -> None:
    visit().slot = st.session_state["welcome-pick"]
