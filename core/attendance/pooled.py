"""The default model, which pools the teams of each league. It cuts the games into spells, and fits each apart."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from ..basics import Ints
from .games import MIN_CROWDS
lazy from .spell import Spell  # SciPy is slow to import, and every command would pay for it

# One fit takes about three seasons of a league. More games make more fits, so the cost grows linearly.
_FEWEST_GAMES = 50
_MOST_GAMES = 1_500
_MOST_DAYS = 1_100

_ALL_LEAGUES = -1
_FORECAST = ["low", "forecast", "high", "capacity"]

type Spells = dict[tuple[int, int], Spell]  # named in a dataclass itself, `Spell` would be imported at once


@dataclass(frozen=True, eq=False)
class PooledCrowds:
    """Each league's games in spells, counted back from the latest. A spell is fitted when it is first asked about."""

    games: pd.DataFrame  # those with a crowd
    _fitted: Spells = field(default_factory=dict)

    def forecast(self, games: pd.DataFrame) -> pd.DataFrame:
        values = np.zeros((len(games), len(_FORECAST)))
        for rows, spell in self.spells(games):
            values[rows] = spell.forecast(games.iloc[rows])
        return pd.DataFrame(values, games.index, _FORECAST)

    def spells(self, games: pd.DataFrame) -> Iterator[tuple[Ints, Spell]]:
        """The positions among `games` that each spell forecasts. A league with few crowds borrows the others'."""
        leagues = games.league.where(games.league.isin(list(self._leagues)), _ALL_LEAGUES)
        for league, rows in leagues.groupby(leagues).indices.items():
            known = self._leagues.get(league, self.games)
            days = known.day.to_numpy()
            spans = _spans(days)
            last_days = [days[end - 1] for _, end in spans[:-1]]
            spell_of_game = np.searchsorted(last_days, games.day.iloc[rows])
            for index in np.unique(spell_of_game):
                if (league, index) not in self._fitted:
                    start, end = spans[index]
                    self._fitted[league, index] = Spell(known[start:end])
                yield rows[spell_of_game == index], self._fitted[league, index]

    @cached_property
    def _leagues(self) -> dict[int, pd.DataFrame]:
        return {league: own for league, own in self.games.groupby("league") if len(own) >= MIN_CROWDS}


def _spans(days: Ints) -> list[tuple[int, int]]:
    """The start and end of each spell that rising `days` are cut into, oldest first."""
    cuts = [len(days)]
    while cuts[-1] > 0:
        end = cuts[-1]
        recent_games = end - int(days.searchsorted(days[end - 1] - _MOST_DAYS))
        length = min(max(recent_games, _FEWEST_GAMES), _MOST_GAMES)
        start = end - length
        cuts.append(start if start >= _FEWEST_GAMES else 0)  # so few are left that they join this spell
    return list(pairwise(reversed(cuts)))
