"""The rules in force for a visitor, and the season and projection that follow from them."""

import streamlit as st

from core.season import Rules, Season, rules_for
from core.season.settings import from_settings, to_settings

from .view import View

_IN_LINK = "rules"


def automatic_rules(view: View) -> Rules:
    return view.cached("rules", lambda: rules_for(view.snapshot, code=view.dataset.league))


def current_rules(view: View) -> Rules:
    """The visitor's own rules for this league and season, or else the automatic ones."""
    if "own_rules" not in st.session_state:
        st.session_state["own_rules"] = {}
        if _IN_LINK in st.query_params:
            set_rules(view, from_settings(st.query_params[_IN_LINK]))
    own = st.session_state["own_rules"].get(view.title)
    # A link cannot carry an upload, so it does not carry an upload's rules.
    in_link = to_settings(own, indent=None) if own and view.dataset.league else None
    if in_link is None and _IN_LINK in st.query_params:
        del st.query_params[_IN_LINK]
    elif in_link and in_link != st.query_params.get(_IN_LINK):
        st.query_params[_IN_LINK] = in_link
    return own or automatic_rules(view)


def set_rules(view: View, rules: Rules) -> None:
    """Put `rules` in force. They are kept by the league's name, so they outlast a corrected upload."""
    Season.of(view.snapshot, rules)  # refuses rules that do not fit this league
    st.session_state["own_rules"][view.title] = None if rules == automatic_rules(view) else rules


def current_season(view: View) -> Season:
    rules = current_rules(view)
    return view.cached(("season", rules), lambda: Season.of(view.snapshot, rules))
