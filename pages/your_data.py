"""What was read, what was changed or set aside, and the names that may be one team."""

import pandas as pd
import streamlit as st

from core import Answers
from core.basics.text import counted, listed, long_date
from core.reading.summary import evidence, never_met
from core.report.provenance import GOALS_ALONE
from pages.ui.questions import choose_columns, choose_encoding, offer_fresh_start, offer_template, role_label
from pages.ui.session import add_answers, current_analysis
from pages.ui.tables import day, table
from pages.ui.text import plain
from pages.ui.widgets import answer, titled

OFFERED = 12  # merges on show at once

analysis = current_analysis()
reading, matches = analysis.reading, analysis.reading.matches
uploaded = not analysis.league.code or bool(analysis.league.on_top)


def merge(*pairs: tuple[str, str]) -> None:
    add_answers(Answers(merge=pairs))


titled("Your data", analysis.league.name)
seasons = analysis.data.seasons_read()
dates = f", from {long_date(seasons['first'].min())} to {long_date(seasons['last'].max())}" if matches.dated else ""
kinds = [
    counted(rows.sum(), kind) for kind, rows in (("result", matches.played), ("fixture", ~matches.played)) if rows.any()
]
answer(f"{listed(kinds)} between {counted(len(matches.teams), 'team')}{dates or ', with no dates'}.")
if found := [f"{name} ({counted(rows, 'match', 'matches')})" for name, rows in evidence(matches).items()]:
    st.markdown(f"Also found: {listed(found)}.")
else:
    st.markdown(GOALS_ALONE)
if matches.notices:
    st.info("\n".join(f"- {plain(notice)}" for notice in matches.notices))
for index, file in enumerate(analysis.league.own_files):
    choose_encoding(file, index)

if offered := reading.near_names[:OFFERED]:
    st.subheader("Are these the same team?", anchor=False)
    st.caption("They look alike and never meet. They stay two teams unless you merge them.")
    for index, (old, new) in enumerate(offered):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Merge", key=f"merge-{index}", on_click=merge, args=[(old, new)])
            st.markdown(f"**{plain(old)}** into **{plain(new)}**")
    if 1 < len(offered) == len({name for pair in offered for name in pair}) / 2:  # no name is in two offers
        st.button(f"Merge these {len(offered)}", type="primary", on_click=merge, args=offered)
    if len(reading.near_names) > OFFERED:
        st.caption(f"{len(reading.near_names) - OFFERED} more are listed under Teams.")

names = ["Seasons", "Matches", "Teams", "Lines noted", *(["Columns"] if uploaded else [])]
tabs = dict(zip(names, st.tabs(names, key="about", on_change="rerun"), strict=True))

if tabs["Seasons"].open:
    with tabs["Seasons"]:
        labels = {"first": day("From"), "last": day("To"), "knockout": "Outside the table"}
        table(seasons, "seasons", {name: labels.get(name, name.capitalize()) for name in seasons})

if tabs["Matches"].open:
    with tabs["Matches"]:
        frame = analysis.data.matches_read()
        shown = [name for name in frame if name != "date" or matches.dated]
        table(frame, "matches", {name: day("Date") if name == "date" else role_label(name) for name in shown})

if tabs["Teams"].open:
    with tabs["Teams"]:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            one = st.selectbox("Merge this team", matches.teams, None, placeholder="Choose a name")
            others = never_met(matches, one) if one else []
            other = st.selectbox("into", others, None, placeholder="A team that it never meets")
            st.button("Merge them", disabled=not (one and other), on_click=merge, args=[(one, other)])
        teams = pd.Series(matches.names(matches.sides.ravel())).value_counts().sort_index()
        teams = teams.rename_axis("team").reset_index(name="matches")
        teams["like"] = teams["team"].map(dict(reading.near_names))
        table(teams, "teams", {"team": "Team", "matches": "Matches", "like": "Looks like"})

if tabs["Lines noted"].open:
    with tabs["Lines noted"]:
        lines = analysis.data.lines_noted()
        if lines.empty:
            st.markdown("Every line was read as it stands.")
        else:
            table(lines, "lines-noted", {"file": "File", "line": "Line", "what": "What happened"})

if uploaded and tabs["Columns"].open:
    with tabs["Columns"]:
        layout = reading.layouts[0]
        if len(reading.layouts) > 1:
            layout = st.selectbox("File", reading.layouts, format_func=lambda layout: layout.name)
        if layout.roles:
            choose_columns(layout)
        else:
            st.markdown("This is a grid of results. Its first rows were taken as:")
            st.dataframe(layout.preview, hide_index=True)

offer_fresh_start()
if not uploaded:
    st.subheader("Use your own league", anchor=False)
    st.markdown("Upload or paste its results in the sidebar. Most spreadsheets and downloads work as they are.")
    offer_template()
