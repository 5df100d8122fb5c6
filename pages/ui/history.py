"""The history of the league on show, Undo, and the question that an edit from a stale page raises."""

from datetime import timedelta

import streamlit as st

from core.league.edits import Edit
from core.league.wording import subject, value_in_words

from .session import on_show, send, visit
from .text import plain

_A_PAGE = 20  # steps


def offer_undo(place: str) -> None:
    """The button is one step's own, so a second click cannot undo the step before it."""
    step = on_show().history.to_undo
    help = plain(f"Take back {step.what}") if step else "Nothing has been changed."
    key = f"undo-{place}-{step and step.id}"
    st.button("Undo", key, help, _undo, [step], disabled=not step, icon=":material/undo:")


def _undo(step: Edit) -> None:
    send(step.inverse())


def show_history(place: str, expanded: bool = False) -> None:
    history = on_show().history
    if not history.steps:
        return
    with st.expander("History", expanded, key=f"history-{place}", on_change="rerun") as box:
        if not box.open:
            return
        steps = history.steps[::-1]
        first = 0
        if len(steps) > _A_PAGE:
            starts = range(0, len(steps), _A_PAGE)
            first = st.selectbox("Go back to", starts, format_func=lambda start: _when(steps[start]), width=260)
        for step in steps[first : first + _A_PAGE]:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                is_undone = step.id in history.undone
                what = f"~~{plain(step.what)}~~" if is_undone else plain(step.what)
                st.markdown(f":gray[{_when(step)}] {what}", width="stretch")
                key = f"step-{place}-{step.id}"
                st.button("Undo this", key, on_click=_undo, args=[step], disabled=is_undone, type="tertiary")


def _when(step: Edit) -> str:
    """In the visitor's own time zone."""
    made = step.made - timedelta(minutes=st.context.timezone_offset or 0)
    return f"{made.day} {made:%b %Y, %H:%M}"


def offer_way_back() -> None:
    """For a page that cannot be drawn. Whatever state the league is in, what led there can be undone."""
    if visit().slot in visit().held and on_show().history.steps:
        offer_undo("stopped")
        show_history("stopped", expanded=True)


def ask_about_stale_edits() -> None:
    opened = on_show()
    for edit in opened.questions:
        with st.container(border=True):
            st.warning("This has been changed since, so your change is not saved yet. Which should stand?")
            for slot, (saved, own) in edit.over(opened.league).changes.items():
                now, yours = plain(value_in_words(slot, saved, own)), plain(value_in_words(slot, own, saved))
                st.markdown(f"{plain(subject(slot))}: now **{now}**, and yours is **{yours}**")
            with st.container(horizontal=True):
                st.button("Use mine", f"mine-{edit.id}", on_click=opened.answer, args=(edit, True), type="primary")
                st.button("Leave it as it is", f"theirs-{edit.id}", on_click=opened.answer, args=(edit, False))
