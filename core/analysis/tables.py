"""Questions about the table so far. No model has a part in them."""

import pandas as pd

from ..betting import MatchName
from ..league.entries import Score, listed_names, score_of
from ..season import form, part_table, places_gained
from ..season.entries import why_no_table
from ..season.rulings import with_awards
from ..types import Ints
from .base import remembered
from .season import SEASON
from .teams import Teams


class Tables(Teams):
    """Each answer about teams follows the order of the season's names."""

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

    @property
    @remembered(*SEASON)
    def awarded_by_rules(self) -> dict[MatchName, Score | None]:
        """The scores that the rules put in the place of what the data have."""
        stopped = self.snapshot
        if why_no_table(stopped):
            return {}
        ruled, _ = with_awards(stopped, self.rules.awards, self.season.meetings)
        in_data, counted = (
            {name: score_of(matches, row) for name, row in listed_names(matches, [stopped.label]).items()}
            for matches in (stopped.current, ruled)
        )
        return {name: score for name, score in counted.items() if score != in_data.get(name)}
