"""Files that go with the results: events, line-ups and ratings. They are kept while the visitor changes page."""

from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from core import Options
from core.in_play.events import SAMPLE_EVENTS, Events, read_events
from core.pre_match.squads import TEAM_RATINGS, read_ratings
from core.reading import File, Source, digest_of

from .cache import cached_dataset
from .text import plain
from .view import View

EVENTS_HELP = (
    "One row for each goal, card or substitution. Columns: match_id (or date, home and away), minute, side (home or "
    "away) and event (goal, own goal, yellow, red or sub); and optionally added_time, player and player_in."
)
LINEUPS_HELP = "One row a player. Columns: match_id (or date, home and away), side, player, position and starter."
RATINGS_HELP = (
    "One row a team or a player. Columns: season (or date), club and rating; for players, also player and position. "
    "A season's ratings are used from the next season on, so that no forecast sees ahead."
)


class Upload(NamedTuple):
    digest: str
    source: Source


def upload(name: str, help: str) -> Upload | None:
    widget, kept = f"upload-{name}", f"kept-{name}"

    def keep() -> None:
        uploaded = st.session_state[widget]
        file = uploaded and File(uploaded.name, uploaded.getvalue())
        st.session_state[kept] = file and Upload(digest_of([file]), file)

    shown = st.file_uploader(name, key=widget, help=help, on_change=keep)
    held = st.session_state.get(kept)
    if held and not shown:
        label = f"Remove {plain(held.source.name)}"
        st.button(label, key=f"remove-{name}", on_click=lambda: st.session_state.pop(kept), type="tertiary")
    return held


def choose_events(view: View) -> tuple[object, Events | None]:
    """Draw the uploader, and give a cache key and the events: the visitor's, or else the sample's own."""
    chosen = upload("Events", EVENTS_HELP) or (Upload("sample", SAMPLE_EVENTS) if view.dataset.sample else None)
    if not chosen:
        return None, None
    key = (view.dataset.key, "events", chosen.digest)
    with st.spinner("Reading the events"):
        return key, cached_dataset(key, lambda: read_events(chosen.source, view.dataset.matches))


def choose_ratings(view: View) -> tuple[str, Options]:
    """Draw the uploader, and give a cache key and options with the ratings: the visitor's, or any bundled."""
    bundled = Upload("sample", TEAM_RATINGS) if view.dataset.league == "en.1" else None
    chosen = upload("Ratings", RATINGS_HELP)
    if (
        bundled
        and not chosen
        and st.toggle("Use the built-in FIFA team ratings", True, key="fifa", bind="query-params")
    ):
        chosen = bundled
    if not chosen:
        return "", view.options
    ratings = cached_dataset(("ratings", chosen.digest), lambda: read_ratings(chosen.source))
    return chosen.digest, replace(view.options, ratings=ratings)


def choose_network_options(view: View) -> tuple[object, Options]:
    """Draw the pre-match networks' ratings and balance switch, and give a cache key and the options to fit with."""
    key, options = choose_ratings(view)
    balance = st.toggle(
        "Chase draws",
        key="balance",
        bind="query-params",
        help="Trains as if home wins, draws and away wins were equally common. More draws get picked, at a cost.",
    )
    return (key, balance), replace(options, balance=balance)
