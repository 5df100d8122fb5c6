"""The edge of a bet on a match's result, and how much to stake on it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..basics import Bools, Floats, Ints, TouchlineError
from ..matches import Matches
from ..scores import OUTCOMES

_NO_EDGE = 1e-9  # rounding error


@dataclass(frozen=True)
class Staking:
    """Which bets to back, and how boldly. Chances and odds are (n, 3) throughout, and NaN where unknown."""

    kelly: float = 0.25  # the share of Kelly's stake. The whole of it is right only if the chances are exactly right
    min_edge: float = 0.0

    def __post_init__(self) -> None:
        if not 0 < self.kelly <= 1:
            raise TouchlineError("The share of Kelly's stake must be above 0 and at most 1, such as 0.25.")
        if not 0 <= self.min_edge <= 1:
            raise TouchlineError("The least edge must be from 0 to 1: 0.05 is 5%.")

    def backs(self, chances: Floats, odds: Floats) -> Bools:
        return edges(chances, odds) > self.min_edge + _NO_EDGE

    def stakes(self, chances: Floats, odds: Floats, rounds: Iterable[Ints] = ()) -> Floats:
        """Shares of the bank. The matches of each of the `rounds` are open at once, so together they get at most all.

        A match's backed outcomes exclude each other, so they are staked together. Among stakes on those alone,
        the expected log of the bank is greatest at chance - reserve / odds, where the reserve, the share of the bank
        kept back, is (1 - their chances) / (1 - their 1 / odds). For one outcome that is Kelly's edge / (odds - 1).
        """
        backed = self.backs(chances, odds)
        chance_left = 1 - np.sum(chances, axis=1, where=backed)
        book_left = 1 - np.sum(1 / odds, axis=1, where=backed)
        reserve = chance_left / book_left
        stakes = self.kelly * np.where(backed, chances - reserve[:, None] / odds, 0)
        for rows in rounds:
            stakes[rows] /= max(stakes[rows].sum(), 1)
        return stakes


def edges(chances: Floats, odds: Floats) -> Floats:
    """The expected profit on a stake of 1."""
    return chances * odds - 1


def bet_table(matches: Matches, chances: Floats, stakes: Floats) -> pd.DataFrame:
    """A row for each outcome that has odds and a chance. The index is its match's row."""
    odds = matches.odds.T
    edge = edges(chances, odds)
    priced = np.isfinite(edge)
    row, outcome = np.nonzero(priced)
    home, away = matches.names(matches.sides[:, row])
    columns = {
        "date": matches.date[row],
        "home": home,
        "away": away,
        "bet": np.array(OUTCOMES)[outcome],
        "odds": odds[priced],
        "chance": chances[priced],
        "edge": edge[priced],
        "stake": stakes[priced],
        "fair_odds": 1 / chances[priced].clip(1e-9),
    }
    return pd.DataFrame(columns, index=row)
