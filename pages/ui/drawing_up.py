"""The questions for a list of fixtures: how the teams are placed, and on which days they play."""

from collections.abc import Sequence
from itertools import batched
from typing import Any

import streamlit as st

from core.basics.text import counted, listed, long_date
from core.league import Draw, Schedule
from core.league.fixture_list import is_one_table, rounds_needed
from core.season.rules.stages import Knockout, Stage

from .text import plain

TYPED: dict[str, Any] = {"persist_state": "session"}  # so that a visit to another page loses nothing
_INTERVALS = {7: "Every week", 14: "Every two weeks", 1: "Every day", 3: "Every three days", 28: "Every four weeks"}
_BY_LOT, _BY_HAND = "Draw lots", "Place them by hand"


def ask_draw(key: str, teams: Sequence[str], first: Stage) -> Draw:
    if is_one_table(first):
        return Draw()
    is_cup = isinstance(first, Knockout)
    label = "The first round's ties" if is_cup else "The groups"
    if st.radio(label, [_BY_LOT, _BY_HAND], key=f"{key}-how", horizontal=True, **TYPED) == _BY_LOT:
        tip = (
            "Best first. They have any byes, and do not meet in the first round." if is_cup else "They are kept apart."
        )
        return Draw(seeds=_pick("Seeds, if any", teams, f"{key}-seeds", help=tip))
    st.caption("Any teams that you do not place go by lot.")
    if isinstance(first, Knockout):
        picked = ask_ties(f"{key}-ties", teams, (len(teams) - first.byes) // 2)
        return Draw(by_hand=list(batched(picked, 2, strict=False)))
    return Draw(by_hand=[_pick(plain(group.name), teams, f"{key}-{group.name}") for group in first.groups])


def ask_ties(key: str, teams: Sequence[str], ties: int) -> list[str]:
    """Some teams, two by two, for up to so many ties."""
    tip = "The first of each two is at home, in the first leg if there are more."
    picked = _pick("Teams, as they came out of the hat", teams, key, help=tip, max_selections=2 * ties)
    pairs = [" v ".join(pair) if len(pair) == 2 else f"{pair[0]} v …" for pair in batched(picked, 2, strict=False)]
    byes = f", and {counted(len(teams) - 2 * ties, 'bye')}" if len(teams) > 2 * ties else ""
    st.caption(plain(f"{listed(pairs)}." if pairs else f"There is room for {counted(ties, 'tie')}{byes}."))
    return picked


def ask_schedule(key: str, teams: int, first: Stage, meetings: int) -> Schedule:
    tip = "Leave it empty for a list of rounds without dates. Any match can be moved later."
    with st.container(horizontal=True):
        start = st.date_input(
            "First round, if you want dates", None, key=f"{key}-start", help=tip, format="DD/MM/YYYY", **TYPED
        )
        apart = st.selectbox(
            "Rounds", _INTERVALS, 0, _INTERVALS.__getitem__, f"{key}-days", disabled=not start, **TYPED
        )
    schedule = Schedule(meetings, start, apart)
    rounds = rounds_needed(teams, first, meetings)
    if not start or rounds < 2:
        return schedule
    offered = {f"{day:%a} {day.day} {day:%b %Y}": day for day in schedule.days(2 * rounds)[1:]}
    free = _pick("Dates to skip, such as Christmas", list(offered), f"{key}-free")
    schedule = schedule._replace(free_days=tuple(offered[day] for day in free))
    last = schedule.days(rounds)[-1]
    st.caption(f"These fixtures take {counted(rounds, 'day')} of play, and end on {long_date(last)}.")
    return schedule


def _pick(label: str, options: Sequence[str], key: str, **more: Any) -> list[str]:
    """Several of the options, in the order chosen. A choice that is no longer offered is dropped."""
    kept = [option for option in st.session_state.get(key, []) if option in options]
    st.session_state[key] = kept[: more.get("max_selections")]
    return st.multiselect(label, options, key=key, select_all=False, **more, **TYPED)
