"""Finding the columns of a side table, such as events or ratings, whatever their headers' case or spacing."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from .errors import TouchlineError
from .reading import Source, read_table
from .reading.cells import number, per_value
from .reading.dates import read_dates
from .reading.problems import quoted
from .reading.vocabulary import key
from .types import Bools, Floats, Ints


class Columns:
    """A table's columns as trimmed text, under our names. `headers` gives the other headers that each may have."""

    def __init__(self, source: Source, what: str, headers: Mapping[str, Sequence[str]]) -> None:
        table = read_table(source)
        self.table, self.what = table.reset_index(drop=True), what
        theirs = {key(str(header)): header for header in reversed(table.columns)}
        self._found = {
            name: theirs[found[0]]
            for name, others in headers.items()
            if (found := [key(header) for header in (name, *others) if key(header) in theirs])
        }
        if table.empty:
            raise TouchlineError(f"The {what} file has no rows.")

    def __contains__(self, name: str) -> bool:
        return name in self._found

    def require(self, *names: str) -> None:
        if missing := [name for name in names if name not in self]:
            raise TouchlineError(
                f"The {self.what} file has no column called {' or '.join(missing)}. "
                f"Its columns are: {', '.join(map(str, self.table.columns[:15]))}."
            )

    def text(self, name: str) -> pd.Series:
        """Empty for a blank cell or a missing column."""
        if name not in self:
            return pd.Series("", self.table.index)
        return self.table[self._found[name]].convert_dtypes().astype(str).fillna("").str.strip()

    def numbers(self, name: str) -> Floats:
        """NaN for a blank."""
        text = self.text(name)
        numbers = per_value(text, number)
        self.refuse(np.isnan(numbers) & (text != "").to_numpy(), name, "is not a number")
        return numbers

    def days(self, name: str) -> Ints:
        """Days since 1970."""
        dates = read_dates(self.text(name), None, None, f"The {self.what} file")[0]
        self.refuse(np.isnat(dates), name, "is not a date like 2020-03-13")
        return dates.astype(int)

    def codes(self, name: str, meanings: Mapping[str, int]) -> Ints:
        """The meaning of each cell, looked up without its case or spaces, or -1."""
        return per_value(self.text(name), lambda cell: meanings.get(key(cell), -1), int)

    def refuse(self, wrong: Bools, name: str, cause: str) -> None:
        if wrong.any():
            row = int(wrong.argmax())
            raise TouchlineError(
                f"Row {row + 2} of the {self.what} file: the {name} {quoted(self.text(name)[row])} {cause}."
            )
