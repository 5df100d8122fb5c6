"""What one visitor has chosen, and the cache and background jobs that all visitors share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import streamlit as st

from core import Analysis, Answers, Cache, Jobs, League
from core.reading import File
from core.types import Progress

CACHE = Cache()
JOBS = Jobs()


def current_analysis() -> Analysis:
    """The league, cut-off and model that the sidebar chose, which is all that a page starts from."""
    return replace(st.session_state["analysis"], league=current_league())


def current_league() -> League:
    return st.session_state["leagues"][st.session_state["on_show"]]


def keep(league: League) -> None:
    """Take this as the league on show, from now on."""
    st.session_state["leagues"][st.session_state["on_show"]] = league


def change_league(**changes: Any) -> None:
    keep(replace(current_league(), **changes))


def add_answers(answers: Answers, about: File | None = None) -> None:
    """Remember some answers with the league, or with the one file of it that they are about."""
    league = current_league()
    if about is None:
        keep(replace(league, answers=league.answers | answers))
    else:
        keep(league.with_files(lambda file: replace(file, answers=file.answers | answers) if file == about else file))


def show(slot: str, new: League) -> League:
    """Put the visitor's league of this slot on show. It starts as `new`."""
    st.session_state["on_show"] = slot
    return st.session_state.setdefault("leagues", {}).setdefault(slot, new)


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
