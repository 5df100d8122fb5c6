"""The rules in force for a visitor, and the season and projection that follow from them."""

from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path

import streamlit as st

from core import Matches
from core.names import listed
from core.season import (
    Bounds,
    Projection,
    Rules,
    Season,
    Zone,
    coming_fixtures,
    project,
    prove_bounds,
    quick_bounds,
    rules_for,
)
from core.season.rules import MAX_MEETINGS
from core.season.schedule import LISTED_ONLY
from core.season.season import SetScores
from core.season.settings import from_settings, to_settings

from .cache import cached, is_cached
from .text import plain
from .view import View

_IN_LINK = "rules"
_MOST_LISTED = 6


def automatic_rules(view: View) -> Rules:
    return view.for_every_model("rules", lambda: rules_for(view.snapshot, code=view.dataset.league))


def current_rules(view: View) -> Rules:
    """The visitor's own rules for this league and season, or else the automatic ones."""
    if "own_rules" not in st.session_state:
        st.session_state["own_rules"] = {}
        if _IN_LINK in st.query_params:
            set_rules(view, from_settings(st.query_params[_IN_LINK]))
    own = st.session_state["own_rules"].get(view.title)
    # A link cannot carry an upload, so it does not carry an upload's rules.
    keep_in_link(_IN_LINK, to_settings(own, indent=None) if own and view.dataset.league else "")
    return own or automatic_rules(view)


def set_rules(view: View, rules: Rules) -> None:
    """Put `rules` in force. They are kept by the league's name, so they outlast a corrected upload."""
    Season.of(view.snapshot, rules)  # refuses rules that do not fit this league
    st.session_state["own_rules"][view.title] = None if rules == automatic_rules(view) else rules


def current_season(view: View) -> Season:
    rules = current_rules(view)
    return view.for_every_model(("season", rules), lambda: Season.of(view.snapshot, rules))


def current_fixtures(view: View) -> tuple[object, Matches]:
    """The fixtures to come, after a cache key for them."""
    fixtures = coming_fixtures(view.snapshot, lambda: current_rules(view))
    return fixtures.sides.tobytes(), fixtures


def current_projection(view: View) -> Projection:
    season = current_season(view)
    return view.cached(("projection", season.rules), lambda: simulated(view, season))


def simulated(view: View, season: Season, set_scores: SetScores | None = None) -> Projection:
    model = view.model
    with st.spinner("Playing out the season"):
        return project(season, model, seed=view.options.seed, set_scores=set_scores)


def proved_bounds(view: View, season: Season) -> Bounds:
    return cached(_proof_key(view, season), lambda: prove_bounds(season))


def known_bounds(view: View, season: Season) -> Bounds:
    """The proof if it has been made, and otherwise what needs none."""
    return proved_bounds(view, season) if is_cached(_proof_key(view, season)) else quick_bounds(season)


def _proof_key(view: View, season: Season) -> Hashable:
    return (view.dataset.key, view.stopped_at, season.rules, "proof")  # it is the same for every model


def meetings_label(meetings: int | str) -> str:
    named = {LISTED_ONLY: "Only the listed matches", 1: "Once", 2: "Twice"}
    return meetings if isinstance(meetings, str) else named.get(meetings, f"{meetings} times")


def show_schedule(view: View, season: Season) -> None:
    """Say what was assumed about the schedule, beside a way to change it."""
    if not season.notices:
        return
    note, choice = st.columns([3, 1], vertical_alignment="center")
    note.info(plain(" ".join(season.notices)))
    choices = range(bool(season.rules.split), MAX_MEETINGS + 1)
    meetings = choice.selectbox("Each pair meets", choices, choices.index(season.meetings), meetings_label)
    if meetings != season.meetings:
        set_rules(view, replace(season.rules, meetings=meetings))
        st.rerun()


def show_overdue(season: Season) -> None:
    overdue = season.overdue
    if names := [f"{home} v {away}" for home, away in overdue.names(overdue.sides.T)]:
        more = [f"{len(names) - _MOST_LISTED} more"] if len(names) > _MOST_LISTED else []
        st.caption(plain(f"No result in the data: {listed(names[:_MOST_LISTED] + more)}."))


def show_rules(season: Season) -> None:
    st.caption(plain(season.describe_rules()))
    show_overdue(season)
    st.page_link(
        Path(__file__).parents[1] / "rules.py", label=":primary[Change the rules, add a deduction or award a walkover]"
    )


def pick_zone(season: Season, default: Zone, key: str) -> Zone:
    zones = {zone.name: zone for zone in season.zones}
    return zones[
        st.radio(
            "Zone",
            zones,
            list(zones).index(default.name),
            plain,
            key,
            horizontal=True,
            label_visibility="collapsed",
            bind="query-params",
        )
    ]


def keep_in_link(name: str, value: str) -> None:
    """Hold a value that no one widget shows in the page's address, or drop it if it is empty."""
    if not value and name in st.query_params:
        del st.query_params[name]
    elif value and value != st.query_params.get(name):
        st.query_params[name] = value
