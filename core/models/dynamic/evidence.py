"""Goals, shots, xG and past odds, as measurements of a match's supremacy and tempo.

The home side's log rate is tempo + supremacy, and the visitor's is tempo - supremacy.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.polynomial.polynomial import polyvander2d

from ...matches import Matches
from ...odds import fair_chances
from ...types import Floats, Ints
from ..dixon_coles import DixonColes
from .constants import Constants

GOALS, CHANCES, MARKET = range(3)  # the sources: shots and xG together are `CHANCES`
TO_SIDES = np.array([[1.0, 1.0], [-1.0, 1.0]])  # (supremacy, tempo) to the (home, away) log rates

_RECENT_MATCHES = 200  # shots are counted against the league's mean over these, since ways of counting change
_MOST_TIMES_USUAL = 5  # a count further above the mean than this is taken for a slip of the pen
_TEMPOS = (-0.5, 3.5)  # odds can imply from 0.6 to 33 goals a side


def found(matches: Matches) -> tuple[str, ...]:
    """The kinds of evidence that these matches' results come with."""
    results = matches.results
    kinds = {
        "goals": results.goals,
        "shots": [results.shots, results.on_target],
        "xg": results.xg,
        "odds": results.odds,
    }
    return tuple(kind for kind, values in kinds.items() if np.isfinite(np.asarray(values)).any())


@dataclass(frozen=True, eq=False)
class Evidence:
    """Counts are goals, shots, shots on target and xG. All but goals are multiples of the league's recent mean."""

    sources: list[int]
    counts: Floats  # (2, 4, n)
    weights: Floats  # (4, n), 0 where a count is missing or switched off
    market: Floats  # (2, n): the supremacy and tempo that the odds implied
    market_precision: Floats  # (2, n)
    constants: Constants

    @classmethod
    def of(cls, results: Matches, kinds: tuple[str, ...], week_end: Ints, constants: Constants) -> Self:
        """`week_end` is the row after each result's week: nothing from there on affects that result's evidence."""
        c = constants
        counts = np.stack([results.goals, results.shots, results.on_target, results.xg], 1)
        present = (counts >= 0).all(0) & np.isin(["goals", "shots", "shots", "xg"], kinds)[:, None]
        present[1:] &= counts[:, 1:].sum(0) > 0  # some files write 0 and 0 for "not recorded"
        counts = np.where(present, counts, 0)
        usual = _recent_sum(counts[:, 1:].mean(0), week_end) / _recent_sum(present[1:], week_end).clip(1)
        counts[:, 1:] = np.minimum(counts[:, 1:] / usual.clip(1e-9), _MOST_TIMES_USUAL)

        # The counts overlap (a goal is also a shot), so each says less in the company of the others.
        weights = present * np.array([1.0, c.shots_weight, c.on_target_weight, c.xg_weight])[:, None]
        weights[0] *= np.where(present[1:].any(0), c.goals_beside_chances, 1)
        weights[1:3] *= np.where(present[3], c.shots_beside_xg, 1)

        market = np.full((2, len(results)), np.nan)
        if "odds" in kinds and np.isfinite(results.odds).any():
            market = implied_by(fair_chances(results.odds), c.rho) * np.array([[c.odds_stretch], [1]])
        priced = np.isfinite(market[0])
        weights *= np.where(priced, c.play_beside_odds, 1)
        precision = priced / np.array([[c.odds_sd], [c.odds_pace_sd]]) ** 2
        sources = [GOALS] + [CHANCES] * bool(present[1:].any()) + [MARKET] * bool(priced.any())
        return cls(sources, counts, weights, np.nan_to_num(market), precision, c)

    def measure(self, rows: slice, expected: Floats) -> tuple[Floats, Floats]:
        """The slope and curvature of each source's log-likelihood at `expected`, all (2, sources, matches)."""
        c = self.constants
        slope, curvature = np.empty((2, *expected.shape))
        counts, weights = self.counts[..., rows], self.weights[:, rows]

        rates = np.exp(TO_SIDES @ expected[:, GOALS])
        slope[:, GOALS] = TO_SIDES.T @ (counts[:, 0] - rates) * weights[0]
        # Leaning the curvature towards the goals seen stops a linear step from overshooting after a rout.
        curvature[:, GOALS] = (2 * rates + counts[:, 0]).sum(0) * (weights[0] / 3)
        if CHANCES in self.sources:
            power = np.array([[c.shots_power], [c.shots_power], [c.xg_power]])
            means = np.exp(power * (TO_SIDES @ expected[:, CHANCES])[:, None])
            weights, trust = weights[1:] * power, np.array([[1], [c.chances_for_pace]])
            slope[:, CHANCES] = trust * (TO_SIDES.T @ (weights * (counts[:, 1:] - means)).sum(1))
            curvature[:, CHANCES] = trust * (weights * power * means).sum((0, 1))
        if MARKET in self.sources:
            curvature[:, -1] = self.market_precision[:, rows]
            slope[:, -1] = curvature[:, -1] * (self.market[:, rows] - expected[:, -1])
        return slope, curvature


def _recent_sum(values: Floats, end: Ints) -> Floats:
    running = np.pad(values.cumsum(1), ((0, 0), (1, 0)))
    start = np.minimum(np.searchsorted(end, end), np.maximum(end - _RECENT_MATCHES, 0))
    return running[:, end] - running[:, start]


def implied_by(chances: Floats, rho: float) -> Floats:
    """(2, n): the supremacy and tempo at which Dixon-Coles gives these (n, 3) chances."""
    coefficients, low, high = _inverse(rho)
    lean, tempo = (_powers(_shape(chances).clip(low, high)) @ coefficients).T
    tempo = tempo.clip(*_TEMPOS)
    return np.array([lean * np.exp(-tempo / 2), tempo])


@lru_cache(maxsize=4)
def _inverse(rho: float) -> tuple[Floats, Floats, Floats]:
    """A polynomial through a lattice of known answers, which is many times quicker than solving each match."""
    lean, tempo = (values.ravel() for values in np.meshgrid(np.linspace(-1.6, 1.6, 21), np.linspace(*_TEMPOS, 21)))
    shape = _shape(DixonColes(rho).grid(*np.exp(TO_SIDES @ [lean * np.exp(-tempo / 2), tempo])).outcomes)
    care = np.exp(-abs(tempo - 0.3) - lean**2)[:, None]  # most where football is played
    coefficients = np.linalg.lstsq(care * _powers(shape), care * np.stack([lean, tempo], 1))[0]
    return coefficients, shape.min(0), shape.max(0)


def _shape(chances: Floats) -> Floats:
    """(n, 2): how far the chances lean to the home side, and how likely a draw is for that lean."""
    home, draw, away = np.log(chances).T
    return np.stack([(home - away) / 4, draw - (home + away) / 2], 1)


def _powers(shape: Floats) -> Floats:
    return polyvander2d(shape[:, 0], shape[:, 1], [6, 5])
