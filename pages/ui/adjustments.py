"""Setting the user's adjustments of teams, and keeping them in the link."""

import streamlit as st

from core import Analysis
from core.models.adjustments import MAX_ADJUSTMENT, parse_adjustment

from .session import current_analysis, follow, keep
from .text import plain

_IN_LINK = "adjust"
_ABOUT = (
    "Has a club sold its best player? Say how many goals a match better or worse it is than its results show: "
    "-0.3 costs about a point every five matches. It moves every forecast, and no test of the past."
)


def follow_link() -> None:
    """Put a link's adjustments in force once, and from then on keep the league's in the link."""
    if "adjustments_read" not in st.session_state:
        st.session_state["adjustments_read"] = True
        for text in st.query_params.get_all(_IN_LINK):
            follow(current_analysis().with_adjustment(*parse_adjustment(text)).league)
    analysis = current_analysis()
    # A link cannot carry an upload, so it does not carry an upload's adjustments.
    texts = [f"{team}={goals:g}" for team, goals in analysis.fitting.adjustments if analysis.league.code]
    if texts != st.query_params.get_all(_IN_LINK):
        st.query_params[_IN_LINK] = texts


def edit_adjustments(analysis: Analysis, teams: list[str]) -> None:
    with st.expander("Adjust a team", key="adjusting", on_change="rerun"):
        st.caption(_ABOUT)
        with st.form("adjust", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.selectbox("Team", teams, key="adjusted_team")
            st.number_input("Goals a match", -MAX_ADJUSTMENT, MAX_ADJUSTMENT, 0.0, 0.1, key="adjusted_goals")
            st.form_submit_button("Adjust", on_click=_set_from_form, type="primary")
    with st.container(horizontal=True):
        for team, goals in analysis.data.resolved.adjustments:
            unused = "" if (team, goals) in analysis.fitting.adjustments else " (not in these results)"
            label = plain(f"Remove {team} {goals:+g}{unused}")
            st.button(label, key=f"unadjust-{team}", on_click=_set, args=(team, 0.0), icon=":material/close:")


def _set_from_form() -> None:
    _set(st.session_state["adjusted_team"], round(st.session_state["adjusted_goals"], 2))


def _set(team: str, goals: float) -> None:
    keep(current_analysis().with_adjustment(team, goals).league)
