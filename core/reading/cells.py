"""Reading a column of text. Each distinct value is parsed once, however many rows hold it."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from math import isfinite, nan
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_SAMPLE = 24  # cells that say what a column holds
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_MISSING = pa.array(["", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "-"], pa.large_string())


def per_value(cells: pd.Series, parse: Callable[[str], Any], dtype: Any = float) -> np.ndarray:
    """`parse` of every cell. Where it returns a tuple, the result has a column for each item."""
    codes, values = pd.factorize(cells)
    return np.array([parse(value) for value in values.tolist()], dtype)[codes]


def reworded(cells: pd.Series, reword: Callable[[str], str]) -> pd.Series:
    codes, values = pd.factorize(cells)
    before = values.tolist()
    after = [reword(value) for value in before]
    return cells if after == before else pd.Series(pd.array(after, "str").take(codes), cells.index)


def sample(cells: pd.Series) -> list[str]:
    """Filled cells from all over a column."""
    filled = np.flatnonzero((cells != "").to_numpy())
    return cells.array.take(filled[:: len(filled) // _SAMPLE + 1]).tolist()


def tidy(text: str) -> str:
    """Text with single spaces, composed accents and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def plain_digits(text: str) -> str:
    """Text with full-width digits and signs as their usual selves."""
    return unicodedata.normalize("NFKC", tidy(text))


def number(text: str) -> float:
    """A number with a decimal point or comma, or NaN."""
    with suppress(ValueError):
        value = float(text.replace(",", ".").replace("_", "?"))
        return value if isfinite(value) else nan
    return nan


def count(text: str) -> float:
    """A crowd, with any mark between its thousands, or NaN."""
    if text.isdecimal():
        return number(text)
    text = plain_digits(text).removesuffix("人").removesuffix("명")
    value = number(re.sub(r"\D", "", text) if re.fullmatch(r"\d{1,3}([,.'’ ]\d{3})+", text) else text)
    return value if value.is_integer() else nan


def price(text: str) -> float:
    """Decimal odds from decimal, fractional (5/2) or American (+250, -120) odds, or NaN."""
    if fraction := re.fullmatch(r"(\d{1,4})/([1-9]\d{0,3})", text):
        return 1 + int(fraction[1]) / int(fraction[2])
    if re.fullmatch(r"[-+][1-9]\d{2,4}", text):
        return 1 + (int(text) / 100 if text[0] == "+" else -100 / int(text))
    return number(text)


def typed(cells: pd.Series) -> pd.Series:
    """A column as numbers if all of it is, and otherwise as text. Empty cells are missing."""
    text = pa.array(cells)
    if all(not np.isnan(number(value)) or value in _MISSING.to_pylist() for value in cells.array[:5].tolist()):
        numbers = pc.if_else(pc.is_in(text, _MISSING), None, text)
        for kind in (pa.int64(), pa.float64()):
            with suppress(pa.ArrowInvalid):
                dotted = numbers if kind == pa.int64() else _with_points(numbers)
                return pd.Series(dotted.cast(kind).to_numpy(zero_copy_only=False), cells.index)
    return cells.mask(cells == "")


def _with_points(numbers: pa.Array) -> pa.Array:
    """Decimal commas as points. "1,250" might be either, so it is left to fail as a number."""
    return pc.replace_substring_regex(numbers, r",(\d{1,2})$", r".\1")
