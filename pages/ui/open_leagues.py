"""The sidebar's choice of an open league's season, and its download."""

from dataclasses import replace

import streamlit as st

from core.sources.downloads import download, published_seasons

from .arrival import open_public
from .session import current_league, keep, on_show, working
from .text import plain
from .widgets import pick_afresh


def download_league() -> None:
    """Give the open league on show its files as they are saved at this moment."""
    league = current_league()
    labels = filter(None, [*published_seasons(league.code), league.up_to])
    seasons = {"": "Latest"} | {label: label for label in labels}
    with st.sidebar.container(horizontal=True, vertical_alignment="bottom"):
        help = "Earlier results come too, as history for the forecasts."
        chosen = pick_afresh("Season to fetch", seasons, league.up_to, help)
        refresh = st.button("Refresh", help="Fetch the newest results")
    if chosen != league.up_to:
        if on_show().is_own:
            keep(replace(league, up_to=chosen))
        else:
            open_public(league.code, chosen)
        st.rerun()
    with working(f"Downloading {plain(league.name)}") as progress:
        fetched = download(league.code, league.up_to or None, refresh=refresh, progress=progress)
    if fetched.warning:
        st.sidebar.warning(plain(fetched.warning))
    on_show().league = current_league().with_download(fetched)
