"""The Attendance page's choice of data and inputs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core import Matches, TouchlineError, read
from core.attendance import SIMULATED, Period, Settings
from core.attendance.columns import usable
from core.attendance.days import countries, country_of, regions
from core.attendance.games import has_crowds
from core.reading import File, digest_of

from .cache import cached, cached_dataset
from .text import long_date
from .view import View
from .widgets import chart, notes, table

T = TypeVar("T")
_NO_PERIODS = pd.DataFrame({"name": [], "first": [], "last": []}).astype(
    {"name": str, "first": "datetime64[s]", "last": "datetime64[s]"}
)


@dataclass(frozen=True)
class Crowds:
    """The games on show. Charts and tables go through it, so that simulated ones say so even once saved."""

    key: object
    name: str  # may be the user's text
    known: Matches
    full: Matches  # the same rows, with the crowds that came after the sidebar's cut-off
    simulated: bool = False

    def cached(self, what: object, compute: Callable[[], T]) -> T:
        return cached(("attendance", self.key, what), compute)

    def chart(self, figure: go.Figure, name: str) -> None:
        if self.simulated:
            figure.layout.title = {"text": "Simulated data", "font": {"size": 12}, "x": 1, "y": 1, "xanchor": "right"}
        chart(figure, self._file(name))

    def table(self, data: pd.DataFrame, name: str, columns: Mapping[str, Any]) -> None:
        """Draw those of the `columns` that hold something."""
        filled = {column: look for column, look in columns.items() if column in data and data[column].notna().any()}
        table(data, self._file(name), filled)

    def _file(self, name: str) -> str:
        return f"simulated-{name}" if self.simulated else name


def choose_crowds(view: View) -> Crowds:
    """This page's own upload, or else the sidebar's data if it has crowds, or else the simulated season."""
    st.file_uploader(
        "Upload games with an Attendance column, from any sport",
        accept_multiple_files=True,
        key="crowd-uploads",
        on_change=_keep_uploads,
        help="Only this page uses them. Columns called Venue, Capacity and City are used too.",
    )
    files, digest = st.session_state.get("crowd-files", ([], ""))
    if files:
        if not st.session_state["crowd-uploads"]:
            st.button("Stop using my upload", on_click=_keep_uploads)
        try:
            matches = cached_dataset(("attendance", digest), lambda: read(*files))
        except TouchlineError as problem:
            raise TouchlineError(f"{problem} The sidebar's upload can help you to put that right.") from None
        notes(matches.notices)
        return Crowds(digest, ", ".join(Path(file.name).stem for file in files), matches, matches)
    stopped = view.snapshot
    if has_crowds(stopped.full):
        name = f"{view.title} as of {long_date(stopped.until)}" if stopped.until else view.title
        return Crowds((view.dataset.key, view.stopped_at), name, stopped.known, stopped.full)
    matches = cached_dataset("simulated attendance", lambda: read(SIMULATED))
    return Crowds("simulated", "a simulated season", matches, matches, simulated=True)


def _keep_uploads() -> None:
    # An uploader forgets its files when the visitor looks at another page.
    files = [File(upload.name, upload.getvalue()) for upload in st.session_state["crowd-uploads"]]
    st.session_state["crowd-files"] = files, digest_of(files)


def choose_settings(crowds: Crowds) -> Settings:
    matches = crowds.known
    left, right = st.columns(2)
    columns = left.multiselect(
        "Also learn from these columns",
        crowds.cached("usable", lambda: usable(crowds.full)),
        key="inputs",
        bind="query-params",
        placeholder="Such as the weather",
        help="Columns that are known only after kick-off are not offered. A blank cell counts as an ordinary day.",
    )
    pairs = crowds.cached("pairs", lambda: _pairs(matches))
    derbies = right.multiselect(
        "Derbies",
        pairs,
        key="derbies",
        bind="query-params",
        placeholder="Add a rivalry",
        help="Teams that share a ground or a city count already.",
    )
    with left:
        country = _choose_country(crowds.cached("country", lambda: country_of(matches))) if matches.dated else None
    with right:
        periods = _choose_periods() if matches.dated else ()
    return Settings(country, periods, tuple(pairs[name] for name in derbies), tuple(columns))


def _pairs(matches: Matches, most: int = 1_000) -> dict[str, tuple[str, str]]:
    """The pairs of teams that meet most often, by name."""
    first, second = matches.names(matches.sides.min(0)), matches.names(matches.sides.max(0))
    commonest = pd.DataFrame({"first": first, "second": second}).value_counts().index[:most]
    return {f"{one} and {other}": (one, other) for one, other in sorted(commonest)}


def _choose_country(usual: str) -> str:
    codes = cached("countries", countries)
    first = list(codes.values()).index(usual) if usual else None
    name = st.selectbox(
        "Public holidays", codes, first, key="holidays", bind="query-params", placeholder="Choose a country"
    )
    parts = cached(("regions", name), lambda: regions(codes[name])) if name else {}
    if parts and (region := st.selectbox("Region", parts, None, key="region", bind="query-params")):
        return parts[region]
    return codes[name] if name else ""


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
