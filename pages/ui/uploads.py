"""The one place to upload, paste or link files, and the list of those that a league has."""

from dataclasses import replace
from functools import reduce
from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile

from core import Answers, League, TouchlineError
from core.basics.text import first_few
from core.league.file import from_file, is_league_file
from core.league.links import with_link
from core.league.replacing import in_place_of
from core.league.value import UNNAMED
from core.reading import File, opened
from core.reading.side import KINDS, kind_of
from core.sources.linked import fetched, linked
from core.sources.menu import leagues

from .card import show_card_next
from .links import links, reach
from .session import claim_room, current_league, keep, on_show, start, tell, visit
from .text import plain

_MOST_NAMED = 12  # files
PASTED = opened("\n").name


def offer_upload() -> None:
    """Files go to a league as they arrive, so the widgets start afresh each time, under a new key."""
    turn = st.session_state.setdefault("upload_turn", 0)
    st.file_uploader(
        "Upload results or a league file",
        accept_multiple_files=True,
        key=f"uploads-{turn}",
        on_change=_take_uploads,
        args=[f"uploads-{turn}"],
        help="CSV, Excel, JSON, Parquet or typed text. Several seasons and a fixture list can go in together, and so "
        "can crowds, events, line-ups and ratings. Nobody else sees your files. On your own computer, a league is "
        "saved with its files once you change anything in it. A server for other people saves nothing.",
    )
    with st.popover("Paste results", width="stretch", key=f"paste-{turn}"):
        offer_paste(f"pasted-{turn}")
    with (
        st.popover("Link a Google Sheet", width="stretch", key=f"link-{turn}"),
        st.form(f"link-{turn}-form", border=False),
    ):
        help = "Or a file's https address, or an open league's code. Refresh fetches it again."
        st.text_input("Its sharing link", key=f"address-{turn}", help=help, autocomplete="off")
        st.caption("In Google Sheets, press Share, choose “Anyone with the link”, and press Copy link.")
        st.form_submit_button("Fetch it", on_click=_take_address, args=[f"address-{turn}"], type="primary")


def _take_address(key: str) -> None:
    if not (text := st.session_state.get(key, "").strip()):
        return
    st.session_state[key] = ""  # so that a second click finds nothing
    st.session_state["upload_turn"] += 1
    if text in leagues():
        visit().slot = text
        return
    try:
        file, league = linked(text), with_link(current_league(), text)
        links().allowed.add(file.address)
        links().warnings.pop(file.address, None)
        if any(own.address == file.address for own in league.linked_files):
            keep(league, "Gave its link")
            return
        file, _ = fetched(file, reach(), Answers(), is_new=True)
    except TouchlineError as problem:
        _refuse(problem)
        return
    links().warnings[file.address] = ()
    _take([file])


def offer_paste(key: str, can_add: bool = True) -> None:
    with st.form(f"{key}-form", border=False):
        st.text_area(
            "Copy a table from a spreadsheet or a web page, or type a match on each line",
            key=key,
            height=220,
            placeholder="Rovers 2-1 Athletic\nTown 0-0 Wanderers\nRovers v Town",
        )
        row = st.container(horizontal=True)
        if can_add and not current_league().is_sample:
            row.form_submit_button("Add to this league", on_click=_take_text, args=(key, True), type="primary")
            row.form_submit_button("Start a new league", on_click=_take_text, args=(key, False))
        else:
            row.form_submit_button("Use this text", on_click=_take_text, args=(key, False), type="primary")


def _take_text(key: str, adds: bool) -> None:
    if not (text := st.session_state[key]).strip():
        return
    file, league = opened(text + "\n"), current_league()
    if not _has_room([file]):
        return
    st.session_state["upload_turn"] += 1
    if kind_of(file) != "results" or (adds and not league.files and not league.code):
        keep(league.with_file(file))
    elif adds:
        add_when_read(file)
    else:
        start_from([file], by_hand=True)


def add_when_read(file: File) -> None:
    """Leave these results to be added to the league on show, once the run knows its season."""
    st.session_state["to_add"] = on_show().key, file


def _take_uploads(key: str) -> None:
    uploads = [upload for upload in st.session_state[key] if isinstance(upload, UploadedFile)]  # not taken already
    files = [File(upload.name, upload.getvalue()) for upload in uploads]
    st.session_state["upload_turn"] += 1
    if context := get_script_run_ctx():  # Streamlit would hold on to every upload for the whole visit
        context.uploaded_file_mgr.remove_session_files(context.session_id)
    _take(files)


def _take(files: list[File]) -> None:
    if not _has_room(files):
        return
    for file in filter(is_league_file, files):
        try:
            unpacked = from_file(file)
            claim_room(unpacked.own_files)
            start(unpacked)
            tell(f"Opened {current_league().name}, as a league of its own.")
        except TouchlineError as problem:
            _refuse(problem)
    files = [file for file in files if not is_league_file(file)]
    league = current_league() if files else None
    if not league:
        return
    if not _results_among(files) or not (league.files or league.code):
        _add(files)
    elif league.is_sample:
        start_from(files)
    else:
        st.session_state.update(arrived=files, arrived_for=on_show().key)


