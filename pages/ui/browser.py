"""On a server that saves nothing, the visitor's own browser keeps their leagues.

The tab holds each in its memory, so that a sleep or a restart of the server loses nothing. If the visitor agrees, the
browser's local storage does too, which outlasts a reload.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import streamlit as st

from core import TouchlineError
from core.basics.text import first_few
from core.league.edits import new_id
from core.report.style import static
from core.serving.browser_copy import BrowserCopy, for_browser
from core.serving.opened import OpenedLeague
from core.serving.store import is_key

from .session import SAMPLE, claim_room, on_show, tell, visit

_FILES = Path(__file__).parents[1] / "static/browser"


@dataclass
class Browser:
    """What this visit knows of its browser. The sets and dictionaries go by the leagues' keys."""

    has_reported: bool = False
    keeps: set[str] = field(default_factory=set)  # in local storage, or about to be
    declined: set[str] = field(default_factory=set)
    too_large: set[str] = field(default_factory=set)
    clashes: dict[str, BrowserCopy] = field(default_factory=dict)  # another tab's, with edits that this one lacks
    overruled: dict[str, str] = field(default_factory=dict)  # the head of a clash that this tab's is to replace
    orders: dict[str, tuple[str, bool]] = field(default_factory=dict)  # to forget a league, and if in the tab too


def browser() -> Browser:
    return st.session_state.setdefault("browser", Browser())


def exchange(opened: OpenedLeague | None) -> None:
    """Send the league on show to the browser. If that has something to report, take it in and start the run again.

    With no league, the run is waiting for the report.
    """
    known = browser()
    data = {"hasReported": known.has_reported, "isWaiting": not opened, "orders": known.orders}
    component = st.components.v2.component("browser_copy", js=static("*.js", _FILES))
    with st.container(key="browser"):
        sent = component(key="copies", data=data | {"copy": opened and _copy(opened)}, on_report_change=lambda: None)
    if report := sent.get("report"):
        _take(report)
        st.rerun()


def _copy(opened: OpenedLeague) -> dict[str, Any] | None:
    known, key = browser(), opened.key
    if not opened.is_own or key in known.clashes:
        return None
    if not (texts := for_browser(opened)):
        known.too_large.add(key)
        return None
    replaces = [*(edit.id for edit in opened.history.edits), known.overruled.get(key, "")]
    return {"key": key, "texts": texts, "replaces": replaces, "keep": key in known.keeps}


def _take(report: dict[str, Any]) -> None:
    known = browser()
    known.has_reported = True
    known.keeps = (known.keeps | set(report["kept"])) - set(report["gone"])
    known.declined |= set(report["gone"]) | (set(report["held"]) - set(report["kept"]))
    known.too_large = set(report["full"])
    for key, sent in (*report["held"].items(), *report["kept"].items()):
        try:
            if is_key(key):
                _take_copy(key, BrowserCopy.read(sent))
        except TouchlineError as problem:
            tell(str(problem))
    if st.session_state.pop("at_bare_address", False) and report["last"] in visit().held and visit().slot == SAMPLE:
        visit().slot = report["last"]


def _take_copy(key: str, copy: BrowserCopy) -> None:
    now = visit()
    opened = next((one for one in now.held.values() if one.key == key), None)
    if opened and opened.is_own and copy.precedes(opened):
        return
    if opened and opened.is_own and not copy.follows(opened):
        browser().clashes[key] = copy
        return
    if not opened:
        claim_room(copy.league.own_files)
        opened = now.held[key] = OpenedLeague(copy.league, None, key)
    opened.take(*copy)


def forget(key: str, in_the_tab_too: bool = False) -> None:
    known = browser()
    known.orders[new_id()] = key, in_the_tab_too
    known.keeps.discard(key)
    known.declined.add(key)


def ask_about_browser() -> None:
    """At the first edit, whether to keep the league here. Where two tabs have parted ways, which to keep."""
    known, opened = browser(), on_show()
    key = opened.key
    if copy := known.clashes.get(key):
        _ask_which(opened, copy)
    elif key in known.too_large:
        st.warning("This league is too large for your browser to keep. Download it from the sidebar before you leave.")
    elif opened.is_own and key not in known.keeps | known.declined:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown("**Keep this league in this browser?** Anyone else who uses the browser could open it.")
            st.button("Keep it here", on_click=known.keeps.add, args=[key], type="primary")
            st.button("No, this computer is shared", on_click=known.declined.add, args=[key])


def _ask_which(opened: OpenedLeague, other: BrowserCopy) -> None:
    def choose(keeps_own: bool) -> None:
        browser().clashes.pop(opened.key, None)
        if keeps_own:
            browser().overruled[opened.key] = other.history.head
        else:
            opened.take(*other)

    ours = [step.what for step in opened.history.steps if step.id not in other.history]
    theirs = [step.what for step in other.history.steps if step.id not in opened.history]
    with st.container(border=True):
        st.warning("This league was also changed in another tab. Which should this browser keep?")
        st.text(f"Only this tab has: {first_few(ours, 5)}\nOnly the other has: {first_few(theirs, 5)}")
        with st.container(horizontal=True):
            st.button("Keep this tab's", on_click=choose, args=[True])
            st.button("Keep the other tab's", on_click=choose, args=[False])
