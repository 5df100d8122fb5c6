"""Files that go with the results: events, line-ups and ratings. They are uploaded in the sidebar."""

from dataclasses import replace

import streamlit as st

from core import Analysis, TouchlineError
from core.reading.problems import Question

from .text import plain

EVENTS_HELP = (
    "**Events** have a row for each goal, card or substitution. Columns: match_id (or date, home and away), minute, "
    "side (home or away) and event (goal, own goal, yellow, red or sub); and optionally added_time, player and "
    "player_in."
)
LINEUPS_HELP = (
    "**Line-ups** have a row for each player. Columns: match_id (or date, home and away), side, player, position and "
    "starter."
)
RATINGS_HELP = (
    "**Ratings** have a row for each team or player. Columns: season (or date), club and rating; for players, also "
    "player and position. A season's ratings are used from the next season on, so that no forecast sees ahead."
)


def explain_upload(help: str) -> None:
    st.caption(f"{help} Upload them in the sidebar.")


def has_events(analysis: Analysis) -> bool:
    """Whether there are events that fit these results. If not, say what to do."""
    if analysis.live.events_file is None:
        st.info("Upload the goals and cards of these matches in the sidebar, or pick the sample league there.")
        return False
    try:
        return len(analysis.live.events) > 0
    except Question:
        raise
    except TouchlineError as problem:
        st.error(
            plain(f"{analysis.live.events_file.name} cannot be used. {problem} Replace or remove it in the sidebar.")
        )
        return False


def choose_ratings(analysis: Analysis) -> Analysis:
    """The analysis with the visitor's ratings or, at the flick of a switch, any that are built in."""
    explain_upload(RATINGS_HELP)
    if analysis.league.ratings or not (built_in := analysis.backtests.built_in_ratings):
        return analysis
    wanted = st.toggle("Use the built-in FIFA team ratings", True, key="fifa", bind="query-params")
    return replace(analysis, league=replace(analysis.league, ratings=built_in)) if wanted else analysis


def choose_network_options(analysis: Analysis) -> Analysis:
    """Draw the pre-match networks' ratings and balance switch."""
    analysis = choose_ratings(analysis)
    balance = st.toggle(
        "Chase draws",
        key="balance",
        bind="query-params",
        help="Trains as if home wins, draws and away wins were equally common. More draws get picked, at a cost.",
    )
    return replace(analysis, options=replace(analysis.options, balance=balance))
