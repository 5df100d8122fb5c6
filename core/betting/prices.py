"""Odds that the user types in, and the match that each set of them belongs to."""

import datetime
import re
from typing import NamedTuple

import numpy as np

from ..basics import TouchlineError
from ..keys import MatchKey
from ..reading.cells import price
from ..reading.columns.measures import BOOK

Odds = tuple[float, float, float]
"""Decimal: home, draw, away."""


class Price(NamedTuple):
    match: MatchKey
    odds: Odds
    listed_on: datetime.date | None = None  # the match's date in the files, by which it is found again


Prices = tuple[Price, ...]


def parse_odds(text: str) -> Odds:
    """Three prices with spaces between: decimal, fractional (5/2, evens) or American (+250, -120)."""
    words = re.split(r"\s*[,;]?\s+|;", text.strip())
    if len(words) == 1:
        words = words[0].split(",")
    odds = [price(word) for word in words]
    if len(odds) != 3 or not all(1 < one < np.inf for one in odds):
        raise TouchlineError(
            f'"{text}" is not three odds. Give the home win, the draw and the away win, like 2.10 3.40 3.60 or '
            "11/10 12/5 13/5."
        )
    book = sum(1 / one for one in odds)
    if not BOOK[0] < book < BOOK[1]:
        raise TouchlineError(
            f'The odds "{text}" stand for chances that add up to {book:.0%}, and not about 105%. Check for a slip.'
        )
    return odds[0], odds[1], odds[2]
