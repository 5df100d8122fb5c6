"""Start a league, and name, download or delete the one on show."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st

from core import Analysis, League, TouchlineError, league_of_teams
from core.league import Schedule
from core.league.fixture_list import season_from
from core.league.value import checked_name
from pages.ui.history import offer_undo, show_history
from pages.ui.saving import offer_deletion, offer_download
from pages.ui.session import current_analysis, keep, on_show, start, tell
from pages.ui.text import plain
from pages.ui.uploads import offer_paste
from pages.ui.widgets import titled

RESULTS = Path(__file__).with_name("results.py")
MEETINGS = {1: "Once", 2: "Twice", 3: "Three times", 4: "Four times"}
INTERVALS = {7: "Every week", 14: "Every two weeks", 1: "Every day", 3: "Every three days", 28: "Every four weeks"}


def draw_up(
    key: str, make: Callable[[str, list[str], str, Schedule], League], name: str, teams: str, season: str
) -> None:
    """The questions for a fixture list. It is no form, so that nothing typed is lost by a click elsewhere."""
    typed: dict[str, Any] = {"persist_state": "session"}
    left, right = st.columns(2, gap="medium")
    with left:
        name = st.text_input("Name of the league", name, key=f"{key}-name", placeholder="Sunday League", **typed)
        example = "Rovers\nAthletic\nWanderers\nTown"
        teams = st.text_area("Teams, one on each line", teams, 230, key=f"{key}-teams", placeholder=example, **typed)
    with right:
        meetings = st.selectbox("Each pair meets", MEETINGS, 1, MEETINGS.__getitem__, f"{key}-meetings", **typed)
        help = "Leave it empty for a list of rounds without dates. Any match can be moved later."
        first_day = st.date_input(
            "First round, if you want dates", None, key=f"{key}-start", help=help, format="DD/MM/YYYY", **typed
        )
        days_apart = st.selectbox(
            "Rounds", INTERVALS, 0, INTERVALS.__getitem__, f"{key}-days", disabled=not first_day, **typed
        )
        usual = season or season_from(first_day or current_analysis().cut_off.today)
        season = st.text_input("Season", key=f"{key}-season", placeholder=usual, **typed) or usual
    if st.button("Draw up the fixtures", f"{key}-draw", type="primary"):
        try:
            start(make(name or "My league", teams.splitlines(), season, Schedule(meetings, first_day, days_apart)))
        except TouchlineError as problem:
            st.error(plain(problem))
        else:
            st.switch_page(RESULTS)


def start_one() -> None:
    st.subheader("Start a league", anchor=False)
    by_teams, by_text, by_file = st.tabs(["From its teams", "From pasted results", "From a file or an open league"])
    with by_teams:
        draw_up(f"new-{on_show().key}", league_of_teams, "", "", "")
    with by_text:
        offer_paste(f"pasted-here-{st.session_state['upload_turn']}", can_add=False)
    with by_file:
        st.markdown(
            "- **Results in a spreadsheet:** upload the file in the sidebar. Most work as they are.\n"
            "- **A league file** that you downloaded from Touchline: upload it there too. It opens as a league of "
            "its own, and never replaces one.\n"
            "- **A professional league:** pick it in the sidebar, and type the newest scores on *Results*."
        )


def look_after(analysis: Analysis) -> None:
    opened, league = on_show(), analysis.league
    st.page_link(RESULTS, label=":primary[Type this week's scores]")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = f"name-{opened.key}-{league.name}"
        st.text_input("Name", league.name, key=key, on_change=rename_league, args=[key], width=360)
        offer_download("page")
        offer_undo("page")
        if opened.is_own or league.own_files:
            offer_deletion(opened.key, league.name)
    if not opened.store:
        st.caption("Nothing is saved on this server. Let this browser keep the league, or download it.")
    elif opened.is_saved:
        st.caption(f"Every change is saved on this computer, in {plain(opened.store.path(opened.key))}.")
    else:
        st.caption("It will be saved on this computer as soon as you change anything in it.")
    show_history("page")
    with st.expander("Rename a team"):
        rename_team(analysis)
    with st.expander("Start the next season"):
        st.caption(
            "It becomes a league of its own, with these rules, and its forecasts learn from all of these results."
        )
        teams = "\n".join(analysis.keeping.scorebook.teams)
        draw_up(
            f"next-{opened.key}-{hash(teams)}",
            analysis.keeping.next_season,
            analysis.keeping.following_name,
            teams,
            analysis.keeping.following_season,
        )


def rename_league(key: str) -> None:
    try:
        keep(replace(on_show().league, name=checked_name(st.session_state[key], "league")))
    except TouchlineError as problem:
        tell(str(problem))


def rename_team(analysis: Analysis) -> None:
    st.caption("Its results, deductions, adjustment and what-if results go with it, in every season.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        old = st.selectbox("Team", analysis.keeping.scorebook.teams, None, placeholder="Choose a team")
        new = st.text_input("New name", key=f"new-name-{old}")
        pressed = st.button("Rename", disabled=not old)
    if pressed and old:
        try:
            keep(analysis.with_team_renamed(old, new).league)
        except TouchlineError as problem:
            st.error(plain(problem))
        else:
            tell(f"{old} is now {new}.")
            st.rerun()


analysis = current_analysis()
if analysis.league.is_sample and not on_show().is_own:
    titled("Manage leagues", "Run your league here").caption("Fixtures, results, the table and forecasts, all season.")
else:
    titled("Manage leagues", analysis.league.name)
    look_after(analysis)
start_one()
