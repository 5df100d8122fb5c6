"""The points for each result, and what separates teams that are level on them."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core.season import Rules
from core.season.engine.wording import level_places
from core.season.rules.stages import TIE_BREAKS
from core.season.rules.value import MAX_POINTS

from .changes import Fields

_OVERTIME = {"overtime_win": "Points for a win in overtime", "overtime_loss": "Points for a loss in overtime"}


def points(rules: Rules) -> None:
    st.subheader("Points", anchor=False)
    st.caption("A change is in force as soon as you make it.")
    fields = Fields("points", _with_points)
    for column, result in zip(st.columns(3), ("win", "draw", "loss"), strict=True):
        column.number_input(f"Points for a {result}", 0, MAX_POINTS, **fields.bind(result, getattr(rules, result)))
    st.checkbox("Level matches go to overtime or a shoot-out", **fields.bind("has_overtime", rules.has_overtime))
    if rules.has_overtime:
        for column, (name, label) in zip(st.columns(3), _OVERTIME.items(), strict=False):
            tip = "A shoot-out counts the same."
            column.number_input(label, 0, MAX_POINTS, help=tip, **fields.bind(name, getattr(rules, name)))
    fields.show_refusal()


def ties(rules: Rules, teams: list[str]) -> None:
    st.subheader("Teams level on points", anchor=False)
    fields = Fields("ties", _with_ties)
    st.multiselect(
        "Tie-breaks",
        TIE_BREAKS,
        format_func=TIE_BREAKS.__getitem__,
        help="Used in the order chosen.",
        **fields.bind("tie_breaks", list(rules.tie_breaks)),
    )
    waits = fields.bind("head_to_head_waits", rules.head_to_head_waits)
    st.checkbox("Use head-to-head only once all those matches are played", **waits)
    played_off = {place: level_places(place, len(teams)) for place in (*rules.play_off_if_level, *range(1, len(teams)))}
    st.multiselect(
        "Places that are played off, if their teams end level on points",
        [place for place in played_off if place - len(teams) - 1 not in rules.play_off_if_level],
        format_func=played_off.__getitem__,
        placeholder="None: the tie-breaks decide",
        **fields.bind("play_off_if_level", list(rules.play_off_if_level)),
    )
    st.multiselect(
        "Order by hand, for teams that stay level",
        sorted({*teams, *rules.order}),
        placeholder="None: they share their places",
        help="After a deciding match, cards or lots. Choose the higher team first.",
        **fields.bind("order", list(rules.order)),
    )
    fields.show_refusal()


def _with_points(rules: Rules, typed: dict[str, Any]) -> Rules:
    win, draw, loss = typed["win"], typed["draw"], typed["loss"]
    usual = {"overtime_win": max(win - 1, draw), "overtime_loss": draw}
    won, lost = (typed.get(name, usual[name]) if typed["has_overtime"] else None for name in _OVERTIME)
    return replace(rules, win=win, draw=draw, loss=loss, overtime_win=won, overtime_loss=lost)


def _with_ties(rules: Rules, typed: dict[str, Any]) -> Rules:
    tie_breaks, order = tuple(typed["tie_breaks"]), tuple(typed["order"])
    rules = replace(rules, play_off_if_level=tuple(typed["play_off_if_level"]))
    return replace(rules, tie_breaks=tie_breaks, head_to_head_waits=typed["head_to_head_waits"], order=order)
