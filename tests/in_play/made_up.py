"""Matches with events, line-ups and ratings, drawn from known constants."""

import numpy as np
import pandas as pd

from core import Matches
from core.in_play.constants import constants_on
from tests.leagues import simulated

LINES = ["GK", *["DF"] * 4, *["MF"] * 4, *["FW"] * 2]


def played_out(legs, rates=(1.5, 1.1), constants=None, seed=0):
    """Results and their events, played a minute at a time. A side has a player sent off in a fifth of its matches."""
    constants, rng = constants or constants_on(np.datetime64("2015-01-01")), np.random.default_rng(seed)
    frame = simulated(teams=10, legs=legs).assign(match_id=lambda frame: frame.index)
    frame["date"] -= pd.Timedelta(weeks=9 * legs)
    spells = [(minute, 0, 1) for minute in range(1, 91)]
    spells = sorted([*spells, (45, 1, constants.first_added), (90, 1, constants.second_added)])
    pace = np.array([np.exp(constants.rise * minute / 90) * length for minute, _, length in spells])
    (score, reds), rows = np.zeros((2, 2, len(frame)), int), []
    for (minute, added, _), share in zip(spells, pace / pace.sum(), strict=True):
        effect = constants.leading * (score > score[::-1]) + constants.trailing * (score < score[::-1])
        effect += constants.settled * (abs(score - score[::-1]) >= 2) * (minute == 90) * added
        effect += constants.own_red * reds + constants.their_red * reds[::-1]
        goals, cards = rng.poisson(np.c_[list(rates)] * share * np.exp(effect)), rng.random(score.shape) < 0.002
        for event, counts in (("goal", goals), ("red", cards * 1)):
            for side, match in np.argwhere(counts):
                rows += [(match, minute, added, ("home", "away")[side], event)] * counts[side, match]
        score, reds = score + goals, reds + cards
    frame["home_goals"], frame["away_goals"] = score
    events = pd.DataFrame(rows, columns=["match_id", "minute", "added_time", "side", "event"])
    return frame, events.assign(player=[f"Player{number}" for number in rng.integers(11, size=len(events))])


def lineups_for(frame):
    rows = [
        (match, side, f"Player{n}", LINES[n])
        for match in frame.match_id
        for side in ("home", "away")
        for n in range(11)
    ]
    return pd.DataFrame(rows, columns=["match_id", "side", "player", "position"])


def two_matches():
    columns = {"match_id": [7, 8], "date": pd.to_datetime(["2020-09-12", "2020-09-19"]), "season": "2020/21"}
    teams = {"home": ["Man Utd", "AC Florenz"], "away": ["AC Florenz", "Man Utd"]}
    return Matches.from_frame(pd.DataFrame(columns | teams | {"home_goals": [2, 0], "away_goals": [1, 0]}))
