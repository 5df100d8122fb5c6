"""Text: comparing names, finding the one that a user typed, and putting lists, counts and dates in words."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date

import numpy as np
lazy from rapidfuzz import process, utils

from . import TouchlineError

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven")
_LISTED = 12


def fold(name: str) -> str:
    """A name without its case, spaces and Latin accents."""
    return re.sub(r"[\s\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)).casefold()


def with_accents(name: str) -> str:
    """A name without its case and spaces."""
    return "".join(unicodedata.normalize("NFKC", name).split()).casefold()


def find(name: str, among: Sequence[str], kind: str) -> int:
    """The index of a competition, a model or the like, whatever the case, spaces or accents of its `name`."""
    if name in among:
        return among.index(name)
    folded = [fold(other) for other in among]
    if fold(name) in folded:
        return folded.index(fold(name))
    raise not_found(name, among, kind)


def not_found(name: str, among: Sequence[str], kind: str) -> TouchlineError:
    """The error for a name that is not `among` these. It offers them all, or the nearest."""
    if not any(among):
        return TouchlineError(f'There is no {kind} called "{name}": the data names none.')
    if len(among) <= _LISTED:
        return TouchlineError(f'There is no {kind} called "{name}". Choose from: {", ".join(among)}.')
    return TouchlineError(f'There is no {kind} called "{name}". The nearest are: {", ".join(nearest(name, among))}.')


def nearest(name: str, among: Sequence[str], at_least: int = 0) -> list[str]:
    """Up to three, nearest first, on a scale of 0 to 100."""
    found = process.extract(name, among, processor=utils.default_process, limit=3, score_cutoff=at_least)
    return [other for other, *_ in found]


def listed(items: Sequence[str]) -> str:
    """Items as a phrase: "A, B and C"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(number: int | np.integer, one: str, many: str = "") -> str:
    """A number with its noun: "1 team", "2 matches"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 11 <= number % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def place_range(places: range) -> str:
    """Places that are counted from 0, as one place or as a span of them."""
    return "–".join(ordinal(place + 1) for place in sorted({places[0], places[-1]}))


def how_often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")


def first_few(items: Sequence[str], most: int) -> str:
    """Items as a phrase that names only so many: "A, B and 3 more"."""
    return listed([*items[:most], f"{len(items) - most:,} more"] if len(items) > most else items)
