"""What the models know of each match at minutes 0, 15, ... 90. 45 is half-time, and 90 is before added time."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..basics import Floats
from ..pre_match.squads.ratings import squad_ratings
from . import clock
from .events import RED, SUB, YELLOW, Events
from .fit import LEAST_RATE
from .slots import RATING

MINUTES = np.arange(0, 91, 15)
MOMENTS = np.where(MINUTES == clock.HALF, clock.HALF_TIME, MINUTES)
_WIDEST_LEAD = 3
_RATING_GAP = 5.0  # the usual gap between two sides' mean FIFA ratings


class Steps(NamedTuple):
    team: Floats  # (matches, steps, k): the state of the match, each input of about unit size
    slots: Floats  # (matches, steps, 2 * 29 * 3), or no columns without line-ups

    def of(self, matches: slice) -> Steps:
        return Steps(self.team[matches], self.slots[matches])


def rating_gap(events: Events, slots: Floats, ratings: pd.DataFrame | None) -> Floats:
    """(matches, steps): the home side's mean rating less the visitors', on the pitch or else in the squad, or NaN."""
    matches = events.matches
    if ratings is None:
        return np.full(slots.shape[:2], np.nan)
    days, values = squad_ratings(ratings, matches.teams)
    squads = values[np.searchsorted(days, matches.day, "right"), matches.sides, 0].T
    on_the_pitch = slots[..., RATING]
    playing = (on_the_pitch > 0).sum(-1)
    lined_up = (playing > 0).all(-1, keepdims=True) & (ratings.player != "").any()
    means = np.where(lined_up, 100 * on_the_pitch.sum(-1) / np.maximum(playing, 1), squads[:, None])
    return means[..., 0] - means[..., 1]


def steps_of(events: Events, rates: Floats, slots: Floats, gap: Floats) -> Steps:
    """`rates`, (2, matches), are the pre-match goal rates."""
    score = events.score(MOMENTS)
    reds = events.count((RED,), MOMENTS)
    time_left = 1 - MINUTES / MINUTES[-1]
    home_log_rate, away_log_rate = np.log(rates.clip(LEAST_RATE))[..., None]
    lead = np.clip(score[0] - score[1], -_WIDEST_LEAD, _WIDEST_LEAD)
    edge_in_rates = 2 * (home_log_rate - away_log_rate)
    edge_in_ratings = np.nan_to_num(gap / _RATING_GAP).clip(-4, 4)
    edge_in_players = 2 * (reds[1] - reds[0])
    columns = [
        edge_in_rates,
        edge_in_ratings,
        # An edge is worth less as time runs out, and a lead is worth more.
        edge_in_rates * time_left,
        edge_in_ratings * time_left,
        edge_in_players * time_left,
        home_log_rate + away_log_rate - 0.5,
        lead,
        lead * (1 - time_left) * 2,
        lead == -1,
        lead == 0,
        lead == 1,
        *np.log1p(score) / 2,
        *reds,
        *events.count((YELLOW,), MOMENTS) / 4,
        *events.count((SUB,), MOMENTS) / 4,
        *np.eye(len(MINUTES)),  # which step it is
    ]
    team = np.stack(np.broadcast_arrays(*columns), -1, dtype=np.float32)
    return Steps(team, slots.reshape(*team.shape[:2], -1))
