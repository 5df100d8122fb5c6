"""Words and numbers for the page. Anything that came from a user's file goes through `plain`."""

import re

from core.names import long_date as long_date

EVIDENCE_NAMES = {"goals": "goals", "shots": "shots", "xg": "xG", "odds": "past odds"}

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_LINK_LIKE = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)", re.IGNORECASE)


def plain(text: object) -> str:
    """Text that Markdown shows as typed. The invisible word joiner stops addresses and :codes: being recognised."""
    return _PUNCTUATION.sub(r"\\\g<0>", _LINK_LIKE.sub("\u2060", " ".join(str(text).split())))


def percent(chance: float, proved: bool = False, digits: int = 0) -> str:
    """A chance as a percentage, which reads 0% or 100% only when that is `proved`."""
    least = 0.01 / 10**digits
    if not proved and chance < least:
        return f"<{least:.{digits}%}"
    if not proved and chance > 1 - least:
        return f">{1 - least:.{digits}%}"
    return f"{chance:.{digits}%}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 11 <= number % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
