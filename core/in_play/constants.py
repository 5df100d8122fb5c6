"""The live model's constants for each era, and the file in which refitted ones are kept."""

from dataclasses import asdict, dataclass, fields, replace

import numpy as np
import pandas as pd

from ..basics import Floats, Ints, TouchlineError
from ..reading.files import Source
from ..reading.side import Columns
from . import clock

SETTLED_LEAD = 2  # goals
_WIDEST_EFFECT = 1.5


@dataclass(frozen=True)
class Constants:
    """The defaults suit today's matches. docs/in-play.md says how each era's were fitted."""

    rise: float = 0.274  # the log of how much faster goals come at 90 minutes than at kick-off
    first_added: float = 3.27  # each half's added time, as the minutes of play that would bring as many goals
    second_added: float = 7.15
    leading: float = -0.023  # these four are added to the log of a side's scoring rate
    trailing: float = 0.106
    own_red: float = -0.770
    their_red: float = 0.497
    settled: float = -0.387  # added to both log rates after 90 minutes, where a side leads by two goals or more

    def __post_init__(self) -> None:
        if not all(0 <= length <= clock.MOST_ADDED for length in (self.first_added, self.second_added)):
            raise TouchlineError(f"Added time must be from 0 to {clock.MOST_ADDED} minutes.")
        effects = [self.rise, self.leading, self.trailing, self.own_red, self.their_red, self.settled]
        if not all(abs(effect) <= _WIDEST_EFFECT for effect in effects):
            raise TouchlineError(f"The live model's effects must be between -{_WIDEST_EFFECT} and {_WIDEST_EFFECT}.")

    def share_left(self, when: Floats, lead: Ints | int = 0) -> Floats:
        """The share of a close match's goals that are still to come, with a side `lead` goals ahead.

        Until the whistle there is always a minute more.
        """
        minute, added = clock.parts(when)
        minutes = np.arange(1, clock.FULL + 1)
        pace = np.exp(self.rise * minutes / clock.FULL)
        left = (minutes > minute[..., None]) @ pace
        whole = pace.sum()
        late_urgency = np.exp(self.settled * (np.abs(lead) >= SETTLED_LEAD))
        halves = [
            (clock.HALF, clock.HALF_TIME, self.first_added, 1),
            (clock.FULL, clock.FULL_TIME, self.second_added, late_urgency),
        ]
        for end, whistle, length, urgency in halves:
            played = np.where(minute == end, added, 0)
            remaining = np.maximum(length - played, min(length, 1))
            left = left + np.where(when < whistle, pace[end - 1] * urgency * remaining, 0)
            whole += pace[end - 1] * length
        return left / whole


# Added time has grown. Each era ends before its date.
_PAST_ERAS = {
    np.datetime64("2021-07-01"): Constants(
        rise=0.349,
        first_added=1.44,
        second_added=3.66,
        leading=-0.001,
        trailing=0.111,
        own_red=-0.538,
        their_red=0.486,
        settled=0.0,
    ),
    np.datetime64("2023-01-01"): Constants(
        rise=0.186,
        first_added=2.11,
        second_added=5.98,
        leading=0.011,
        trailing=0.051,
        own_red=-0.607,
        their_red=0.417,
        settled=-0.210,
    ),
}


def constants_on(date: np.datetime64) -> Constants:
    """The constants of a match's era. One with no date is today's."""
    return next((constants for end, constants in _PAST_ERAS.items() if date < end), Constants())


def constants_table(constants: Constants) -> pd.DataFrame:
    return pd.DataFrame(asdict(constants).items(), columns=["constant", "value"])


def read_constants(source: Source, usual: Constants | None = None) -> Constants:
    """Read a `constants_table`. Any constant that it leaves out keeps its `usual` value, by default today's."""
    columns = Columns(source, "constants")
    names, values = columns.text("constant"), columns.numbers("value")
    known = [field.name for field in fields(Constants)]
    columns.refuse(~names.isin(known).to_numpy(), "constant", f"is not one of {', '.join(known)}")
    return replace(usual or Constants(), **dict(zip(names, values.tolist(), strict=True)))
