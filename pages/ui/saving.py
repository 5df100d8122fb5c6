"""Saying where the league on show is kept, and the ways to download it, undo a change, or delete it."""

from dataclasses import replace

import streamlit as st

from core.league.file import file_name, to_bytes

from .session import keep, on_show, own_store, start, tell, visit
from .text import plain


def say_where_kept(place: str = "sidebar") -> None:
    kept = on_show()
    if kept.news:
        st.toast(plain(kept.news), duration="long")
        kept.news = ""
    if kept.failure:
        st.error(
            f"Your last change could not be saved: {plain(kept.failure.rstrip('.'))}. Download the league to keep it."
        )
        st.button("Try again", f"save-{place}", on_click=kept.save)
        offer_download(place)
    elif kept.saved:
        st.caption("Saved on this computer.")
    elif not (kept.is_touched or kept.league.own_files):
        return
    elif kept.store:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("Not saved yet.", width="content", help="An upload is saved once you name it or change it.")
            st.button("Save", f"save-{place}", on_click=lambda: keep(on_show().league, touches=True), type="tertiary")
    else:
        st.caption(":orange-badge[Not saved] Nothing is saved on this server. Download the league to keep it.")
        offer_download(place)


def offer_download(place: str) -> None:
    kept = on_show()
    st.download_button(
        "Download the league",
        lambda: to_bytes(kept.league),
        file_name(kept.league),
        "application/json",
        f"download-league-{place}",
        "One file with all of it. Upload it in the sidebar to carry on, here or on another computer.",
        on_click="ignore",
        icon=":material/download:",
    )


def offer_undo(place: str) -> None:
    kept = on_show()
    help = "Take back the last change to this league."
    st.button("Undo", f"undo-{place}", help, kept.undo, disabled=not kept.earlier, icon=":material/undo:")


def offer_deletion(key: str, name: str) -> None:
    if st.button("Delete this league", icon=":material/delete:"):
        _confirm_deletion(key, name)


@st.dialog("Delete this league?")
def _confirm_deletion(key: str, name: str) -> None:
    st.markdown(f"All that you have typed and set in {plain(name)} will go. This cannot be undone.")
    with st.container(horizontal=True):
        if st.button("Delete it", type="primary"):
            if store := own_store():
                store.delete(key)
            visit().leave(key)
            tell(f"Deleted {name}.")
            st.rerun()
        if st.button("Keep it"):
            st.rerun()


def ask_about_conflict() -> None:
    """Where another tab has changed what this one has, the visitor chooses, and neither version need be lost."""
    kept = on_show()
    if not (kept.in_conflict and kept.store):
        return
    is_there = kept.store.stamp(kept.key) is not None

    def keep_apart() -> None:
        start(replace(kept.league, name=f"{kept.league.name} (this tab)") if is_there else kept.league)
        visit().held.pop(kept.key, None)

    st.header(f"This league was {'changed' if is_there else 'deleted'} in another tab", anchor=False)
    if is_there and not kept.is_saved:
        st.info("The two changes cannot both stand, so the one that you just made here has not been saved.")
    else:
        st.info(f"{plain(kept.league.name)} is no longer saved as this tab has it.")
    row = st.container(horizontal=True)
    if is_there:
        row.button("Go on with the other tab's", on_click=visit().leave, args=(kept.key, kept.key), type="primary")
        row.button("Keep mine as a copy", on_click=keep_apart)
    else:
        row.button("Save it again", on_click=keep_apart, type="primary")
        row.button("Let it go", on_click=visit().leave, args=[kept.key])
    st.stop()
