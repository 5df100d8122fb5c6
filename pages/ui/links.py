"""Keeping a league's linked files, such as a Google Sheet, up to date. A league file's wait to be allowed."""

from dataclasses import dataclass, field, replace

import streamlit as st

from core.basics.text import listed
from core.league.links import with_links_fetched
from core.reading import File
from core.sources.addresses import LEFT_OUT, Reach, host_of
from core.sources.linked import has_been_fetched

from .session import claim_room, current_league, keep, on_show, own_store, working
from .text import plain


@dataclass
class Links:
    """What this visit knows of each address."""

    allowed: set[str] = field(default_factory=set)
    declined: set[str] = field(default_factory=set)
    warnings: dict[str, tuple[str, ...]] = field(default_factory=dict)  # from its latest fetch, once it has had one


def links() -> Links:
    return st.session_state.setdefault("links", Links())


def reach() -> Reach:
    """A league remembers its address, so even the owner's must be one that a league file may hold."""
    return Reach.PUBLIC if own_store() else Reach.SHEETS_AND_GITHUB


def follow_links(refresh: bool) -> None:
    """Fetch each linked file once in a visit, and again on a `refresh`."""
    known = links()
    if refresh:
        known.declined.clear()
    for file in current_league().linked_files:
        if _is_allowed(file) and (refresh or file.address not in known.warnings):
            _fetch(file)
    league = current_league()
    warnings = [warning for file in league.linked_files for warning in known.warnings.get(file.address, ())]
    for warning in warnings:
        st.sidebar.warning(plain(warning))
    outdated = (*(league.outdated if league.is_open else ()), *warnings)  # a download has just set its own
    if outdated != league.outdated:
        on_show().league = replace(league, outdated=outdated)
    if waiting := {file.address for file in league.linked_files if not _is_allowed(file)} - known.declined:
        _ask(waiting)


def _is_allowed(file: File) -> bool:
    """A file that was saved without its address has nothing to ask about, and fetching it says so."""
    if file.address in links().allowed or file.address.startswith(LEFT_OUT):
        return True
    return bool(own_store()) and has_been_fetched(file)


def _fetch(file: File) -> None:
    league = replace(current_league(), outdated=())
    with working(f"Fetching {plain(file.name)}"):
        newer = with_links_fetched(league, reach(), [file])
    claim_room(set(newer.linked_files) - set(league.linked_files))
    links().warnings[file.address] = newer.outdated
    keep(newer, f"Fetched {file.name} again")


def _ask(addresses: set[str]) -> None:
    hosts = listed(sorted({host_of(address) for address in addresses}))
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"**Fetch this league's newest results from {plain(hosts)}?** Until then, it has those in its file."
        )
        st.button("Fetch them", on_click=links().allowed.update, args=[addresses], type="primary")
        st.button("Not now", on_click=links().declined.update, args=[addresses])
