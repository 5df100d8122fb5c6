"""Names of teams, seasons and competitions: finding the one that a user typed, and listing them."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date

from .errors import TouchlineError

_LISTED = 12


def fold(name: str) -> str:
    """A name without its case, spaces and Latin accents."""
    return re.sub(r"[\s\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)).casefold()


def find(name: str, among: Sequence[str], kind: str) -> int:
    """The index of `name`, whatever its case, spaces or accents. The error offers the nearest names."""
    if name in among:
        return among.index(name)
    folded = [fold(other) for other in among]
    if fold(name) in folded:
        return folded.index(fold(name))
    if not any(among):
        raise TouchlineError(f'There is no {kind} called "{name}": the data names none.')
    if len(among) <= _LISTED:
        raise TouchlineError(f'There is no {kind} called "{name}". Choose from: {", ".join(among)}.')
    from rapidfuzz import process, utils

    nearest = [other for other, *_ in process.extract(name, among, processor=utils.default_process, limit=3)]
    raise TouchlineError(f'There is no {kind} called "{name}". The nearest are: {", ".join(nearest)}.')


def listed(items: Sequence[str]) -> str:
    """Items as a phrase: "A, B and C"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun: "1 team", "2 matches"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
