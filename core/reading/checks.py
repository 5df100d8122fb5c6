"""Putting right what would silently bend a forecast, where there is no doubt of what was meant."""

import re
from collections import Counter
from math import isqrt

import numpy as np
import pandas as pd

from ..types import Bools, Floats, Ints
from .cells import arrays, members
from .dates import days_of
from .problems import Awaited, Log
from .roles import GOALS
from .vocabulary import SIDES

_YEAR = 365.25
_FAR = 200  # days from its round at which a date is suspect
_NEAR_ROUND = 30  # days within which a corrected date must fall: of the other matches of its round,
_NEAR_TREND = 120  # or, where the whole round is wrong, of the season's trend, which the pause of 2020 left by 100 days
_OVERRUN = 14  # days after the last round in which a postponed match may still be played
_STRAYS = 3  # the most matches, far from all others, that are taken for slips of the pen
_IN_ORDER = 0.95  # the correlation of round and row in a list that goes round by round
_PLAY_OFF_LEAGUE = 8  # teams
_GOALLESS_RUN = 8  # real matches end 0-0 less than one time in eight, so such a run is a chance in ten million
_PLACEHOLDER = re.compile(
    r"(?:W|L|RU) ?\d{1,3}|[1-4][A-L](?:/?[A-L])*|[A-L][1-4]"
    r"|(?i:(?:winners?|losers?|runners?[- ]up|1st|2nd|3rd|third|best)\b.*\b(?:group|match|game|tie|play|[qs]f|final).*"
    r"|(?:winner|loser) (?:of )?\S+|group \w+ (?:winner|runner|2nd|3rd|third).*|to be (?:announced|decided|confirmed))"
)


