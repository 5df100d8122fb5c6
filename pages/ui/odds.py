"""The odds and goals that the user types in."""

from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pandas as pd
import streamlit as st

from core import Analysis, Matches, ScoreGrid, TouchlineError, grid_from_goals, grid_from_odds, parse_odds
from core.betting.implied import MAX_RATE, MIN_RATE
from core.keys import MatchKey

from .session import current_analysis, keep
from .text import plain
from .widgets import restart

FAIR = "The decimal odds at which the bet breaks even, allowing for stakes that come back."
_HOW = "Home win, draw and away win, with spaces between: 2.10 3.40 3.60, or 11/10 12/5 13/5, or +110 +240 +260."
_MOST_TO_TYPE = 40  # matches


def type_odds(analysis: Analysis, fixtures: pd.DataFrame, expanded: bool = False) -> None:
    """A box for each of these rows of the fixtures left. What is typed is kept with the league at once."""
    st.session_state.setdefault("typing_odds", expanded)  # as an argument, a change of it would close the boxes
    with st.expander("Type in bookmakers' odds", key="typing_odds", on_change="rerun") as boxes:
        if not boxes.open:
            return
        st.caption(f"{_HOW} They replace the file's. Empty a box to remove yours.")
        if len(fixtures) > _MOST_TO_TYPE:
            st.caption(f"These are the first {_MOST_TO_TYPE} matches. Choose a round or a team for the others.")
        names, typed = analysis.fixture_names(), {one.match: one.odds for one in analysis.data.resolved.prices}
        with st.container(horizontal=True):
            for row, label in fixtures.match.head(_MOST_TO_TYPE).items():
                with st.container(width=260):
                    _odds_box(label, names[row], _written(typed.get(names[row], ())))


def _odds_box(label: str, match: MatchKey, kept: str) -> None:
    key = f"odds {match} {kept}"  # so that the box starts again when the league's odds change

    def take() -> None:
        with suppress(TouchlineError):  # it is said beneath the box
            text = st.session_state[key].strip()
            keep(current_analysis().with_price(match, parse_odds(text) if text else None).league)

    if text := st.text_input(plain(label), kept, key=key, placeholder="Home  draw  away", on_change=take).strip():
        try:
            parse_odds(text)
        except TouchlineError as error:
            st.error(plain(error))


def _written(odds: Iterable[float]) -> str:
    return " ".join(f"{price:.4g}" for price in odds)


def typed_goals(analysis: Analysis, fixture: Matches) -> ScoreGrid | None:
    """The fixture's grid from two typed goal rates, or None until both are there."""
    teams = fixture.names(fixture.sides[:, 0]).tolist()
    with st.container(horizontal=True):
        home, away = _goals_box(teams[0], "home_rate", teams), _goals_box(teams[1], "away_rate", teams)
    return grid_from_goals(analysis.model.law, home, away) if home and away else None


def _goals_box(team: str, key: str, teams: list[str]) -> float | None:
    restart(key, teams, None)
    label = f"{plain(team)}: expected goals"
    return st.number_input(label, MIN_RATE, MAX_RATE, None, 0.05, key=key, bind="query-params", width=260)


def typed_odds(analysis: Analysis, fixture: Matches) -> ScoreGrid | None:
    """The fixture's grid from typed odds or else its own, or None if it has neither."""
    own = _written(fixture.odds[:, 0]) if np.isfinite(fixture.odds).all() else ""
    restart("prices", fixture.names(fixture.sides[:, 0]).tolist(), "")
    label, hint = "Odds on the home win, the draw and the away win", own or "Such as 2.10 3.40 3.60"
    text = (
        st.text_input(label, key="prices", help=_HOW, placeholder=hint, bind="query-params", width=400).strip() or own
    )
    try:
        return grid_from_odds(analysis.model.law, parse_odds(text)) if text else None
    except TouchlineError as error:
        st.error(plain(error))
        return None
