"""The details of a format: its name, how often teams meet, who is at home, and the zones of its table."""

from dataclasses import asdict, replace
from typing import Any

import pandas as pd
import streamlit as st

from core import TouchlineError
from core.season import Rules, Zone, templates
from core.season.rules.stages import MAX_MEETINGS, Table
from core.season.rules.value import ZONE_KINDS, Host

from ..rules import meetings_label, set_rules
from ..text import plain
from .changes import Fields

_MEETINGS = {meetings_label(count): count for count in (None, *range(MAX_MEETINGS + 1))}
_ZONES = {
    "name": st.column_config.TextColumn("Zone", required=True),
    "first": st.column_config.NumberColumn("First place", step=1, required=True),
    "last": st.column_config.NumberColumn("Last place", step=1, required=True),
    "kind": st.column_config.SelectboxColumn("Kind", options=ZONE_KINDS, default="other", required=True),
    "note": st.column_config.TextColumn("Help tip"),
}


def schedule_and_grounds(rules: Rules, teams: list[str]) -> None:
    fields = Fields("shape", _with_shape)
    left, right = st.columns(2, gap="medium")
    left.text_input("Name of these rules", max_chars=60, **fields.bind("name", rules.name))
    if isinstance(rules.stages[0], Table):
        right.selectbox("Each pair meets", _MEETINGS, **fields.bind("meetings", meetings_label(rules.meetings)))
    st.checkbox("Matches are on neutral grounds", **fields.bind("neutral", rules.neutral))
    if rules.neutral:
        hosts = [host.team for host in rules.hosts]
        st.multiselect("Hosts, who play at home", sorted({*teams, *hosts}), **fields.bind("hosts", hosts))
    fields.show_refusal()


def zones(rules: Rules) -> None:
    st.subheader("Zones", anchor=False)
    edited = st.data_editor(
        pd.DataFrame(map(asdict, rules.zones), columns=list(_ZONES)),
        num_rows="dynamic",
        hide_index=True,
        column_config=_ZONES,
        key=f"zones-{st.session_state.setdefault('zone_edits', 0)}-{hash(rules.zones)}",
    )
    st.caption("Places count from the top, or from the bottom when negative: -3 to -1 is the last three.")
    try:
        if (typed := _zones_of(edited)) == rules.zones:
            return
        set_rules(replace(rules, zones=typed))
    except TouchlineError as error:
        st.error(plain(f"This is not in force. {error}"))
    else:
        st.session_state["zone_edits"] += 1  # or undoing the change would bring back the grid that makes it again
        st.rerun()


def _with_shape(rules: Rules, typed: dict[str, Any]) -> Rules:
    if typed["neutral"] != rules.neutral:
        rules = templates.on_neutral_grounds(rules) if typed["neutral"] else templates.on_home_grounds(rules)
    elif "hosts" in typed:
        known = {host.team: host for host in rules.hosts}
        rules = replace(rules, hosts=tuple(known.get(team, Host(team)) for team in typed["hosts"]))
    meetings = _MEETINGS[typed["meetings"]] if "meetings" in typed else rules.meetings
    return replace(rules, name=typed["name"].strip() or rules.name, meetings=meetings)


def _zones_of(edited: pd.DataFrame) -> tuple[Zone, ...]:
    if (edited := edited.dropna(how="all").fillna({"note": ""})).isna().any(axis=None):
        raise TouchlineError("Every zone needs a name, a first and last place, and a kind.")
    return tuple(
        Zone(name, int(first), int(last), *rest) for name, first, last, *rest in edited.itertuples(index=False)
    )
