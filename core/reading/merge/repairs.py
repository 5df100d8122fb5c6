"""Putting right what would silently bend a forecast, where there is no doubt of what was meant."""

import re
from collections import Counter
from math import isqrt

import numpy as np
import pandas as pd

from ...basics import Bools, Floats, Ints
from ...basics.vocabulary import SIDES
from ..cells import arrays, members
from ..columns.roles import GOALS
from ..problems import Awaited, Log
from .teams import sides_of

_YEAR = 365.25
_NEAR = 30  # days within which a corrected date must fall of its round, or of its season
_PAUSE = 120  # days between two rounds, at most: the pause of 2020 took about 100
_OPENING = 5  # rounds, whose year is taken to be right
_OVERRUN = 14  # days after the last round in which a postponed match may still be played
_STRAYS = 3  # the most matches, far from all others, that are taken for slips of the pen
_PLAY_OFF_LEAGUE = 8  # teams
_GOALLESS_RUN = 8  # real matches end 0-0 less than one time in eight, so such a run is a chance in ten million
_PLACEHOLDER = re.compile(
    r"(?:W|L|RU) ?\d{1,3}|[1-4][A-L](?:/?[A-L])*|[A-L][1-4]"
    r"|(?i:(?:winners?|losers?|runners?[- ]up|1st|2nd|3rd|third|best)\b.*\b(?:group|match|game|tie|play|[qs]f|final).*"
    r"|(?:winner|loser) (?:of )?\S+|group \w+ (?:winner|runner|2nd|3rd|third).*|to be (?:announced|decided|confirmed))"
)
NO_SCORES = "No scores were found, so every match is read as a fixture."


