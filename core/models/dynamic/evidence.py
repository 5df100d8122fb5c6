"""Goals, shots, xG and past odds, as measurements of a match's supremacy and tempo.

The home side's log rate is tempo + supremacy, and the visitor's is tempo - supremacy.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.polynomial.polynomial import polyvander2d

from ...basics import Bools, Floats, Ints
from ...matches import Matches
from ...scores import fair_chances
from ..dixon_coles import DixonColes
from ..laws import MAX_RATE, MIN_RATE
from .calendar import weeks
from .constants import WITHOUT_FORM, FilterConstants

GOALS, CHANCES, MARKET = range(3)  # the sources: shots and xG together are `CHANCES`
TO_SIDES = np.array([[1.0, 1.0], [-1.0, 1.0]])  # (supremacy, tempo) to the (home, away) log rates

OPENING_MATCHES = 10  # with the rest of their week, they say what kind of scoring to expect
MOST_TEAMS_WITH_FORM = 200  # among more, following form doubles the time, and gains nothing without odds

_USUAL_SUPREMACY, _USUAL_TEMPO = 0.13, 0.27  # half the home advantage, and the mean log rate, of the tuning seasons
_BETWEEN_LEAGUES = 0.03  # the variance of the tempo of professional leagues' first matches, beyond Poisson's
# A rout counts only as far as this many standard deviations and goals above its rate: 9.6 goals at a rate of 1.5.
_ROUT_SDS, _ROUT_GOALS = 5, 2
_NO_NEWS = 1e-9  # the precision of a missing measurement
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


def sources_by_match(results: Matches, kinds: tuple[str, ...]) -> Bools:
    """(sources, n): whether each result comes with each source, among the chosen `kinds`."""
    _, recorded = _chances(results, kinds)
    priced = (results.odds > 1).all(axis=0) & ("odds" in kinds)
    return np.array([results.played, recorded.any(axis=0), priced])


def goal_rates(expected: Floats) -> Floats:
    """The home and away rates, from the supremacy and tempo on the last axis but one."""
    return np.exp(np.minimum(TO_SIDES @ expected, np.log(MAX_RATE))) + MIN_RATE


def opening_count(results: Matches) -> int:
    """How many results say what kind of scoring to expect."""
    week = weeks(results)
    return int(np.isin(week, week[:OPENING_MATCHES]).sum())


class Opening(NamedTuple):
    """The league's base before any match is learnt."""

    supremacy: float = _USUAL_SUPREMACY
    tempo: float = _USUAL_TEMPO
    tempo_variance: float = 0.0  # beyond the usual
    amateur: float = 0.0  # from 0 to 1: how plainly the scoring is above professional football's

    @classmethod
    def of(cls, results: Matches) -> Self:
        """That of professional football, moved towards the first matches' by a share that rises with the surprise.

        The highest-scoring match counts as the next highest, so that no one result sets the scale.
        """
        if len(results) < 2:
            return cls()
        totals = np.sort(results.goals[:, : opening_count(results)].sum(axis=0))
        scored = totals[:-1].sum() + totals[-2] + np.exp(_USUAL_TEMPO)  # one usual score keeps it above 0
        surprise = np.log(scored / (2 * len(totals) + 1)) - _USUAL_TEMPO
        noise = 1 / scored + _BETWEEN_LEAGUES
        share = surprise**2 / (surprise**2 + noise)
        move = share * surprise
        supremacy = _USUAL_SUPREMACY * min(1, np.exp(-move / 2))
        return cls(supremacy, _USUAL_TEMPO + move, share**2 * noise, share**2 * (surprise > 0))


