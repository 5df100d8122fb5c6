"""What the filter's state holds, and what each measurement makes of it.

The first of the two filters follows supremacy: the home advantage, plus the home side's quality less the visitor's.
The second follows tempo: the level of scoring, plus both sides' pace. A team's quality and pace are its division's plus
its own.
"""

from functools import cache

import numpy as np

from ...basics import Bools, Floats, Ints
from .constants import YEAR
from .evidence import CHANCES, MARKET, Evidence
from .state import SINGLE, Dynamics

SUPREMACY, TEMPO = 0, 1

# The kinds of slot. Those that everyone shares: the base, and how far the chances and the market sit from it.
BASE, CHANCES_OFFSET, MARKET_OFFSET = SHARED = range(3)
# A division's: its strength, its own home advantage, and how far from its mean teams start if they came up or down.
STRENGTH, HOME, CAME_UP, CAME_DOWN = OF_A_DIVISION = range(3, 7)
# A team's: its lasting strength, its form, and how far its chances and the market misjudge it.
LASTING, FORM, FINISHING, REPUTATION = range(7, 11)
_KINDS = 11
OF_THE_VENUE = np.isin(np.arange(_KINDS), [*SHARED, HOME])  # the kinds that supremacy lacks on neutral ground


def of_a_team(evidence: Evidence) -> Ints:
    """The kinds of slot that a team needs for this evidence."""
    c = evidence.constants
    needed = {
        LASTING: True,
        FORM: c.form_sd or c.pace_form_sd,
        FINISHING: CHANCES in evidence.sources,
        REPUTATION: MARKET in evidence.sources,
    }
    return np.array([kind for kind, is_needed in needed.items() if is_needed])


def dynamics(evidence: Evidence, spread: float, in_leagues: bool) -> Dynamics:
    """`spread` scales how much teams differ. National teams differ widely, and yet change no faster than top clubs."""
    c, opening = evidence.constants, evidence.opening
    mean, sd, drift = np.zeros((3, _KINDS, 2))
    mean[BASE] = opening.supremacy, opening.tempo
    mean[CAME_UP, SUPREMACY] = -c.promotion_gap * spread
    mean[CAME_DOWN, SUPREMACY] = c.relegation_gap * spread

    sd[STRENGTH] = c.division_sd, 0
    sd[LASTING] = c.quality_sd, c.pace_sd
    sd[FORM] = c.form_sd, c.pace_form_sd
    sd[FINISHING] = c.finishing_sd, c.style_sd
    sd[REPUTATION] = c.reputation_sd, c.pace_reputation_sd
    sd *= spread
    sd[BASE] = 0.08, np.sqrt(0.08**2 + opening.tempo_variance)
    sd[CHANCES_OFFSET] = 0.04, 0.1
    sd[MARKET_OFFSET] = 0.015, 0.05
    sd[STRENGTH, TEMPO] = c.division_pace_sd
    sd[HOME, SUPREMACY] = c.division_home_sd
    sd[[CAME_UP, CAME_DOWN]] = 0.06, 0.02

    drift[SHARED] = c.home_drift, c.level_drift
    drift[STRENGTH, SUPREMACY] = c.division_drift * spread**2
    drift[LASTING] = np.array([c.quality_drift, c.pace_drift]) * (spread if in_leagues else min(spread, 1)) ** 2

    fading = np.zeros(_KINDS)
    fading[[FORM, FINISHING, REPUTATION]] = 1 / np.array([c.form_days, c.finishing_days, c.reputation_days])
    return Dynamics(mean.T, sd.T**2, drift.T / YEAR, fading)


@cache
def coefficients(team_kinds: tuple[int, ...], sources: tuple[int, ...]) -> tuple[Bools, Floats, Floats]:
    """Which of a side's slots these sources need, and what each takes of the home side's and of the visitor's.

    A side's slots are the shared ones, its division's and then its own. The weights are (2, sources, 1, needed).
    """
    home = np.zeros((2, 3, _KINDS), SINGLE)
    home[..., [BASE, STRENGTH, LASTING, FORM]] = 1
    home[SUPREMACY, :, HOME] = 1
    home[:, CHANCES, [CHANCES_OFFSET, FINISHING]] = 1
    home[:, MARKET, [MARKET_OFFSET, REPUTATION]] = 1
    home[TEMPO, CHANCES, [BASE, STRENGTH]] = 0  # they are counted against the league's mean
    away = home.copy()
    away[..., SHARED] = 0
    away[SUPREMACY, :, ~OF_THE_VENUE] *= -1
    of_a_side = np.array([*SHARED, *OF_A_DIVISION, *team_kinds])
    is_measured = home[:, sources][..., of_a_side].any(axis=(0, 1))
    needed = (of_a_side < LASTING) | is_measured  # a gap is never measured, but its variance must fall
    home, away = np.array([home, away])[:, :, sources, None][..., of_a_side[needed]]
    return needed, home, away
