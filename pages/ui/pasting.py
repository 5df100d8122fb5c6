"""Adding pasted results to the season on show, with a question wherever a guess could change its table."""

from typing import NoReturn

import streamlit as st

from core import Matches, TouchlineError
from core.basics.text import counted
from core.clubs.index import TeamIndex
from core.league.entries import Entry
from core.league.pasting import Paste
from core.reading import File, examine, opened
from core.reading.problems import AmbiguousDates

from .questions import choose_date_order
from .session import current_analysis, keep, on_show, tell
from .text import plain
from .uploads import PASTED, add_when_read, start_from

_NEW_TEAM = "A new team"
_MOST_LISTED = 10


def add_pasted() -> None:
    """Take in any text that waits, and start the run again. While there is a question about it, stop."""
    key, file = st.session_state.get("to_add", (None, None))
    if key != on_show().key:  # nothing waits, or the visitor has turned to another league
        _forget()
        return
    analysis = current_analysis()
    league, book = analysis.league, analysis.keeping.scorebook
    try:
        reading = examine(file, date_order=league.answers.date_order)
        lost = [doubt.message for doubt in reading.lost_results(book.teams)]
        if lost and not st.session_state.get("pasted_as_it_is"):
            _ask_about_text(TouchlineError(" ".join(lost)), file, may_go_on=True)
        pasted = reading.matches
        names = _names(pasted, TeamIndex(book.teams, league.former_names), file)
        paste = Paste.of(pasted, book, names)
    except TouchlineError as problem:
        _ask_about_text(problem, file)
    corrects = _ask_about_clashes(paste, file) if paste.clashes else True
    keep(analysis.keeping.keeping_schedule(paste.added_to(analysis.data.resolved, book, corrects)))
    _forget()
    tell(paste.account(book))
    st.rerun()


def _names(pasted: Matches, index: TeamIndex, file: File) -> dict[str, str]:
    known = {name: team for name in pasted.teams if (team := index.same(name))}
    names = known | st.session_state.get("pasted_names", {})
    if unknown := [team for team in pasted.teams if team not in names]:
        _ask_about_names(unknown, names, index, file)
    return names


def _ask_about_names(unknown: list[str], names: dict[str, str], index: TeamIndex, file: File) -> NoReturn:
    _title()
    st.info(f"This season has no team under {'this name' if len(unknown) == 1 else 'these names'}.")
    options = [_NEW_TEAM, *index.teams]
    with st.form("pasted-names", border=False):
        for name in unknown:
            likely = options.index(index.suggest(name) or _NEW_TEAM)
            chosen = st.selectbox(f"{plain(name)} is", options, likely, width=320)
            names[name] = name if chosen == _NEW_TEAM else chosen
        if st.form_submit_button("Add the results", type="primary"):
            st.session_state["pasted_names"] = names
            st.rerun()
    _stop(file)


def _ask_about_clashes(paste: Paste, file: File) -> bool:
    _title()
    st.info(f"The league has another result, and no fixture left, for {counted(len(paste.clashes), 'pairing')}.")
    lines = [f"- {_in_words(entry)}, where it has {_in_words(line.now)}" for line, entry in paste.clashes]
    st.markdown("\n".join(lines[:_MOST_LISTED]))
    row = st.container(horizontal=True)
    corrects, met_again = row.button("Correct the league's", type="primary"), row.button("They met again")
    if not (corrects or met_again):
        _stop(file)
    return corrects


def _in_words(entry: Entry) -> str:
    score = "{}–{}".format(*entry.goals) if entry.goals else f"({entry.status})"
    return plain(f"{entry.match.home} {score} {entry.match.away}")


def _ask_about_text(problem: TouchlineError, file: File, may_go_on: bool = False) -> NoReturn:
    st.session_state.pop("pasted_names", None)
    _title()
    st.error(plain(problem))
    if may_go_on:
        st.button("Add the rest as it is read", on_click=st.session_state.update, args=[{"pasted_as_it_is": True}])
    if isinstance(problem, AmbiguousDates):
        choose_date_order()
    elif file.name == PASTED:
        with st.form("pasted-again", border=False):
            text = st.text_area("Your text", bytes(file.content).decode("utf-8-sig"), height=220)
            if st.form_submit_button("Try again", type="primary"):
                _forget()
                add_when_read(opened(text + "\n"))
                st.rerun()
    _stop(file)


def _title() -> None:
    st.header(f"Adding to {plain(current_analysis().title)}", anchor=False)


def _stop(file: File) -> NoReturn:
    def start_apart() -> None:
        _forget()
        start_from([file], by_hand=file.name == PASTED)

    row = st.container(horizontal=True)
    row.button("It is another league", on_click=start_apart)
    row.button("Cancel", on_click=_forget)
    st.stop()


def _forget() -> None:
    for key in ("to_add", "pasted_names", "pasted_as_it_is"):
        st.session_state.pop(key, None)
