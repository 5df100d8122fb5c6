"""What backing a model's edges would have returned on past matches, and how much of that may be luck."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
lazy from scipy.special import stdtrit

from ..basics import Floats, TouchlineError
from ..basics.text import counted
from ..evaluation.backtest import Trial, weekly
from ..matches import Matches
from ..scores import written
from .stakes import Staking, bet_table

_USUAL_MATCHES = 1_000  # which fix a yield to about ten points either way
_LEARNING_MATCHES = 380  # a season's worth are left for the model to learn from, or else half of all
_FEWEST_FOR_A_VERDICT = 30  # matches with a bet


def betting_trial(matches: Matches, first_day: int | None) -> Trial:
    """The results with odds from `first_day` on or, by default, the latest that the model had enough to learn for."""
    results = matches.played & ~matches.awarded & ~matches.in_history
    chosen = results & np.isfinite(matches.odds).all(axis=0)
    if not chosen.any():
        raise TouchlineError("No result comes with bookmakers' odds, so there are no past bets to test.")
    if first_day is None:
        chosen &= matches.played.cumsum() > min(int(matches.played.sum()) // 2, _LEARNING_MATCHES)
        chosen &= chosen.cumsum() > chosen.sum() - _USUAL_MATCHES
    else:
        chosen &= matches.day >= first_day
    if not chosen.any():
        raise TouchlineError("The results with odds all come before the test's first day. Start it earlier.")
    return weekly(matches, chosen)


@dataclass(frozen=True, eq=False)
class Record:
    tested: Matches
    chances: Floats  # (n, 3), each from before its match's week
    stakes: Floats  # (n, 3)

    @classmethod
    def of(cls, trial: Trial, chances: Floats, staking: Staking, level: bool) -> Self:
        """`level` stakes 1 on each bet. Otherwise the stakes are Kelly's, from a bank that is 1 again each week."""
        odds = trial.tested.odds.T
        if level:
            return cls(trial.tested, chances, staking.backs(chances, odds).astype(float))
        weeks = [np.flatnonzero(trial.stops == stop) for stop in np.unique(trial.stops)]
        return cls(trial.tested, chances, staking.stakes(chances, odds, weeks))

    @cached_property
    def profits(self) -> Floats:
        """(n, 3): of each bet."""
        won = self.tested.outcome[:, None] == np.arange(3)
        return self.stakes * (won * self.tested.odds.T - 1)

    @cached_property
    def summary(self) -> dict[str, float]:
        """The yield is the profit over the stakes, with its 95% interval. `expected_yield` is the model's claim."""
        staked, profit = self.stakes.sum(), self.profits.sum()
        actual = expected = half_width = np.nan
        if staked:
            actual = profit / staked
            expected = (self.stakes * self.chances * self.tested.odds.T).sum() / staked - 1
            half_width = self._half_width(actual)
        return {
            "bets": int((self.stakes > 0).sum()),
            "staked": staked,
            "profit": profit,
            "yield": actual,
            "yield_low": np.maximum(actual - half_width, -1),
            "yield_high": actual + half_width,
            "expected_yield": expected,
            "matches": len(self.tested),
        }

    def _half_width(self, actual: float) -> float:
        """Of the yield's interval. Bets on one match are not independent, so the match is the unit.

        A run of lost long shots varies little and proves nothing. So the variance is never taken as less than what
        it would be if every price were fair.
        """
        staked, count = self.stakes.sum(axis=1), self._matches_backed
        if count < 2:
            return np.inf
        residuals = self.profits.sum(axis=1) - actual * staked
        variance_seen = (residuals**2).sum() * count / (count - 1)
        variance_if_fair = (self.stakes**2 * self.tested.odds.T).sum() - (staked**2).sum()
        standard_error = np.sqrt(max(variance_seen, variance_if_fair)) / staked.sum()
        return stdtrit(count - 1, 0.975) * standard_error

    @property
    def _matches_backed(self) -> int:
        return int(self.stakes.any(axis=1).sum())

    def verdict(self) -> str:
        """What these bets can show, in plain words. It claims a profit only where luck does not explain it."""
        summary, matches = self.summary, counted(len(self.tested), "past match", "past matches")
        if not summary["bets"]:
            return f"No profit is shown: the model found no such edge in {matches}."
        result = f"{'made' if summary['yield'] > 0 else 'lost'} {abs(summary['yield']):.1%} of the stakes"
        story = f"backing such edges in {matches} would have {result}"
        if self._matches_backed < _FEWEST_FOR_A_VERDICT:
            return f"No profit is shown: {story}, on too few bets to tell skill from luck."
        interval = f"(95% range {summary['yield_low']:+.0%} to {summary['yield_high']:+.0%})"
        if summary["yield_low"] > 0:
            return f"{story.capitalize()} {interval}. That is more than luck explains, though it need not last."
        luck = ", which luck can explain" if summary["yield"] > 0 else ""
        return f"No profit is shown: {story}{luck} {interval}."

    def bets(self) -> pd.DataFrame:
        """Every bet, in order of play, with its profit and the running total."""
        table = bet_table(self.tested, self.chances, self.stakes)
        table = table[table.stake > 0]
        profits = self.profits[self.stakes > 0]
        scores = written(self.tested.goals[:, table.index])
        return table.assign(score=scores, profit=profits, total=profits.cumsum()).reset_index(drop=True)