@dataclass(frozen=True, eq=False)
class Evidence:
    """What each result says, from nothing later than its own week. A weight or precision is 0 where it is missing."""

    constants: FilterConstants
    sources: tuple[int, ...]
    opening: Opening
    goals_rate_teams: bool  # otherwise they only set the league's level and home advantage, as nothing else can
    goals: Floats  # (2, n)
    goal_weights: Floats  # (n,)
    chances: Floats  # (2, 3, n): shots, shots on target and xG, as multiples of the league's recent mean
    chance_weights: Floats  # (3, n)
    market: Floats  # (2, n): the supremacy and tempo that the odds implied
    market_precision: Floats  # (2, n)

    @classmethod
    def of(cls, results: Matches, kinds: tuple[str, ...], constants: FilterConstants | None = None) -> Self:
        has_source = sources_by_match(results, kinds)
        sources = (GOALS, *(source for source in (CHANCES, MARKET) if has_source[source].any()))
        is_wide = len(results.present) > MOST_TEAMS_WITH_FORM
        has_form = MARKET in sources or (CHANCES in sources and not is_wide)
        c = constants or (FilterConstants() if has_form else WITHOUT_FORM)

        chances, recorded = _chances(results, kinds)
        if CHANCES in sources:
            week = weeks(results)
            usual = _recent_sum(chances.mean(axis=0), week) / _recent_sum(recorded, week).clip(1)
            chances = np.minimum(chances / usual.clip(1e-9), _MOST_TIMES_USUAL)

        # The counts overlap (a goal is also a shot), so each says less in the company of the others.
        beside_odds = np.where(has_source[MARKET], c.play_beside_odds, 1)
        goal_weights = beside_odds * np.where(has_source[CHANCES], c.goals_beside_chances, 1)
        chance_weights = beside_odds * recorded * np.array([[c.shots_weight], [c.on_target_weight], [c.xg_weight]])
        has_xg = recorded[-1]
        chance_weights[:-1, has_xg] *= c.shots_beside_xg

        market = np.zeros((2, len(results)))
        if MARKET in sources:
            priced = has_source[MARKET]
            market[:, priced] = implied_by(fair_chances(results.odds[:, priced]), c.rho)
            market[0] *= c.odds_stretch
        return cls(
            constants=c,
            sources=sources,
            opening=Opening.of(results),
            goals_rate_teams="goals" in kinds,
            goals=results.goals,
            goal_weights=goal_weights,
            chances=chances,
            chance_weights=chance_weights,
            market=market,
            market_precision=has_source[MARKET] / np.array([[c.odds_sd], [c.odds_pace_sd]]) ** 2,
        )

    def sources_in(self, rows: slice) -> tuple[int, ...]:
        """Those that any of these results comes with."""
        weights = {GOALS: self.goal_weights, CHANCES: self.chance_weights, MARKET: self.market_precision}
        return tuple(source for source in self.sources if weights[source][..., rows].any())

    def measure(self, rows: slice, sources: tuple[int, ...], expected: Floats) -> tuple[Floats, Floats]:
        """Each source's innovation and noise variance, given what was `expected` of it, all (2, sources, matches).

        They are those of the normal measurement with the same slope and curvature of its log-likelihood.
        """
        slope, curvature = np.empty((2, *expected.shape))
        readers = {GOALS: self._read_goals, CHANCES: self._read_chances, MARKET: self._read_market}
        for index, source in enumerate(sources):
            slope[:, index], curvature[:, index] = readers[source](rows, expected[:, index])
        variance = 1 / (curvature + _NO_NEWS)
        return slope * variance, variance

    def _read_goals(self, rows: slice, expected: Floats) -> tuple[Floats, Floats]:
        rates, weights = goal_rates(expected), self.goal_weights[rows]
        most_believed = rates + _ROUT_SDS * np.sqrt(rates) + _ROUT_GOALS
        goals = np.minimum(self.goals[:, rows], most_believed)
        slope = TO_SIDES.T @ (goals - rates) * weights
        # Leaning the curvature towards the goals seen stops a linear step from overshooting after a rout.
        curvature = (2 * rates + goals).sum(axis=0) / 3 * weights
        return slope, curvature

    def _read_chances(self, rows: slice, expected: Floats) -> tuple[Floats, Floats]:
        c = self.constants
        power = np.array([[c.shots_power], [c.shots_power], [c.xg_power]])
        trust = np.array([[1], [c.chances_for_pace]])
        means = goal_rates(expected)[:, None] ** power
        weights = self.chance_weights[:, rows] * power
        by_side = (weights * (self.chances[..., rows] - means)).sum(axis=1)
        curvature = (weights * power * means).sum(axis=(0, 1))
        return trust * (TO_SIDES.T @ by_side), trust * curvature

    def _read_market(self, rows: slice, expected: Floats) -> tuple[Floats, Floats]:
        precision = self.market_precision[:, rows]
        return precision * (self.market[:, rows] - expected), precision


def _chances(results: Matches, kinds: tuple[str, ...]) -> tuple[Floats, Bools]:
    """Shots, shots on target and xG, (2, 3, n), and whether each is chosen and recorded, (3, n). If not, it is 0."""
    counts = np.stack([results.shots, results.on_target, results.xg], axis=1)
    chosen = np.array([[kind in kinds] for kind in ("shots", "shots", "xg")])
    recorded = chosen & (counts >= 0).all(axis=0) & (counts.sum(axis=0) > 0)  # some files write 0 and 0 for unknown
    return np.where(recorded, counts, 0), recorded


def _recent_sum(values: Floats, week: Ints) -> Floats:
    """For each match, the sum over its whole week and, if that is too few, the matches before."""
    running = np.pad(values.cumsum(axis=1), ((0, 0), (1, 0)))
    end = np.searchsorted(week, week, "right")
    start = np.minimum(np.searchsorted(week, week), np.maximum(end - _RECENT_MATCHES, 0))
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
