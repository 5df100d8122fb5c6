"""Odds that the user types in, and the match that each set of them belongs to."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..errors import TouchlineError
from ..matches import Matches
from ..reading.cells import price
from ..reading.measures import BOOK
from ..types import Bools

Odds = tuple[float, float, float]
"""Decimal: home, draw, away."""


class MatchName(NamedTuple):
    """What stays the same when a match is moved, or the file gains results."""

    competition: str
    season: str
    home: str
    away: str
    meeting: int  # 1 for this home side's first match against this visitor in the season


class Price(NamedTuple):
    match: MatchName
    odds: Odds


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


def with_price(prices: Prices, match: MatchName, odds: Odds | None) -> Prices:
    """The prices with this match's replaced or, given None, removed."""
    kept = [other for other in prices if other.match != match]
    return tuple(sorted([*kept, Price(match, odds)] if odds else kept))


def match_names(fixtures: Matches, results: Matches) -> list[MatchName]:
    """The name of each fixture, counting on from the meetings among the season's `results`."""
    meetings = Counter(_pairings(results))
    names = []
    for pairing in _pairings(fixtures):
        meetings[pairing] += 1
        names.append(MatchName(*pairing, meetings[pairing]))
    return names


def priced(fixtures: Matches, results: Matches, prices: Prices, stale: Bools) -> Matches:
    """The fixtures, with any typed odds in place of the file's, and without the file's where those are `stale`."""
    odds = np.where(stale, np.nan, fixtures.odds)
    if typed := dict(prices):
        for row, name in enumerate(match_names(fixtures, results)):
            odds[:, row] = typed.get(name, odds[:, row])
    return replace(fixtures, odds=odds)


def _pairings(matches: Matches) -> list[tuple[str, str, str, str]]:
    competitions = [matches.competitions[index] for index in matches.competition]
    seasons = [matches.seasons[index] for index in matches.season]
    return list(zip(competitions, seasons, *matches.names(matches.sides), strict=True))
