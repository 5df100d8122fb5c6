"""Chances as a fan reads them."""

from typing import NamedTuple


class Chance(NamedTuple):
    """A chance, with what a reader must know about it. As text it is "38% if Arsenal win"."""

    value: float
    proved: bool = False  # no results could make it anything but 0, or 1
    supposing: str = ""

    def __str__(self) -> str:
        return f"{percent(self)} {self.supposing}".rstrip()


def percent(chance: Chance | float, *, digits: int = 0) -> str:
    """A chance as a percentage, which reads 0% or 100% only when that is proved. A bare number never is."""
    value, proved, _ = chance if isinstance(chance, Chance) else Chance(chance)
    least = 0.01 / 10**digits
    if not proved and value < least:
        return f"<{least:.{digits}%}"
    if not proved and value > 1 - least:
        return f">{1 - least:.{digits}%}"
    return f"{value:.{digits}%}"
