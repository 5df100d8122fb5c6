"""The sidebar's choice of data: the visitor's own files, an open league, or the sample."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from core import Analysis, League, TouchlineError, sample_league
from core.names import counted, long_date
from core.open_leagues import leagues
from core.reading import File, Reading

from .open_leagues import download_league
from .questions import ask, ask_about_doubts, offer_fresh_start
from .session import analyse, current_league, keep, show
from .text import plain
from .uploads import OWN, Uploads, ask_about_namesakes, take_uploads

_SAMPLE = "Sample: Premier League"
_YOUR_DATA = Path(__file__).parents[1] / "your_data.py"


def choose_league() -> Analysis:
    """Draw the top of the sidebar. Where the data cannot be read yet, say why in the main area and stop."""
    with st.sidebar:
        uploads = take_uploads()
    ask_about_namesakes(uploads)
    if results := uploads.of_kind("results"):
        return _from_files(results, uploads)
    titles = {league.title: code for code, league in leagues().items()}
    title = st.sidebar.selectbox(
        "Or pick a league",
        [_SAMPLE, *titles],
        key="league",
        bind="query-params",
        help="The sample is built in. The others download from openfootball when you pick them.",
    )
    analysis = analyse(show("sample", sample_league())) if title == _SAMPLE else _from_openfootball(titles[title])
    keep(uploads.added_to(analysis.league))
    return analyse(current_league())


def _from_files(files: tuple[File, ...], uploads: Uploads) -> Analysis:
    name = Path(files[0].name).stem if len(files) == 1 else "Your results"
    league = show(OWN, League(name, files))
    if {file.name for file in league.files}.isdisjoint(file.name for file in files):
        league = League(name, files)  # another league, which the rules and merges of the last are not about
    keep(uploads.added_to(replace(league, name=name, files=files)))
    analysis = analyse(current_league())
    try:
        _summarise(analysis.reading)
    except TouchlineError as problem:
        ask(problem)
        st.stop()
    return analysis


def _from_openfootball(code: str) -> Analysis:
    try:
        analysis = analyse(download_league(code))
        _summarise(analysis.reading)
    except TouchlineError as problem:
        st.error(plain(problem))
        st.markdown("The sample, and any file that you upload, work without a connection.")
        offer_fresh_start()
        st.stop()
    return analysis


def _summarise(reading: Reading) -> None:
    """Say in the sidebar what was read. If there are doubts about it, ask in the main area and stop."""
    matches = reading.matches
    newest = f", the newest on {long_date(reading.newest)}" if reading.newest else ""
    alike = " Some names may be the same team." if reading.near_names else ""
    st.sidebar.caption(f"{counted(matches.played.sum(), 'result')} read{newest}.{alike}")
    notes = f" ({counted(len(matches.notices), 'note')})" if matches.notices else ""
    st.sidebar.page_link(_YOUR_DATA, label=f"See what was read{notes}", icon="⚠️" if notes or alike else "✅")
    if reading.doubts:
        ask_about_doubts(reading.doubts)
        st.stop()
