"""The extended Kalman filter that follows every team's strength.

It is two filters side by side, on the first axis of every array. One follows supremacy, which is the home advantage
plus the home side's quality less the visitor's. The other follows tempo, which is the league's level plus both paces.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...types import Bools, Floats, Ints
from .evidence import CHANCES, GOALS, MARKET, TO_SIDES, Evidence

# The state starts with the league: its base, how far the chances and the market sit from it, and the promotion gap.
_BASE, _GAP, _LEAGUE = 0, 3, 4
_USUAL_BASE = (0.13, 0.27)  # half the home advantage, and the mean log rate, of the tuning seasons
_LEAGUE_SD = ((0.09, 0.04, 0.015, 0.06), (0.12, 0.1, 0.05, 0.02))
_NO_NEWS = 1e-9  # the precision of a missing measurement
_YEAR = 365


class Filter:
    """`spread` scales how much teams differ, against a leading European league."""

    def __init__(self, teams: int, evidence: Evidence, spread: float, day: int) -> None:
        c = evidence.constants
        self.evidence, self.spread, self.constants = evidence, spread, c
        # A team's parts: its lasting strength, its form, and for each source but goals, how that source misjudges it.
        parts = [
            (c.quality_sd, c.pace_sd, np.inf),
            (c.form_sd, c.pace_form_sd, c.form_days),
            *[(c.finishing_sd, c.style_sd, c.finishing_days)] * (CHANCES in evidence.sources),
            *[(c.reputation_sd, c.pace_reputation_sd, c.reputation_days)] * (MARKET in evidence.sources),
        ]
        *sd, days = np.array(parts).T
        self.slots = _LEAGUE + np.arange(teams * len(parts)).reshape(teams, -1)  # (teams, parts), into the state
        self.usual = np.hstack([np.array(_LEAGUE_SD), np.tile(np.array(sd) * spread, teams)]) ** 2
        self.fading = np.concatenate([np.zeros(_LEAGUE), np.tile(1 / days, teams)])
        self.drift = np.zeros_like(self.usual)
        self.drift[:, :_GAP] = np.array([[c.home_drift], [c.level_drift]]) / _YEAR
        self.drift[:, self.slots[:, 0]] = np.array([[c.quality_drift], [c.pace_drift]]) * spread**2 / _YEAR

        self.mean = np.zeros_like(self.usual)
        self.mean[:, _BASE] = _USUAL_BASE
        self.mean[0, _GAP] = -c.promotion_gap * spread
        self.covariance = np.array([np.diag(variances) for variances in self.usual])
        self.clock = np.full(len(self.fading), day)  # each part is brought up to date only when it is needed
        self.log_likelihood = 0.0

    def _set_level(self, goals: Floats) -> None:
        """Start from the first matches' scoring where it is plainly not that of professional football."""
        level = np.log((goals.sum() + 1) / (goals.size + 1))
        surprise = level - _USUAL_BASE[1]
        if surprise**2 > 4 / (goals.sum() + 1) + 0.1:
            self.mean[:, _BASE] = _USUAL_BASE[0] * min(1, np.exp(-surprise / 2)), level
            self.covariance[1, _BASE, _BASE] += 1 / (goals.sum() + 1)

    def found(self, teams: Ints, day: int) -> None:
        """Start the clocks of teams that nothing is known about."""
        self.clock[self.slots[teams]] = day

    def quality(self) -> Floats:
        return self.mean[0, self.slots[:, 0]]

    def pass_summer(self, teams: Ints) -> None:
        """Between seasons, teams become less certain, and their pace moves back towards their league's."""
        c, lasting = self.constants, self.slots[teams, 0]
        variance = np.array([[c.quality_summer], [c.pace_summer]]) * self.spread**2
        self._replace(lasting, np.array([[1], [c.pace_kept]]), lasting, 0, variance)

    def join(self, teams: Ints, peers: Ints, direction: Ints, returning: Bools, day: int) -> None:
        """Teams come up (`direction` 1) or down (-1) to `peers`' league, where some of them have been before."""
        c = self.constants
        variance = np.array([[c.newcomer_sd], [c.pace_sd]]) ** 2 * self.spread**2
        kept = returning * np.exp(-(day - self.clock[self.slots[teams, 0]]).clip(0) / c.returner_days)
        self._replace(self.slots[teams, 0], np.tile(kept, (2, 1)), self.slots[peers, 0], direction, variance)
        self.clock[self.slots[teams, 0]] = day

    def _replace(self, slots: Ints, kept: Floats, peers: Ints, direction: Ints | int, variance: Floats) -> None:
        """Each slot becomes kept * itself + (1 - kept) * (the peers' mean + direction * the gap) + noise."""

        def blend(values: Floats) -> Floats:
            target = values[..., peers].mean(-1, keepdims=True) + direction * values[..., _GAP, None]
            return target + kept[:, None] * (values[..., slots] - target)

        self.mean[:, slots] = blend(self.mean[:, None])[:, 0]
        self.covariance[..., slots] = blend(self.covariance)
        self.covariance[:, slots] = blend(self.covariance.mT).mT
        self.covariance[:, slots, slots] += variance

    def learn(self, rows: slice, sides: Ints, neutral: Bools, day: int) -> None:
        """Update on a few matches at once.

        Every mean moves, but the covariance among teams that did not play is left as it was (Schmidt's filter).
        That errs towards doubt, and makes the cost linear in the number of teams.
        """
        if rows.start == 0:
            self._set_level(self.evidence.counts[:, 0, rows])
        used = np.concatenate([np.arange(_LEAGUE), self.slots[sides].ravel()])
        decay, noise = self._ageing(used, day)
        self.clock[used] = day
        self.mean[:, used] = mean = self.mean[:, used] * decay
        links = self.covariance.take(used, 1)  # (2, used, state)
        links *= decay[:, None]
        scale = np.ones(len(self.clock))
        scale[used] = decay
        links *= scale
        links[:, np.arange(len(used)), used] += noise

        sources = self.evidence.sources
        design = _design(tuple(sources), len(neutral))  # (2, measurements, used)
        if neutral.any():
            design = design.copy()
            design[0, np.tile(neutral, len(sources)), :_LEAGUE] = 0
        expected = (design @ mean[..., None]).reshape(2, len(sources), -1)
        log_rates = TO_SIDES @ expected[:, GOALS]
        self.log_likelihood += np.vdot(self.evidence.counts[:, 0, rows], log_rates) - np.exp(log_rates).sum()
        slope, curvature = self.evidence.measure(rows, expected)
        noise = 1 / (curvature.reshape(2, -1) + _NO_NEWS)

        shared = design @ links  # (2, measurements, state): the covariance of the measurements with the state
        own = shared.take(used, 2)
        doubt = own @ design.mT
        np.einsum("aii->ai", doubt)[...] += noise
        weights = np.linalg.inv(doubt)
        self.mean += ((slope.reshape(2, -1) * noise)[:, None] @ weights @ shared)[:, 0]
        links -= (own.mT @ weights) @ shared
        self.covariance[:, used] = links
        self.covariance[..., used] = links.mT

    def _ageing(self, slots: Ints | slice, day: int) -> tuple[Floats, Floats]:
        """The share of each part that lasts until `day`, and the variance that it gains."""
        days = np.maximum(day - self.clock[slots], 0)
        decay = np.exp(-days * self.fading[slots])
        return decay, self.drift[:, slots] * days + self.usual[:, slots] * (1 - decay**2)

    def belief(self, day: int) -> "Belief":
        """What the filter holds on `day`, as a copy that later learning leaves alone."""
        decay, noise = self._ageing(slice(None), day)
        form_variance = self.usual[0, self.slots[0, 1]]
        return Belief(
            self.mean * decay, self.covariance.copy(), decay, noise, self.slots[:, 0], self.slots[:, 1], form_variance
        )


