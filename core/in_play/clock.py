"""Match time. A moment is a number that sorts: 60 is the hour, and 45.02 is 45+2, which comes before 46."""

import re

import numpy as np

from ..basics import Floats, TouchlineError

HALF, FULL = 45, 90
MOST_ADDED = 40
HALF_TIME, FULL_TIME = HALF + 0.99, FULL + 0.99  # after all added time
_WHISTLES = {"HT": HALF_TIME, "FT": FULL_TIME}
MINUTE = r"(\d{1,3})\s*['’′]?(?:\s*\+\s*(\d{1,2}))?\s*['’′]?"


def moment(minute: Floats, added: Floats) -> Floats:
    """Minute 93 means 90+3. NaN for a time that no match has."""
    added = added + np.maximum(minute - FULL, 0)
    return np.where((added >= 0) & (added <= MOST_ADDED), np.minimum(minute, FULL) + added / 100, np.nan)


def parts(when: Floats | float) -> tuple[Floats, Floats]:
    """The minute and the added time."""
    return np.floor(np.asarray(when)), np.round(np.mod(when, 1) * 100)


def parse(text: str) -> float:
    """The moment typed as 60, 45+2, HT or FT."""
    typed = text.strip().upper()
    if typed in _WHISTLES:
        return _WHISTLES[typed]
    if found := re.fullmatch(MINUTE, typed):
        when = float(moment(*np.array(found.groups(default="0"), float)))
        minute, added = parts(when)
        if added == 0 or minute in (HALF, FULL):
            return when
    raise TouchlineError(f'"{text}" is not a minute of a match. Write it like 60, 45+2, HT, 90+4 or FT.')


def spell(when: float) -> str:
    for name, whistle in _WHISTLES.items():
        if when == whistle:
            return name
    minute, added = parts(when)
    return f"{minute:.0f}+{added:.0f}" if added else f"{minute:.0f}"


def phrase(when: float) -> str:
    """The moment in a sentence: "at half-time", "after 1 minute", "after 45+2 minutes"."""
    named = {0: "at kick-off", 1: "after 1 minute", HALF_TIME: "at half-time", FULL_TIME: "at the final whistle"}
    return named.get(when, f"after {spell(when)} minutes")
