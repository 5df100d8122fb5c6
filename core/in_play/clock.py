"""Match time. A moment is a number that sorts: 60 is the hour, and 45.02 is 45+2, which comes before 46."""

import re

import numpy as np

from ..errors import TouchlineError
from ..types import Floats

HALF, FULL = 45, 90
MOST_ADDED = 40
HALF_TIME, FULL_TIME = HALF + 0.99, FULL + 0.99  # after all added time
MINUTE = r"(\d{1,3})\s*['’′]?(?:\s*\+\s*(\d{1,2}))?\s*['’′]?"


def moment(minute: Floats, added: Floats) -> Floats:
    """Minute 93 means 90+3. NaN for a time that no match has."""
    added = added + np.maximum(minute - FULL, 0)
    return np.where((added >= 0) & (added <= MOST_ADDED), np.minimum(minute, FULL) + added / 100, np.nan)


def parts(when: Floats | float) -> tuple[Floats, Floats]:
    """The minute and the added time."""
    return np.floor(when), np.round(np.mod(when, 1) * 100)


def parse(text: str) -> float:
    """The moment typed as 60, 45+2, HT or FT."""
    if named := {"ht": HALF_TIME, "ft": FULL_TIME}.get(text.strip().lower()):
        return named
    found = re.fullmatch(MINUTE, text.strip())
    when = float(moment(*np.array([found[1], found[2] or 0], float))) if found else np.nan
    if np.isnan(when) or (when % 1 and when // 1 not in (HALF, FULL)):
        raise TouchlineError(f'"{text}" is not a minute of a match. Write it like 60, 45+2, HT, 90+4 or FT.')
    return when


def spell(when: float) -> str:
    minute, added = parts(when)
    return {HALF_TIME: "HT", FULL_TIME: "FT"}.get(when, f"{minute:.0f}+{added:.0f}" if added else f"{minute:.0f}")
