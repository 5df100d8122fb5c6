"""The Attendance page's choice of inputs, and how it marks simulated data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core import Analysis, Answers
from core.attendance import Period, Settings
from core.attendance.days import countries, regions
from core.attendance.models import DEFAULT, MODELS
from core.attendance.parsing import numbers
from core.basics.text import counted, long_date
from core.report.provenance import credit

from .pictures import captioned_button, picture_of
from .session import add_answers
from .tables import table
from .text import plain

_NO_PERIODS = pd.DataFrame({"name": [], "first": [], "last": []}).astype(
    {"name": str, "first": "datetime64[s]", "last": "datetime64[s]"}
)


@dataclass(frozen=True)
class CrowdDisplay:
    """Charts and tables go through it, so that simulated ones say so even once saved."""

    analysis: Analysis

    def chart(self, figure: go.Figure, name: str, title: str) -> None:
        source = "Simulated by Touchline." if self.simulated else credit(self.analysis)
        picture_of(figure, self._file(name))
        captioned_button(self._file(name), title, f"{self.title}. {self.when}", source)

    def table(self, data: pd.DataFrame, name: str, columns: Mapping[str, Any]) -> None:
        """Draw those of the `columns` that hold something."""
        filled = {column: look for column, look in columns.items() if column in data and data[column].notna().any()}
        table(data, self._file(name), filled)

    def caption(self, crowds: int) -> None:
        words = f"{self.when} {counted(crowds, 'crowd')}."
        if self.simulated:
            words += " To see your own, from any sport, upload games with an Attendance column in the sidebar."
        st.caption(words, help=f"Model: {MODELS[DEFAULT]}. Seed: {self.analysis.options.seed}.", width="content")

    @property
    def simulated(self) -> bool:
        return self.analysis.crowds.are_simulated

    @property
    def title(self) -> str:
        return "A simulated season" if self.simulated else self.analysis.title

    @property
    def when(self) -> str:
        if self.simulated:
            return "Every club and crowd here is made up."
        until = self.analysis.snapshot.until
        return f"As of {long_date(until)}." if until else ""

    def _file(self, name: str) -> str:
        return f"simulated-{name}" if self.simulated else name


def choose_settings(analysis: Analysis) -> Settings:
    left, right = st.columns(2)
    columns = left.multiselect(
        "Also learn from these columns",
        analysis.crowds.columns(),
        key="inputs",
        bind="query-params",
        placeholder="Such as the weather",
        help="Venue, Capacity and City count already. Columns that are known only after kick-off are not offered. "
        "A blank cell counts as an ordinary day.",
    )
    pairs = {f"{one} and {other}": (one, other) for one, other in analysis.crowds.possible_derbies()}
    rivalries = right.multiselect(
        "Derbies",
        pairs,
        key="derbies",
        bind="query-params",
        placeholder="Add a rivalry",
        help="Teams that share a ground or a city count already.",
    )
    derbies = tuple(pairs[name] for name in rivalries)
    if not analysis.data.known.dated:
        return Settings(derbies=derbies, columns=tuple(columns))
    with left:
        country = _choose_country()
    with right:
        periods = _choose_periods()
    return Settings(country, periods, derbies, tuple(columns))


def _choose_country() -> str:
    codes = countries()
    name = st.selectbox(
        "Weekend and public holidays",
        codes,
        None,
        key="holidays",
        bind="query-params",
        placeholder="Choose a country",
        help="With no country, the days off are Saturday and Sunday.",
    )
    if not name:
        return ""
    parts = regions(codes[name])
    region = st.selectbox("Region", parts, None, key="region", bind="query-params") if parts else None
    return parts[region] if region else codes[name]


def _choose_periods() -> tuple[Period, ...]:
    """The editor starts from the rows that it had when the visitor last left the page."""
    if "periods" not in st.session_state:
        st.session_state["periods-start"] = st.session_state.get("periods-kept", _NO_PERIODS)
    st.caption("Special periods, such as an epidemic or a ticket offer")
    rows = st.session_state["periods-kept"] = st.data_editor(
        st.session_state["periods-start"],
        key="periods",
        num_rows="dynamic",
        hide_index=True,
        column_config={
            "name": st.column_config.TextColumn("Name", default="Special period"),
            "first": st.column_config.DateColumn("First day", required=True),
            "last": st.column_config.DateColumn("Last day", required=True),
        },
    ).reset_index(drop=True)
    return tuple(
        Period(name, pd.Timestamp(first).date(), pd.Timestamp(last).date())
        for name, first, last in rows.fillna({"name": "Special period"}).dropna().itertuples(index=False)
    )


def ask_for_crowds(own: Analysis) -> None:
    """Say why an upload got the simulated season, and offer its columns of numbers."""
    if own.league.code:
        return
    st.info(f"{plain(own.league.name)} has no column that was recognised as the crowd, so this is a simulated season.")

    def take() -> None:
        add_answers(Answers(columns=(("attendance", st.session_state["crowd-column"]),)))

    if columns := [name for name, cells in own.matches.extras.items() if numbers(cells).notna().any()]:
        st.selectbox("Its crowds are under", columns, None, key="crowd-column", on_change=take, width=320)
