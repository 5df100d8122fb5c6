"""Catching what would silently bend a forecast."""

import numpy as np
import pandas as pd

from ..types import Bools, Floats, Ints
from .columns import GOALS
from .dates import calendar, in_years
from .history import files_of, pairs_of, played_in, sides_of
from .problems import Log

_YEAR = 365.25
_FAR = 200  # days from its round at which a date is suspect
_NEAR_ROUND = 30  # days within which a corrected date must fall: of the other matches of its round,
_NEAR_TREND = 120  # or, where the whole round is wrong, of the season's trend, which the pause of 2020 left by 100 days
_OVERRUN = 14  # days after the last round in which a postponed match may still be played
_STRAYS = 3  # the most matches, far from all others, that are taken for slips of the pen
_GOALLESS_RUN = 8  # real matches end 0-0 less than one time in eight, so such a run is a chance in ten million


def _days(rows: pd.DataFrame) -> Floats:
    """Days since 1970, and NaN for no date."""
    return (rows["date"].to_numpy() - np.datetime64(0, "s")) / np.timedelta64(1, "D")


def _group(rows: pd.DataFrame) -> Ints:
    """One number for each season of each competition."""
    season, labels = pd.factorize(rows["season"])
    return pd.factorize(rows["competition"])[0] * len(labels) + season


def correct_years(rows: pd.DataFrame, log: Log) -> None:
    """Move dates that are whole years away from their round, or from a season that lacks just those matches."""
    days = _days(rows)
    rounds = rows["round"].to_numpy() if "round" in rows else np.full(len(rows), np.nan)
    usable = np.flatnonzero(~np.isnan(days) & ~rows["knockout"].to_numpy() & ~rows["_cup"].to_numpy())
    group = (_group(rows) * len(log.files) + files_of(rows))[usable]
    spans = pd.Series(days[usable]).groupby(group)
    wide = (spans.max() - spans.min() > _FAR).to_numpy()
    years, pairs, sides = np.zeros(len(rows), int), pairs_of(rows), sides_of(rows)
    for members in (members for members, check in zip(spans.indices.values(), wide, strict=True) if check):
        inside = usable[members]
        numbered = inside[~np.isnan(rounds[inside])]
        for part, off in (
            (numbered, _off_their_round(days[numbered], rounds[numbered])),
            (inside, _strays(days[inside])),
        ):
            if off.any() and _belong(off != 0, pairs[part], sides[:, part]):
                years[part] = off
                break
    if years.any():
        dates, wrong = rows["date"].to_numpy().astype("datetime64[D]"), years != 0
        moved = in_years(dates[wrong], calendar(dates[wrong])[0] - years[wrong])
        what = f"the date is a year off from its round, and is corrected ({dates[wrong][0]} to {moved[0]}"
        log.note(rows["_place"][wrong], what + (f", and {wrong.sum() - 1} more)" if wrong.sum() > 1 else ")"))
        rows.loc[wrong, "date"] = moved


def _off_their_round(days: Floats, rounds: Floats) -> Ints:
    """By how many years each date is late. A postponed match stays inside the season, and is left alone."""
    if len(days) == 0 or np.ptp(days - 7 * rounds) < _FAR:
        return np.zeros(len(days), int)
    middle = pd.Series(days).groupby(rounds).median()
    pace = np.median(np.diff(middle) / np.diff(middle.index)) if len(middle) > 1 else 0
    trend = pace * rounds + np.median(days - pace * rounds)
    own = middle[rounds].to_numpy()
    sound, round_is_sound = abs(days - trend) <= _FAR, abs(own - trend) <= _FAR
    if sound.mean() < 0.6:  # several seasons that no column tells apart
        return np.zeros(len(days), int)
    late = days - np.where(round_is_sound, own, trend)
    years = np.round(late / _YEAR)
    fits = abs(late - years * _YEAR) <= np.where(round_is_sound, _NEAR_ROUND, _NEAR_TREND)
    fits &= round_is_sound | (np.diff(middle.index) == 1).all()  # with rounds missing, it may be last season's end
    outside = (days < days[sound].min()) | (days > days[sound].max() + _OVERRUN)
    return (years * (fits & outside & ~sound)).astype(int)


def _strays(days: Floats) -> Ints:
    """The same for a few dates that are months from a season, and would fall inside it in another year."""
    ordered = np.sort(days)
    if len(days) < 6 * _STRAYS or ordered[-_STRAYS - 1] - ordered[_STRAYS] > _YEAR:
        return np.zeros(len(days), int)
    first, last = ordered[_STRAYS] - _NEAR_ROUND, ordered[-_STRAYS - 1] + _NEAR_ROUND
    years = np.round((days - (first + last) / 2) / _YEAR)
    far = (days < first - 2 * _NEAR_ROUND) | (days > last + 2 * _NEAR_ROUND)
    return (years * (far & (days - years * _YEAR >= first) & (days - years * _YEAR <= last))).astype(int)


def _belong(moved: Bools, pairs: Ints, sides: Ints) -> bool:
    """Whether a season has room for some matches: it has their teams, and no pairing becomes too frequent."""
    most = np.unique(pairs[~moved], return_counts=True)[1].max()
    return np.isin(sides[:, moved], sides[:, ~moved]).all() and np.unique(pairs, return_counts=True)[1].max() <= most