def _has_room(files: list[File]) -> bool:
    try:
        claim_room(files)
    except TouchlineError as problem:
        _refuse(problem)
        return False
    return True


def _refuse(problem: TouchlineError) -> None:
    st.session_state.setdefault("refused", []).append(str(problem))


def _results_among(files: list[File]) -> list[File]:
    return [file for file in files if kind_of(file) == "results"]


def start_from(files: list[File], by_hand: bool = False) -> None:
    results = _results_among(files)
    is_named = len(results) == 1 and results[0].name != PASTED
    name = Path(results[0].name).stem if is_named else UNNAMED
    start(reduce(League.with_file, files, League(name, ())), by_hand or any(file.address for file in files))
    show_card_next()


def _add(files: list[File], replacing: tuple[File, ...] = ()) -> None:
    league = current_league().with_files(lambda file: None if file in replacing else file)
    files = [in_place_of(file, replacing) if replacing and kind_of(file) == "results" else file for file in files]
    keep(reduce(League.with_file, files, league))
    if _results_among(files):
        show_card_next()
    if others := [f"{file.name}: {KINDS[kind]}." for file in files if (kind := kind_of(file)) != "results"]:
        tell(" ".join(others))


def ask_about_arrivals() -> None:
    """Nothing in a file says whether it is more of the league on show, a newer copy, or another league. So ask."""
    for refusal in st.session_state.pop("refused", []):
        st.error(plain(refusal))
    if st.session_state.get("arrived_for") != on_show().key:  # the visitor has turned to another league
        st.session_state.pop("arrived", None)
    if not (files := st.session_state.get("arrived")):
        return
    league, results = current_league(), _results_among(files)
    names = {file.name for file in results}
    namesakes = tuple(file for file in league.own_files if file.name in names)
    st.header("One question about your file", anchor=False)
    st.info(f"Does {plain(', '.join(sorted(names)))} belong to **{plain(league.name)}**, or is it another league?")
    own_results = league.on_top if league.code else league.files
    replaces = "Replace the first" if namesakes else "Replace its results"
    replacement = {replaces: lambda: _add(files, namesakes or own_results)} if own_results else {}
    addition = {"Add to this league": lambda: _add(files)}
    choices = replacement | addition if namesakes else addition | replacement
    if not league.code:
        choices["Only learn from it"] = lambda: keep(replace(league, history=(*league.history, *results)))
    choices |= {"Start a new league": lambda: start_from(files), "Cancel": lambda: None}
    row = st.container(horizontal=True)
    for place, (label, act) in enumerate(choices.items()):
        if row.button(label, f"arrived-{place}", type="secondary" if place else "primary"):
            del st.session_state["arrived"]
            act()
            st.rerun()
    if own_results:
        going = first_few([file.name for file in namesakes or own_results], _MOST_NAMED)
        st.markdown(f"*{replaces}* removes {plain(going)}.")
    if not league.code:
        st.caption(
            "Your typed scores, names, rules and deductions stay with this league, whichever you choose. Results that "
            "it only learns from, such as another division's, sharpen the forecasts and are in no table."
        )
    st.stop()


def list_files() -> None:
    league = current_league()
    if not league.own_files:
        return
    results = (*league.files, *league.on_top)
    with st.expander(f"Files ({len(league.own_files)})", key="files"):
        for place, file in enumerate(league.own_files):
            is_pasted = file.name == PASTED
            kind = "history" if file in league.history else "results" if file in results else KINDS[kind_of(file)]
            kind += ", linked" if file.address else ""
            row = st.container(horizontal=True, vertical_alignment="center")
            row.caption(f"{plain(file.name)}: {kind}")
            label = "Remove the pasted text" if is_pasted else "Remove"
            row.button(
                label, f"remove-{place}-{on_show().history.head}", on_click=_replace, args=(file, None), type="tertiary"
            )
            if is_pasted:
                _offer_edit(file, place)


def _offer_edit(file: File, place: int) -> None:
    before = bytes(file.content).decode("utf-8-sig", "replace").removesuffix("\n")
    with st.form(f"edit-{place}", border=False):
        text = st.text_area("The pasted text", before, height=220, label_visibility="collapsed")
        if st.form_submit_button("Use the edited text") and text != before:
            _replace(file, replace(opened(text + "\n"), answers=replace(file.answers, skip_bad_lines=False)))
            st.rerun()


def _replace(old: File, new: File | None) -> None:
    """Two files may be alike in every way, and only this one is meant."""
    keep(current_league().with_files(lambda file: new if file is old else file))
