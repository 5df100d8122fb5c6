"""The questions that each template of a format asks."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from core.season import Rules, templates
from core.season.rules.stages import CARRIES, MAX_MEETINGS

from .rules import meetings_label

_MOST_GROUPS = 26
_LEGS = {1: "One match", 2: "Two legs"}
_PRIZES = {"title": "The title", "promotion": "Promotion"}
_CARRIED = {carry: carry.capitalize() for carry in CARRIES if carry != "nothing"}


class Usual(NamedTuple):
    """What the questions open on."""

    meetings: int | None = 2
    groups: int = 0
    may_infer: bool = False  # whether there are fixtures to work the meetings out from


def ask_format(name: str, teams: int, usual: Usual) -> Callable[[Rules], Rules]:
    """Ask a template's questions, and return what gives any rules that format."""
    template, ask = TEMPLATES[name]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        return partial(template, **ask(teams, usual))


def _league(teams: int, usual: Usual) -> dict[str, Any]:
    return {
        "meetings": _meetings("Each pair plays", usual.meetings, usual.may_infer),
        "promoted": _count("Teams that go up", 0, teams - 1, 0),
        "relegated": _relegated(teams),
    }


def _play_offs(teams: int, usual: Usual) -> dict[str, Any]:
    return {
        "meetings": _meetings("Each pair plays", usual.meetings, usual.may_infer),
        "prize": _choice("The play-offs are for", _PRIZES),
        "first": _count("From place", 1, teams - 1, 1),
        "last": _count("To place", 2, teams, 4),
        "legs": _choice("Semi-finals", _LEGS, 2),
        "relegated": _relegated(teams),
    }


def _split(teams: int, usual: Usual) -> dict[str, Any]:
    return {
        "meetings": _meetings("Before it, each pair plays", usual.meetings or 2),
        "upper": _count("Teams in the upper half", 1, teams - 1, teams // 2),
        "carry": _choice("Points kept", _CARRIED),
        "meetings_after": _meetings("After it, each pair plays", 1),
        "relegated": _relegated(teams),
    }


def _groups(teams: int, usual: Usual) -> dict[str, Any]:
    groups = _count("Groups", 2, _MOST_GROUPS, usual.groups if usual.groups > 1 else max(teams // 4, 2))
    most = min(teams, templates.MAX_QUALIFIERS)
    without_byes = 2 ** (min(2 * groups, most).bit_length() - 1)
    return {
        "groups": groups,
        "meetings": _meetings("In a group, each pair plays", 1),
        "qualifiers": _count("Teams in the knockout", 2, most, without_byes),
        **_knockout(),
    }


def _cup(teams: int, usual: Usual) -> dict[str, Any]:
    return {"teams": teams, **_knockout()}


def _knockout() -> dict[str, Any]:
    return {"legs": _choice("Ties before the final", _LEGS), "third_place": st.checkbox("Match for third place")}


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


TEMPLATES: dict[str, tuple[Callable[..., Rules], Callable[[int, Usual], dict[str, Any]]]] = {
    "League": (templates.league, _league),
    "League with play-offs": (templates.league_with_play_offs, _play_offs),
    "League that splits": (templates.league_that_splits, _split),
    "Groups and knockout": (templates.groups_and_knockout, _groups),
    "Cup": (templates.cup, _cup),
}
