"""Building a format from a template, and seeing in words what it will do before it is put in force."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import streamlit as st

from core import Analysis, TouchlineError
from core.season import Rules, templates
from core.season.answers.format_text import format_in_words
from core.season.rules.stages import CARRIES, MAX_MEETINGS

from ..rules import meetings_label
from ..text import plain
from .changes import attempt, show_refusal

_KNOCKOUT_SIZES = (2, 4, 8, 16, 32, 64)
_MOST_GROUPS = 26
_LEGS = {1: "One match", 2: "Two legs"}
_PRIZES = {"title": "The title", "promotion": "Promotion"}
_CARRIED = {carry: carry.capitalize() for carry in CARRIES if carry != "nothing"}


def build_format(analysis: Analysis) -> None:
    chosen = st.selectbox("Build your own format", _TEMPLATES, None, key="template", placeholder="Choose a template")
    if not chosen:
        return
    template, ask = _TEMPLATES[chosen]
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            choices = ask(analysis)
        try:
            season = analysis.with_rules(template(analysis.rules, **choices)).season
        except TouchlineError as error:
            st.error(plain(error))
            return
        st.markdown("**What it will do**")
        show_in_words(format_in_words(season))
        for notice in (*season.notices, *season.format_notices):
            st.caption(plain(notice))

        def use() -> None:
            attempt("template", lambda rules: template(rules, **choices))
            st.session_state["template"] = None

        st.button("Use this format", type="primary", on_click=use)
    show_refusal("template")


def show_in_words(parts: Sequence[tuple[str, str]]) -> None:
    st.markdown("\n".join(f"- **{plain(name)}:** {plain(words)}" for name, words in parts))


def _league(analysis: Analysis) -> dict[str, Any]:
    teams = _teams(analysis)
    return {
        "meetings": _meetings("Each pair plays", analysis.rules.meetings, may_infer=True),
        "promoted": _count("Teams that go up", 0, teams - 1, 0),
        "relegated": _relegated(teams),
    }


def _play_offs(analysis: Analysis) -> dict[str, Any]:
    teams = _teams(analysis)
    return {
        "meetings": _meetings("Each pair plays", analysis.rules.meetings, may_infer=True),
        "prize": _choice("The play-offs are for", _PRIZES),
        "first": _count("From place", 1, teams - 1, 1),
        "last": _count("To place", 2, teams, 4),
        "legs": _choice("Semi-finals", _LEGS, 2),
        "relegated": _relegated(teams),
    }


def _split(analysis: Analysis) -> dict[str, Any]:
    teams = _teams(analysis)
    return {
        "meetings": _meetings("Before it, each pair plays", analysis.rules.meetings or 2),
        "upper": _count("Teams in the upper half", 1, teams - 1, teams // 2),
        "carry": _choice("Points kept", _CARRIED),
        "meetings_after": _meetings("After it, each pair plays", 1),
        "relegated": _relegated(teams),
    }


def _groups(analysis: Analysis) -> dict[str, Any]:
    teams, league = _teams(analysis), analysis.snapshot.league
    named = len(np.unique(league.group[~league.knockout]))
    groups = _count("Groups", 2, _MOST_GROUPS, named if named > 1 else max(teams // 4, 2))
    sizes = [size for size in _KNOCKOUT_SIZES if size <= teams]
    usual = next((size for size in sizes if size >= 2 * groups), sizes[-1])
    return {
        "groups": groups,
        "meetings": _meetings("In a group, each pair plays", 1),
        "qualifiers": _choice("Teams in the knockout", {size: str(size) for size in sizes}, usual),
        **_knockout(),
    }


def _cup(analysis: Analysis) -> dict[str, Any]:
    return {"teams": _teams(analysis), **_knockout()}


def _knockout() -> dict[str, Any]:
    return {"legs": _choice("Ties before the final", _LEGS), "third_place": st.checkbox("Match for third place")}


def _teams(analysis: Analysis) -> int:
    return len(analysis.snapshot.league.present)


def _relegated(teams: int) -> int:
    return _count("Teams that go down", 0, teams - 1, 0)


def _meetings(label: str, usual: int | None, may_infer: bool = False) -> int | None:
    often: list[int | None] = [*([None] if may_infer else []), *range(1, MAX_MEETINGS + 1)]
    meetings: int | None = _choice(label, {count: meetings_label(count) for count in often}, usual)
    return meetings


def _count(label: str, least: int, most: int, usual: int) -> int:
    return st.number_input(label, least, most, min(usual, most), width=190)


def _choice(label: str, names: Mapping[Any, str], usual: object = None) -> Any:
    by_name = {name: value for value, name in names.items()}
    index = list(names).index(usual) if usual in names else 0
    return by_name[st.selectbox(label, by_name, index, width=190)]


_TEMPLATES: dict[str, tuple[Callable[..., Rules], Callable[[Analysis], dict[str, Any]]]] = {
    "League": (templates.league, _league),
    "League with play-offs": (templates.league_with_play_offs, _play_offs),
    "League that splits": (templates.league_that_splits, _split),
    "Groups and knockout": (templates.groups_and_knockout, _groups),
    "Cup": (templates.cup, _cup),
}
