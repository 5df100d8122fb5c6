"""Kick-off times. A time keeps its zone where the source gives one, and is otherwise local wherever it is read."""

import re
from datetime import UTC, time, timedelta, timezone

from .cells import plain_digits

_ZONES = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "mez": 1, "mesz": 2, "jst": 9, "kst": 9}  # hours
_CLOCK = re.compile(
    r"(?P<hour>\d\d?)(?:[:.h時]? ?(?P<minute>\d\d)(?::\d\d(?:\.\d+)?)?"
    r"|\.(?P<tens>[0-5])|(?= ?(?:[ap]\.?m|h|uhr|時)))(?!\d)"
    r" ?(?:(?P<half>[ap])\.?m\b\.?|h\b|uhr\b)?"
    rf" ?\(?(?:(?P<zone>{'|'.join(_ZONES)})\b)?"
    r" ?(?:(?P<sign>[-+−])(?P<hours>\d\d?)(?::?(?P<minutes>[03]0|45))?(?![\d:]))?"
)
_AFTER_A_DATE = re.compile(r"(?<=[ t])\d\d?(?:[:h]\d\d| ?[ap]m).*")
_LONGEST = 60  # characters
_WESTMOST, _EASTMOST = timedelta(hours=-10), timedelta(hours=14)  # so "10:30-12:00" is a start and an end


def kick_off_of(text: str, is_utc: bool = False) -> str:
    """A time such as "3pm" or "13.00 UTC-6" as `Matches` holds it: "15:00" or "13:00-06:00". Other text gives ""."""
    found = _CLOCK.match(plain_digits(text[:_LONGEST]).lower())
    if not found:
        return ""
    hour = int(found["hour"])
    minute = int(found["minute"] or 0) + 10 * int(found["tens"] or 0)  # a spreadsheet saves 14.30 as 14.3
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"] == "p")
    if hour > 23 or minute > 59:
        return ""
    return time(hour, minute, tzinfo=_zone(found, is_utc)).isoformat("minutes")


def kick_off_in_date(text: str, is_utc: bool = False) -> str:
    """The time that follows a date in its cell. Midnight is how programs write a date that has none."""
    found = _AFTER_A_DATE.search(text[:_LONGEST].lower())
    kick_off = kick_off_of(found[0], is_utc) if found else ""
    return "" if kick_off.startswith("00:00") else kick_off


def kick_off_in_words(kick_off: str) -> str:
    """Such as "15:00" or "13:00 UTC-06:00", which `kick_off_of` reads back."""
    if not kick_off:
        return ""
    clock = time.fromisoformat(kick_off)
    return f"{clock:%H:%M %Z}".strip()


def _zone(found: re.Match[str], is_utc: bool) -> timezone | None:
    shift = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    offset = timedelta(hours=_ZONES.get(found["zone"], 0)) + (shift if found["sign"] == "+" else -shift)
    if (found["zone"] or found["sign"]) and _WESTMOST <= offset <= _EASTMOST:
        return timezone(offset)
    return UTC if is_utc else None
