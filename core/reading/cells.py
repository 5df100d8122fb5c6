"""Frames of text, and the tidy text or the number in a cell."""

import re
import unicodedata
from collections.abc import Callable
from math import isfinite, isnan, nan
from typing import Any

import numpy as np
import pandas as pd

from ..basics import Bools, Ints
from ..basics.vocabulary import is_blank, says

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(\D)\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def trimmed(rows: Any, lines: Ints | None = None) -> pd.DataFrame:
    """Rows of one length as a frame of trimmed text, indexed by line and without its empty rows and columns."""
    grid = np.array(rows, object, ndmin=2, copy=None)
    lines = np.arange(len(grid)) if lines is None else lines
    texts = {text: text.strip() for text in set(grid.ravel("K"))}
    if any(text != stripped for text, stripped in texts.items()):
        grid = np.frompyfunc(texts.get, 1, 1)(grid)
    if not all(texts.values()):
        filled = grid.astype(bool)
        grid, lines = grid[filled.any(1)][:, filled.any(0)], lines[filled.any(1)]
    return pd.DataFrame(grid, lines, dtype=object, copy=False)


def arrays(rows: pd.DataFrame, *names: str) -> list[np.ndarray]:
    return [rows[name].to_numpy() for name in names]


def members(keys: Ints, among: Bools) -> list[Ints]:
    """The positions of the rows that have each key, as `groupby(keys).indices` gives for some of a frame's rows."""
    rows = np.flatnonzero(among)
    rows = rows[np.argsort(keys[rows], kind="stable")]
    return np.split(rows, np.flatnonzero(np.diff(keys[rows])) + 1) if len(rows) else []


def numbered(*keys: np.ndarray) -> Ints:
    """A number for each combination of keys, as `groupby(keys).ngroup()` gives."""
    numbers = pd.factorize(keys[0])[0]
    for codes, distinct in map(pd.factorize, keys[1:]):
        numbers = pd.factorize(numbers * (len(distinct) + 1) + codes)[0]
    return numbers


def as_text(value: object) -> str:
    """A value of a workbook, a frame or JSON, as a CSV file would have it."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = "" if value is None else str(value)
    return text if text.isascii() else text.encode(errors="replace").decode()


def per_value(cells: pd.Series | np.ndarray, parse: Callable[[str], Any], dtype: Any = float) -> np.ndarray:
    """`parse` of every cell, called once for each distinct text. Tuples come back as an array for each item."""
    codes, distinct = pd.factorize(np.asarray(cells))
    return np.array([parse(text) for text in distinct], dtype).T.take(codes, axis=-1)


def per_row(columns: dict[str, np.ndarray], parse: Callable[..., Any]) -> dict[str, np.ndarray]:
    """The same for a function that takes a row's cells by name and gives a named tuple: an array for each field."""
    codes = numbered(*columns.values())
    firsts = np.flatnonzero(~pd.Index(codes).duplicated())
    parsed = [parse(**{name: cells[row] for name, cells in columns.items()}) for row in firsts]
    fields = zip(type(parsed[0]).__annotations__.items(), zip(*parsed, strict=True), strict=True)
    return {name: np.array(values, object if kind is str else kind).take(codes) for (name, kind), values in fields}


def reworded(cells: pd.Series, reword: Callable[[str], str]) -> pd.Series:
    return pd.Series(per_value(cells, reword, object), cells.index, object, copy=False)


def tidy(text: str) -> str:
    """Text with single spaces, composed accents and nothing invisible."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def plain_digits(text: str) -> str:
    """Text with full-width digits and signs as their usual selves."""
    return unicodedata.normalize("NFKC", tidy(text))


def number(text: str, thousands: str = "'’ ") -> float:
    """A number with a decimal point or comma, or NaN. `thousands` has the marks that may stand between thousands."""
    text = text if text.isascii() else plain_digits(text).replace("−", "-")
    if (grouped := _GROUPED.fullmatch(text)) and grouped[1] in thousands:
        text = text.replace(grouped[1], "")
    try:
        value = float(text.replace(",", ".").replace("_", "?"))  # Python takes "2015_0328" for a number
    except ValueError:
        return nan
    return value if isfinite(value) else nan


def count(text: str) -> float:
    """A crowd, with any mark between its thousands, or NaN."""
    value = number(text.rstrip("人명"), thousands=",.'’ ")
    return value if value.is_integer() else nan


def price(text: str) -> float:
    """Decimal odds from decimal, fractional (5/2, evens) or signed American (+250, -120) odds, or NaN."""
    value = number(text)
    if isnan(value):
        fraction = re.fullmatch(r"(\d{1,4})[/-]([1-9]\d{0,3})", "1/1" if says(text, "evens") else text)
        return 1 + int(fraction[1]) / int(fraction[2]) if fraction else nan
    if value <= -100:
        return 1 - 100 / value
    return 1 + value / 100 if value >= 100 and text.startswith("+") else value


def typed(cells: np.ndarray) -> Any:
    """A column as numbers if all of it is, and otherwise as text. Empty cells are missing."""
    codes, texts = pd.factorize(cells)
    if all(text.isdecimal() and len(text) < 16 for text in texts):
        return texts.astype(int).take(codes)
    # "1,250" may be a fraction or thousands, so it stays text.
    if all(is_blank(text) if isnan(number(text)) else not ("," in text and _GROUPED.fullmatch(text)) for text in texts):
        return np.array([number(text) for text in texts]).take(codes)
    return pd.array([text or None for text in texts], "str").take(codes)
