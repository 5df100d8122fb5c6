"""Numbers as a fan reads them."""


def percent(chance: float, proved: bool = False, digits: int = 0) -> str:
    """A chance as a percentage, which reads 0% or 100% only when that is `proved`."""
    least = 0.01 / 10**digits
    if not proved and chance < least:
        return f"<{least:.{digits}%}"
    if not proved and chance > 1 - least:
        return f">{1 - least:.{digits}%}"
    return f"{chance:.{digits}%}"