@dataclass(frozen=True, eq=False)
class Belief:
    state: Floats
    stale_covariance: Floats  # still to be aged by `decay` and `noise`, which most forecasts never need
    decay: Floats
    noise: Floats
    lasting: Ints
    form: Ints
    form_variance: float

    def mean(self, form_share: float) -> Floats:
        """(2, teams + 1): each team's lasting strength plus a share of its form, then the league's base."""
        return self._strengths(self.state, form_share)

    def covariance(self, form_share: float) -> Floats:
        """(2, teams + 1, teams + 1): the covariance of `mean`."""
        aged = self.stale_covariance * np.outer(self.decay, self.decay)
        np.einsum("aii->ai", aged)[...] += self.noise
        return self._strengths(self._strengths(aged, form_share).mT, form_share)

    def _strengths(self, values: Floats, form_share: float) -> Floats:
        teams = values.take(self.lasting, -1) + form_share * values.take(self.form, -1)
        return np.concatenate([teams, values[..., _BASE, None]], -1)


@lru_cache(maxsize=128)
def _design(sources: tuple[int, ...], matches: int) -> Floats:
    """(2, sources * matches, league + home sides' parts + visitors' parts): what each measurement sums."""
    own = np.eye(len(sources))[:, 1:]
    parts = np.hstack([np.ones((len(sources), 2)), own])
    side = np.einsum("sp,mn->smnp", parts, np.eye(matches)).reshape(len(sources) * matches, -1)
    league = np.eye(_LEAGUE)[np.repeat(sources, matches)]
    league[:, _BASE] = 1
    design = np.array([np.hstack([league, side, -side]), np.hstack([league, side, side])])
    design[1, np.repeat(sources, matches) == CHANCES, _BASE] = 0  # they are counted against the league's mean
    return design
