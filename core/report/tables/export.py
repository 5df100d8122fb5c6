"""Tables as files for spreadsheets."""

import pandas as pd

_FORMULA = r"^(?=\s*[=+\-@]|[\t\r])"


def spreadsheet_csv(table: pd.DataFrame) -> bytes:
    """CSV that Excel opens as UTF-8, with an apostrophe before any text that it would run as a formula.

    Scores get an en dash, because Excel turns 2-1 into a date.
    """
    safe = table.rename(columns=str).replace([_FORMULA, r"^(\d+)-(\d+)$"], ["'", r"\1–\2"], regex=True)
    safe.columns = safe.columns.str.replace(_FORMULA, "'", regex=True)
    return safe.to_csv(index=False).encode("utf-8-sig")


def to_digits(data: pd.DataFrame, digits: int) -> pd.DataFrame:
    return data.round(dict.fromkeys(data.select_dtypes("float"), digits))
