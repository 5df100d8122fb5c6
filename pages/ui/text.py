"""Words and numbers for the page. Anything that came from a user's file goes through `plain`."""

import re
from datetime import date

import pandas as pd

EVIDENCE_NAMES = {"goals": "goals", "shots": "shots", "xg": "xG", "odds": "past odds"}

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_LINK_LIKE = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)", re.IGNORECASE)


def plain(text: object) -> str:
    """Text that Markdown shows as typed. The invisible word joiner stops addresses and :codes: being recognised."""
    return _PUNCTUATION.sub(r"\\\g<0>", _LINK_LIKE.sub("\u2060", " ".join(str(text).split())))


def percent(chance: float, proved: bool = False) -> str:
    """A chance as a whole percentage, which reads 0% or 100% only when that is `proved`."""
    if not proved and chance < 0.01:
        return "<1%"
    if not proved and chance > 0.99:
        return ">99%"
    return f"{chance:.0%}"


def long_date(day: date | pd.Timestamp) -> str:
    return f"{day.day} {day:%B %Y}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 11 <= number % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
