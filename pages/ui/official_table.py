"""Check against the official table: the user pastes one, and takes its differences as deductions."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from core import TouchlineError
from core.basics.text import counted, listed, long_date
from core.season.official_table.check import Check, Difference

from .session import current_analysis, keep
from .tables import table
from .text import plain

_FIGURES = {
    "team": "Team",
    "as_pasted": "As pasted",
    "played": "Played here",
    "official_played": "Played officially",
    "points": "Points here",
    "official_points": "Points officially",
}
_MOST_SHOWN = 6  # faults in the results; the rest are folded away


def check_official_table() -> None:
    analysis = current_analysis()
    if not analysis.season.has_table:
        return
    st.subheader("Check against the official table", anchor=False)
    newest = analysis.tables.newest_season.snapshot.newest
    up_to = f", up to {long_date(newest)}" if newest else ""
    st.caption(f"Finds deductions and results that are missing here. It uses all of this season's results{up_to}.")
    with st.form("official-table", border=False):
        pasted = st.text_area(
            "Copy the table from the league's website, and paste it here",
            key=f"official-table-{analysis.title}",
            placeholder="1  Rovers  12  9  2  1  30  11  +19  29\n2  Athletic  12  8  1  3  24  13  +11  22",
            persist_state="session",
        )
        st.form_submit_button("Check")
    if not pasted.strip():
        return
    try:
        check = analysis.rulebook.check_table(pasted)
    except TouchlineError as problem:
        st.error(plain(problem))
    else:
        _report(check)


def _report(check: Check) -> None:
    if not check.differences:
        st.success(f"The two tables agree on {counted(len(check.figures), 'team')}.")
    if check.absent:
        st.warning(plain(f"Not found in the pasted table, and so not checked: {listed(check.absent)}."))
    if check.strangers:
        st.warning(plain(f"In the pasted table, and not in this season: {listed(check.strangers)}."))
    _offer_deductions([one for one in check.differences if one.deduction])
    _list_faults([one for one in check.differences if not one.deduction])
    with st.expander("Both tables, side by side"):
        table(check.figures.dropna(axis=1, how="all"), "official-table", _FIGURES)


def _offer_deductions(differences: Sequence[Difference]) -> None:
    for one in differences:
        points = counted(abs(one.deduction), "point")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(_line(one))
            if st.button(f"Deduct {points}" if one.deduction > 0 else f"Add {points}", key=f"deduct-{one.team}"):
                _take([one])
    if len(differences) > 1 and st.button(f"Apply all {len(differences)}", type="primary"):
        _take(differences)


def _list_faults(differences: Sequence[Difference]) -> None:
    if not differences:
        return
    st.warning(
        f"The results of {counted(len(differences), 'team')} differ, which no deduction can mend. "
        "If a match was not played, award it instead."
    )
    with st.expander("The results that differ", expanded=len(differences) <= _MOST_SHOWN):
        st.markdown("\n".join(f"- {_line(one)}" for one in differences))
    st.page_link(Path(__file__).parents[1] / "results.py", label=":primary[Add or correct results]")


def _line(difference: Difference) -> str:
    return f"**{plain(difference.team)}:** {plain(difference.explanation)}"


def _take(differences: Sequence[Difference]) -> None:
    try:
        keep(current_analysis().rulebook.league_with_deductions(differences))
    except TouchlineError as problem:
        st.error(plain(problem))
    else:
        st.rerun()
