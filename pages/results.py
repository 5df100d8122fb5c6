"""Type scores beside the fixtures, and watch the table."""

from pathlib import Path

import streamlit as st

from core import Analysis
from core.basics import TouchlineError
from core.basics.text import counted, listed
from core.league.scorebook import Line, Scorebook
from core.report.bracket import known_bracket_html
from core.report.tables.season_sheets import plain_sheet
from pages.ui.extra_match import EVERY_TEAM, offer_another_match
from pages.ui.history import offer_undo, show_history
from pages.ui.pictures import picture_button, picture_frame
from pages.ui.rule_editor.rulings import withdrawals
from pages.ui.saving import say_where_kept
from pages.ui.score_grid import score_grid
from pages.ui.session import current_analysis, keep, on_show
from pages.ui.tables import download
from pages.ui.text import plain
from pages.ui.ties import ask_about_misfit, ask_what_next
from pages.ui.widgets import titled

MY_LEAGUE = Path(__file__).with_name("my_league.py")
MOST_ON_SHOW = 60


def choose_lines(book: Scorebook) -> list[Line]:
    """One round, or all of one team's matches. The round stays where it is while its scores are typed."""
    labels, scope = list(book.rounds), (on_show().key, book.competition, book.season)
    if st.session_state.get("round_scope") != scope or st.session_state.get("round") not in labels:
        st.session_state.update(round_scope=scope, round=book.round_in_hand, matches_of=EVERY_TEAM)
    place = labels.index(st.session_state["round"])
    by_team = st.session_state.get("matches_of") in book.teams

    def step(label: str, icon: str, to: int) -> None:
        there = {"round": labels[to]} if 0 <= to < len(labels) and not by_team else {}
        st.button(
            label, f"stepping-{label}", icon=icon, on_click=st.session_state.update, args=[there], disabled=not there
        )

    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = st.selectbox("Round", labels, key="round", disabled=by_team, persist_state="session")
        team = st.selectbox("Team", [EVERY_TEAM, *book.teams], key="matches_of", persist_state="session")
    with st.container(horizontal=True, vertical_alignment="center"):
        step("Earlier", ":material/chevron_left:", place - 1)
        step("Later", ":material/chevron_right:", place + 1)
        offer_undo("results")
        st.toggle("Times and grounds", key="times_and_grounds", persist_state="session")
    if not by_team:
        return book.rounds[label]
    return [line for lines in book.rounds.values() for line in lines if team in (line.match.home, line.match.away)]


def show_disputes(analysis: Analysis, disputed: list[Line]) -> None:
    def settle(line: Line, ours: bool) -> None:
        resolved, now = current_analysis().data.resolved, line.now
        seen = line.entry(now.goals, now.status, now.date, now.shoot_out, now.extra_time)
        keep(resolved.with_records("entries", {line.match: seen if ours else None}))

    source = "openfootball" if analysis.league.is_open else "The file"
    st.warning(f"{source} now disagrees with {counted(len(disputed), 'result')} that you typed. Yours count for now.")
    for place, line in enumerate(disputed[:MOST_ON_SHOW]):
        ours, theirs = (
            "{}–{}".format(*goals) if goals else line.now.status for goals in (line.now.goals, line.listed_goals)
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{plain(line.match.home)} v {plain(line.match.away)}**", width="content")
            st.button(f"Keep my {ours}", f"ours-{place}", on_click=settle, args=(line, True))
            st.button(f"Take its {theirs}", f"theirs-{place}", on_click=settle, args=(line, False))


def show_bracket(analysis: Analysis) -> None:
    picture_frame("bracket").html(known_bracket_html(analysis.season))
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        download(lambda: analysis.season.ties().rename(columns=str.capitalize), "ties")
        picture_button("bracket", "The bracket", adjusted=False, of=analysis)


def show_table(analysis: Analysis) -> None:
    season = analysis.season
    standings = plain_sheet(season, ())
    picture_frame("table").html(standings.html())
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        download(standings.frame, "table")
        picture_button("table", "The table", adjusted=False, of=analysis)
    st.caption(plain(season.describe_rules()))


analysis = current_analysis().keeping.whole_season
with titled("Results", analysis.title):
    st.caption("Type a score and it counts at once. Tab or Enter goes to the next box.")
book, has_season = analysis.keeping.scorebook, analysis.tables.has_season
with st.container():  # so that the grid keeps its place, and the cursor, as these come and go
    if analysis.league.is_sample and not on_show().is_own:
        st.page_link(MY_LEAGUE, label=":primary[This is the sample. Start a league of your own]")
    if not on_show().store or on_show().failure:
        say_where_kept("results")
    if disputed := book.disputed:
        show_disputes(analysis, disputed)
    if misfit := analysis.ties.misfit():
        ask_about_misfit(analysis, misfit)
rounds = [this.stage.name for this in analysis.season.knockouts.values()] if has_season else []
left, right = st.columns([1, 1] if rounds else [3, 2], gap="medium")
with left:
    lines = choose_lines(book)
    if len(lines) > MOST_ON_SHOW and st.session_state["matches_of"] == EVERY_TEAM:
        st.caption(f"These are the first {MOST_ON_SHOW} of {len(lines):,}. Pick a team to find the others.")
        lines = lines[:MOST_ON_SHOW]
    view = st.session_state["round"], st.session_state["matches_of"]
    score_grid(book, lines, view, has_season and analysis.rules.has_overtime)
    with st.container():
        if has_season and view[1] == EVERY_TEAM and (resting := analysis.ties.resting(view[0])):
            st.caption(plain(f"{'Byes' if view[0] in rounds else 'No match this round'}: {listed(resting)}."))
        if has_season:
            ask_what_next(analysis, view[0])
with right:
    try:
        if analysis.tables.makes_a_season and (view[0] in rounds or not analysis.season.has_table):
            show_bracket(analysis)
        elif analysis.tables.makes_a_season:
            show_table(analysis)
    except TouchlineError as misfit:
        st.error(f"{plain(misfit)} Correct a score, undo the change, or change the league's rules.")
with left:
    offer_another_match(book)
    with st.expander("A team withdraws", key="withdrawing", on_change="rerun") as box:
        if box.open:
            withdrawals(analysis)
    show_history("results")
