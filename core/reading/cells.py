"""Tidy text and numbers from a cell."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from math import isfinite, nan
from typing import Any

import numpy as np
import pandas as pd

from .column import Column

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_MISSING = {"", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "-"}


def per_value(cells: pd.Series, parse: Callable[[str], Any], dtype: Any = float) -> np.ndarray:
    """`Column.map` for a column of a frame."""
    return Column.from_series(cells).map(parse, dtype)


def tidy(text: str) -> str:
    """Text with single spaces, composed accents and nothing invisible."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def plain_digits(text: str) -> str:
    """Text with full-width digits and signs as their usual selves."""
    return unicodedata.normalize("NFKC", tidy(text))


def number(text: str) -> float:
    """A number with a decimal point or comma, or NaN."""
    with suppress(ValueError):
        value = float((text if text.isascii() else plain_digits(text)).replace(",", ".").replace("_", "?"))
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
    if "/" in text and (fraction := re.fullmatch(r"(\d{1,4})/([1-9]\d{0,3})", text)):
        return 1 + int(fraction[1]) / int(fraction[2])
    if text[:1] in "-+" and re.fullmatch(r"[-+][1-9]\d{2,4}", text):
        return 1 + (int(text) / 100 if text[0] == "+" else -100 / int(text))
    return number(text)


def typed(column: Column) -> Any:
    """A column as numbers if all of it is, and otherwise as text. Empty cells are missing."""
    if not any("_" in text for text in column.values[:5]):  # Python takes "2015_0328" for a number
        for parse, dtype in ((int, np.int64), (_decimal, np.float64)):
            with suppress(ValueError, OverflowError):
                return column.map(parse, dtype)
    return pd.array([text or None for text in column.values], "str").take(column.codes)


def _decimal(text: str) -> float:
    """With a point or a comma. "1,250" might be either a fraction or thousands, so it is no number."""
    return nan if text in _MISSING else float(re.sub(r",(?=\d\d?$)", ".", text) if "," in text else text)
