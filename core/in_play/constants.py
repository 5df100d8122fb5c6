"""The live model's seven constants, and the file in which refitted ones are kept."""

from dataclasses import asdict, dataclass, fields

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..reading import Columns, Source
from ..types import Floats
from . import clock

_WIDEST_EFFECT = 1.5


@dataclass(frozen=True)
class Constants:
    """The defaults come from `touchline fit-live` on five leagues up to 2016/17; docs/in-play.md has the command."""

    rise: float = 0.349  # the log of how much faster goals come at 90 minutes than at kick-off
    first_added: float = 1.44  # each half's added time, as the minutes of play that would bring as many goals
    second_added: float = 3.66
    leading: float = -0.001  # these four are added to the log of a side's scoring rate
    trailing: float = 0.111
    own_red: float = -0.538
    their_red: float = 0.486

    def __post_init__(self) -> None:
        if not all(0 <= length <= clock.MOST_ADDED for length in (self.first_added, self.second_added)):
            raise TouchlineError(f"Added time must be from 0 to {clock.MOST_ADDED} minutes.")
        effects = [self.rise, self.leading, self.trailing, self.own_red, self.their_red]
        if not all(abs(effect) <= _WIDEST_EFFECT for effect in effects):
            raise TouchlineError(f"The live model's effects must be between -{_WIDEST_EFFECT} and {_WIDEST_EFFECT}.")

    def share_left(self, when: Floats) -> Floats:
        """The share of a match's goals that are still to come. Until the whistle there is always a minute more."""
        minute, added = clock.parts(when)
        minutes = np.arange(1, clock.FULL + 1)
        pace = np.exp(self.rise * minutes / clock.FULL)
        left = (minutes > minute[..., None]) @ pace
        whole = pace.sum()
        halves = [(clock.HALF, clock.HALF_TIME, self.first_added), (clock.FULL, clock.FULL_TIME, self.second_added)]
        for end, whistle, length in halves:
            played = np.where(minute == end, added, 0)
            remaining = np.maximum(length - played, min(length, 1))
            left = left + np.where(when < whistle, pace[end - 1] * remaining, 0)
            whole += pace[end - 1] * length
        return left / whole


def constants_table(constants: Constants) -> pd.DataFrame:
    return pd.DataFrame(asdict(constants).items(), columns=["constant", "value"])


def read_constants(source: Source) -> Constants:
    """Read a `constants_table`. Any constant that it leaves out keeps its shipped value."""
    columns = Columns(source, "constants")
    names, values = columns.text("constant"), columns.numbers("value")
    known = [field.name for field in fields(Constants)]
    columns.refuse(~names.isin(known).to_numpy(), "constant", f"is not one of {', '.join(known)}")
    return Constants(**dict(zip(names, values.tolist(), strict=True)))
