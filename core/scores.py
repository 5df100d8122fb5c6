"""The score grid, which answers every question about a match, and the chances that bookmakers' odds stand for."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np

from .basics import Floats, Ints, TouchlineError

OUTCOMES = ("home", "draw", "away")
_NEWTON_STEPS = 6  # towards the power at which three fair chances sum to 1


class Bet(NamedTuple):
    """The expected shares of a stake that win and that lose. The rest is a push, and comes back."""

    win: Floats
    lose: Floats

    @property
    def push(self) -> Floats:
        return np.maximum(1 - self.win - self.lose, 0)

    @property
    def fair_odds(self) -> Floats:
        """The decimal odds at which the bet breaks even: win * (odds - 1) = lose."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return 1 + self.lose / self.win

    @property
    def opposite(self) -> Bet:
        return Bet(self.lose, self.win)


@dataclass(frozen=True, eq=False)
class ScoreGrid:
    """`cells[..., h, a]` is the chance of the score h-a. Leading axes, if any, run over matches."""

    cells: Floats

    def __getitem__(self, match: int) -> Self:
        return type(self)(self.cells[match])

    @property
    def size(self) -> int:
        return self.cells.shape[-1]

    @cached_property
    def outcomes(self) -> Floats:
        """(..., 3): home win, draw, away win."""
        return self._flat @ _outcome_masks(self.size)

    @property
    def expected_goals(self) -> Floats:
        """(2, ...): home, away."""
        goals = np.arange(self.size)
        return np.array([self.cells.sum(-1) @ goals, self.cells.sum(-2) @ goals])

    @property
    def both_score(self) -> Floats:
        return self.cells[..., 1:, 1:].sum((-2, -1))

    @property
    def clean_sheets(self) -> Floats:
        """(2, ...): the home side concedes none, the away side concedes none."""
        return np.array([self.cells[..., :, 0].sum(-1), self.cells[..., 0, :].sum(-1)])

    def chance(self, home_goals: int, away_goals: int) -> Floats:
        if min(home_goals, away_goals) < 0 or max(home_goals, away_goals) >= self.size:
            return np.zeros(self.cells.shape[:-2])
        return self.cells[..., home_goals, away_goals]

    def chances_of(self, goals: Ints) -> Floats:
        """The chance of one score, (2, n), in each of n matches."""
        home, away = goals.clip(max=self.size - 1)
        return self.cells[np.arange(len(home)), home, away] * (goals < self.size).all(0)

    def likeliest(self, count: int = 1) -> tuple[Ints, Ints, Floats]:
        """Home goals, away goals and chance of the `count` likeliest scores, each (..., count)."""
        flat = self._flat
        best = flat.argmax(-1)[..., None] if count == 1 else np.argsort(-flat, kind="stable")[..., :count]
        return best // self.size, best % self.size, np.take_along_axis(flat, best, -1)

    def margins(self, widest: int) -> Floats:
        """(..., 2 * widest + 1): home goals less away goals, from `-widest` or fewer to `widest` or more."""
        home, away = _scores(self.size)
        return self._flat @ (np.clip(home - away, -widest, widest)[:, None] == np.arange(-widest, widest + 1))

    def over(self, line: float) -> Bet:
        """More goals than `line`. Its `opposite` is the under."""
        home, away = _scores(self.size)
        return self._bet(home + away, -line)

    def handicap(self, line: float) -> Bet:
        """The home side with `line` goals added. A line of 0 is draw-no-bet, and 0.5 the double chance."""
        home, away = _scores(self.size)
        return self._bet(home - away, line)

    def _bet(self, goals: Ints, line: float) -> Bet:
        if line * 4 % 1:
            raise TouchlineError("A line must be a multiple of 0.25.")
        # A quarter line puts half of the stake on each neighbour, so a lead of 0.25 wins half and pushes half.
        settled = np.clip(2 * (goals + line), -1, 1)
        return Bet(self._flat @ np.maximum(settled, 0), self._flat @ np.maximum(-settled, 0))

    @property
    def _flat(self) -> Floats:
        return self.cells.reshape(*self.cells.shape[:-2], self.size**2)


def written(goals: Floats) -> list[str | None]:
    """(2, n) goals as scores such as "2-1", or None where there is none."""
    return [f"{home:.0f}-{away:.0f}" if home >= 0 else None for home, away in goals.T.tolist()]


def in_batches(start: int, end: int) -> list[slice]:
    """Runs of matches whose grids fit in the processor's cache, and in memory however high the scoring."""
    return [slice(first, min(first + 200, end)) for first in range(start, end, 200)]


def _scores(size: int) -> tuple[Ints, Ints]:
    return np.divmod(np.arange(size * size), size)


@lru_cache(maxsize=16)
def _outcome_masks(size: int) -> Floats:
    home, away = _scores(size)
    return np.stack([home > away, home == away, home < away], 1).astype(float)


def fair_chances(odds: Floats) -> Floats:
    """(n, 3) chances from (3, n) decimal odds, or NaN where a price is missing or impossible.

    The margin is removed by the power method, which takes more of it from long shots, as bookmakers put it there.
    """
    raw = 1 / np.where(odds > 1, odds, np.nan)
    log_raw = np.log(raw)
    power = np.ones(odds.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = np.exp(power * log_raw)
        power -= (chances.sum(0) - 1) / (chances * log_raw).sum(0)
    return (chances / chances.sum(0)).T
