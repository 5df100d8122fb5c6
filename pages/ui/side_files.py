"""Files that go with the results: events, line-ups and ratings. They are kept in the league that is on show."""

from dataclasses import replace

import streamlit as st

from core import Analysis, TouchlineError
from core.reading import File

from .session import change_league, current_league
from .text import plain

EVENTS_HELP = (
    "One row for each goal, card or substitution. Columns: match_id (or date, home and away), minute, side (home or "
    "away) and event (goal, own goal, yellow, red or sub); and optionally added_time, player and player_in."
)
LINEUPS_HELP = "One row a player. Columns: match_id (or date, home and away), side, player, position and starter."
RATINGS_HELP = (
    "One row a team or a player. Columns: season (or date), club and rating; for players, also player and position. "
    "A season's ratings are used from the next season on, so that no forecast sees ahead."
)


def upload_events() -> None:
    _upload("events", "Events", EVENTS_HELP)


def has_events(analysis: Analysis) -> bool:
    """Whether there are events that fit these results. If not, say what to do."""
    if analysis.events_file is None:
        st.info("Upload the goals and cards of these matches below, or pick the sample league in the sidebar.")
        return False
    try:
        return len(analysis.events) > 0
    except TouchlineError as problem:
        st.error(plain(f"{analysis.events_file.name} cannot be used. {problem} Replace or remove it below."))
        return False


def upload_lineups() -> None:
    _upload("lineups", "Line-ups", LINEUPS_HELP)


def choose_ratings(analysis: Analysis) -> Analysis:
    """Draw the uploader, and give the analysis with the visitor's ratings or any that are built in."""
    _upload("ratings", "Ratings", RATINGS_HELP)
    if analysis.league.ratings or not analysis.has_built_in_ratings:
        return analysis
    wanted = st.toggle("Use the built-in FIFA team ratings", True, key="fifa", bind="query-params")
    return analysis.with_built_in_ratings() if wanted else analysis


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


def _upload(field: str, label: str, help: str) -> None:
    """An uploader for this field of the league. It forgets its file on another page, and then a button stands in."""
    widget = f"upload-{field}-{st.session_state['on_show']}"

    def keep() -> None:
        uploaded = st.session_state[widget]
        change_league(**{field: uploaded and File(uploaded.name, uploaded.getvalue())})

    shown = st.file_uploader(label, key=widget, help=help, on_change=keep)
    held = getattr(current_league(), field)
    if held and not shown:
        removal = {field: None}
        st.button(
            f"Remove {plain(held.name)}", f"remove-{field}", on_click=change_league, kwargs=removal, type="tertiary"
        )
