"""What one visitor has chosen, and the cache and background jobs that all visitors share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from core import Analysis, Answers, League
from core.basics import Progress
from core.league.teams import with_answers
from core.reading import File
from core.serving.cache import Cache
from core.serving.guard import may_save
from core.serving.jobs import Jobs
from core.serving.kept import Kept, is_edit
from core.serving.quota import Tab, UploadQuota
from core.serving.store import Store

SAMPLE = "sample"  # its slot

CACHE = Cache()
JOBS = Jobs()
QUOTA = UploadQuota()


@dataclass
class Visit:
    """One object, since Streamlit may end a run at any use of the session state, and these must change together."""

    held: dict[str, Kept] = field(default_factory=dict)  # the visitor's own by their keys, public ones by their codes
    slot: str = ""  # of the one on show

    def show(self, kept: Kept) -> None:
        """Under its own key, and no longer as the public league that it may have been."""
        self.held = {slot: other for slot, other in self.held.items() if other is not kept} | {kept.key: kept}
        self.slot = kept.key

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


def on_show() -> Kept:
    now = visit()
    return now.held[now.slot]


def own_store() -> Store | None:
    """The saved leagues, if the visitor is the user of this computer. Nothing else in the pages opens a store."""
    if "store" not in st.session_state:
        allowed = may_save(st.get_option("server.address"), st.get_option("server.allowedHosts"), st.context.headers)
        st.session_state["store"] = Store.usual() if allowed else None
    return st.session_state["store"]


def keep(league: League, touches: bool = False) -> None:
    """Take this as the league on show, from now on. It can be undone, and it is saved if it `touches` or is an edit."""
    now, kept = visit(), on_show()
    is_by_hand = not st.session_state.get("following_link")
    counts_settings = not league.code or bool(league.is_open and kept.store and is_by_hand)
    league = analyse(kept.league).keeping.carried_into(league)
    kept.change(league, touches or is_edit(kept.league, league, counts_settings))
    if kept.is_touched:
        now.show(kept)


def change_league(**changes: Any) -> None:
    keep(replace(current_league(), **changes))


def add_answers(answers: Answers, about: File | None = None) -> None:
    """Remember some answers with the league, or with the one file of it that they are about."""
    league = current_league()
    if about is None:
        keep(with_answers(league, answers))
    else:
        keep(league.replacing(about, replace(about, answers=about.answers | answers)))


def start(league: League, touched: bool = True) -> None:
    """Put a new league of the visitor's on show. It has nothing of any other's."""
    kept = Kept(league, own_store(), is_touched=touched)
    visit().show(kept)
    kept.save()


def claim_room(files: Iterable[File]) -> None:
    """Refuse these files if the server holds too much already."""
    QUOTA.claim(st.session_state.setdefault("tab", Tab()), files)


def note_room_taken() -> None:
    files = [file for kept in visit().held.values() for file in kept.files]
    QUOTA.note(st.session_state.setdefault("tab", Tab()), files + st.session_state.get("arrived", []))


def tell(news: str) -> None:
    """Have the next run say this in passing. It may hold the user's text."""
    st.session_state.setdefault("news", []).append(news)


@contextmanager
def following_link() -> Iterator[None]:
    """Around a run. In a visit's first, all that changes the league comes from the link and not from the visitor."""
    st.session_state["following_link"] = not visit().slot
    try:
        yield
    finally:
        st.session_state["following_link"] = False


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
