"""Tables as HTML, which can shade cells, draw ranges and fit a phone, as a data grid cannot."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from ..markup import macros

_ROWS_WITHOUT_SCROLLING = 48  # a World Cup


class Cell(NamedTuple):
    text: object = ""
    note: str = ""  # in small print
    colour: str = ""
    shade: float = 0.0  # from 0 to 1
    faint: bool = False
    drawing: str = ""  # from a template
    value: float | None = None  # to sort by, where the text will not do
    link: str = ""


class Column(NamedTuple):
    label: str
    cells: Sequence[Cell]
    help: str = ""
    # Any of: "team"; "words"; "shaded"; "strong"; "noted" for long notes and "moving" for arrows, which keep room for
    # them in every row; "tight" to drop the notes on a phone, and "narrow" to turn the heading there; "wide" to drop
    # the whole column on a phone, "roomy" on a tablet too, and "spare" on a small laptop too.
    style: str = ""
    saved: Mapping[str, Iterable[object]] | None = None  # its columns in a download, if not just the cells' text
    drawing: str = ""  # beneath the label, from a template


class Sheet(NamedTuple):
    """A table, or one for each group, to draw or to download."""

    columns: Sequence[Column]
    groups: Mapping[str, Collection[int]]  # the rows of each table in order, by its title, which may be empty
    lines: Collection[int] = ()  # the places, counted from 1, that have a line beneath them

    def html(self, picked: Collection[int] = ()) -> str:
        if list(self.groups) == [""]:
            return table_html(self.columns, self.groups[""], picked, self.lines)
        tables = {title: table_html(self.columns, order, picked, self.lines) for title, order in self.groups.items()}
        return macros().groups(tables)

    def frame(self) -> pd.DataFrame:
        frame = table_frame(self.columns, [row for order in self.groups.values() for row in order])
        if any(self.groups):
            frame.insert(0, "Group", [title for title, order in self.groups.items() for _ in order], True)
        return frame


def cells(values: Iterable[object]) -> list[Cell]:
    return [Cell(value) for value in values]


def table_html(
    columns: Sequence[Column], order: Collection[int], picked: Iterable[int] = (), lines: Collection[int] = ()
) -> str:
    """The rows `order` of the columns, with those `picked` highlighted, and a line beneath each place of `lines`."""
    return macros().table(columns, order, set(picked), lines, len(order) > _ROWS_WITHOUT_SCROLLING)


def table_frame(columns: Sequence[Column], order: Collection[int]) -> pd.DataFrame:
    """What `table_html` shows, for a spreadsheet."""
    parts = []
    for column in columns:
        saved = {column.label: [cell.text for cell in column.cells]} if column.saved is None else column.saved
        parts += [pd.Series(list(values), name=label) for label, values in saved.items()]
    return pd.concat(parts, axis=1).iloc[list(order)]
