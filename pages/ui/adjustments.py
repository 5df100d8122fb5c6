"""Setting the user's adjustments of teams, and keeping them in the link."""

import streamlit as st

from core import Analysis
from core.models.adjustments import MAX_ADJUSTMENT, parse_adjustment
from core.report.adjusted import effects

from .session import current_analysis, follow, keep
from .text import plain

_IN_LINK, _DATES_IN_LINK = "adjust", "adjusted_on"
_ABOUT = (
    "Has a club sold its best player? Say how many goals a match better or worse it is than its results show: "
    "-0.3 costs about a point every five matches. It moves every forecast, and no test of the past. "
    "It fades as the team's later results take its place."
)


def follow_link() -> None:
    """Put a link's adjustments in force once, and from then on keep the league's in the link."""
    if "adjustments_read" not in st.session_state:
        st.session_state["adjustments_read"] = True
        days = iter(st.query_params.get_all(_DATES_IN_LINK))
        for text in st.query_params.get_all(_IN_LINK):
            then = current_analysis().at(season=None, until=day, first=None) if (day := next(days, "")) else None
            follow((then or current_analysis()).with_adjustment(*parse_adjustment(text)).league)
    analysis = current_analysis()
    # A link cannot carry an upload, so it does not carry an upload's adjustments.
    in_force = dict(analysis.fitting.adjustments) if analysis.league.code else {}
    made = [one for one in analysis.data.resolved.adjustments if one.team in in_force]
    linked = {
        _IN_LINK: [f"{one.team}={one.goals:g}" for one in made],
        _DATES_IN_LINK: [str(one.since or "") for one in made],
    }
    for name, texts in linked.items():
        if texts != st.query_params.get_all(name):
            st.query_params[name] = texts


def say_what_changed(analysis: Analysis) -> None:
    if changed := effects(analysis):
        st.markdown(plain(" ".join(changed.sentences)))


def edit_adjustments(analysis: Analysis, teams: list[str]) -> None:
    with st.expander("Adjust a team", key="adjusting", on_change="rerun") as box:
        st.caption(_ABOUT)
        with st.form("adjust", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.selectbox("Team", teams, key="adjusted_team")
            st.number_input("Goals a match", -MAX_ADJUSTMENT, MAX_ADJUSTMENT, 0.0, 0.1, key="adjusted_goals")
            st.form_submit_button("Adjust", on_click=_set_from_form, type="primary")
        if box.open and (changed := effects(analysis)):
            st.html(changed.sheet.html(changed.teams))
            st.caption("The arrows show what your adjustments changed.")
    say_what_changed(analysis)
    with st.container(horizontal=True):
        for team, goals, *_ in analysis.data.resolved.adjustments:
            unused = "" if team in dict(analysis.fitting.adjustments) else " (not in these results)"
            label = plain(f"Remove {team} {goals:+g}{unused}")
            st.button(label, key=f"unadjust-{team}", on_click=_set, args=(team, 0.0), icon=":material/close:")


def _set_from_form() -> None:
    _set(st.session_state["adjusted_team"], round(st.session_state["adjusted_goals"], 2))


def _set(team: str, goals: float) -> None:
    keep(current_analysis().with_adjustment(team, goals).league)
