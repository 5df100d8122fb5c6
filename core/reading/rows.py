"""The matches while they are being read: still tied to their lines, and still open to correction."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

import numpy as np
import pandas as pd

from ..matches import MAX_GOALS, NUMBERS
from ..types import Bools, Dates, Floats, Ints
from .cells import typed
from .column import Column
from .problems import LINES_PER_FILE
from .vocabulary import SIDES

FLAGS = ("neutral", "awarded", "knockout")


@dataclass(eq=False)
class Rows:
    """The last axis of every array runs over the rows, as in `Matches`."""

    place: Ints  # the file and the line, as `Log` numbers them
    date: Dates
    teams: Column  # (2, n)
    goals: Floats  # (2, n)
    season: Column
    competition: Column
    time: Column  # of the kick-off, as written
    round: Floats
    called_off: Bools
    neutral: Bools
    awarded: Bools
    knockout: Bools
    numbers: dict[str, Floats] = field(default_factory=dict)  # shots, odds and so on, by their canonical names
    extras: dict[str, Column] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.place)

    def __getitem__(self, rows: Bools | Ints) -> Self:
        index = np.flatnonzero(rows) if rows.dtype == bool else rows

        def pick(values: Any) -> Any:
            if isinstance(values, dict):
                return {name: pick(column) for name, column in values.items()}
            return values[index] if isinstance(values, Column) else values.take(index, axis=-1)

        return type(self)(*(pick(getattr(self, each.name)) for each in fields(self)))

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        def together(values: list[Any]) -> Any:
            if isinstance(values[0], dict):
                examples = {name: column for columns in values for name, column in columns.items()}
                return {
                    name: together(
                        [own.get(name, _missing(like, len(part))) for own, part in zip(values, parts, strict=True)]
                    )
                    for name, like in examples.items()
                }
            return Column.join(values) if isinstance(values[0], Column) else np.hstack(values)

        if len(parts) == 1:
            return parts[0]
        return cls(*(together([getattr(part, each.name) for part in parts]) for each in fields(cls)))

    @property
    def sides(self) -> Ints:
        return self.teams.codes

    @property
    def pairs(self) -> Ints:
        """One number for each pairing of a home and an away team."""
        return self.sides[0] * len(self.teams.values) + self.sides[1]

    @property
    def results(self) -> Ints:
        """One number for each pairing with each score."""
        home, away = np.nan_to_num(self.goals + 1).astype(int)
        return (self.pairs * (MAX_GOALS + 2) + home) * (MAX_GOALS + 2) + away

    @property
    def files(self) -> Ints:
        return self.place // LINES_PER_FILE

    @property
    def played(self) -> Bools:
        return ~np.isnan(self.goals[0])

    @property
    def dated(self) -> Bools:
        return ~np.isnat(self.date)

    @property
    def days(self) -> Ints:
        """Days since 1970. No date is the least of all integers."""
        return self.date.view(np.int64)

    @property
    def campaign(self) -> Ints:
        """One number for each season of each competition."""
        return self.competition.codes * len(self.season.values) + self.season.codes

    def pooled(self, spare: Ints, kept: Ints) -> Self:
        """Without the `spare` rows. What each knows goes to the `kept` row of the same match, where that does not."""
        for values in (self.round, *self.goals, *self.numbers.values()):
            gaps = np.isnan(values[kept]) & ~np.isnan(values[spare])
            values[kept[gaps]] = values[spare[gaps]]
        for name, column in self.extras.items():
            gaps = ~column.filled[kept] & column.filled[spare]
            codes = column.codes.copy()
            codes[kept[gaps]] = codes[spare[gaps]]
            self.extras[name] = Column(codes, column.values)
        for flag in FLAGS:
            getattr(self, flag)[kept[getattr(self, flag)[spare]]] = True
        return self[np.delete(np.arange(len(self)), spare)]

    def to_frame(self) -> pd.DataFrame:
        """As `Matches.from_frame` takes them."""
        columns: dict[str, Any] = {"date": self.date.astype("datetime64[s]"), "round": self.round}
        teams = pd.CategoricalDtype(pd.Index(self.teams.values, object))
        for side, codes in zip(SIDES, self.sides, strict=True):
            columns[side] = pd.Categorical.from_codes(codes, dtype=teams, validate=False)
        for name, labels in (("season", self.season), ("competition", self.competition)):
            columns[name] = pd.Categorical.from_codes(labels.codes, pd.Index(labels.values, object), validate=False)
        columns |= dict(zip(NUMBERS["goals"], self.goals, strict=True)) | self.numbers
        columns |= {flag: getattr(self, flag) for flag in FLAGS if getattr(self, flag).any()}
        return pd.DataFrame(columns | {name: typed(column) for name, column in self.extras.items()}, copy=False)


def _missing(like: Column | Floats, rows: int) -> Column | Floats:
    return Column.blank(rows) if isinstance(like, Column) else np.full(rows, np.nan)
