"""The cells of a file's spare columns, such as Venue, Capacity or Rain, as numbers, hours or text."""

import numpy as np
import pandas as pd

from ..reading.cells import number, per_value

_UNIT = r"(?<=\d)\D{1,4}$"
_CLOCK = r"^\s*(?P<hour>\d{1,2}):(?P<minute>\d\d)"
_MOST = 0.8  # the share of a column's filled cells that decides its kind


def numbers(cells: pd.Series) -> pd.Series:
    """Cells such as 12.5, "12,5 °C" or "42,000" as numbers, and NaN where they hold none."""
    if pd.api.types.is_numeric_dtype(cells):
        return cells.astype(float)
    digits = cells.astype(str).fillna("").str.replace(_UNIT, "", regex=True)
    return pd.Series(per_value(digits, lambda text: number(text, thousands=", ")), cells.index)


def text(extras: pd.DataFrame, name: str) -> pd.Series:
    """The column with this name in any case, with NaN for blanks or where there is no such column."""
    found = [column for column in extras if column.casefold() == name]
    return _trimmed(extras[found[0]] if found else pd.Series(np.nan, extras.index))


def parsed(cells: pd.Series) -> pd.Series:
    """A column as numbers where most of it is, as hours where most is clock times, and else as text."""
    words = _trimmed(cells)
    most = _MOST * words.count()
    as_numbers = numbers(cells)
    if as_numbers.count() > most:
        return as_numbers
    clock = words.str.extract(_CLOCK).astype(float)
    if clock.hour.count() > most:
        hour = clock.hour + (clock.minute > 45)
        return hour.map("{:02.0f}:00".format, na_action="ignore").astype(str)
    return words


def _trimmed(cells: pd.Series) -> pd.Series:
    return cells.astype(str).str.strip().replace("", np.nan)
