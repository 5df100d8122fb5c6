"""The one card after an upload: what was found, and every open question together."""

from collections.abc import Sequence

import streamlit as st

from core import Analysis, TouchlineError
from core.reading.problems import Doubt
from core.report.overview_text import found_in_words

from .questions import choose_league_to_open, offer_fresh_start, put_doubts, put_problem
from .session import on_show
from .text import plain

_DUE, _ASKING = "card_due", "card_asking"


def show_card_next() -> None:
    """It stays on the page that is open, until it is dismissed or the league is changed."""
    st.session_state[_DUE] = _moment()


def _moment() -> tuple[str, str, str]:
    return on_show().key, on_show().history.head, st.session_state["page"]


def show_card(
    analysis: Analysis | None, problems: Sequence[TouchlineError], doubts: Sequence[Doubt], leagues: Sequence[str] = ()
) -> None:
    """With anything to ask it is always shown, and otherwise only when it is due."""
    has_picked_one = bool(leagues and analysis and analysis.data.usual_competition)
    count = len(problems) + len(doubts) + has_picked_one
    place = on_show().key, st.session_state["page"]
    if st.session_state.get(_ASKING) == place:  # the last answer is followed by what it gave
        show_card_next()
    is_shown = count or st.session_state.get(_DUE) == _moment()
    st.session_state[_ASKING] = place if count else None
    if not is_shown:
        st.session_state.pop(_DUE, None)
        return
    with st.container(border=True, key="card"):
        if count:
            st.header(f"{'One question' if count == 1 else 'Some questions'} about your file", anchor=False)
        if analysis:
            st.caption("As it is read until you answer:" if count else "This is what was read:")
            lines = (f"**{plain(label)}:** {plain(text)}" for label, text in found_in_words(analysis).items())
            st.markdown("  \n".join(lines))
        for number, problem in enumerate(problems):
            put_problem(problem, number)
        if analysis and leagues:
            choose_league_to_open(leagues, analysis.data.usual_competition)
        put_doubts(doubts)
        if count:
            offer_fresh_start()
        else:
            st.button("That is right", on_click=st.session_state.pop, args=(_DUE, None))
