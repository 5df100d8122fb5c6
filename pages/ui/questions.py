"""What the reader asks about an upload, and the visitor's answers."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from core import Answers, TouchlineError
from core.reading import ROLES, AmbiguousDates, BadLines, Layout, SeveralSheets, UnknownColumns

from .session import change_answers, change_league, current_league
from .tables import download
from .text import plain

_MAIN_ROLES = ("date", "home", "away", "score", "home_goals", "away_goals")
_LABELS = {
    "home": "Home team",
    "away": "Away team",
    "score": "Score, such as 2-1",
    "match": "Both teams in one cell",
    "time": "Kick-off time",
    "neutral": "Neutral venue",
    "knockout": "Cup tie or play-off",
    "home_xg": "Home xG",
    "away_xg": "Away xG",
    "odds_home": "Home odds",
    "odds_draw": "Draw odds",
    "odds_away": "Away odds",
}
_TEMPLATE = pd.DataFrame(
    [
        ("2025-08-16", "Rovers", "Athletic", "2", "1"),
        ("2025-08-16", "Wanderers", "Town", "0", "0"),
        ("2025-08-23", "Athletic", "Wanderers", "1", "3"),
        ("2025-08-23", "Town", "Rovers", "2", "2"),
        ("2025-08-30", "Rovers", "Wanderers", "", ""),
        ("2025-08-30", "Athletic", "Town", "", ""),
    ],
    columns=["Date", "Home team", "Away team", "Home goals", "Away goals"],
)


def role_label(role: str) -> str:
    return _LABELS.get(role, role.replace("_", " ").capitalize())


def ask(problem: TouchlineError) -> None:
    """Say why the files are not read yet, with the means to put it right."""
    question = isinstance(problem, AmbiguousDates | SeveralSheets | UnknownColumns)
    st.header("One question about your file" if question else "Your file cannot be read yet", anchor=False)
    (st.info if question else st.error)(plain(problem))
    if isinstance(problem, AmbiguousDates):
        row = st.container(horizontal=True)
        for order, label in (("day-first", "Day first: 31/12"), ("month-first", "Month first: 12/31")):
            row.button(label, on_click=change_answers, kwargs={"date_order": order})
    elif isinstance(problem, SeveralSheets):
        sheets = st.multiselect("Sheets to read", problem.sheets, problem.sheets[:1], help="Several make one history.")
        chosen = {"sheets": (*current_league().answers.sheets, *sheets)}
        st.button("Read these sheets", type="primary", disabled=not sheets, on_click=change_answers, kwargs=chosen)
    elif isinstance(problem, UnknownColumns):
        choose_columns(problem.layout)
    elif isinstance(problem, BadLines):
        st.markdown("Correct the file and upload it again, or leave those lines out. *Your data* will list them.")
        st.button("Go on without those lines", type="primary", on_click=lambda: change_answers(skip_bad_lines=True))
        if problem.layout and problem.layout.adjustable:
            with st.expander("The wrong columns were read"):
                choose_columns(problem.layout)
    if not isinstance(problem, AmbiguousDates | SeveralSheets):
        offer_template()
    offer_fresh_start()


def offer_template() -> None:
    st.markdown("**A layout that always works:** one row a match, with the goals left empty until it is played.")
    st.dataframe(_TEMPLATE, hide_index=True, width="content")
    download(_TEMPLATE, "template", "Download this template")


def offer_fresh_start() -> None:
    league = current_league()
    files = tuple(replace(file, columns={}) for file in league.files)
    if league.answers != Answers() or league.files != files:
        st.button(
            "Forget my answers",
            on_click=lambda: change_league(files=files, answers=Answers()),
            help="Undo every merge and every choice of columns, sheets and dates.",
        )


def choose_columns(layout: Layout) -> None:
    """A preview of the table, and a picker for each role that opens on the reader's guess."""
    st.dataframe(layout.preview, hide_index=True)
    headers, chosen = ["", *layout.preview], {}

    def pickers(roles: list[str]) -> None:
        for start in range(0, len(roles), 3):
            for role, column in zip(roles[start : start + 3], st.columns(3), strict=False):
                guess = headers.index(layout.columns.get(role, ""))
                chosen[role] = column.selectbox(role_label(role), headers, guess, lambda header: header or "(none)")

    with st.form("columns", border=False):
        st.caption("Check the two teams, and either one score column or a column for each side's goals.")
        pickers(list(_MAIN_ROLES))
        with st.expander("More columns"):
            pickers([role for role in ROLES if role not in _MAIN_ROLES])
        if st.form_submit_button("Read with these columns", type="primary"):
            files, columns = current_league().files, layout.choices(chosen)
            change_league(files=tuple(replace(f, columns=columns) if f.name == layout.file else f for f in files))
            st.rerun()
