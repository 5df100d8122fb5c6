"""Start a league, and name, download or delete the one on show."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from core import Analysis, TouchlineError, league_of_teams
from core.analysis.keeping import Keeping
from core.league.fixture_list import season_from
from core.league.value import checked_name
from core.season import Rules
from core.season.rules.stages import Knockout, Table
from pages.ui.drawing_up import TYPED, ask_draw, ask_schedule
from pages.ui.formats import TEMPLATES, Usual, ask_format
from pages.ui.history import offer_undo, show_history
from pages.ui.saving import offer_deletion, offer_download
from pages.ui.session import current_analysis, keep, on_show, start, tell
from pages.ui.text import plain
from pages.ui.uploads import offer_paste
from pages.ui.widgets import titled

RESULTS = Path(__file__).with_name("results.py")
MEETINGS = {1: "Once", 2: "Twice", 3: "Three times", 4: "Four times"}
ONE_TABLE = "League"


def draw_up(key: str, last: Keeping | None = None) -> None:
    """The questions for a new competition, or for the season after the `last`.

    It is no form, so that nothing typed is lost by a click elsewhere.
    """
    left, right = st.columns(2, gap="medium")
    with left:
        name, listed = (last.following_name, "\n".join(last.scorebook.teams)) if last else ("", "")
        name = st.text_input("Name of the league", name, key=f"{key}-name", placeholder="Sunday League", **TYPED)
        example = "Rovers\nAthletic\nWanderers\nTown"
        listed = st.text_area("Teams, one on each line", listed, 230, key=f"{key}-teams", placeholder=example, **TYPED)
        teams = [" ".join(line.split()) for line in listed.splitlines() if line.strip()]
    try:
        with right:
            rules = choose_rules(key, max(len(teams), 2), last)
            first = rules.stages[0] if rules else Table()
            meetings = choose_meetings(key, rules, last)
            draw, schedule = ask_draw(key, teams, first), ask_schedule(key, len(teams), first, meetings)
            usual = last.following_season if last else season_from(schedule.start or current_analysis().cut_off.today)
            season = st.text_input("Season", key=f"{key}-season", placeholder=usual, **TYPED) or usual
        if not st.button("Draw up the fixtures", f"{key}-draw", type="primary"):
            return
        if last:
            start(last.next_season(name or "My league", teams, season, schedule, draw))
        else:
            start(league_of_teams(name or "My league", teams, season, schedule, rules, draw))
    except TouchlineError as problem:
        st.error(plain(problem))
    else:
        st.switch_page(RESULTS)


def choose_rules(key: str, teams: int, last: Keeping | None) -> Rules | None:
    """None stands for one table under the standard rules."""
    if last:
        return last.following_rules(teams)
    chosen = st.selectbox("Format", TEMPLATES, key=f"{key}-format", **TYPED)
    return None if chosen == ONE_TABLE else ask_format(chosen, teams, Usual())(Rules())


def choose_meetings(key: str, rules: Rules | None, last: Keeping | None) -> int:
    """How often each pair meets, unless the format has asked that already, or has no table."""
    if rules and (not last or isinstance(rules.stages[0], Knockout)):
        return rules.meetings or 1
    usual = list(MEETINGS).index(last.meetings if last and last.meetings in MEETINGS else 2)
    return st.selectbox("Each pair meets", MEETINGS, usual, MEETINGS.__getitem__, f"{key}-meetings", **TYPED)


def start_one() -> None:
    st.subheader("Start a league", anchor=False)
    st.caption("Or a cup, or groups and a knockout.")
    by_teams, by_text, by_file = st.tabs(["From its teams", "From pasted results", "From a file or an open league"])
    with by_teams:
        draw_up(f"new-{on_show().key}")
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
        draw_up(f"next-{opened.key}-{hash(tuple(analysis.keeping.scorebook.teams))}", analysis.keeping)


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
