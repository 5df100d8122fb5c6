"""The one place to upload or paste files, which tells what kind each is."""

from dataclasses import dataclass, replace

import streamlit as st

from core import League
from core.reading import KINDS, File, kind_of, opened

from .text import plain

OWN = "own"  # the slot of the league that is made of uploads
_SIDE_KINDS = ("events", "lineups", "ratings")


@dataclass(eq=False)
class Upload:
    file: File  # with the answers about it
    kind: str
    slot: str = ""  # of the league that a side file went with
    replaces: "Upload | None" = None
    beside_namesake: bool = False  # the visitor wants both files of this name


@dataclass(frozen=True)
class Uploads:
    """Those in use, oldest first."""

    held: list[Upload]

    def of_kind(self, kind: str) -> tuple[File, ...]:
        return tuple(upload.file for upload in self.held if upload.kind == kind)

    def added_to(self, league: League) -> League:
        """The league on show with its newest side file of each kind. One that came with other results stays theirs."""
        slot, chosen = st.session_state["on_show"], dict.fromkeys(_SIDE_KINDS)
        side_files = [upload for upload in self.held if upload.kind in _SIDE_KINDS]
        for upload in side_files:
            upload.slot = slot if slot == OWN else upload.slot or slot
            if upload.slot == slot:
                chosen[upload.kind] = upload.file
        for upload in side_files:
            if chosen[upload.kind] is not upload.file:
                why = "a later file is" if upload.slot == slot else "it came with other results"
                st.sidebar.caption(f"{plain(upload.file.name)} is not used, as {why}.")
        return replace(league, events=chosen["events"], lineups=chosen["lineups"], ratings=chosen["ratings"])


def take_uploads() -> Uploads:
    """Draw the uploader and the box to paste in, and say what each file holds."""
    arrived = st.file_uploader(
        "Upload your results",
        accept_multiple_files=True,
        key="uploads",
        help="CSV, Excel, JSON, Parquet or typed text. Several seasons and a fixture list can go in together, and so "
        "can crowds, events, line-ups and ratings. Nobody else sees your files.",
    )
    files = {upload.file_id: File(upload.name, upload.getvalue()) for upload in arrived}
    if pasted := _pasted():
        files[pasted] = opened(pasted + "\n")
    before: dict[str, Upload] = st.session_state.get("held", {})
    held = {
        key: _up_to_date(before[key]) if key in before else Upload(file, kind_of(file)) for key, file in files.items()
    }
    st.session_state["held"] = held
    replaced = [upload.replaces for upload in held.values()]
    lines = [
        f"{plain(upload.file.name)}: {'replaced' if upload in replaced else KINDS[upload.kind]}"
        for upload in held.values()
    ]
    if lines:
        st.caption("  \n".join(lines))
    return Uploads([upload for upload in held.values() if upload not in replaced])


def _pasted() -> str:
    with st.popover("Paste results", width="stretch"), st.form("paste", border=False):
        pasted = st.text_area(
            "Copy a table from a spreadsheet or a web page, or type a match on each line",
            key="pasted",
            height=220,
            placeholder="Rovers 2-1 Athletic\nTown 0-0 Wanderers\nRovers v Town",
        )
        st.form_submit_button("Use this text", type="primary")
    if not pasted.strip():
        return ""
    st.button("Remove the pasted text", on_click=lambda: st.session_state.update(pasted=""), type="tertiary")
    return pasted


def _up_to_date(upload: Upload) -> Upload:
    """Take over the answers that the visitor has given since, which are kept in the league on show."""
    league = st.session_state.get("leagues", {}).get(st.session_state.get("on_show"))
    for file in league.every_file if league else ():
        if file.answers != upload.file.answers and replace(file, answers=upload.file.answers) == upload.file:
            upload.file, upload.kind = file, kind_of(file)
    return upload


def ask_about_namesakes(uploads: Uploads) -> None:
    """A file uploaded again under its name is mostly a newer copy. Ask whether it is, and stop."""
    first: dict[str, Upload] = {}
    for upload in uploads.held:
        old = first.setdefault(upload.file.name, upload)
        if old is not upload and not upload.beside_namesake:
            st.header("One question about your file", anchor=False)
            st.info(f"There is already a file called {plain(old.file.name)}. Does the new one replace it?")
            row = st.container(horizontal=True)
            row.button("Replace the first", type="primary", on_click=_replace, args=(old, upload))
            row.button("Keep both", on_click=setattr, args=(upload, "beside_namesake", True))
            st.stop()


def _replace(old: Upload, new: Upload) -> None:
    """The new copy is laid out as the old one was, but its own bad lines have not been agreed to."""
    new.file = replace(new.file, answers=replace(old.file.answers, skip_bad_lines=False))
    new.kind, new.replaces = kind_of(new.file), old
