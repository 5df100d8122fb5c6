"""The sidebar's choice of an open league's season, its download, and Refresh."""

from dataclasses import replace

import streamlit as st

from core.sources.downloads import FOOTBALL_DATA_CREDIT, download, published_seasons

from .arrival import open_public
from .links import follow_links
from .session import current_league, keep, on_show, working
from .text import plain
from .widgets import pick_afresh

_REFRESH = "Fetch the newest results"


def fetch_sources() -> None:
    """Bring the league on show up to date with whatever it has on the web."""
    league = current_league()
    if league.is_open:
        follow_links(refresh=_download_league())
    else:
        follow_links(refresh=bool(league.linked_files) and st.sidebar.button("Refresh", help=_REFRESH))


def _download_league() -> bool:
    """Give the open league on show its files as they are saved at this moment, and say if Refresh was pressed."""
    league = current_league()
    st.secrets.load_if_toml_exists()  # which puts any key for football-data.org in the environment
    labels = filter(None, [*published_seasons(league.code), league.up_to])
    seasons = {"": "Latest"} | {label: label for label in labels}
    with st.sidebar.container(horizontal=True, vertical_alignment="bottom"):
        help = "Earlier results come too, as history for the forecasts."
        chosen = pick_afresh("Season to fetch", seasons, league.up_to, help)
        refresh = st.button("Refresh", help=_REFRESH)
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
    if fetched.newer_results:
        st.sidebar.caption(FOOTBALL_DATA_CREDIT)
    on_show().league = current_league().with_download(fetched)
    return refresh
