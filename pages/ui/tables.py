"""Tables on the page, each with a download that holds what the screen does."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import pandas as pd
import streamlit as st

from core.report.colours import SKY
from core.report.tables.export import spreadsheet_csv
from core.report.tables.html_table import Cell, Column, table_frame, table_html
from core.report.tables.team_cells import team_column
from core.report.text import Chance, percent

from .pictures import picture_button, picture_frame
from .session import current_analysis
from .teams import current_kits

_MOST_ROWS_AS_HTML = 400  # a longer table goes in a data grid, which draws only the rows in view


@dataclass(frozen=True)
class Format:
    """How a column of a frame is put to a person."""

    label: str
    kind: Literal["words", "team", "number", "day", "chance", "share"] = "words"
    help: str = ""
    digits: int = 0
    proved: str = ""  # the column that says where a chance is certain
    style: str = ""  # more of `Column.style`


def words(label: str, help: str = "") -> Format:
    return Format(label, "words", help)


def team(label: str = "Team") -> Format:
    return Format(label, "team")


def number(label: str, digits: int = 0, help: str = "") -> Format:
    return Format(label, "number", help, digits)


def day(label: str = "Date") -> Format:
    return Format(label, "day")


def chance(label: str, help: str = "", digits: int = 0, proved: str = "") -> Format:
    """A forecast, which reads 0% or 100% only in the rows where the column `proved` is true."""
    return Format(label, "chance", help, digits, proved=proved)


def share(label: str, help: str = "") -> Format:
    """How often something happened."""
    return Format(label, "share", help)


def wide(look: Format) -> Format:
    """The same column, left off a phone's screen."""
    return replace(look, style="wide")


def table(
    data: pd.DataFrame,
    name: str,
    columns: Mapping[str, object],
    adjusted: bool = False,
    extend: Callable[[pd.DataFrame], pd.DataFrame] = pd.DataFrame,
    picture: str = "",
) -> None:
    """Draw those of the `columns` that `data` has, each with a label or a format, and offer them as `name`.csv.

    `extend` adds to the download what the page says beside the table. With a title as `picture`, it saves as one.
    """
    formats = {column: look if isinstance(look, Format) else words(str(look)) for column, look in columns.items()}
    formats = {column: look for column, look in formats.items() if column in data}
    rounded = pd.DataFrame({column: _rounded(data, column, look) for column, look in formats.items()})
    is_html = len(data) <= _MOST_ROWS_AS_HTML
    if is_html:
        shown = [_column(data[column], rounded[column], look) for column, look in formats.items()]
        (picture_frame(name).html if picture else st.html)(table_html(shown, range(len(data))))
    else:
        config = {column: _grid_column(look) for column, look in formats.items()}
        st.dataframe(rounded, hide_index=True, column_config=config, height=500, placeholder="")

    def saved() -> pd.DataFrame:
        return extend(rounded.set_axis([look.label for look in formats.values()], axis=1))

    if picture and is_html:
        downloads(saved, name, picture)
    else:
        download(saved, name, adjusted=adjusted)


def league_table(columns: Sequence[Column], order: Collection[int], name: str, picked: Iterable[int] = ()) -> None:
    """Draw a table of forecasts that was made cell by cell, and offer it as `name`.csv and `name`.png."""
    picture_frame(name).html(table_html(columns, order, picked))
    downloads(lambda: table_frame(columns, order), name)


def downloads(data: Callable[[], pd.DataFrame], name: str, title: str = "") -> None:
    """Offer the forecasts in the `picture_frame` of this name as a spreadsheet and as a picture."""
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        download(data, name, adjusted=True)
        picture_button(name, title)


def download(
    data: pd.DataFrame | Callable[[], pd.DataFrame], name: str, label: str = "Download CSV", adjusted: bool = False
) -> None:
    """`adjusted` says that the user's adjustments of teams move these figures. A last column then names them."""
    note = current_analysis().fitting.adjustments_note if adjusted else ""

    def contents() -> bytes:
        frame = data() if callable(data) else data
        return spreadsheet_csv(frame.assign(Adjustments=note) if note else frame)

    st.download_button(
        label,
        contents,
        f"{name}.csv",
        "text/csv",
        key=f"download-{name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",  # from the font that Streamlit serves itself
    )


def _rounded(data: pd.DataFrame, column: str, look: Format) -> pd.Series:
    values = data[column]
    if look.kind == "number":
        rounded = values.astype(float).round(look.digits) + 0.0  # adding zero turns -0.00 into 0.00
        return rounded if look.digits or not rounded.abs().max() < 1e15 else rounded.astype("Int64")
    if look.kind in ("chance", "share"):
        proved = data[look.proved] if look.proved else [look.kind == "share"] * len(data)
        texts = [percent(Chance(value, sure), digits=look.digits) for value, sure in zip(values, proved, strict=True)]
        return pd.Series(texts, data.index).where(values.notna())
    return values


def _column(exact: pd.Series, rounded: pd.Series, look: Format) -> Column:
    if look.kind == "team":
        return team_column(exact, current_kits(), look.label)
    cells = [
        Cell() if pd.isna(shown) else _cell(value, shown, look) for value, shown in zip(exact, rounded, strict=True)
    ]
    if look.kind in ("chance", "share"):
        return Column(look.label, cells, look.help, f"shaded {look.style}")
    is_text = look.kind == "words" and not pd.api.types.is_numeric_dtype(exact)
    return Column(look.label, cells, look.help, f"words {look.style}" if is_text else look.style)


def _cell(value: float, shown: object, look: Format) -> Cell:
    match look.kind:
        case "number":
            return Cell(f"{shown:,.{look.digits}f}", value=value)
        case "day":
            date = pd.Timestamp(value)
            return Cell(f"{date.day} {date:%b %Y}", value=date.toordinal())
        case "chance" | "share":
            return Cell(shown, colour=SKY, shade=min(value, 1), value=value)
        case _:
            return Cell(shown)


def _grid_column(look: Format) -> Any:
    if look.kind == "day":
        return st.column_config.DateColumn(look.label, format="D MMM YYYY")
    if look.kind == "number":
        return st.column_config.NumberColumn(look.label, format=f"%.{look.digits}f", help=look.help or None)
    return st.column_config.Column(look.label, help=look.help or None)
