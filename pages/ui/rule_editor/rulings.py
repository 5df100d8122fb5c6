"""What the league decides off the pitch: deductions, awarded results and teams that withdraw."""

from collections.abc import Callable
from datetime import date
from typing import Any

import streamlit as st

from core import Analysis
from core.matches import MAX_GOALS
from core.season import Award, Deduction, Rules, Season, Withdrawal
from core.season.rules.stages import Table
from core.season.rules.value import MAX_DEDUCTION

from ..rules import show_overdue
from .changes import list_rulings, set_ruling, show_refusal

_DAYS = (date(1870, 1, 1), date(2100, 1, 1))
_STRUCK_OUT, _NOT_PLAYED, _AWARDED = _FATES = (
    "Its results are struck out",
    "Its results stand, and its other matches are not played",
    "Its results stand, and its other matches go to its opponents",
)


def deductions(rules: Rules, teams: list[str], label: str) -> None:
    st.subheader("Deductions", anchor=False)
    list_rulings("deductions")
    with st.form("deduction"):
        st.selectbox("Team", teams, key="deduction-team")
        how_many, when = st.columns(2)
        tip = "Negative gives them back."
        how_many.number_input("Points off", -MAX_DEDUCTION, MAX_DEDUCTION, 3, key="deduction-points", help=tip)
        with when:
            _day("From", "deduction-day", "Leave it empty to count from the start.")
        if any(isinstance(stage, Table) and stage.is_split for stage in rules.stages):
            st.checkbox("Taken after the split, so never halved", key="deduction-after-split")

        def typed() -> Deduction:
            team, points, day, after_split = _values("deduction", "team", "points", "day", "after-split")
            return Deduction(team, points, label, day, bool(after_split))

        _add_button("Add deduction", "deductions", typed)


def awards(teams: list[str], label: str, season: Season | None) -> None:
    """The form opens on the first match that is overdue."""
    st.subheader("Walkovers and awarded results", anchor=False)
    list_rulings("awards")
    first, second = teams[:2]
    if season and len(season.overdue):
        show_overdue(season)
        first, second = season.overdue.names(season.overdue.sides[:, 0])
    form = f"award-{teams.index(first)}-{teams.index(second)}"
    with st.form(form):
        left, right = st.columns(2)
        left.selectbox("Home team", teams, teams.index(first), key=f"{form}-home")
        right.selectbox("Away team", teams, teams.index(second), key=f"{form}-away")
        left.number_input("Home goals", 0, MAX_GOALS, 3, key=f"{form}-home-goals")
        right.number_input("Away goals", 0, MAX_GOALS, 0, key=f"{form}-away-goals")
        with left:
            _day("Match date", f"{form}-day", "Needed only where these teams meet more than once at this ground.")
        st.checkbox("Double forfeit: both teams lose, with no goals", key=f"{form}-both-lose")

        def typed() -> Award:
            home, away, day, both_lose = _values(form, "home", "away", "day", "both-lose")
            home_goals, away_goals = (0, 0) if both_lose else _values(form, "home-goals", "away-goals")
            return Award(home, away, home_goals, away_goals, label, day, both_lose)

        _add_button("Award result", "awards", typed)


def withdrawals(analysis: Analysis) -> None:
    stages = analysis.rules.stages
    list_rulings("withdrawals")
    with st.form("withdrawal"):
        st.selectbox("Team that has withdrawn", analysis.snapshot.teams, key="withdrawal-team")
        if isinstance(stages[0], Table):
            st.radio("What happens", _FATES, key="withdrawal-fate")
        if not isinstance(stages[-1], Table):
            st.caption("In a knockout its results stand, and its next opponent goes through.")
        how_many, when = st.columns(2)
        tip = "Used where its other matches go to its opponents."
        how_many.number_input("It loses them by", 1, MAX_GOALS, 3, key="withdrawal-goals", help=tip)
        with when:
            _day("Withdrew on", "withdrawal-day", "Tables of earlier dates then keep the team.")

        def typed() -> Withdrawal:
            team, fate, goals, day = _values("withdrawal", "team", "fate", "goals", "day")
            fate = fate or _AWARDED
            return Withdrawal(team, fate != _STRUCK_OUT, goals if fate == _AWARDED else 0, analysis.snapshot.label, day)

        _add_button("Withdraw team", "withdrawals", typed)


def _add_button(label: str, kind: str, typed: Callable[[], Deduction | Award | Withdrawal]) -> None:
    st.form_submit_button(label, on_click=lambda: set_ruling(kind, typed(), is_wanted=True))
    show_refusal(kind)


def _day(label: str, key: str, tip: str) -> None:
    st.date_input(label, None, *_DAYS, key=key, help=tip, format="DD/MM/YYYY")


def _values(form: str, *names: str) -> list[Any]:
    return [st.session_state.get(f"{form}-{name}") for name in names]
