"""What the reader asks about an upload, and the visitor's answers."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
import streamlit as st

from core import Answers, TouchlineError
from core.reading import File
from core.reading.formats.sheets import needs_encoding
from core.reading.problems import AmbiguousDates, BadLines, Doubt, Layout, Question, SeveralSheets, UnknownColumns
from core.reading.side import KINDS, kind_of

from .session import add_answers, current_league, keep
from .tables import download
from .text import plain

_MAIN_ROLES = ("date", "home", "away", "score", "home_goals", "away_goals")
_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "mac-roman": "Western European, from a Mac",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}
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
    "match_id": "Match number",
    "side": "Home or away",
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


def put_problem(problem: TouchlineError, number: int = 0) -> None:
    """Say why a file is not read yet, with the means to put it right. `number` tells several such apart."""
    is_question = isinstance(problem, AmbiguousDates | SeveralSheets | UnknownColumns)
    (st.info if is_question else st.error)(plain(problem))
    if isinstance(problem, AmbiguousDates):
        choose_date_order(problem.file, number)
    elif isinstance(problem, SeveralSheets):
        choose_sheets(problem.file, problem.sheets)
    elif isinstance(problem, UnknownColumns) and problem.layout:
        choose_kind(problem.file)
        choose_columns(problem.layout, f"unknown-columns-{number}")
    elif isinstance(problem, BadLines):
        st.markdown("Correct the file and upload it again, or leave out the lines that cannot be read.")
        skip = (Answers(skip_bad_lines=True), problem.file)
        st.button("Go on without those lines", f"skip-{number}", type="primary", on_click=add_answers, args=skip)
        if problem.layout and problem.layout.roles:
            with st.expander("The wrong columns were read"):
                choose_columns(problem.layout, f"wrong-columns-{number}")
    if not isinstance(problem, AmbiguousDates | SeveralSheets):
        for index, file in enumerate([problem.file] if isinstance(problem, Question) else current_league().files):
            choose_encoding(file, f"{number}-{index}")
        if not number:
            offer_template()


def put_doubts(doubts: Sequence[Doubt]) -> None:
    """Put each doubt with its remedies, and with the answer that the file is right."""
    for index, doubt in enumerate(doubts):
        with st.container(border=True):
            st.markdown(plain(doubt.message))
            row = st.container(horizontal=True)
            choices = {**doubt.remedies, "The file is right": Answers(settled=(doubt.subject,))}
            for place, (label, answers) in enumerate(choices.items()):
                row.button(plain(label), f"doubt-{index}-{place}", on_click=add_answers, args=[answers])
            if doubt.layout:
                with st.expander("Choose other columns"):
                    choose_columns(doubt.layout, f"columns-{index}")
    if len(doubts) > 1:
        right = Answers(settled=tuple(doubt.subject for doubt in doubts))
        st.button("The file is right on all of these", on_click=add_answers, args=[right], type="tertiary")


def choose_league_to_open(names: Sequence[str], largest: str | None) -> None:
    with st.container(border=True):
        st.markdown("These results are of several leagues. Which is yours? The sidebar will still offer the others.")
        row = st.container(horizontal=True, vertical_alignment="bottom")
        chosen = row.selectbox("League to open on", names, names.index(largest) if largest in names else 0)
        row.button("Open on this league", type="primary", on_click=add_answers, args=[Answers(competition=chosen)])


def choose_date_order(about: File | None = None, number: int = 0) -> None:
    """For one file or, with none, for the whole league."""
    row = st.container(horizontal=True)
    for order, label in (("day-first", "Day first: 31/12"), ("month-first", "Month first: 12/31")):
        row.button(label, f"{order}-{number}", on_click=add_answers, args=(Answers(date_order=order), about))


def choose_sheets(file: File, titles: Sequence[str]) -> None:
    label = f"Sheets of {plain(file.name)} to read"
    sheets = st.multiselect(label, titles, file.answers.sheet or titles[:1], help="Several make one history.")
    chosen = (Answers.of(sheet=sheets), file)
    st.button(
        "Read these sheets",
        f"sheets-{file.name}",
        type="primary",
        disabled=not sheets,
        on_click=add_answers,
        args=chosen,
    )


def choose_kind(file: File) -> None:
    kinds, key = list(KINDS), f"kind-{file.name}-{file.answers.kind}"

    def change() -> None:  # the columns that were chosen are another kind's
        other = replace(file, answers=replace(file.answers, kind=st.session_state[key], columns=()))
        keep(current_league().replacing(file, None).with_file(other))

    now = kinds.index(kind_of(file))
    st.radio(f"{plain(file.name)} holds", kinds, now, KINDS.__getitem__, key=key, on_change=change, horizontal=True)


def choose_encoding(file: File, place: int | str) -> None:
    """Offer the encodings, where a file's letters depend on the choice."""
    if not needs_encoding(file):
        return
    names, key = list(_ENCODINGS), f"encoding-{place}-{file.name}-{file.answers.encoding}"
    st.selectbox(
        f"If the names in {plain(file.name)} look wrong, choose its alphabet",
        names,
        names.index(file.answers.encoding) if file.answers.encoding in names else None,
        lambda name: f"{_ENCODINGS[name]} ({name})" if name != "utf-8" else _ENCODINGS[name],
        key=key,
        placeholder="Guessed",
        width=420,
        on_change=lambda: add_answers(Answers(encoding=st.session_state[key]), file),
    )


def offer_template() -> None:
    st.markdown("**A layout that always works:** one row a match, with the goals left empty until it is played.")
    st.dataframe(_TEMPLATE, hide_index=True, width="content")
    download(_TEMPLATE, "template", "Download this template")


def offer_fresh_start() -> None:
    league = current_league()
    fresh = replace(league, answers=Answers()).with_files(lambda file: replace(file, answers=Answers()))
    if league != fresh:
        help = "Undo every merge, every answer, and every choice of columns, sheets and dates."
        st.button("Forget my answers", on_click=keep, args=[fresh], help=help)


def choose_columns(layout: Layout, key: str = "columns") -> None:
    """A preview of the table, and a picker for each role that opens on the reader's guess."""
    st.dataframe(layout.preview, hide_index=True)
    headers, chosen = ["", *layout.preview], {}
    of_results = set(_MAIN_ROLES) <= set(layout.roles)
    main = list(_MAIN_ROLES if of_results else layout.roles)

    def pickers(roles: list[str]) -> None:
        for start in range(0, len(roles), 3):
            for role, column in zip(roles[start : start + 3], st.columns(3), strict=False):
                guess = headers.index(layout.columns.get(role, ""))
                chosen[role] = column.selectbox(role_label(role), headers, guess, lambda header: header or "(none)")

    with st.form(key, border=False):
        if of_results:
            st.caption(
                "Check the two teams, and either one score column or a column for each side's goals. For a file with "
                "a row for each team, choose its Team, Goals for, and Opponent or Match number under More columns."
            )
        pickers(main)
        if of_results:
            with st.expander("More columns"):
                pickers([role for role in layout.roles if role not in main])
        if st.form_submit_button("Read with these columns", type="primary"):
            add_answers(layout.choices(chosen), layout.file)
            st.rerun()
