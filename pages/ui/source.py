"""The sidebar's choice of data: the visitor's own files, an open league, or the sample."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

import streamlit as st

from core import TouchlineError
from core.reading import File, Reading, digest_of, examine
from core.reading.openfootball import FRESH_FOR, HISTORY, download, leagues
from core.reading.sources import opened
from core.reading.summary import counted
from core.samples import PREMIER_LEAGUE

from .cache import cached_dataset
from .questions import Answers, ask, offer_fresh_start
from .text import long_date, plain
from .view import Dataset
from .widgets import progress

_SAMPLE = "Sample: Premier League"
_LATEST = "Latest"
_YOUR_DATA = Path(__file__).parents[1] / "your_data.py"


@dataclass(frozen=True)
class Loaded:
    """How the dataset on show was read."""

    reading: Reading
    answers: Answers
    uploaded: bool


def current_source() -> Loaded:
    return st.session_state["source"]


def choose_dataset() -> Dataset:
    """Draw the top of the sidebar. Where the data cannot be read yet, say why in the main area and stop."""
    with st.sidebar:
        files, digest = _own_files()
    if files:
        return _from_files(files, digest)
    titles = {f"{league.country}: {league.name}": code for code, league in leagues().items()}
    title = st.sidebar.selectbox(
        "Or pick a league",
        [_SAMPLE, *titles],
        key="league",
        bind="query-params",
        help="The sample is built in. The others download from openfootball when you pick them.",
    )
    if title != _SAMPLE:
        return _from_openfootball(titles[title])
    answers = _answers("sample")
    key, reading = _load("sample", answers, lambda: examine(PREMIER_LEAGUE, merge=answers.merge))
    return Dataset(key, "Premier League", reading.matches, league="en.1", sample=True)


def _own_files() -> tuple[list[File], str]:
    """The uploaded and pasted files, and a digest of their names and content."""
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
    files = [File(upload.name, upload.getvalue()) for upload in uploads]
    files += [opened(pasted + "\n")] if pasted.strip() else []
    # Hashing a large upload on every click would be felt, so its digest is kept until the uploads change.
    identity = ([upload.file_id for upload in uploads], pasted)
    if st.session_state.get("digested") != identity:
        st.session_state.update(digested=identity, digest=digest_of(files))
    return files, st.session_state["digest"]


def _from_files(files: Sequence[File], digest: str) -> Dataset:
    answers = _answers(digest)

    def read() -> Reading:
        with st.spinner("Reading your results"):
            return examine(
                *(replace(file, columns=answers.columns.get(file.name, {})) for file in files),
                sheet=answers.sheets,
                date_order=answers.date_order,
                merge=answers.merge,
                skip_bad_lines=answers.skip_bad_lines,
            )

    if st.session_state["pasted"].strip():
        st.sidebar.button(
            "Remove the pasted text", on_click=lambda: st.session_state.update(pasted=""), type="tertiary"
        )
    try:
        key, reading = _load(digest, answers, read, uploaded=True)
    except TouchlineError as problem:
        ask(problem, answers)
        st.stop()
    _summarise(reading)
    return Dataset(key, Path(files[0].name).stem if len(files) == 1 else "Your results", reading.matches)


def _from_openfootball(code: str) -> Dataset:
    league = leagues()[code]
    with st.sidebar.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox(
            "Download up to",
            [_LATEST, *league.seasons()],
            key="download",
            bind="query-params",
            help=f"The {HISTORY} seasons before it come too, as history for the forecasts.",
        )
        refresh = st.button("Refresh", help="Fetch the newest results")
    answers = _answers(f"{code} {chosen}")
    if refresh:
        st.session_state["refreshed"] = time.time()
    try:
        with progress(f"Downloading {league.name}") as report:
            fetched = cached_dataset(
                (code, chosen, time.time() // FRESH_FOR, st.session_state.get("refreshed")),
                lambda: download(code, None if chosen == _LATEST else chosen, refresh=refresh, progress=report),
            )
        key, reading = _load(fetched.digest, answers, lambda: fetched.examine(answers.merge))
    except TouchlineError as problem:
        st.error(plain(problem))
        st.markdown("The sample, and any file that you upload, work without a connection.")
        offer_fresh_start(answers)
        st.stop()
    if fetched.stale:
        st.sidebar.warning("openfootball cannot be reached, so this is a saved copy.")
    _summarise(reading)
    return Dataset(key, league.name, reading.matches, league=code)


def _answers(source: str) -> Answers:
    return st.session_state.setdefault("answers", {}).setdefault(source, Answers())


def _load(digest: str, answers: Answers, read: Callable[[], Reading], uploaded: bool = False) -> tuple[str, Reading]:
    """Read some content as the visitor's answers say, and give the key that all later caches build on."""
    key = sha256(f"{digest} {answers}".encode()).hexdigest()
    reading = cached_dataset(key, read)
    st.session_state["source"] = Loaded(reading, answers, uploaded)
    return key, reading


def _summarise(reading: Reading) -> None:
    matches = reading.matches
    newest = f", the newest on {long_date(reading.newest)}" if reading.newest else ""
    alike = " Some names may be the same team." if reading.near_names else ""
    st.sidebar.caption(f"{counted(matches.played.sum(), 'result')} read{newest}.{alike}")
    notes = f" ({counted(len(matches.notices), 'note')})" if matches.notices else ""
    st.sidebar.page_link(_YOUR_DATA, label=f"See what was read{notes}", icon="⚠️" if notes or alike else "✅")
