"""A league with odds, part of the way through its season."""

import numpy as np

from core import Analysis, League
from core.reading import File

from ..leagues import simulated, with_evidence

GOALS, ODDS = ["home_goals", "away_goals"], ["odds_home", "odds_draw", "odds_away"]
WHOLE = with_evidence(simulated(10, seed=1))[["date", "home", "away", *GOALS, *ODDS]].round(dict.fromkeys(ODDS, 2))


def league_frame(played=75):
    """Ten teams, eighteen rounds of five, and odds on every match."""
    frame = WHOLE.copy()
    frame.loc[played:, GOALS] = np.nan
    return frame


def analyse(frame, **more):
    return Analysis(League("test", (File("test.csv", frame.to_csv(index=False).encode()),), **more))
