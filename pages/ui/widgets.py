"""Headings, tables, charts and pickers that look and behave alike on every page."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.basics import Floats
from core.clubs.index import TeamIndex
from core.report.match_parts import outcome_bar_html
from core.report.provenance import method, when

from .choices import carry, choose, chosen, hold, in_address, page_tabs, wanted
from .pictures import picture_button, picture_of
from .session import current_analysis
from .text import plain


def heading(page: str, adjusted: bool = True) -> None:
    """`adjusted` says that the user's adjustments of teams move what the page shows."""
    analysis = current_analysis()
    example = ":blue-badge[Example] " if analysis.league.is_sample else ""
    with titled(page, analysis.title):
        st.caption(f"{example}{when(analysis)}.", help=method(analysis), width="content")
    if analysis.tables.stale:
        st.caption(f":orange-badge[Out of date] {analysis.tables.stale.note}")
    if adjusted:
        name_adjustments()


def titled(page: str, title: str) -> DeltaGenerator:
    """The page's name over a title, which may be the user's text, with room for a caption."""
    top = st.container(key="heading", gap=None)
    top.markdown(f"###### {page}", anchors=False)
    top.header(plain(title), anchor=False)
    return top


def name_adjustments() -> None:
    if note := current_analysis().fitting.adjustments_note:
        st.caption(f":orange-badge[Adjusted] {plain(note)}")


def without_adjustments(what: str) -> None:
    """Say that a part of an adjusted page is not adjusted."""
    if current_analysis().fitting.adjustments:
        st.caption(f"Your adjustments are left out of {what}.")


def answer(markdown: str) -> None:
    """The page's answer, in a sentence. Names in it must have been through `plain`."""
    st.markdown(f"##### {markdown}", anchors=False)


def notes(notices: Iterable[str]) -> None:
    for notice in notices:
        st.info(plain(notice))


def on_a_phone() -> bool:
    """For charts that need fewer labels there. The server is not told the width of the window."""
    return "Mobi" in st.context.headers.get("User-Agent", "")


def chart(figure: go.Figure, name: str, title: str = "", adjusted: bool = True) -> None:
    """Draw a figure, with its `picture_button`."""
    picture_of(figure, name)
    picture_button(name, title, adjusted)


def outcome_bar(chances: Floats, home: str, away: str, proved: bool = False) -> None:
    """Win, draw and loss as one bar. It is HTML because a second Plotly chart would slow every click."""
    st.html(outcome_bar_html(chances, home, away, proved))


def section(*names: str) -> str:
    """A row of tabs of which only the chosen one is computed. The choice lives in the URL."""
    return page_tabs("show", names, partial(st.segmented_control, "Section"))


def pick_teams() -> tuple[str, str]:
    """Two team pickers and a swap. They open on the next fixture, and the choice follows the user between pages."""
    analysis = current_analysis()
    current, left_to_play, next_round = (
        analysis.snapshot.current,
        analysis.tables.fixtures_left.matches,
        analysis.rounds.next,
    )
    teams = list(current.names(analysis.snapshot.present))
    upcoming = left_to_play[next_round.rows] if next_round else left_to_play
    first, second = current.names(upcoming.sides[:, 0] if len(upcoming) else current.sides[:, -1])
    row = st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall", key="teams-row")
    with row:
        home = pick_team("Home team", teams, second if chosen("away", teams) == first else first, "home")
        away = pick_team("Away team", teams, first if home == second else second, "away")
        st.button("Swap", on_click=partial(choose, home=away, away=home), type="tertiary")
    return home, away


def pick_venue(home: str, away: str) -> bool:
    """Whether the match is at a neutral venue. It starts as the fixture list has it."""
    usual = current_analysis().teams.is_at_neutral_venue(home, away)
    restart("neutral", usual, usual)
    carry("neutral")
    return st.toggle("Neutral venue", usual, key="neutral", bind="query-params")


def pick_team(label: str, teams: Sequence[str], default: str, key: str, **look: Any) -> str:
    """A link may name the team in any way that a command can."""
    if wanted(key) and (team := TeamIndex(teams).find(wanted(key))):
        choose(**{key: team})
    return pick(label, teams, default, key, **look)


def pick(label: str, options: Sequence[str], default: str, key: str, **look: Any) -> str:
    """A choice that is always in the link. A bound widget leaves its default out, and ours move as results come in."""
    value = st.selectbox(label, options, key=key, on_change=hold(key, chosen(key, options) or default), **look)
    keep_in_link(key, value)
    return value


def pick_afresh(label: str, titles: Mapping[str, str], current: str, help: str) -> str:
    """A choice among the keys of `titles`, for something that can also change by other means.

    It is a new widget after each change. The browser would send an old one's value again, as if it had been chosen.
    """
    shown, turn = st.session_state.get(f"shown {label}", (None, 0))
    if shown != (current, titles.get(current)):
        turn += 1
        st.session_state[f"shown {label}"] = (current, titles.get(current)), turn
    keys = {title: key for key, title in titles.items()}
    index = list(titles).index(current) if current in titles else None
    return keys.get(st.selectbox(label, list(keys), index, key=f"{label} {turn}", help=help) or "", current)


def keep_in_link(name: str, value: str) -> None:
    """Hold a value in the page's address, or drop it if it is empty."""
    if not value and name in st.query_params:
        del st.query_params[name]
    elif value and value != st.query_params.get(name):
        st.query_params[name] = value


def restart(key: str, scope: object, default: object) -> None:
    """Put a widget back to its default when the thing that it chooses within changes. A link's choice stands."""
    if st.session_state.setdefault(f"{key}-scope", scope) != scope:
        st.session_state.update({f"{key}-scope": scope, key: default})
        choose(**{key: default})


def whole_number(label: str, most: int, default: int | None, key: str, step: int = 1, **look: Any) -> int | None:
    """A count from 0 that lives in the link. It is a float to Streamlit, whose integers fail on a link with 1e999."""
    start = None if default is None else float(default)
    value = st.number_input(label, 0.0, float(most), start, float(step), "%.0f", **in_address(key), **look)
    return None if value is None else int(value)
