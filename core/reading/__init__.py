"""Files to `Matches`."""

from typing import Any

import pandas as pd

from ..matches import Matches


def read(*sources: Any) -> Matches:
    """Read CSV files that have the canonical columns."""
    return Matches.from_frame(pd.concat(pd.read_csv(source, parse_dates=["date"]) for source in sources))
