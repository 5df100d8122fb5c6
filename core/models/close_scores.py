"""The default model's law of scores: Poisson goals, reweighted because real matches end closer than those do."""

from dataclasses import dataclass

import numpy as np

from ..basics import Floats, Ints
from ..scores import in_batches
from .laws import UNIFORM_STEPS, Poisson, draw_uniform

_GIVEN_BACK = 1.4  # fitted freely, it is the same from goals alone as with shots and odds
_INVERSE_STEPS = 6  # each leaves about a tenth of the error, which starts under 0.04 goals


@dataclass(frozen=True)
class CloseScores(Poisson):
    """A Poisson score h-a is drawn again, once, with a chance that is higher for the scores that Poisson overrates.

    With rates x and y, and s = x + y + 1:

        P(h, a) = Poisson(h; k x) Poisson(a; k y) (1 - redraw(h, a) + the mean of redraw)
        redraw(h, a) = decisive [h != a] + shut_out [just one side scores] + shape |(h - a) - (x - y)| / s, at most 1
        k = 1 + 1.4 shape / s^2

    k gives back the goals that narrowing the margin takes away. Dividing by s makes both fade as scoring rises.
    `python -m benchmarks.scores --refit` refits the constants, on five leagues before July 2016.
    """

    shape: float = 0.2  # how much the margin is narrowed
    decisive: float = 0.05
    shut_out: float = 0.04

    def cells(self, home: Floats, away: Floats, size: int) -> Floats:
        home_goals, away_goals = np.indices((size, size))
        poisson = super().cells(*self._raised(home, away), size)
        redraw = self._redraw(home_goals, away_goals, home[..., None, None], away[..., None, None])
        mean_redraw = (poisson * redraw).sum((-2, -1), keepdims=True)
        return poisson * (1 - redraw + mean_redraw)

    def draw(self, home: Floats, away: Floats, rng: np.random.Generator, repeats: int = 1) -> tuple[Ints, Ints]:
        home_rate, away_rate = self._raised(home, away)
        home_goals, away_goals = super().draw(home_rate, away_rate, rng, repeats)
        redraw = self._redraw(home_goals, away_goals, home, away)
        redraw *= UNIFORM_STEPS
        again = np.flatnonzero(draw_uniform(redraw.shape, rng) < redraw)
        match = again % home.size
        # Their number depends on the rates. With a stream of their own, they leave the seed's later draws as they were.
        (own_rng,) = rng.spawn(1)
        new_home, new_away = super().draw(home_rate.take(match), away_rate.take(match), own_rng)
        home_goals.put(again, new_home)
        away_goals.put(again, new_away)
        return home_goals, away_goals

    def mean(self, rates: Floats) -> Floats:
        pairs = rates.reshape(2, -1)
        means = np.empty(pairs.shape)
        rising = np.argsort(pairs.max(0))  # a batch's grids are all as large as its highest rate needs
        for batch in in_batches(0, len(rising)):
            matches = rising[batch]
            means[:, matches] = self.grid(*pairs[:, matches]).expected_goals
        return means.reshape(rates.shape)

    def rates_for(self, means: Floats) -> Floats:
        rates = means
        for _ in range(_INVERSE_STEPS):
            rates = rates * means / self.mean(rates).clip(np.finfo(float).tiny)
        return rates

    def _raised(self, home: Floats, away: Floats) -> tuple[Floats, Floats]:
        factor = 1 + _GIVEN_BACK * self.shape / (home + away + 1) ** 2
        return home * factor, away * factor

    def _redraw(self, home_goals: Ints, away_goals: Ints, home: Floats, away: Floats) -> Floats:
        """A simulation spends much of its time here, so single precision stays single, and sums are made in place."""
        margin = home_goals - away_goals
        is_shut_out = (home_goals == 0) != (away_goals == 0)
        chance = margin - (home - away)
        np.abs(chance, out=chance)
        chance *= self.shape / (home + away + 1)
        chance += np.float32(self.decisive) * (margin != 0)
        chance += np.float32(self.shut_out) * is_shut_out
        return chance.clip(0, 1, out=chance)
