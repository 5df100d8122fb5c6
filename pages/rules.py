"""The league's rules: on show, open to change, and saved to a settings file."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import date
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from core import MAX_GOALS, TouchlineError
from core.names import long_date
from core.season import (
    MAX_DEDUCTION,
    MAX_MEETINGS,
    MAX_POINTS,
    TIE_BREAKS,
    ZONE_KINDS,
    Award,
    Deduction,
    Rules,
    Zone,
    from_settings,
    preset,
    presets,
    to_settings,
)
from pages.ui.official_table import check_official_table
from pages.ui.rules import (
    analysis_with_rules,
    meetings_label,
    set_rules,
    show_overdue,
)
from pages.ui.tables import table
from pages.ui.text import plain
from pages.ui.widgets import answer, heading

INFER = "Work it out from the data"
DAYS = (date(1870, 1, 1), date(2100, 1, 1))
ZONES = {
    "name": st.column_config.TextColumn("Zone", required=True),
    "first": st.column_config.NumberColumn("First place", step=1, required=True),
    "last": st.column_config.NumberColumn("Last place", step=1, required=True),
    "kind": st.column_config.SelectboxColumn("Kind", options=ZONE_KINDS, default="other", required=True),
}
STANDINGS = {
    "position": "Place",
    "team": "Team",
    "played": "Played",
    "won": "Won",
    "drawn": "Drawn",
    "lost": "Lost",
    "goals_for": "For",
    "goals_against": "Against",
    "goal_difference": "Difference",
    "deducted": "Deducted",
    "points": "Points",
}


def apply(change: Callable[[], Rules]) -> None:
    """Put changed rules in force, or say why they cannot be."""
    try:
        set_rules(change())
    except TouchlineError as error:
        st.error(plain(error))
    else:
        st.session_state["rules_edits"] = edits + 1
        st.rerun()


def entries(field: str, lines: Sequence[str]) -> None:
    """List the deductions or awards, each with a button that removes it."""
    items = getattr(rules, field)
    for index, (item, line) in enumerate(zip(items, lines, strict=True)):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(line + (f", {long_date(item.date)}" if item.date else "") + f" ({item.season})" * bool(item.season))
            if st.button("Remove", key=f"remove-{field}-{index}", type="tertiary"):
                apply(partial(replace, rules, **{field: items[:index] + items[index + 1 :]}))


def deductions() -> None:
    st.subheader("Deductions", anchor=False)
    entries("deductions", [f"{item.team}: {-item.points:+} points" for item in rules.deductions])
    with st.form(f"deduction-{edits}"):
        team = st.selectbox("Team", teams)
        how_many, when = st.columns(2)
        points = how_many.number_input("Points off", -MAX_DEDUCTION, MAX_DEDUCTION, 3, help="Negative gives them back.")
        day = when.date_input("From", None, *DAYS, help="Leave it empty to count from the start.", format="DD/MM/YYYY")
        if st.form_submit_button("Add deduction"):
            apply(lambda: replace(rules, deductions=(*rules.deductions, Deduction(team, points, label, day))))


def awards() -> None:
    st.subheader("Walkovers and awarded results", anchor=False)
    entries("awards", [f"{item.home} {item.home_goals}–{item.away_goals} {item.away}" for item in rules.awards])
    first, second = teams[:2]
    with suppress(TouchlineError):  # it is shown below the forms
        show_overdue(season := analysis.season)
        if len(season.overdue):
            first, second = league.names(season.overdue.sides[:, 0])
    with st.form(f"award-{edits}"):
        left, right = st.columns(2)
        home, away = (
            left.selectbox("Home team", teams, teams.index(first)),
            right.selectbox("Away team", teams, teams.index(second)),
        )
        goals = left.number_input("Home goals", 0, MAX_GOALS, 3), right.number_input("Away goals", 0, MAX_GOALS, 0)
        tip = "Needed only where these teams meet more than once at this ground."
        day = left.date_input("Match date", None, *DAYS, help=tip, format="DD/MM/YYYY")
        if st.form_submit_button("Award result"):
            apply(lambda: replace(rules, awards=(*rules.awards, Award(home, away, *goals, label, day))))


def competition() -> None:
    st.subheader("Points, ties, schedule and zones", anchor=False)
    with st.form(f"competition-{edits}"):
        changes: dict[str, Any] = {"name": st.text_input("Name of these rules", rules.name, max_chars=60)}
        for column, result in zip(st.columns(3), ("win", "draw", "loss"), strict=True):
            changes[result] = column.number_input(f"Points for a {result}", 0, MAX_POINTS, getattr(rules, result))
        tip = "Used in the order chosen. Teams that are still level share their places."
        ties = st.multiselect("Tie-breaks", TIE_BREAKS, rules.tie_breaks, TIE_BREAKS.__getitem__, help=tip)
        waits = st.checkbox("Use head-to-head only once all those matches are played", rules.head_to_head_waits)
        often = [INFER, *range(MAX_MEETINGS + 1)]
        meetings = st.selectbox(
            "Each pair meets", often, 0 if rules.meetings is None else rules.meetings + 1, meetings_label
        )
        zones = st.data_editor(
            pd.DataFrame(map(asdict, rules.zones), columns=list(ZONES)),
            num_rows="dynamic",
            hide_index=True,
            column_config=ZONES,
            key=f"zones-{edits}",
        )
        st.caption("Places count from the top, or from the bottom when negative: -3 to -1 is the last three.")
        if st.form_submit_button("Apply", type="primary"):
            changes |= {
                "tie_breaks": tuple(ties),
                "head_to_head_waits": waits,
                "meetings": None if meetings == INFER else meetings,
            }
            apply(lambda: replace(rules, zones=zones_of(zones), **changes))


def zones_of(edited: pd.DataFrame) -> tuple[Zone, ...]:
    if (edited := edited.dropna(how="all")).isna().any(axis=None):
        raise TouchlineError("Every zone needs a name, a first and last place, and a kind.")
    return tuple(Zone(name, int(first), int(last), kind) for name, first, last, kind in edited.itertuples(index=False))


def save_and_load() -> None:
    start, load = st.columns(2)
    names = {name: entry["name"] for name, entry in presets().items()}
    with start:
        chosen = st.selectbox("Start from a league's rules", names, None, names.__getitem__, key=f"preset-{edits}")
        if chosen:  # the league's own deductions and awards stay, whichever rules it borrows
            borrowed = preset(chosen, analysis.snapshot)
            apply(lambda: replace(borrowed, deductions=rules.deductions or borrowed.deductions, awards=rules.awards))
        with st.container(horizontal=True):
            st.download_button(
                "Save settings", to_settings(rules), "league-rules.json", "application/json", on_click="ignore"
            )
            if rules != analysis.automatic_rules and st.button("Undo all changes"):
                apply(lambda: analysis.automatic_rules)
    with load:
        if upload := st.file_uploader("Load saved settings", "json", key=f"settings-{edits}", max_upload_size=1):
            apply(lambda: from_settings(upload.getvalue()))


analysis = analysis_with_rules()
heading("League rules", adjusted=False)
rules, league, label = analysis.rules, analysis.snapshot.league, analysis.snapshot.label
teams = list(league.names(league.present))
edits = st.session_state.get("rules_edits", 0)  # in the widgets' keys, so that each change gives fresh forms

summary = st.container()
save_and_load()
left, right = st.columns(2, gap="medium")
with left:
    deductions()
with right:
    awards()
competition()

# Last, so that rules which no longer fit the data can still be mended above.
season = analysis.season
with summary:
    answer(plain(season.describe_rules()))
st.subheader("The table under these rules", anchor=False)
if season.has_table:
    table(season.table(), "table", STANDINGS)
check_official_table()
