"""The sidebar's choice of data: the visitor's own files, an open league, or the sample."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from core import Analysis, Answers, League, TouchlineError, sample_league
from core.names import counted
from core.reading import File, Reading, leagues, opened

from .open_leagues import download_league
from .questions import ask, ask_about_doubts, offer_fresh_start
from .session import analyse, keep, show
from .text import long_date, plain

_SAMPLE = "Sample: Premier League"
_YOUR_DATA = Path(__file__).parents[1] / "your_data.py"


def choose_league() -> Analysis:
    """Draw the top of the sidebar. Where the data cannot be read yet, say why in the main area and stop."""
    with st.sidebar:
        files = _own_files()
    if files:
        return _from_files(files)
    titles = {league.title: code for code, league in leagues().items()}
    title = st.sidebar.selectbox(
        "Or pick a league",
        [_SAMPLE, *titles],
        key="league",
        bind="query-params",
        help="The sample is built in. The others download from openfootball when you pick them.",
    )
    return analyse(show("sample", sample_league())) if title == _SAMPLE else _from_openfootball(titles[title])


def _own_files() -> tuple[File, ...]:
    """The uploaded and pasted files."""
    uploads = st.file_uploader(
        "Upload your results",
        accept_multiple_files=True,
        key="uploads",
        help="CSV, Excel or openfootball JSON, with a row for each match. Several seasons and a fixture list can go "
        "in together. Nobody else sees your files.",
    )
    with st.popover("Paste results", width="stretch"), st.form("paste", border=False):
        pasted = st.text_area(
            "Copy a table from a spreadsheet or a web page, or type a match on each line",
            key="pasted",
            height=220,
            placeholder="Rovers 2-1 Athletic\nTown 0-0 Wanderers\nRovers v Town",
        )
        st.form_submit_button("Use this text", type="primary")
    files = tuple(File(upload.name, upload.getvalue()) for upload in uploads)
    return (*files, opened(pasted + "\n")) if pasted.strip() else files


def _from_files(files: tuple[File, ...]) -> Analysis:
    name = Path(files[0].name).stem if len(files) == 1 else "Your results"
    league = show(f"own {name}", League(name, files))
    if tuple(replace(file, answers=Answers()) for file in league.files) != files:
        league = replace(league, files=files, answers=Answers())
        keep(league)
    if st.session_state["pasted"].strip():
        st.sidebar.button(
            "Remove the pasted text", on_click=lambda: st.session_state.update(pasted=""), type="tertiary"
        )
    analysis = analyse(league)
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
