"""What the visitor has chosen, held apart from the widgets that show it.

Streamlit gives a key a new widget on each page, which starts from its default and only later takes up the old value.
It does follow a value that is assigned, so each function here assigns one.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

import streamlit as st


def in_address(key: str) -> dict[str, Any]:
    """The arguments of a widget whose value lives in the page's address.

    The browser reports a change before it updates the address, so a write to the address in that run would undo it.
    """
    return {"key": key, "bind": "query-params", "on_change": partial(carry, key)}


def carry(key: str) -> None:
    """Bring a widget's value along from another page."""
    if key in st.session_state:
        st.session_state[key] = st.session_state[key]


def choose(**values: object) -> None:
    """Make choices for the visitor, which hold on every page."""
    _choices().update(values)


def wanted(key: str) -> Any:
    """The visitor's own choice, which may be that of the link by which they came."""
    return _choices().setdefault(key, st.query_params.get(key))


def chosen(key: str, options: Sequence[str]) -> str | None:
    """What is `wanted` or, failing that, what this page last showed. So one page's default is never another's."""
    return next((value for value in (wanted(key), _choices().get(_here(key))) if value in options), None)


def hold(key: str, value: object) -> Callable[[], None]:
    """Put a value into the widget of this key, and return its `on_change`."""
    st.session_state[key] = _choices()[_here(key)] = value
    return lambda: choose(**{key: st.session_state[key]})


def page_tabs(key: str, names: Sequence[str], widget: Callable[..., str | None]) -> str:
    """A row of tabs. Many pages share its key, and each comes back on the tab that it was left on."""
    choices, here = _choices(), _here(key)
    if choices.get(key) != here:
        st.session_state[key] = choices[here] if choices.get(here) in names else names[0]
    shown = widget(options=names, default=names[0], required=True, label_visibility="collapsed", **in_address(key))
    choices[key], choices[here] = here, shown
    return shown or names[0]


def _here(key: str) -> Hashable:
    return st.session_state["page"], key


def _choices() -> dict[Hashable, Any]:
    return st.session_state.setdefault("choices", {})
