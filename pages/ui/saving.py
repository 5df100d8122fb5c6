"""Saying where the league on show is kept, and the ways to download it or delete it."""

import streamlit as st

from core.league.file import file_name, to_bytes

from .browser import browser, forget
from .owner import FOR_THE_OWNER, server_saves
from .session import on_show, own_store, tell, visit
from .text import plain


def say_where_kept(place: str = "sidebar") -> None:
    opened = on_show()
    if opened.failure:
        cause = plain(opened.failure.rstrip("."))
        st.error(f"Your last change could not be saved: {cause}. Download the league to keep it.")
        st.button("Try again", f"save-{place}", on_click=opened.apply)
        offer_download(place)
    elif opened.is_saved:
        st.container(key="where-kept").caption("Saved on this computer.")
    elif opened.store and opened.league.own_files:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("Not saved yet.", width="content", help="An upload is saved once you change anything in it.")
            st.button("Save", f"save-{place}", on_click=opened.apply, type="tertiary")
    elif opened.is_own or opened.league.own_files:
        _say_if_browser_keeps(place)
    if not opened.store and server_saves() and place == "sidebar":
        st.caption(FOR_THE_OWNER)


def _say_if_browser_keeps(place: str) -> None:
    opened, known = on_show(), browser()

    def keep_here() -> None:
        known.keeps.add(opened.key)
        opened.apply()

    if opened.key in known.keeps - known.too_large - set(known.clashes):
        if place != "sidebar":
            return
        st.container(key="where-kept").caption("Kept in this browser. The server saves nothing.")
        st.button("Forget it in this browser", on_click=forget, args=[opened.key], type="tertiary")
    else:
        st.caption(":orange-badge[Not saved] Nothing is saved on this server. Download the league to keep it.")
        if place == "sidebar" and opened.key not in known.too_large:
            st.button("Keep it in this browser", on_click=keep_here, type="tertiary")
    offer_download(place)


def offer_download(place: str) -> None:
    opened = on_show()

    def newest() -> bytes:
        opened.refresh()
        return to_bytes(opened.league)

    st.download_button(
        "Download the league",
        newest,
        file_name(opened.league),
        "application/json",
        f"download-league-{place}",
        "One file with all of it. Upload it in the sidebar to carry on, here or on another computer.",
        on_click="ignore",
        icon=":material/download:",
    )
    if opened.league.linked_files:
        st.caption("The league's file holds its web address. Anyone who is given the file can open that too.")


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
            else:
                forget(key, in_the_tab_too=True)
            visit().leave(key)
            tell(f"Deleted {name}.")
            st.rerun()
        if st.button("Keep it"):
            st.rerun()


def ask_if_deleted() -> None:
    opened = on_show()
    if not opened.is_deleted:
        return
    st.header("This league was deleted in another tab", anchor=False)
    st.info(f"{plain(opened.league.name)} is no longer saved, and this tab has the only copy.")
    row = st.container(horizontal=True)
    row.button("Save it again", on_click=opened.save_again, type="primary")
    row.button("Let it go", on_click=visit().leave, args=[opened.key])
    st.stop()
