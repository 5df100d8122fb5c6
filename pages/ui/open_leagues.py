"""The sidebar's choice of an open league's season, and its download."""

import streamlit as st

from core.open_leagues import download, published_seasons

from .session import change_league, current_league, on_show, working
from .text import plain

_LATEST = "Latest"


def download_league() -> None:
    """Give the open league on show its files as they are saved at this moment."""
    league = current_league()
    seasons = dict.fromkeys([_LATEST, *published_seasons(league.code), league.up_to or _LATEST])
    st.session_state["up_to"] = league.up_to or _LATEST
    with st.sidebar.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Season to fetch",
            list(seasons),
            key="up_to",
            on_change=lambda: change_league(up_to=st.session_state["up_to"].removeprefix(_LATEST)),
            help="Earlier results come too, as history for the forecasts.",
        )
        refresh = st.button("Refresh", help="Fetch the newest results")
    with working(f"Downloading {plain(league.name)}") as progress:
        fetched = download(league.code, league.up_to or None, refresh=refresh, progress=progress)
    if fetched.warning:
        st.sidebar.warning(plain(fetched.warning))
    kept = on_show()
    kept.league = kept.league.with_download(fetched)
