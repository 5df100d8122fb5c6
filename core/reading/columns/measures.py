"""The numbers beside a score: shots, xG, crowds and odds."""

import numpy as np

from ...basics import Bools, Floats
from ...basics.vocabulary import SIDES, is_blank
from ...matches import NUMBERS
from ..cells import count, number, per_value, price
from ..problems import Log, quoted
from .roles import MEASURES
from .table import HeadedTable

BOOK = (0.9, 1.5)  # what the implied chances of real prices add up to; best prices dip a little below 1
_AMERICAN = 0.25  # the share of prices of 100 or more from which they cannot be decimal


def numbers(table: HeadedTable, played: Bools, log: Log) -> dict[str, Floats]:
    """Shots, xG and crowds. Negative numbers, which some files write for "not known", are left empty."""
    measures = [f"{side}_{measure}" for measure in MEASURES for side in SIDES]
    found = {}
    for role in filter(table.has, ("attendance", "capacity", *measures)):
        values = found[role] = per_value(table[role], number if role in measures else count)
        if (unread := np.isnan(values)).any():
            wrong = table.places[unread & ~per_value(table[role], is_blank, bool)]
            log.note(wrong, f"{quoted(table.roles[role])} is not a number, and is left empty")
        values[(values < 0) | (~played & (role in measures))] = np.nan
    return found


def odds(table: HeadedTable, log: Log) -> dict[str, Floats]:
    """Each match's prices from the first source that has all three."""
    best = np.full((3, len(table)), np.nan)
    missing, offered = np.ones(len(table), bool), np.zeros(len(table), bool)
    for headers in _odds_columns(table):
        prices = np.array([per_value(table.cells[header], price) for header in headers])
        if (prices >= 100).sum() > _AMERICAN * (prices > 0).sum():
            prices = np.where(prices >= 100, 1 + prices / 100, prices)
        book = (1 / np.where(prices > 1, prices, np.nan)).sum(0)
        if (usable := missing & (book > BOOK[0]) & (book < BOOK[1])).any():
            best[:, usable], missing = prices[:, usable], missing & ~usable
            table.roles = dict(zip(NUMBERS["odds"], headers, strict=True)) | table.roles
        if not missing.any():
            break
        offered |= ~np.all([per_value(table.cells[header], is_blank, bool) for header in headers], 0)
    log.note(table.places[offered & missing], "the odds cannot be read or do not add up, and are left empty")
    return {} if missing.all() else dict(zip(NUMBERS["odds"], best, strict=True))


def _odds_columns(table: HeadedTable) -> list[list[str]]:
    """Each source's home, draw and away columns, with the user's choice and then closing prices first."""
    roles = NUMBERS["odds"]
    chosen = [[table.roles[role] for role in roles]] if table.has(*roles) else []
    home, draw, away = ({table.headers[header][role]: header for header in table.named(role)} for role in roles)
    return chosen + [[home[rank], draw[rank], away[rank]] for rank in home if rank in draw and rank in away]
