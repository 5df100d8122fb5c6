"""What the models know of each match at minutes 0, 15, ... 90. 45 is half-time, and 90 is before added time."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..pre_match.squads import squad_ratings
from ..types import Floats
from . import clock
from .events import RED, SUB, YELLOW, Events
from .lineups import Lineups

MINUTES = np.arange(0, 91, 15)
MOMENTS = np.where(MINUTES == clock.HALF, clock.HALF_TIME, MINUTES)
_WIDEST_LEAD = 3
_RATING_GAP = 5.0  # the usual gap between two sides' mean FIFA ratings


class Steps(NamedTuple):
    team: Floats  # (matches, steps, k): the state of the match, each input of about unit size
    slots: Floats  # (matches, steps, 2 * 29 * 3), or no columns without line-ups


def slots_of(events: Events, lineups: Lineups | None) -> Floats:
    return lineups.slots(len(events), MOMENTS) if lineups else np.zeros((len(events), len(MINUTES), 2, 0, 3), "float32")


def rating_gap(events: Events, slots: Floats, ratings: pd.DataFrame | None) -> Floats:
    """(matches, steps): the home side's mean rating less the visitors', on the pitch or else in the squad, or NaN."""
    matches = events.matches
    if ratings is None:
        return np.full(slots.shape[:2], np.nan)
    days, values = squad_ratings(ratings, matches.teams)
    squads = values[np.searchsorted(days, matches.day, "right"), matches.sides, 0].T
    playing = (slots[..., 0] > 0.01).sum(-1)
    lined_up = (playing > 0).all(-1, keepdims=True) & (ratings.player != "").any()
    means = np.where(lined_up, 100 * slots[..., 0].sum(-1) / np.maximum(playing, 1), squads[:, None])
    return means[..., 0] - means[..., 1]


def steps_of(events: Events, rates: Floats, slots: Floats, gap: Floats) -> Steps:
    """`rates`, (2, matches), are the pre-match goal rates."""
    score = events.score(MOMENTS)
    lead = np.clip(score[0] - score[1], -_WIDEST_LEAD, _WIDEST_LEAD)
    home, away = np.log(rates.clip(0.1))[..., None]
    left = 1 - MINUTES / MINUTES[-1]
    strength = [2 * (home - away), np.nan_to_num(gap / _RATING_GAP).clip(-4, 4)]
    reds = events.count((RED,), MOMENTS)
    columns = [
        *strength,
        *(edge * left for edge in (*strength, 2 * (reds[1] - reds[0]))),
        home + away - 0.5,
        lead,
        lead * (1 - left) * 2,
        *(lead == margin for margin in (-1, 0, 1)),
        *np.log1p(score) / 2,
        *reds,
        *events.count((YELLOW,), MOMENTS) / 4,
        *events.count((SUB,), MOMENTS) / 4,
        *np.eye(len(MINUTES)),
    ]
    team = np.stack(np.broadcast_arrays(*columns), -1, dtype=np.float32)
    return Steps(team, slots.reshape(*team.shape[:2], -1))
