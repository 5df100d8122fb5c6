"""Choosing results for matches still to be played. They live in the league and, for an open one, in the link too.

A link has `set=3v7v1.2.1_…`: the teams' numbers, the meeting of the match's key, and the score. Older links count the
pairing's results first and from 0, as in `set=3-7-0.2.1`, or give a fixture's number, as in `set=12.2.1`.
"""

import re

import numpy as np
import streamlit as st

from core.analysis import Analysis
from core.analysis.migration import keys_by_results_first
from core.basics import Ints
from core.basics.text import long_date
from core.report.kits import kits
from core.season import Season

from .session import current_analysis, follow, keep
from .text import plain
from .widgets import keep_in_link

Chosen = dict[int, tuple[int, int]]

_IN_LINK = "set"
_SHOWN_AT_FIRST = 10
_SMALL_GROUP = 6  # teams
_MOST_GOALS = 9
_SCORES = sorted(((home, away) for home, away in np.ndindex(_MOST_GOALS + 1, _MOST_GOALS + 1)), key=sum)
_BY_RESULT = [[score for score in _SCORES if _result == 1 - np.sign(score[0] - score[1])] for _result in range(3)]
_BY_RESULT[1].insert(0, _BY_RESULT[1].pop(1))  # a draw starts at 1-1, the commonest


def chosen_scores() -> Chosen:
    """The scores set so far, by the fixture's number. A link's are taken once, by a league that has none."""
    analysis = current_analysis()
    chosen, names = analysis.keeping.what_if_scores, _link_names(analysis)
    if "what_if_link_read" not in st.session_state:
        st.session_state["what_if_link_read"] = True
        if analysis.league.code and not chosen:
            follow(analysis.keeping.league_with_what_ifs(_linked(analysis)))
            chosen = current_analysis().keeping.what_if_scores
    linked = "_".join(f"{names[fixture]}.{home}.{away}" for fixture, (home, away) in sorted(chosen.items()))
    keep_in_link(_IN_LINK, linked if analysis.league.code else "")
    return chosen


def set_results(season: Season, team: int, chosen: Chosen) -> None:
    """A row of buttons for each fixture that is near to the team, and for any other that has been set."""
    near = _near_to(season, team).tolist()
    grounds = "" if season.remaining.neutral.any() else " The home side is on the left."
    st.caption(f"Pick a winner or a draw.{grounds}")
    for fixture in near[:_SHOWN_AT_FIRST]:
        _pick(season, fixture, chosen)
    shown = near[:_SHOWN_AT_FIRST]
    if len(near) > _SHOWN_AT_FIRST and st.toggle(f"Show all {len(near)} matches"):
        shown = near
        for fixture in near[_SHOWN_AT_FIRST:]:
            _pick(season, fixture, chosen)
    if not near:
        st.caption("This team has no matches left. Choose another to set its results.")
    if season.remaining.knockout.any():
        st.caption("Scores are after 90 minutes. A tie that is left level is played out, with penalties if need be.")
    if others := sorted(set(chosen) - set(shown)):
        st.markdown("**Other results that you have set**")
        for fixture in others:
            _pick(season, fixture, chosen)
    if chosen:
        st.button("Clear all results", on_click=_keep, args=({},))


def _near_to(season: Season, team: int) -> Ints:
    """Its own fixtures, and then the rest of its small group's and the other knockout ties."""
    is_own, is_near = (season.fixtures == team).any(0), season.remaining.knockout
    if season.has_table and not season.has_league and season.places <= _SMALL_GROUP:
        groups = season.standings["group"].to_numpy()
        is_near = is_near | (groups[season.fixtures] == groups[team]).any(0)
    return np.concatenate([np.flatnonzero(is_own), np.flatnonzero(is_near & ~is_own)])


def _pick(season: Season, fixture: int, chosen: Chosen) -> None:
    among = kits(season.names)
    home, away = (among[name].name for name in season.names[season.fixtures[:, fixture]])
    day, score = season.remaining.date[fixture], chosen.get(fixture)
    result = None if score is None else int(1 - np.sign(score[0] - score[1]))
    labels = plain(home), "Level" if season.remaining.knockout[fixture] else "Draw", plain(away)
    result_key, score_key = f"result-{fixture}", f"score-{fixture}-{result}"

    def take(new: tuple[int, int] | None) -> None:
        others = {
            other: goals for other, goals in current_analysis().keeping.what_if_scores.items() if other != fixture
        }
        _keep(others | {fixture: new} if new else others)

    def take_result() -> None:
        picked = st.session_state[result_key]
        take(None if picked is None else _BY_RESULT[picked][0])

    st.session_state[result_key] = result
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"what-if-{fixture}"):
        st.segmented_control(
            plain(f"{home} v {away}" + ("" if np.isnat(day) else f", {long_date(day.item())}")),
            range(3),
            format_func=labels.__getitem__,
            key=result_key,
            on_change=take_result,
            label_visibility="collapsed",
            width="stretch",
        )
        if result is not None:
            st.session_state[score_key] = score
            st.selectbox(
                "Score",
                dict.fromkeys([*_BY_RESULT[result], score]),
                format_func=lambda goals: f"{goals[0]}–{goals[1]}",
                key=score_key,
                on_change=lambda: take(st.session_state[score_key]),
                label_visibility="collapsed",
                width=80,
            )


def _keep(chosen: Chosen) -> None:
    keep(current_analysis().keeping.league_with_what_ifs(chosen))


def _link_names(analysis: Analysis) -> list[str]:
    pairs = zip(analysis.season.fixtures.T.tolist(), analysis.tables.keys_remaining(), strict=True)
    return [f"{home}v{away}v{key.meeting}" for (home, away), key in pairs]


def _linked(analysis: Analysis) -> Chosen:
    linked = re.findall(r"([\dv-]+)\.(\d)\.(\d)\b", st.query_params.get(_IN_LINK, "").replace("_", " "))
    if not linked:
        return {}
    older = {key: old.meeting - 1 for old, key in keys_by_results_first(analysis, for_odds=False).items()}
    fixtures: dict[str, int] = {}
    for fixture, (name, key) in enumerate(zip(_link_names(analysis), analysis.tables.keys_remaining(), strict=True)):
        home, away = analysis.season.fixtures[:, fixture]
        fixtures |= dict.fromkeys((name, f"{home}-{away}-{older[key]}", str(fixture)), fixture)
    return {fixtures[name]: (int(home), int(away)) for name, home, away in linked if name in fixtures}
