"""Choosing results for matches still to be played. The choice lives in the link, as `set=12.1.0_15.2.2`."""

import re

import numpy as np
import streamlit as st

from core import Analysis
from core.names import long_date
from core.season import Season

from .text import plain
from .widgets import keep_in_link

Chosen = dict[int, tuple[int, int]]

_IN_LINK = "set"
_SHOWN_AT_FIRST = 10
_MOST_GOALS = 9
_SCORES = sorted(((home, away) for home, away in np.ndindex(_MOST_GOALS + 1, _MOST_GOALS + 1)), key=sum)
_BY_RESULT = [[score for score in _SCORES if _result == 1 - np.sign(score[0] - score[1])] for _result in range(3)]
_BY_RESULT[1].insert(0, _BY_RESULT[1].pop(1))  # a draw starts at 1-1, the commonest


def chosen_scores(analysis: Analysis) -> Chosen:
    """The scores set so far. Fixtures are known by number, so another cut-off or schedule starts afresh."""
    season, league = analysis.season, analysis.league
    scope = (league.files, league.answers, analysis.cut_off, season.rules)
    if "what_if" not in st.session_state:
        linked = re.findall(r"\b(\d{1,5})\.(\d)\.(\d)\b", st.query_params.get(_IN_LINK, "").replace("_", " "))
        scores = {int(n): (int(home), int(away)) for n, home, away in linked if int(n) < len(season.remaining)}
        st.session_state["what_if"] = (scope, scores)
    elif st.session_state["what_if"][0] != scope:
        st.session_state["what_if"] = (scope, {})
    chosen: Chosen = st.session_state["what_if"][1]
    keep_in_link(_IN_LINK, "_".join(f"{n}.{home}.{away}" for n, (home, away) in sorted(chosen.items())))
    return chosen


def set_results(season: Season, team: int, chosen: Chosen) -> None:
    """A row of buttons for each of the team's fixtures, and for any other that has been set."""
    own = np.flatnonzero((season.fixtures == team).any(0)).tolist()
    for fixture in own[:_SHOWN_AT_FIRST]:
        _pick(season, fixture, chosen)
    if len(own) > _SHOWN_AT_FIRST and st.toggle(f"Show all {len(own)} matches"):
        for fixture in own[_SHOWN_AT_FIRST:]:
            _pick(season, fixture, chosen)
    if not own:
        st.caption("This team has no matches left. Choose another to set its results.")
    if others := sorted(set(chosen) - set(own)):
        st.markdown("**Other results that you have set**")
        for fixture in others:
            _pick(season, fixture, chosen)
    if chosen:
        st.button("Clear all results", on_click=chosen.clear)


def _pick(season: Season, fixture: int, chosen: Chosen) -> None:
    home, away = season.names[season.fixtures[:, fixture]]
    day, score = season.remaining.date[fixture], chosen.get(fixture)
    result = next((result for result, scores in enumerate(_BY_RESULT) if score in scores), None)
    result_key, score_key = f"result-{fixture}", f"score-{fixture}-{result}"

    def take_result() -> None:
        chosen.pop(fixture, None)
        if (picked := st.session_state[result_key]) is not None:
            chosen[fixture] = _BY_RESULT[picked][0]

    st.session_state[result_key] = result
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            plain(f"{home} v {away}" + ("" if np.isnat(day) else f", {long_date(day.item())}")),
            range(3),
            format_func=(plain(home), "Draw", plain(away)).__getitem__,
            key=result_key,
            on_change=take_result,
            label_visibility="collapsed",
            width="stretch",
        )
        if result is not None:
            st.session_state[score_key] = score
            st.selectbox(
                "Score",
                _BY_RESULT[result],
                format_func=lambda goals: f"{goals[0]}–{goals[1]}",
                key=score_key,
                on_change=lambda: chosen.update({fixture: st.session_state[score_key]}),
                label_visibility="collapsed",
                width=80,
            )