def clear_placeholders(rows: pd.DataFrame, log: Log) -> None:
    """Some files write 0-0 for matches that are still to come."""
    days, total = _days(rows), (rows["home_goals"] + rows["away_goals"]).to_numpy()
    when = rows["_place"].to_numpy() if np.isnan(days).all() else days
    if (total > 0).any():
        blank = (total == 0) & (when > np.fmax.reduce(when[total > 0]))
        if blank.sum() >= _GOALLESS_RUN:
            log.note(rows["_place"][blank], "every match after the last goal reads 0-0, so these are still to play")
            rows.loc[blank, list(GOALS)] = np.nan


def drop_duplicates(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Identical dated rows count once, and pool what they know. A fixture gives way to that day's result."""
    days = _days(rows)
    meeting = pd.Series(days * len(rows["home"].array.categories) ** 2 + pairs_of(rows))
    again = rows[meeting.duplicated(keep=False).to_numpy() & ~np.isnan(days)]
    if again.empty:
        return rows
    meeting = meeting[again.index]
    scores = again[list(GOALS)].fillna(again[list(GOALS)].groupby(meeting).transform("first")).fillna(-1)
    keys = [meeting, *(scores[name] for name in GOALS)]
    if "_time" in again:  # two kick-off times in one file are a double-header, even with the same score
        times = pd.Series(pd.factorize(again["_time"])[0], again.index)
        keys.append(times.groupby([*keys, files_of(again)]).rank("dense"))
    copy = again.groupby(keys).ngroup()
    again = again.iloc[np.argsort(~played_in(again), kind="stable")]
    spare = copy[again.index].duplicated()
    pooled = again.groupby(copy).first().set_axis(again.index.to_series().groupby(copy).first())
    log.note(again["_place"][spare], "a duplicate of another row, so the match counts once")
    return pd.concat([rows.drop(again.index), pooled]).sort_index().reset_index(drop=True)


def drop_stale_fixtures(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Drop fixtures that another row has overtaken: they were rearranged, or another file has them."""
    played, called_off, files = played_in(rows), rows["_called_off"].to_numpy(), files_of(rows)
    if played.all() or not (called_off.any() or len(log.files) > 1):
        return rows
    group, pairs, days, stale = _group(rows), pairs_of(rows), _days(rows), np.zeros(len(rows), bool)
    for season in np.unique(group[~played]):
        inside = np.flatnonzero((group == season) & ~rows["knockout"].to_numpy())
        inside = inside[np.argsort(days[inside], kind="stable")]
        for file in np.unique(files[inside[~played[inside]]]):
            own = inside[files[inside] == file]
            stale[own] = _rearranged(pairs[own], called_off[own])
            listed = own[~played[own] & ~stale[own]]
            others = inside[(files[inside] != file) & (played[inside] | (files[inside] < file)) & ~stale[inside]]
            stale[listed] = _overtaken(pairs[listed], pairs[others], pairs[own[played[own]]])
    log.note(rows["_place"][stale], "set aside, as another row has the same match with its result or new date")
    return rows[~stale].reset_index(drop=True)


def _rearranged(pairs: Ints, called_off: Bools) -> Bools:
    """The called-off rows whose pairing comes up again later, and more often than pairings do in this season."""
    meetings = pd.Series(pairs).groupby(pairs)
    usual = np.ceil(np.quantile(meetings.size(), 0.7))
    nth = pd.Series(called_off).groupby(pairs).cumsum()
    surplus = (meetings.transform("size") - nth >= usual) & (meetings.cumcount(ascending=False) > 0)
    return called_off & surplus.to_numpy()


def _overtaken(listed: Ints, elsewhere: Ints, own_results: Ints) -> Bools:
    """Which of a file's fixtures, in date order, are matches that other files have.

    Where teams host each other more than once, a pairing that was played may also be still to come. So it is dropped
    only if the list is the whole season's, or if no pairing comes twice.
    """
    known = pd.Series(elsewhere).value_counts()
    nth = pd.Series(listed).groupby(listed).cumcount().to_numpy()
    found = nth < known.reindex(listed, fill_value=0).to_numpy()
    once = not nth.any() and not (known > 1).any() and not np.isin(listed, own_results).any()
    return found & (once or found.sum() >= 0.9 * len(elsewhere))


def report_oddities(rows: pd.DataFrame, log: Log) -> None:
    days, places, played = _days(rows), rows["_place"].to_numpy(), played_in(rows)
    appearances = (days * len(rows["home"].array.categories) + sides_of(rows)).ravel()
    twice = (pd.Series(appearances).duplicated(keep=False).to_numpy() & ~np.isnan(appearances)).reshape(2, -1).any(0)
    log.note(places[twice], "a team plays twice in one day; both matches are kept")
    if not np.isnan(days).all():
        log.note(places[played & np.isnan(days)], "a result with no date, which counts from the end of its season")
    if not played.any():
        log.say("No scores were found, so every match is read as a fixture.")
