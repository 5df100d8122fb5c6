"""Telling a season whose results have stopped coming from one that is still being played."""

from dataclasses import dataclass
from datetime import date, timedelta

from ...basics.text import counted, long_date
from ...matches import Matches

_LONG_OVERDUE = timedelta(days=14)  # a source that is kept up has a result well within this
_LONGEST_BREAK = timedelta(days=120)  # a northern winter's


@dataclass(frozen=True)
class Stale:
    newest: date | None  # the day of the newest result, if there is one
    missing: int  # matches whose teams are known, and that have no result

    @property
    def headline(self) -> str:
        return f"The results stop on {long_date(self.newest)}." if self.newest else "This season has no results yet."

    @property
    def note(self) -> str:
        missing = counted(self.missing, "match", "matches") if self.missing else "the later stages"
        return f"With no newer result in the data, Touchline counts {missing} as still to be played."


def stale(left: Matches, newest: date | None, today: date) -> Stale | None:
    """Whether the fixtures `left` in an unfinished season should have been played long before `today`.

    It takes half a round, so that a postponement does not count; or a long silence, where no later date is listed.
    """
    following = [day for day in left.date.tolist() if day and day > (newest or date.min)]
    if following:
        a_round = min(len(left.present) // 2, len(following))
        is_stale = sum(today - day > _LONG_OVERDUE for day in following) >= a_round / 2
    else:
        is_stale = today - (newest or today) > _LONGEST_BREAK
    return Stale(newest, len(left)) if is_stale else None
