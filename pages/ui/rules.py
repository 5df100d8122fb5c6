"""The rules in force for a visitor, and how they are shown beside a table."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from core import Analysis
from core.basics import TouchlineError
from core.basics.text import first_few
from core.league.wording import rules_changed
from core.season import Rules, Season, from_settings, to_settings
from core.season.engine.outcomes import Outcome
from core.season.infer.schedule import LISTED_ONLY
from core.season.rules.stages import MAX_MEETINGS

from .session import current_analysis, follow, keep, tell
from .text import plain
from .widgets import keep_in_link

_IN_LINK = "rules"
_MOST_LISTED = 6


def analysis_with_rules() -> Analysis:
    """The current analysis, for a page that depends on the rules. Those of a link are put in force once."""
    if "link_read" not in st.session_state:
        st.session_state["link_read"] = True
        if _IN_LINK in st.query_params:
            follow(current_analysis().with_rules(from_settings(st.query_params[_IN_LINK])).league)
    analysis = current_analysis()
    own = analysis.rulebook.own
    # A link cannot carry an upload, so it does not carry an upload's rules.
    keep_in_link(_IN_LINK, to_settings(own, indent=None) if own and analysis.league.code else "")
    return analysis


def set_rules(rules: Rules) -> None:
    analysis = current_analysis()
    keep(analysis.with_rules(rules).league, f"Rules: {rules_changed(analysis.rules, rules)}")


def meetings_label(meetings: int | None) -> str:
    named = {None: "As the data suggest", LISTED_ONLY: "Only the listed matches", 1: "Once", 2: "Twice"}
    return named.get(meetings, f"{meetings} times")


def ask_schedule(season: Season) -> None:
    """Where the data cannot tell how long the season is, ask, and show nothing more until that is answered."""
    if not season.question:
        return
    st.warning(season.question)
    answers = {1: "The whole season: each pair meets once", 2: "Half: each pair meets twice"}
    with st.container(horizontal=True):
        for meetings, label in answers.items():
            st.button(label, on_click=set_rules, args=(replace(season.rules, meetings=meetings),))
    st.stop()


def ask_about_fixtures(analysis: Analysis) -> None:
    """For a page about the fixtures left, which also takes data that make no table."""
    if analysis.tables.makes_a_season:
        ask_schedule(analysis.season)


def show_schedule(season: Season) -> None:
    """Say what was assumed about the schedule, beside a way to change it."""
    ask_schedule(season)
    for notice in season.format_notices:
        st.info(plain(notice))
    if not season.notices:
        return
    note, choice = st.columns([3, 1], vertical_alignment="center")
    note.info(plain(" ".join(season.notices)))
    choices = range(len(season.league_stages) > 1, MAX_MEETINGS + 1)

    def take() -> None:
        try:
            set_rules(replace(season.rules, meetings=st.session_state["meetings"]))
        except TouchlineError as problem:
            tell(str(problem))

    st.session_state["meetings"] = season.meetings
    choice.selectbox("Each pair meets", choices, format_func=meetings_label, key="meetings", on_change=take)


def show_overdue(season: Season) -> None:
    overdue = season.overdue
    if names := [f"{home} v {away}" for home, away in overdue.names(overdue.sides.T)]:
        st.caption(plain(f"No result in the data: {first_few(names, _MOST_LISTED)}."))


def show_rules(season: Season) -> None:
    st.caption(plain(season.describe_rules()))
    show_overdue(season)
    st.page_link(
        Path(__file__).parents[1] / "rules.py", label=":primary[Change the rules, add a deduction or award a walkover]"
    )


def pick_zone(season: Season, default: Outcome, key: str) -> Outcome:
    zones = {zone.name: zone for zone in season.targets}
    return zones[
        st.radio(
            "Zone",
            zones,
            list(zones).index(default.name),
            plain,
            key,
            horizontal=True,
            label_visibility="collapsed",
            bind="query-params",
        )
    ]
