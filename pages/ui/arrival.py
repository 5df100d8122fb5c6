"""Which league an address opens, and the address of the league on show."""

from contextlib import suppress

import streamlit as st

from core import League, sample_league
from core.basics import TouchlineError
from core.league.edits import new_id
from core.serving.opened import OpenedLeague
from core.serving.store import is_key, public_key
from core.sources.downloads import published_seasons
from core.sources.menu import leagues

from .browser import browser
from .owner import FOR_THE_OWNER, server_saves
from .session import SAMPLE, on_show, own_store, visit
from .widgets import keep_in_link

PUBLIC = {SAMPLE: "Sample: Premier League"} | {code: league.title for code, league in leagues().items()}
"""Each public league's title, which is what a link knows it by."""
_SETTINGS_IN_LINK = {"rules", "adjust", "adjusted_on", "set"}


def arrive() -> bool:
    """Open the league of the link or, at the bare address, the one that was open last.

    It is false if the browser may have that league, and has yet to say.
    """
    link, store = st.query_params.to_dict(), own_store()
    key, _, edit = link.get("saved", link.get("league", "")).partition(".")
    if not store and not browser().has_reported and is_key(key):
        return False
    slot = next((code for code, title in PUBLIC.items() if title == link.get("league")), SAMPLE)
    up_to = link["download"] if slot != SAMPLE and link.get("download") in published_seasons(slot) else ""
    if not link and store:
        key = store.last_opened() or ""
    st.session_state["at_bare_address"] = not link
    if is_key(key) and _is_here(key, edit if key == public_key(slot + up_to) else ""):
        for name in _SETTINGS_IN_LINK & set(link):  # the league's own may be newer
            del st.query_params[name]
        visit().slot = key
        return True
    open_public(slot, up_to, apart=bool(_SETTINGS_IN_LINK & set(link) or "saved" in link))
    if "unsaved" in link or is_key(link.get("league", "")):
        st.session_state["lost"] = visit().slot, "unsaved" not in link
    return True


def _is_here(key: str, edit: str) -> bool:
    """Everyone's copy of a public league has the same key, so an `edit` says whose the link is."""
    if not (store := own_store()):
        opened = visit().held.get(key)
        return opened is not None and (not edit or edit in opened.history)
    with suppress(TouchlineError):
        return bool(store.stamp(key)) and (not edit or edit in store.load(key)[1])
    return True  # and the page says why it cannot be opened


def open_public(slot: str, up_to: str = "", apart: bool = False) -> None:
    """Show the sample or an open league: the visitor's own copy, if they have one, unless it is wanted `apart`."""
    league = sample_league() if slot == SAMPLE else League(leagues()[slot].name, (), code=slot, up_to=up_to)
    now, key = visit(), new_id() if apart else public_key(slot + up_to)
    if key not in now.held:
        now.held[slot] = OpenedLeague(league, own_store(), key)
    now.slot = key if key in now.held else slot


def keep_link() -> None:
    """A link names a league of one's own by its key. For a public one it also shares the view with anyone else."""
    opened, store = on_show(), own_store()
    league = opened.league
    is_kept = opened.is_saved or opened.key in browser().keeps
    if league.is_open or (league.code and (opened.is_own or (store and store.last_opened()))):
        linked = PUBLIC[league.code if league.is_open else SAMPLE]
    else:
        linked = opened.key if opened.is_own else ""
    keep_in_link("league", linked)
    keep_in_link("download", league.up_to)
    keep_in_link("saved", f"{opened.key}.{opened.history.head}" if league.code and opened.is_own else "")
    keep_in_link("unsaved", "yes" if not is_kept and (league.entries or league.own_files) else "")


def say_what_was_lost() -> None:
    slot, was_saved = st.session_state.get("lost", (None, False))
    if slot != visit().slot or on_show().history.edits:
        st.session_state.pop("lost", None)
        return
    if was_saved and not own_store() and server_saves():
        why = f"The league of this link is not open to this browser. {FOR_THE_OWNER}"
    elif was_saved:
        why = "The league of this link is not saved here. Upload its league file to open it."
    elif own_store():
        why = (
            "Your upload was not saved, so it went when the page was reloaded. Upload it again. "
            "It is saved as soon as you change anything in it."
        )
    else:
        why = (
            "What you uploaded or typed went when the page was reloaded, since this server saves nothing. "
            "Upload it again. To keep a league, let this browser keep it, or download its file from the sidebar."
        )
    st.warning(why)
    st.button("Dismiss", on_click=st.session_state.pop, args=("lost", None), type="tertiary")
