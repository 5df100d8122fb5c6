"""The extended Kalman filter that follows every team's strength.

It is two filters side by side, on the first axis of every array. One follows supremacy, which is the home advantage
plus the home side's quality less the visitor's. The other follows tempo, which is the league's level plus both paces.

The state holds the league's slots, then a few for each team in order of appearance: its lasting strength, its form,
and for each source but goals, how that source misjudges it. A slot is brought up to date only when it is needed.
"""

import copy
from collections.abc import Sequence
from functools import lru_cache
from typing import Self

import numpy as np

from ...types import Bools, Floats, Ints
from .constants import YEAR
from .evidence import CHANCES, GOALS, MARKET, Evidence
from .seasons import Arrival

# The league's slots: its base, how far the chances and the market sit from it, and the promotion gap.
_BASE, _GAP, _LEAGUE = 0, 3, 4
_LEAGUE_SD = ((0.09, 0.04, 0.015, 0.06), (0.12, 0.1, 0.05, 0.02))
_LASTING, _FORM = 0, 1  # a team's first slots
_SUPREMACY, _TEMPO = 0, 1
_SINGLE = np.float32  # for the covariance, whose size sets the speed and memory of a wide fit


class Filter:
    """`spread` scales how much teams differ, against a leading European league."""

    def __init__(self, teams: int, evidence: Evidence, spread: float, day: int) -> None:
        c = self.constants = evidence.constants
        self.spread = spread
        parts = [(c.quality_sd, c.pace_sd, np.inf)]
        self.has_form = bool(c.form_sd or c.pace_form_sd)
        if self.has_form:
            parts.append((c.form_sd, c.pace_form_sd, c.form_days))
        if CHANCES in evidence.sources:
            parts.append((c.finishing_sd, c.style_sd, c.finishing_days))
        if MARKET in evidence.sources:
            parts.append((c.reputation_sd, c.pace_reputation_sd, c.reputation_days))
        self.parts = len(parts)

        # For each kind of slot, the league's and then a team's: how it starts, fades and drifts.
        *team_sd, fading_days = np.array(parts).T
        self.prior_variance = np.hstack([_LEAGUE_SD, np.array(team_sd) * spread]) ** 2
        self.fading = np.concatenate([np.zeros(_LEAGUE), 1 / fading_days])
        self.drift = np.zeros_like(self.prior_variance)
        self.drift[:, :_GAP] = np.array([[c.home_drift], [c.level_drift]]) / YEAR
        self.drift[:, _LEAGUE + _LASTING] = np.array([c.quality_drift, c.pace_drift]) * spread**2 / YEAR

        self.first_slot = np.zeros(teams, int)  # 0 for a team that is not in the state yet
        self.kind = np.arange(_LEAGUE)
        self.clock = np.full(_LEAGUE, day)
        self.mean = np.zeros((2, _LEAGUE))
        self.mean[:, _BASE] = evidence.opening.supremacy, evidence.opening.tempo
        self.mean[_SUPREMACY, _GAP] = -c.promotion_gap * spread
        self.covariance = np.array([np.diag(variances) for variances in self.prior_variance[:, :_LEAGUE]], _SINGLE)
        self.covariance[_TEMPO, _BASE, _BASE] += evidence.opening.tempo_variance

    @property
    def team_count(self) -> int:
        return (len(self.kind) - _LEAGUE) // self.parts

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.first_slot, twin.clock = self.first_slot.copy(), self.clock.copy()
        twin.mean, twin.covariance = self.mean.copy(), self.covariance.copy()
        return twin

    def learn(self, evidence: Evidence, rows: slice, sides: Ints, neutral: Bools, day: int) -> Floats:
        """Update on a few matches at once, and return the (2, matches) supremacy and tempo expected of them.

        Every mean moves, but the covariance among teams that did not play is left as it was (Schmidt's filter).
        That overstates the variance a little, and makes a step's cost linear in the number of teams.
        """
        self._add(sides, day)
        used = self._slots(sides)
        mean, covariance_rows = self._predict(used, day)

        design = _design(evidence.sources, self.parts, len(neutral)).copy()  # (2, sources, matches, used)
        design[_SUPREMACY, :, neutral, :_LEAGUE] = 0
        expected = (design @ mean[:, None, :, None])[..., 0]
        innovation, noise_variance = evidence.measure(rows, expected)
        if not evidence.goals_rate_teams:
            design[:, GOALS, :, _LEAGUE:] = 0
        design = design.reshape(2, -1, len(used))

        cross_covariance = design @ covariance_rows  # (2, measurements, state)
        cross_used = cross_covariance.take(used, axis=2)
        innovation_covariance = cross_used @ design.mT + _diagonal(noise_variance.reshape(2, -1))
        precision = np.linalg.inv(innovation_covariance).astype(_SINGLE)
        gain_used = cross_used.mT @ precision  # the Kalman gain's rows for the slots in use

        self.clock[used] = day
        self.mean[:, used] = mean
        self.mean += (innovation.reshape(2, 1, -1).astype(_SINGLE) @ precision @ cross_covariance)[:, 0]
        covariance_rows -= gain_used @ cross_covariance
        self._store(used, covariance_rows)
        return expected[:, GOALS]

    def pass_summer(self, teams: Ints, day: int) -> None:
        """Between seasons, teams become less certain, and their pace moves back towards their division's."""
        c = self.constants
        self._add(teams, day)
        kept = np.array([[1], [c.pace_kept]])
        variance = np.array([[c.quality_summer], [c.pace_summer]]) * self.spread**2
        self._move(teams, self._mean_of(teams)[None], kept, variance)

    def arrive(self, arrivals: Sequence[Arrival], day: int) -> None:
        """Teams start a gap below their new division's mean, or above it if they came down."""
        c = self.constants
        teams = np.array([arrival.team for arrival in arrivals])
        self._add(np.concatenate([teams, *(arrival.peers for arrival in arrivals)]), day)
        targets = np.array([self._mean_of(arrival.peers) for arrival in arrivals])
        targets[:, _GAP] = [-1 if self._came_down(arrival) else 1 for arrival in arrivals]
        slots = self.first_slot[teams]
        days_away = np.maximum(day - self.clock[slots], 0)
        kept = [arrival.returning for arrival in arrivals] * np.exp(-days_away / c.returner_days)
        variance = np.array([[c.newcomer_sd], [c.pace_sd]]) ** 2 * self.spread**2
        self._move(teams, targets, kept[None], variance)
        self.clock[slots] = day

    def strengths(self, day: int, form_share: float) -> tuple[Floats, Floats]:
        """The league's base, (2,), and each team's lasting strength plus a share of its form, (2, teams)."""
        seen = np.flatnonzero(self.first_slot)
        used = self._slots(seen)
        decay, _ = self._ageing(used, day)
        totals = self._totals(self.mean[:, used] * decay, form_share)
        teams = np.zeros((2, len(self.first_slot)))
        teams[:, seen] = totals[:, :-1]
        return totals[:, -1], teams

    def covariance_of(self, teams: Ints, day: int, form_share: float) -> Floats:
        """(2, teams + 1, teams + 1): the covariance of these teams' `strengths`, and then of the base."""
        whole = self.copy()
        whole._add(teams, day)
        used = whole._slots(teams)
        _, rows = whole._predict(used, day)
        return self._totals(self._totals(rows[..., used], form_share).mT, form_share)

    def _totals(self, values: Floats, form_share: float) -> Floats:
        """From the order of `_slots`, on the last axis, to each team's strength and then the base."""
        teams = values[..., _LEAGUE + _LASTING :: self.parts]
        if self.has_form:
            teams = teams + form_share * values[..., _LEAGUE + _FORM :: self.parts]
        return np.concatenate([teams, values[..., _BASE, None]], axis=-1)

    def _slots(self, teams: Ints) -> Ints:
        """The league's slots, then each team's."""
        own = self.first_slot[teams][..., None] + np.arange(self.parts)
        return np.concatenate([np.arange(_LEAGUE), own.ravel()])

    def _add(self, teams: Ints, day: int) -> None:
        """Extend the state with those of `teams` that are not in it, as average sides of which nothing is known."""
        if self.first_slot[teams].all():
            return
        new = np.unique(teams[self.first_slot[teams] == 0])
        kinds = np.tile(_LEAGUE + np.arange(self.parts), len(new))
        size = len(self.kind)
        self.first_slot[new] = size + self.parts * np.arange(len(new))
        self.kind = np.concatenate([self.kind, kinds])
        self.clock = np.concatenate([self.clock, np.full(len(kinds), day)])
        self.mean = np.hstack([self.mean, np.zeros((2, len(kinds)))])
        covariance = np.zeros((2, len(self.kind), len(self.kind)), _SINGLE)
        covariance[:, :size, :size] = self.covariance
        covariance[:, size:, size:] = _diagonal(self.prior_variance[:, kinds])
        self.covariance = covariance

    def _ageing(self, slots: Ints, day: int) -> tuple[Floats, Floats]:
        """The share of each slot that lasts until `day`, and the variance that it gains."""
        kind = self.kind[slots]
        days = np.maximum(day - self.clock[slots], 0)
        decay = np.exp(-days * self.fading[kind])
        return decay, self.drift[:, kind] * days + self.prior_variance[:, kind] * (1 - decay**2)

    def _predict(self, slots: Ints, day: int) -> tuple[Floats, Floats]:
        """The mean of `slots` on `day`, and their rows of the covariance."""
        decay, process_variance = self._ageing(slots, day)
        rows = self.covariance.take(slots, axis=1)
        rows *= decay[:, None].astype(_SINGLE)
        rows[..., slots] *= decay
        rows[:, np.arange(len(slots)), slots] += process_variance
        return self.mean[:, slots] * decay, rows

    def _store(self, slots: Ints, rows: Floats) -> None:
        """Write these rows of the covariance, and their columns. An asymmetry left by rounding would grow unchecked."""
        own = rows.take(slots, axis=2)
        rows[..., slots] = (own + own.mT) / 2
        self.covariance[:, slots] = rows
        self.covariance[:, :, slots] = rows.mT

    def _mean_of(self, teams: Ints) -> Floats:
        """The weights on the state that give these teams' mean lasting strength."""
        weights = np.zeros(len(self.kind), _SINGLE)
        weights[self.first_slot[teams]] = 1 / len(teams)
        return weights

    def _came_down(self, arrival: Arrival) -> bool:
        """A team from another division of the file came down if it was among the weaker there."""
        if arrival.left is None:
            return False
        quality = self.mean[_SUPREMACY]
        return bool(quality[self.first_slot[arrival.team]] < quality[self.first_slot[arrival.left]].mean())

    def _move(self, teams: Ints, targets: Floats, kept: Floats, variance: Floats) -> None:
        """Each team's lasting strength becomes kept * itself + (1 - kept) * (its target @ the state) + noise."""
        slots = self.first_slot[teams]
        kept = kept[..., None].astype(_SINGLE)

        def moved(values: Floats) -> Floats:
            return kept * values[:, slots] + (1 - kept) * (targets @ values)

        self.mean[:, slots] = moved(self.mean[..., None])[..., 0]
        rows = moved(self.covariance)
        rows[..., slots] = moved(rows.mT)
        rows[:, np.arange(len(slots)), slots] += variance
        self._store(slots, rows)


def _diagonal(values: Floats) -> Floats:
    """(2, n, n) from (2, n)."""
    return values[:, None] * np.eye(values.shape[1])


@lru_cache(maxsize=128)
def _design(sources: tuple[int, ...], parts: int, matches: int) -> Floats:
    """(2, sources, matches, slots in use): the slots that each measurement sums, for the home sides and visitors."""
    strength_parts = parts - (len(sources) - 1)
    league = np.zeros((2, len(sources), matches, _LEAGUE))
    side = np.zeros((len(sources), matches, matches, parts))
    side[..., :strength_parts] = np.eye(matches)[..., None]
    league[..., _BASE] = 1
    for index, source in enumerate(sources[1:]):
        league[:, 1 + index, :, source] = 1
        side[1 + index, ..., strength_parts + index] = np.eye(matches)
        if source == CHANCES:
            league[_TEMPO, 1 + index, :, _BASE] = 0  # they are counted against the league's mean
    own = side.reshape(len(sources), matches, -1)
    return np.concatenate([league, [own, own], [-own, own]], axis=-1).astype(_SINGLE)
