"""What the visitor has chosen, held apart from the widgets that show it.

Streamlit gives a key a new widget on each page, which starts from its default and only later takes up the old value.
So a choice is kept here, and put into its widget before every run.
"""

from collections.abc import Callable, Container, Hashable
from typing import Any

import streamlit as st


def in_address(key: str) -> dict[str, Any]:
    """The arguments of a widget whose value lives in the page's address.

    The browser reports a change before it updates the address, so any write to the address in that run would bring the
    old value back. Streamlit does follow a value that is assigned.
    """
    return {
        "key": key,
        "bind": "query-params",
        "on_change": lambda: st.session_state.update({key: st.session_state[key]}),
    }


def choose(**values: object) -> None:
    """Make choices for the visitor, which hold on every page."""
    _choices().update(values)


def chosen(key: str, options: Container[Any]) -> Any:
    """The first among the `options` of: the visitor's choice or a link's, and what this page last showed. Or None."""
    choices = _choices()
    wanted = choices.setdefault(key, st.query_params.get(key)), choices.get(_on_this_page(key))
    return next((value for value in wanted if value in options), None)


def hold(key: str, value: object, follows: bool = True) -> Callable[[], None]:
    """Put a value into the widget of this key, and return its `on_change`. A change `follows` the visitor, or stays here."""
    here = _on_this_page(key)
    st.session_state[key] = _choices()[here] = value
    if not follows:
        _choices()[key] = None

    def take() -> None:
        _choices()[key if follows else here] = st.session_state[key]

    return take


def _on_this_page(key: str) -> Hashable:
    return st.session_state["page"], key


def _choices() -> dict[Hashable, Any]:
    return st.session_state.setdefault("choices", {})
