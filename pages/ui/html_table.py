"""Tables as HTML, which can shade cells, draw ranges and fit a phone, as a data grid cannot. All text is escaped."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

import pandas as pd

_ROWS_WITHOUT_SCROLLING = 40


class Cell(NamedTuple):
    text: object = ""
    note: str = ""  # in small print
    colour: str = ""
    shade: float = 0.0  # from 0 to 1
    faint: bool = False
    drawing: str = ""  # markup made here, and never from a user's text
    value: float | None = None  # to sort by, where the text will not do


class Column(NamedTuple):
    label: str
    cells: Sequence[Cell]
    help: str = ""
    # Any of: "team"; "words"; "shaded"; "noted" for long notes; "tight" to drop the notes on a phone; "wide" to drop
    # the whole column on a phone, and "roomy" on a small laptop too.
    style: str = ""
    saved: Mapping[str, Iterable[object]] | None = None  # its columns in a download, if not just the cells' text


def cells(values: Iterable[object]) -> list[Cell]:
    return [Cell(value) for value in values]


def table_html(columns: Sequence[Column], order: Collection[int], picked: Iterable[int] = ()) -> str:
    """The rows `order` of the columns, with those `picked` highlighted."""
    picked = set(picked)
    head = "".join(_heading(column) for column in columns)
    body = "".join(_row(columns, row, "picked" if row in picked else "") for row in order)
    style = "league long" if len(order) > _ROWS_WITHOUT_SCROLLING else "league"
    return f'<div class="{style}"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def table_frame(columns: Sequence[Column], order: Collection[int]) -> pd.DataFrame:
    """What `table_html` shows, for a spreadsheet."""
    parts = []
    for column in columns:
        saved = {column.label: [cell.text for cell in column.cells]} if column.saved is None else column.saved
        parts += [pd.Series(list(values), name=label) for label, values in saved.items()]
    return pd.concat(parts, axis=1).iloc[list(order)]


def _heading(column: Column) -> str:
    return f'<th class="{column.style}" title="{escape(column.help)}">{escape(column.label)}</th>'


def _row(columns: Sequence[Column], row: int, style: str) -> str:
    return f'<tr class="{style}">{"".join(_cell(column.cells[row], column.style) for column in columns)}</tr>'


def _cell(cell: Cell, style: str) -> str:
    attributes = f'class="{style} faint"' if cell.faint else f'class="{style}"'
    if cell.colour:
        attributes += f' style="background:{cell.colour}{round(cell.shade * 150):02x}"'
    if cell.value is not None:
        attributes += f' data-value="{cell.value:g}"'
    note = f"<small>{escape(cell.note)}</small>" if cell.note else ""
    return f"<td {attributes}>{escape(str(cell.text))}{note}{cell.drawing}</td>"