def drop_undecided(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Drop the fixtures of "W74" or "3A/B/C". A school's class 1A has a score, or more fixtures than one tie's."""
    sides = np.concatenate(arrays(rows, *SIDES))
    waiting = {name for name in pd.unique(sides) if _PLACEHOLDER.fullmatch(name)}
    if not waiting:
        return rows
    waiting -= {name for name, uses in Counter(sides).items() if uses > 2}
    waiting -= set(rows.loc[rows["home_goals"].notna(), list(SIDES)].to_numpy().ravel())
    undecided = rows["home"].isin(waiting) | rows["away"].isin(waiting)
    log.note(rows["place"][undecided], "set aside, as it has a team still to be decided")
    log.awaited += map(Awaited._make, rows.loc[undecided, list(Awaited._fields)].to_numpy().tolist())
    return rows[~undecided].reset_index(drop=True)


def correct_years(rows: pd.DataFrame, log: Log) -> None:
    """Move dates that are whole years away from their round, or from a season that lacks just those matches."""
    dates, rounds, knockout, cup, campaign, file = arrays(rows, "date", "round", "knockout", "cup", "campaign", "file")
    days, years = dates.astype("datetime64[D]").astype(int), np.zeros(len(rows), int)
    for inside in members(campaign * len(log.files) + file, among=~(np.isnat(dates) | knockout | cup)):
        for off in (_off_their_round(days[inside], rounds[inside]), _strays(days[inside])):
            if off is not None and off.any() and _belong(off != 0, rows.iloc[inside]):
                years[inside] = off
                break
    for inside in members(campaign * len(log.files) + file, among=~np.isnat(dates) & (rows["season"] != "").to_numpy()):
        if (behind := _year_not_turned(days[inside], rounds[inside])).any():
            years[inside] = np.where(behind, -1, 0)
    if (wrong := np.flatnonzero(years)).size:
        written = pd.DatetimeIndex(rows["date"][wrong])
        moved = days_of(written.year - years[wrong], written.month, written.day)
        example = f"{written[0].date()} to {moved[0]}" + (", and so on" if len(wrong) > 1 else "")
        log.note(
            rows["place"][wrong], f"the year is at odds with the round or the season, and is corrected ({example})"
        )
        rows.loc[wrong, "date"] = moved


def _year_not_turned(days: Ints, rounds: Floats) -> Bools:
    """The end of a list in the order of its rounds, where the dates fall back into the season's first year."""
    numbers = pd.Series(rounds).dropna()
    if np.ptp(days) < _FAR or numbers.nunique() < 2 or np.corrcoef(numbers, numbers.index)[0, 1] < _IN_ORDER:
        return np.zeros(len(days), bool)
    reached = pd.Series(days).rolling(2 * _STRAYS + 1).median().cummax().to_numpy()  # which one late match cannot move
    behind = (reached - days > _FAR) & (reached - days < _YEAR + _NEAR_ROUND)
    return behind & behind[-_STRAYS - 1 :].all()


def _off_their_round(days: Ints, rounds: Floats) -> Ints | None:
    """By how many years each date is late. A postponed match stays inside the season, and is left alone."""
    known = ~np.isnan(rounds)
    if not known.any() or np.ptp((days - 7 * rounds)[known]) < _FAR:
        return None
    by_round = pd.Series(days).groupby(rounds).median()
    numbers, middles = by_round.index.to_numpy(), by_round.to_numpy()
    pace = np.median(np.diff(middles) / np.diff(numbers)) if len(numbers) > 1 else 0
    trend, own = pace * rounds + np.nanmedian(days - pace * rounds), np.interp(rounds, numbers, middles)
    sound, round_is_sound = abs(days - trend) <= _FAR, abs(own - trend) <= _FAR
    if sound.sum() < 0.6 * known.sum():  # several seasons that no column tells apart
        return None
    late = days - np.where(round_is_sound, own, trend)
    years = np.round(late / _YEAR)
    fits = abs(late - years * _YEAR) <= np.where(round_is_sound, _NEAR_ROUND, _NEAR_TREND)
    fits &= round_is_sound | (np.diff(numbers) == 1).all()  # with rounds missing, it may be last season's end
    outside = (days < days[sound].min()) | (days > days[sound].max() + _OVERRUN)
    return np.where(fits & outside & ~sound, years, 0).astype(int)


def _strays(days: Ints) -> Ints | None:
    """The same for a few dates that are months from a season, and would fall inside it in another year."""
    if len(days) < 6 * _STRAYS:
        return None
    ordered = np.sort(days)
    first, last = ordered[_STRAYS] - _NEAR_ROUND, ordered[-_STRAYS - 1] + _NEAR_ROUND
    if last - first > _YEAR or (ordered[0] >= first and ordered[-1] <= last):
        return None
    years = np.round((days - (first + last) / 2) / _YEAR)
    far = (days < first - 2 * _NEAR_ROUND) | (days > last + 2 * _NEAR_ROUND)
    return (years * (far & (days - years * _YEAR >= first) & (days - years * _YEAR <= last))).astype(int)


def _belong(moved: Bools, season: pd.DataFrame) -> bool:
    """Whether a season has room for some matches: it has their teams, and no pairing becomes too frequent."""
    sides, pairs = season[["home_id", "away_id"]].to_numpy(), season["pair"]
    has_teams = np.isin(sides[moved], sides[~moved]).all()
    return bool(has_teams and pairs.value_counts().max() <= pairs[~moved].value_counts().max())


def clear_goalless_run(rows: pd.DataFrame, log: Log) -> None:
    """Some files write 0-0 for matches that are still to come."""
    home, away, dates, places = arrays(rows, *GOALS, "date", "place")
    when, scoring = places if np.isnat(dates).all() else dates, home + away > 0
    blank = (home + away == 0) & (when > np.fmax.reduce(when[scoring])) if scoring.any() else scoring
    if blank.sum() >= _GOALLESS_RUN:
        log.note(rows["place"][blank], "every match after the last goal reads 0-0, so these are still to play")
        rows.loc[blank, list(GOALS)] = np.nan


def find_play_offs(rows: pd.DataFrame, log: Log) -> None:
    """Mark the few ties that follow a complete double round-robin, where no column says that they are play-offs.

    A league that splits, or goes round again, involves every team before any of them plays twice.
    """
    dates, knockout, cup, campaign, pairs = arrays(rows, "date", "knockout", "cup", "campaign", "pair")
    sides = np.array(arrays(rows, "home_id", "away_id"))
    for inside in members(campaign, among=~np.isnat(dates) & ~knockout & (cup.mean() < 0.5)):
        teams = (1 + isqrt(1 + 4 * len(inside))) // 2  # the most whose double round-robin fits
        size = teams * (teams - 1)
        if teams < _PLAY_OFF_LEAGUE or not 1 < len(inside) - size <= teams:
            continue
        regular, ties = np.split(inside[np.argsort(dates[inside], kind="stable")], [size])
        complete = len(np.unique(sides[:, regular])) == teams and len(np.unique(pairs[regular])) == size
        involved = Counter(sides[:, ties].ravel())
        if complete and len(involved) <= teams // 2 and max(involved.values()) > 1:
            rows.loc[ties, "knockout"] = True
            log.note(
                rows["place"][ties], "taken for play-offs, which stay out of the table, as the league was complete"
            )


def report_gaps(rows: pd.DataFrame, log: Log) -> None:
    goals, dates, places = arrays(rows, "home_goals", "date", "place")
    played, dated = ~np.isnan(goals), ~np.isnat(dates)
    if dated.any():
        log.note(places[played & ~dated], "a result with no date, which counts from the end of its season")
    if not played.any():
        log.say("No scores were found, so every match is read as a fixture.")
