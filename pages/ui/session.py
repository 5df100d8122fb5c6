"""What one visitor has chosen, and the cache and background jobs that all visitors share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import streamlit as st

from core import Analysis, Answers, League
from core.basics import Progress
from core.league.edits import Edit
from core.league.teams import with_answers
from core.reading import File
from core.serving.cache import Cache
from core.serving.jobs import Jobs
from core.serving.opened import OpenedLeague
from core.serving.quota import Tab, UploadQuota
from core.serving.store import Store

from .owner import is_owner

SAMPLE = "sample"  # its slot

CACHE = Cache()
JOBS = Jobs()
QUOTA = UploadQuota()


@dataclass
class Visit:
    """One object, since Streamlit may end a run at any use of the session state, and these must change together."""

    held: dict[str, OpenedLeague] = field(
        default_factory=dict
    )  # the visitor's own by their keys, public ones by their codes
    slot: str = ""  # of the one on show

    def show(self, opened: OpenedLeague) -> None:
        """Under its own key, and no longer as the public league that it may have been."""
        self.held = {slot: other for slot, other in self.held.items() if other is not opened} | {opened.key: opened}
        self.slot = opened.key

    def leave(self, key: str, for_slot: str = SAMPLE) -> None:
        self.slot = for_slot
        self.held.pop(key, None)


def visit() -> Visit:
    return st.session_state.setdefault("visit", Visit())


def current_analysis() -> Analysis:
    """The league, cut-off and model that the sidebar chose, which is all that a page starts from."""
    analysis, league = st.session_state["analysis"], current_league()
    return analysis if analysis.league is league else replace(analysis, league=league)


def current_league() -> League:
    return on_show().league


def on_show() -> OpenedLeague:
    now = visit()
    return now.held[now.slot]


def own_store() -> Store | None:
    """The saved leagues, if the visitor is their owner. Nothing else in the pages opens a store."""
    if "store" not in st.session_state:
        st.session_state["store"] = Store.usual() if is_owner() else None
    return st.session_state["store"]


def keep(league: League, what: str = "") -> None:
    """Make the edit that turns the league as this tab showed it into this one."""
    seen = current_league()
    send(Edit.between(seen, analyse(seen).keeping.carried_into(league), what=what))


def send(*edits: Edit) -> None:
    """Apply edits to the league on show. Every change by hand goes through here, and is saved."""
    opened = on_show()
    if any(edit.changes for edit in edits):
        opened.apply(*edits)
    if opened.is_own:
        visit().show(opened)


def follow(league: League) -> None:
    """Show a league with a link's settings. A league of the visitor's own is never changed by one."""
    if not on_show().is_own:
        on_show().league = league


def add_answers(answers: Answers, about: File | None = None) -> None:
    """Remember some answers with the league, or with the one file of it that they are about.

    That file may have been read with answers that only stood in for the user's, so it is known by its content.
    """
    league = current_league()

    def answered(file: File) -> File:
        is_meant = about and (file.name, file.content) == (about.name, about.content)
        return replace(file, answers=file.answers | answers) if is_meant else file

    keep(league.with_files(answered) if about else with_answers(league, answers))


def start(league: League, by_hand: bool = True) -> None:
    """Put a new league on show. It has nothing of any other's, and an upload is saved only once it is changed."""
    opened = OpenedLeague(league, own_store())
    visit().show(opened)
    if by_hand:
        opened.apply()


def claim_room(files: Iterable[File]) -> None:
    """Refuse these files if the server holds too much already."""
    QUOTA.claim(st.session_state.setdefault("tab", Tab()), files)


def note_room_taken() -> None:
    files = [file for opened in visit().held.values() for file in opened.files]
    QUOTA.note(st.session_state.setdefault("tab", Tab()), files + st.session_state.get("arrived", []))


def tell(news: str) -> None:
    """Have the next run say this in passing. It may hold the user's text."""
    st.session_state.setdefault("news", []).append(news)


def analyse(league: League) -> Analysis:
    return Analysis(league, cache=CACHE, jobs=JOBS, working=working)


@contextmanager
def working(what: str) -> Iterator[Progress]:
    """A spinner, with a bar once it is told of progress. Both go when the work ends."""
    with st.spinner(what):
        bar = st.empty()
        try:
            yield lambda share: bar.progress(min(share, 1.0))
        finally:
            bar.empty()