def drop_undecided(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Drop the fixtures of "W74" or "3A/B/C". A school's class 1A has a score, or more fixtures than one tie's."""
    if (played := ~np.isnan(rows["home_goals"].to_numpy())).all():
        return rows
    sides = np.array(arrays(rows, *SIDES))
    if not (waiting := set(filter(_PLACEHOLDER.fullmatch, set(sides[:, ~played].flat)))):
        return rows
    waiting -= {name for name, uses in Counter(sides.flat).items() if uses > 2}
    waiting -= set(sides[:, played].flat)
    undecided = rows["home"].isin(waiting) | rows["away"].isin(waiting)
    log.note(rows["place"][undecided], "set aside, as it has a team still to be decided")
    log.awaited += map(
        Awaited._make, rows[undecided].reindex(columns=Awaited._fields, fill_value="").to_numpy().tolist()
    )
    return rows[~undecided].reset_index(drop=True)


def correct_years(rows: pd.DataFrame, log: Log) -> None:
    """Move dates that are whole years away from their round, or from a season that lacks just those matches."""
    dates, knockout, cup, campaign, file = arrays(rows, "date", "knockout", "cup", "campaign", "file")
    days, rounds, late = dates.astype("datetime64[D]").astype(int), _rounds(rows), np.zeros(len(rows), int)
    for season in members(campaign * len(log.files) + file, among=~(np.isnat(dates) | cup)):
        league, ties = season[~knockout[season]], season[knockout[season]]
        for years in (_off_their_round(days[league], rounds[league]), _strays(days[league])):
            if years.any() and _belong(years != 0, rows.iloc[league]):
                late[league] = years
                # Play-offs that would come before the season are a year early, as its last rounds were.
                since_end = days[ties] + _YEAR - (days[league] - years * _YEAR).max()
                late[ties[(years.min() < 0) & (abs(since_end) <= _NEAR)]] = -1
                break
    if late.any():
        moved = np.flatnonzero(late)
        written = rows["date"][moved[0]].date()
        for years in np.unique(late[moved]).tolist():
            rows.loc[late == years, "date"] -= pd.DateOffset(years=years)
        example = f"{written} to {rows['date'][moved[0]].date()}" + (", and so on" if len(moved) > 1 else "")
        what = f"the year is at odds with the round or the season, and is corrected ({example})"
        log.note(rows["place"][moved], what)


def _rounds(rows: pd.DataFrame) -> Floats:
    return rows["round"].to_numpy() if "round" in rows else np.full(len(rows), np.nan)


def _off_their_round(days: Ints, rounds: Floats) -> Ints:
    """By how many years each date is late. A postponed match stays inside the season, and is left alone."""
    known = ~np.isnan(rounds)
    if not known.any() or np.ptp((days - 7 * rounds)[known]) < _YEAR / 2:
        return np.zeros(len(days), int)
    middles = pd.Series(days).groupby(rounds).quantile(0.5, interpolation="lower")
    in_turn = pd.Series(np.unwrap(middles, period=_YEAR), middles.index)  # as if each round followed the one before
    in_turn += (middles - in_turn).head(_OPENING).quantile(0.5, interpolation="lower")
    late = days - in_turn.reindex(rounds).to_numpy()
    years = np.nan_to_num(np.round(late / _YEAR)).astype(int)
    # With rounds missing, or far apart, these may be the ends of two seasons.
    unbroken = (np.diff(middles.index) == 1).all() and in_turn.diff().max() <= _PAUSE
    round_is_sound = (abs(middles - in_turn) < 1).reindex(rounds, fill_value=False).to_numpy()
    fits = (abs(late - years * _YEAR) <= _NEAR) & (round_is_sound | unbroken)
    sound = days[years == 0]
    outside = (days < sound.min()) | (days > sound.max() + _OVERRUN)
    return years * (fits & (outside | ~round_is_sound))


def _strays(days: Ints) -> Ints:
    """The same for a few dates that are months from a season, and would fall inside it in another year."""
    if len(days) < 6 * _STRAYS:
        return np.zeros(len(days), int)
    first, last = np.sort(days)[[_STRAYS, -_STRAYS - 1]] + [-_NEAR, _NEAR]
    years = np.round((days - (first + last) / 2) / _YEAR).astype(int)
    far = (days < first - 2 * _NEAR) | (days > last + 2 * _NEAR)
    moved = days - years * _YEAR
    return years * (far & (moved >= first) & (moved <= last) & (last - first <= _YEAR))


def _belong(moved: Bools, season: pd.DataFrame) -> bool:
    """Whether some matches are a season's: it has their teams, and the file says so or the season has room for them."""
    sides, pairs = sides_of(season).T, season["pair"]
    has_teams = np.isin(sides[moved], sides[~moved]).all()
    has_room = pairs.value_counts().max() <= pairs[~moved].value_counts().max()
    few = moved.mean() < 0.4  # half of a calendar year's matches are last season's
    return bool(has_teams and (season["season"].iloc[0] or (has_room and few)))


def clear_goalless_run(rows: pd.DataFrame, log: Log) -> None:
    """Some files write 0-0 for matches that are still to come."""
    home, away, dates, places = arrays(rows, *GOALS, "date", "place")
    when, scoring = places if np.isnat(dates).all() else dates, home + away > 0
    blank = (home + away == 0) & (when > np.fmax.reduce(when[scoring])) if scoring.any() else scoring
    if blank.sum() >= _GOALLESS_RUN:
        log.note(rows["place"][blank], "every match after the last goal reads 0-0, so these are still to play")
        rows.loc[blank, list(GOALS)] = np.nan


def find_play_offs(rows: pd.DataFrame, log: Log) -> None:
    """Mark the ties that follow a league, where no column says that they are play-offs."""
    dates, knockout, cup, campaign = arrays(rows, "date", "knockout", "cup", "campaign")
    sides, rounds = sides_of(rows), _rounds(rows)
    for inside in members(campaign, among=~np.isnat(dates) & ~knockout & (cup.mean() < 0.5)):
        season = inside[np.argsort(dates[inside].astype(int), kind="stable")]
        if start := _after_a_round_robin(sides[:, season]) or _after_the_last_round(sides[:, season], rounds[season]):
            rows.loc[season[start:], "knockout"] = True
            what = "taken for play-offs, which stay out of the table, as the league was complete"
            log.note(rows["place"][season[start:]], what)


def _after_a_round_robin(sides: Ints) -> int:
    """Where a few ties follow a complete double round-robin, or 0.

    A league that splits, or goes round again, involves every team before any of them plays twice.
    """
    teams = (1 + isqrt(1 + 4 * sides.shape[1])) // 2  # the most whose double round-robin fits
    size = teams * (teams - 1)
    if teams < _PLAY_OFF_LEAGUE or not 1 < sides.shape[1] - size <= teams:
        return 0
    regular, involved = sides[:, :size], Counter(sides[:, size:].ravel())
    complete = len(np.unique(regular)) == teams and np.unique(regular, axis=1).shape[1] == size
    return size if complete and len(involved) <= teams // 2 and max(involved.values()) > 1 else 0


def _after_the_last_round(sides: Ints, rounds: Floats) -> int:
    """Where the rounds are numbered from 1 again for two-legged ties, in which no teams form a circle, or 0."""
    again = np.flatnonzero((rounds[1:] == 1) & (rounds[:-1] > 2) & (rounds[:-1] == np.fmax.reduce(rounds))) + 1
    if len(again) == 0:
        return 0
    ties = sides[:, again[0] :]
    pairs, legs = np.unique(np.sort(ties, axis=0), axis=1, return_counts=True)
    teams = len(np.unique(ties))
    return int(again[0]) if pairs.shape[1] < teams < len(np.unique(sides)) and legs.max() == 2 else 0


def report_gaps(rows: pd.DataFrame, log: Log) -> None:
    goals, dates, places = arrays(rows, "home_goals", "date", "place")
    played, dated = ~np.isnan(goals), ~np.isnat(dates)
    if dated.any():
        log.note(places[played & ~dated], "a result with no date, which counts from the end of its season")
    if not played.any():
        log.say(NO_SCORES)
