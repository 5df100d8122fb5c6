"""Telling a long pause within a season from the start of the next, by the matches on each side of it."""

import numpy as np
import pandas as pd

from ...basics import Ints
from ..answers import Answers
from ..cells import arrays
from ..problems import Doubt, Log
from .teams import sides_of

_LONGEST_PAUSE = np.timedelta64(365, "D")
_FEW_REPEATS = 0.05
_NEXT_START = np.timedelta64(290, "D")  # after a season's first match, at the earliest


def goes_on(rows: pd.DataFrame, log: Log, before: Ints, after: Ints) -> bool:
    """Whether the rows `after` a gap in the calendar are of the same season as those `before` it. Both are by date.

    They are if the round numbers run on. If they only complete its round-robin, the user is asked.
    """
    dates, places, seasons = arrays(rows, "date", "place", "season")
    if seasons[before].any() or seasons[after].any():  # a file names them
        return False
    resumed = str(dates[after[0]].astype("datetime64[D]"))
    if resumed in log.answers.same_season:
        return True
    old, new = (sides_of(rows.iloc[part]) for part in (before, after))
    if dates[after[0]] - dates[before[-1]] > _LONGEST_PAUSE or not np.isin(new, old).all():
        return False
    rounds = rows["round"].to_numpy() if "round" in rows else np.full(len(rows), np.nan)
    if not (np.isnan(rounds[before]).all() or np.isnan(rounds[after]).all()):
        if runs_on := _rounds_run_on(rounds[before], rounds[after]):
            log.say(f"The round numbers run on after the pause that ends on {resumed}, so no season begins then.")
        return runs_on
    if _completes(old, new, is_a_year_on=dates[after[0]] - dates[before[0]] >= _NEXT_START):
        message = (
            f"{log.where(places[after[:1]])}: after a long pause, the matches from {resumed} are read as a new season. "
            "They have the same teams, and are those that the season before still lacked."
        )
        remedies = {"It is the same season": Answers(same_season=(resumed,))}
        log.doubt(Doubt(f"season from {resumed}", message, remedies, is_new=True))
    return False


def _rounds_run_on(before: np.ndarray, after: np.ndarray) -> bool:
    """Whether play resumes at the next round, give or take a few rearranged matches."""
    reached = np.nanmax(before)
    later = after[after > reached]
    most_are_later = len(later) > 0.5 * np.count_nonzero(~np.isnan(after))
    return bool(most_are_later and later.min() == reached + 1)


def _completes(old: Ints, new: Ints, is_a_year_on: bool) -> bool:
    """Whether the new matches are what a round-robin lacked. A whole one, a year before, lacked nothing."""
    teams = len(np.unique(old))
    meetings = np.unique(np.sort(old, axis=0), axis=1, return_counts=True)[1]
    is_whole = len(meetings) == teams * (teams - 1) // 2 and np.ptp(meetings) == 0
    if is_whole and is_a_year_on:
        return False
    hosted = set(zip(*old.tolist(), strict=True))
    lacking = teams * (teams - 1) - len(hosted)
    next_matches = zip(*new[:, : min(lacking, len(hosted))].tolist(), strict=True)  # a split or play-offs may follow
    if lacking and np.mean([pair in hosted for pair in next_matches]) <= _FEW_REPEATS:
        return True
    together = np.unique(np.sort(np.hstack([old, new]), axis=0), axis=1, return_counts=True)[1]
    return not is_whole and np.ptp(together) == 0
