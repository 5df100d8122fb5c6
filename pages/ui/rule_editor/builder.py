"""Building a format from a template, and seeing in words what it will do before it is put in force."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import streamlit as st

from core import Analysis, TouchlineError
from core.basics.text import counted
from core.league.fixture_list import fits_fixtures
from core.season import Rules, Season
from core.season.answers.format_text import format_in_words

from ..drawing_up import ask_draw, ask_schedule
from ..formats import TEMPLATES, Usual, ask_format
from ..session import keep, on_show
from ..text import plain
from .changes import attempt, show_refusal


def build_format(analysis: Analysis) -> None:
    chosen = st.selectbox("Build your own format", TEMPLATES, None, key="template", placeholder="Choose a template")
    if not chosen:
        return
    league, keeping = analysis.snapshot.league, analysis.keeping
    usual = Usual(analysis.rules.meetings, groups=len(np.unique(league.group[~league.knockout])), may_infer=True)

    def use() -> None:
        attempt("template", with_format)
        st.session_state["template"] = None

    with st.container(border=True):
        with_format = ask_format(chosen, len(analysis.snapshot.teams), usual)
        try:
            rules = with_format(analysis.rules)
            if keeping.is_drawn_up and not (analysis.tables.has_season and fits_fixtures(rules, analysis.season)):
                _offer_new_fixtures(keeping.whole_season, rules)
            else:
                _preview(analysis.with_rules(rules).season)
                st.button("Use this format", type="primary", on_click=use)
        except TouchlineError as error:
            st.error(plain(error))
    show_refusal("template")


def show_in_words(parts: Sequence[tuple[str, str]]) -> None:
    st.markdown("\n".join(f"- **{plain(name)}:** {plain(words)}" for name, words in parts))


def _preview(season: Season) -> None:
    st.markdown("**What it will do**")
    show_in_words(format_in_words(season))
    for notice in (*season.notices, *season.format_notices):
        st.caption(plain(notice))


def _offer_new_fixtures(analysis: Analysis, rules: Rules) -> None:
    results, teams = analysis.snapshot.current.played.sum(), analysis.snapshot.teams
    lost = f" That takes away {counted(results, 'result')} and any rulings, which Undo brings back." if results else ""
    st.warning(f"This format does not fit the fixtures, so they must be drawn again.{lost}")
    draw = ask_draw("again", teams, rules.stages[0])
    schedule = ask_schedule("again", len(teams), rules.stages[0], rules.meetings or 2)
    league = analysis.keeping.drawn_again(rules, schedule, draw)
    _preview(replace(analysis, league=league).season)

    def redraw() -> None:
        keep(league, "Fixtures drawn again")
        st.session_state["template"] = None

    st.button("Draw the fixtures again", f"redraw-{on_show().history.head}", type="primary", on_click=redraw)
