"""Adding a match that is not listed. One that the schedule has no room for is asked about."""

import streamlit as st

from core import TouchlineError
from core.basics.text import how_often
from core.clubs.index import TeamIndex
from core.league.scorebook import Scorebook

from .session import current_analysis, keep, on_show, tell
from .text import plain

EVERY_TEAM = "All teams"
_ASKED = "extra_match"


def offer_another_match(book: Scorebook) -> None:
    with st.expander("Add a match that is not listed", key="another", on_change="rerun") as box:
        if not box.open:
            return
        key, home, away = st.session_state.get(_ASKED, (None, "", ""))
        if key == on_show().key:
            _ask(home, away, book)
            return
        with st.container(horizontal=True, vertical_alignment="bottom"):
            home, away = (
                st.selectbox(label, book.teams, None, placeholder="Choose or type", accept_new_options=True)
                for label in ("Home team", "Away team")
            )
            is_tie = st.checkbox("A cup tie or play-off", help="It stays out of the table.")
            is_whole = bool(home and away) and home != away
            st.button("Add it", _once("add"), disabled=not is_whole, on_click=_add_or_ask, args=(home, away, is_tie))


def _once(name: str) -> str:
    """The key of a button that is gone once the league has changed, so that a second click adds no second match."""
    return f"{name}-match-{on_show().history.head}"


def _add_or_ask(home: str, away: str, is_tie: bool) -> None:
    if current_analysis().keeping.meetings and not is_tie:
        st.session_state[_ASKED] = on_show().key, home, away
    else:
        _add(home, away, is_tie)


def _ask(home: str, away: str, book: Scorebook) -> None:
    keeping = current_analysis().keeping
    meetings, index = keeping.meetings, TeamIndex(book.teams, keeping.league.former_names)
    if newcomers := [name for name in (home, away) if not index.same(name)]:
        st.info(plain(f"This season has no team called {' or '.join(newcomers)}. What is this match?"))
        choices = {f"A new team joins, and meets every other {how_often(meetings)}": (False, meetings)}
    else:
        st.info(plain(f"Each pair meets {how_often(meetings)}, and {home} v {away} would be one more. What is it?"))
        choices = {
            "One extra match that counts in the table": (False, meetings),
            f"Every pair now meets {how_often(meetings + 1)}": (False, meetings + 1),
        }
    choices["A cup tie or a friendly, outside the table"] = True, meetings
    with st.container(horizontal=True):
        for number, (label, answer) in enumerate(choices.items()):
            st.button(label, _once(f"answer-{number}"), on_click=_add, args=(home, away, *answer))
        st.button("Cancel", on_click=st.session_state.pop, args=(_ASKED, None))


def _add(home: str, away: str, is_tie: bool, meetings: int | None = None) -> None:
    st.session_state.pop(_ASKED, None)
    keeping = current_analysis().keeping
    try:
        added = keeping.league_with_fixture(home, away, is_tie)
        keep(keeping.keeping_schedule(added, meetings), f"Added {home} v {away}")
    except TouchlineError as problem:
        tell(str(problem))
    else:
        st.session_state["matches_of"] = EVERY_TEAM
        st.session_state["round"] = current_analysis().keeping.scorebook.round_of(added.entries[-1].match)
