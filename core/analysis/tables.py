"""Questions about the table so far. No model has a part in them."""

import pandas as pd

from ..season import form, part_table, places_gained
from ..types import Ints
from .base import remembered
from .season import SEASON
from .teams import Teams


class Tables(Teams):
    """Each answer follows the order of the season's names."""

    @property
    @remembered(*SEASON)
    def form(self) -> list[str]:
        """Each team's last five results, oldest first, such as "WWDLW"."""
        return form(self.season)

    @remembered(*SEASON)
    def part_table(self, part: str) -> pd.DataFrame:
        """The table of the "home", the "away" or the "last five" results."""
        return part_table(self.season, part)

    @property
    @remembered(*SEASON)
    def places_gained(self) -> Ints:
        """In the last round."""
        return places_gained(self.season, self.before_last_round().season)
