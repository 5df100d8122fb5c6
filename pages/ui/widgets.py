"""Headings, tables, charts and pickers that look and behave alike on every page."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core import Analysis
from core.export import spreadsheet_csv
from core.models import DEFAULT, model_named
from core.names import listed
from core.types import Floats

from ..charts.theme import OUTCOME_COLOURS
from .session import current_analysis
from .text import EVIDENCE_NAMES, long_date, percent, plain

_ROWS_WITHOUT_SCROLLING = 25


def heading(title: str) -> None:
    st.header(title, anchor=False)
    st.caption(plain(provenance(current_analysis())))


def provenance(analysis: Analysis) -> str:
    """The data, model and seed behind the numbers, unescaped."""
    stopped, options = analysis.snapshot, analysis.options
    when = f" as of {long_date(stopped.until)}" if stopped.until else ""
    model = model_named(analysis.model_name).label
    if analysis.model_name == DEFAULT:
        used = [EVIDENCE_NAMES[kind] for kind in analysis.evidence if kind in options.evidence]
        model += f", learning from {listed(used) or 'nothing'}"
    results = stopped.current.played.sum()
    return f"Data: {analysis.title}{when}, {results:,} results. Model: {model}. Seed: {options.seed}."


def answer(markdown: str) -> None:
    """The page's answer, in a sentence. Names in it must have been through `plain`."""
    st.markdown(f"##### {markdown}", anchors=False)


def notes(notices: Iterable[str]) -> None:
    for notice in notices:
        st.info(plain(notice))


def table(data: pd.DataFrame, name: str, columns: Mapping[str, Any], *, shown: Any = None) -> None:
    """Draw the `columns` of a table, each with its label or column config, and offer all of it as `name`.csv.

    `shown` is drawn in place of `data` where cells are reworded or shaded.
    """
    st.dataframe(
        data if shown is None else shown,
        hide_index=True,
        column_order=[name for name in columns if name in data or shown is not None],
        column_config=dict(columns),
        height="content" if len(data) <= _ROWS_WITHOUT_SCROLLING else 500,
        placeholder="",
    )
    download(data, name)


def download(data: pd.DataFrame | Callable[[], pd.DataFrame], name: str, label: str = "Download CSV") -> None:
    st.download_button(
        label,
        lambda: spreadsheet_csv(data() if callable(data) else data),
        f"{name}.csv",
        "text/csv",
        key=f"download-{name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",  # from the font that Streamlit serves itself
    )


def number(label: str, digits: int = 0, help: str | None = None) -> Any:
    return st.column_config.NumberColumn(label, format=f"%.{digits}f", help=help)


def day(label: str = "Date") -> Any:
    return st.column_config.DateColumn(label, format="D MMM YYYY")


def chance(label: str, help: str | None = None) -> Any:
    """A column of probabilities, drawn as bars."""
    return st.column_config.ProgressColumn(label, format="percent", min_value=0, max_value=1, step=0.01, help=help)


def on_a_phone() -> bool:
    """For charts that need fewer labels there. The server is not told the width of the window."""
    return "Mobi" in st.context.headers.get("User-Agent", "")


def chart(figure: go.Figure, name: str) -> None:
    """Draw a figure. Its camera button saves `name`.png, and nothing in its toolbar leaves the page."""
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"filename": name, "scale": 2},
    }
    st.plotly_chart(figure, config=config, key=f"chart-{name}")


def outcome_bar(chances: Floats, home: str, away: str) -> None:
    """Win, draw and loss as one bar. It is HTML because a second Plotly chart would slow every click."""
    names = [escape(name) for name in (home, "Draw", away)]
    parts = list(zip(names, chances, OUTCOME_COLOURS, strict=True))
    labels = "".join(f"<span>{name} <b>{escape(percent(chance))}</b></span>" for name, chance, _ in parts)
    bars = "".join(f'<div style="flex:{chance:.4f} 0 0;background:{colour}"></div>' for _, chance, colour in parts)
    st.html(
        f'<div style="display:flex;justify-content:space-between;gap:1rem">{labels}</div>'
        f'<div style="display:flex;gap:2px;height:1.4rem;border-radius:4px;overflow:hidden">{bars}</div>'
    )


def section(*names: str) -> str:
    """A row of tabs of which only the chosen one is computed. The choice lives in the URL."""
    chosen = st.segmented_control(
        "Section", names, default=names[0], required=True, key="show", label_visibility="collapsed", bind="query-params"
    )
    return chosen or names[0]


def pick_teams() -> tuple[str, str]:
    """Two team pickers and a swap. They open on the next fixture, and the choice follows the user between pages."""
    current = current_analysis().snapshot.current
    teams = list(current.names(current.present))
    upcoming = current.fixtures
    first, second = current.names(upcoming.sides[:, 0] if len(upcoming) else current.sides[:, -1])
    left, middle, right = st.columns([5, 2, 5], vertical_alignment="bottom")
    home = left.selectbox("Home team", teams, teams.index(first), key="home", bind="query-params")
    away = right.selectbox("Away team", teams, teams.index(second), key="away", bind="query-params")
    middle.button("Swap", on_click=lambda: st.session_state.update(home=away, away=home), width="stretch")
    return home, away
