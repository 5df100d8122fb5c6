"""The sidebar's choice of an open league's season, and its download."""

from dataclasses import replace

import streamlit as st

from core import League
from core.open_leagues import download, leagues, published_seasons

from .session import keep, show, working
from .text import plain

_LATEST = "Latest"


def download_league(code: str) -> League:
    """Put an open league on show, with the files as they are saved at this moment."""
    offered = leagues()[code]
    league = show(code, League(offered.name, (), code=code))
    with st.sidebar.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox(
            "Download up to",
            [_LATEST, *published_seasons(code)],
            key="download",
            bind="query-params",
            help="Earlier results come too, as history for the forecasts.",
        )
        refresh = st.button("Refresh", help="Fetch the newest results")
    with working(f"Downloading {offered.name}") as progress:
        fetched = download(code, None if chosen == _LATEST else chosen, refresh=refresh, progress=progress)
    if fetched.warning:
        st.sidebar.warning(plain(fetched.warning))
    league = replace(league, files=fetched.files, history=fetched.history, notices=fetched.notices)
    keep(league)
    return league
