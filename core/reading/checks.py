"""Catching what would silently bend a forecast."""

from math import isqrt

import numpy as np

from ..types import Bools, Floats, Ints
from .column import members, numbered, occurrence, repeated
from .dates import calendar, in_years
from .problems import Log
from .rows import Rows

_YEAR = 365.25
_ALL_DAYS = 10**6  # more than lie between any two dates
_FAR = 200  # days from its round at which a date is suspect
_NEAR_ROUND = 30  # days within which a corrected date must fall: of the other matches of its round,
_NEAR_TREND = 120  # or, where the whole round is wrong, of the season's trend, which the pause of 2020 left by 100 days
_OVERRUN = 14  # days after the last round in which a postponed match may still be played
_STRAYS = 3  # the most matches, far from all others, that are taken for slips of the pen
_PLAY_OFF_LEAGUE = 8  # teams
_GOALLESS_RUN = 8  # real matches end 0-0 less than one time in eight, so such a run is a chance in ten million


def correct_years(rows: Rows, cup: Bools, log: Log) -> None:
    """Move dates that are whole years away from their round, or from a season that lacks just those matches."""
    usable, years = np.flatnonzero(rows.dated & ~rows.knockout & ~cup), np.zeros(len(rows), int)
    for part in members((rows.campaign * len(log.files) + rows.files)[usable]):
        inside = usable[part]
        days, rounds = rows.days[inside], rows.round[inside]
        for off in (_off_their_round(days, rounds), _strays(days)):
            if off is not None and off.any() and _belong(off != 0, rows[inside]):
                years[inside] = off
                break
    if (wrong := np.flatnonzero(years)).size:
        moved = in_years(rows.date[wrong], calendar(rows.date[wrong])[0] - years[wrong])
        example = f"{rows.date[wrong[0]]} to {moved[0]}" + (", and so on" if len(wrong) > 1 else "")
        log.note(rows.place[wrong], f"the year is at odds with the round or the season, and is corrected ({example})")
        rows.date[wrong] = moved


def _off_their_round(days: Ints, rounds: Floats) -> Ints | None:
    """By how many years each date is late. A postponed match stays inside the season, and is left alone."""
    known = ~np.isnan(rounds)
    if not known.any() or np.ptp((days - 7 * rounds)[known]) < _FAR:
        return None
    numbers, index = np.unique(rounds[known], return_inverse=True)
    middles = np.array([np.median(days[known][part]) for part in members(index)])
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


def _belong(moved: Bools, season: Rows) -> bool:
    """Whether a season has room for some matches: it has their teams, and no pairing becomes too frequent."""
    has_teams = np.isin(season.sides[:, moved], season.sides[:, ~moved]).all()
    return bool(has_teams) and occurrence(season.pairs).max() <= occurrence(season.pairs[~moved]).max()


def clear_placeholders(rows: Rows, log: Log) -> None:
    """Some files write 0-0 for matches that are still to come."""
    total, when = rows.goals[0] + rows.goals[1], rows.days if rows.dated.any() else rows.place
    if (scoring := total > 0).any():
        blank = (total == 0) & (when > when[scoring].max())
        if blank.sum() >= _GOALLESS_RUN:
            log.note(rows.place[blank], "every match after the last goal reads 0-0, so these are still to play")
            rows.goals[:, blank] = np.nan


def _twice_in_a_day(rows: Rows) -> Ints:
    """The rows in which a team has another row on the same day."""
    day = np.where(rows.dated, rows.days, np.arange(len(rows)) + _ALL_DAYS)  # each undated row on a day of its own
    return np.flatnonzero(repeated(day * len(rows.teams.values) + rows.sides).any(0))


def drop_repeats(rows: Rows, log: Log) -> Rows:
    """Drop duplicates and stale fixtures, and report the teams that still play twice in a day."""
    busy = _twice_in_a_day(rows)
    fewer = _drop_stale(_drop_duplicates(rows, busy, log), log)
    twice = busy if len(fewer) == len(rows) else _twice_in_a_day(fewer)
    log.note(fewer.place[twice], "a team plays twice in one day; both matches are kept")
    return fewer


def _drop_duplicates(rows: Rows, busy: Ints, log: Log) -> Rows:
    """Identical dated rows count once, and pool what they know. A fixture gives way to that day's result."""
    if len(busy) == 0:
        return rows
    busy = busy[np.argsort(~rows.played[busy], kind="stable")]
    meeting = numbered(rows.days[busy], rows.pairs[busy])
    leader = busy[np.unique(meeting, return_index=True)[1]][meeting]
    goals = np.nan_to_num(rows.goals[:, np.where(rows.played[busy], busy, leader)], nan=-1)
    # Two kick-off times in one file are a double-header, even with the same score.
    in_file = numbered(meeting, *goals, rows.files[busy])
    kick_off = numbered(in_file, rows.time.codes[busy])
    first_kick_off = np.full(len(busy), len(busy))
    np.minimum.at(first_kick_off, in_file, kick_off)
    match = numbered(meeting, *goals, kick_off - first_kick_off[in_file])
    kept = busy[np.unique(match, return_index=True)[1]][match]
    spare = busy != kept
    log.note(rows.place[busy[spare]], "a duplicate of another row, so the match counts once")
    return rows.pooled(busy[spare], kept[spare]) if spare.any() else rows


def _drop_stale(rows: Rows, log: Log) -> Rows:
    """Drop fixtures that were rearranged, and fixtures and results that another file has."""
    played, dated = rows.played, rows.dated
    if not rows.called_off.any() and len(log.files) == 1:
        return rows
    files, pairs, results, stale = rows.files, rows.pairs, rows.results, np.zeros(len(rows), bool)
    on_the_day = results * _ALL_DAYS + np.where(dated, rows.days, 0)
    for inside in members(rows.campaign * 2 + rows.knockout):
        inside = inside[np.lexsort((rows.days[inside], ~dated[inside]))]
        for file in np.unique(files[inside]):
            own, others = inside[files[inside] == file], inside[(files[inside] != file) & ~stale[inside]]
            stale[own] = _rearranged(pairs[own], rows.called_off[own])
            undated, listed = own[played[own] & ~dated[own]], own[~played[own] & ~stale[own]]
            surer = others[played[others] & (dated[others] | (files[others] < file))]
            stale[undated] = _overtaken(results[undated], results[surer], results[:0])
            earlier = surer[dated[surer] & (files[surer] < file)]  # two time zones may put one match on two days
            stale[own] |= dated[own] & np.isin(on_the_day[own], on_the_day[earlier] + [[-1], [1]])
            surer = others[played[others] | (files[others] < file)]
            stale[listed] = _overtaken(pairs[listed], pairs[surer], pairs[own[played[own]]])
    log.note(rows.place[stale], "set aside, as another row has the same match with its result or new date")
    return rows[~stale] if stale.any() else rows


def _rearranged(pairs: Ints, called_off: Bools) -> Bools:
    """The called-off rows whose pairing comes up again later, and more often than pairings do in this season."""
    _, index, meetings = np.unique(pairs, return_inverse=True, return_counts=True)
    surplus = meetings[index] - np.ceil(np.quantile(meetings, 0.7))
    is_last = occurrence(pairs) == meetings[index] - 1
    return called_off & ~is_last & (occurrence(np.where(called_off, pairs, -1)) < surplus)


def _overtaken(listed: Ints, elsewhere: Ints, own_results: Ints) -> Bools:
    """Which of a file's rows, in date order, are matches that other files have.

    Where teams host each other more than once, a pairing that was played may also be still to come. So it is dropped
    only if the list is the whole season's, or if no pairing comes twice.
    """
    known, nth = np.sort(elsewhere), occurrence(listed)
    found = nth < np.searchsorted(known, listed, "right") - np.searchsorted(known, listed)
    once = not nth.any() and not repeated(known).any() and not np.isin(listed, own_results).any()
    return found & (once or found.sum() >= 0.9 * len(elsewhere))


def find_play_offs(rows: Rows, cup: Bools, log: Log) -> None:
    """Mark the few ties that follow a complete double round-robin, where no column says that they are play-offs.

    A league that splits, or goes round again, involves every team before any of them plays twice.
    """
    league = np.flatnonzero(rows.dated & ~rows.knockout & (cup.mean() < 0.5))
    for part in members(rows.campaign[league]):
        teams = (1 + isqrt(1 + 4 * len(part))) // 2  # the most whose double round-robin fits
        if teams < _PLAY_OFF_LEAGUE or not 1 < len(part) - teams * (teams - 1) <= teams:
            continue
        regular, ties = np.split(
            league[part][np.argsort(rows.days[league[part]], kind="stable")], [teams * (teams - 1)]
        )
        complete = len(np.unique(rows.sides[:, regular])) == teams and not repeated(rows[regular].pairs).any()
        involved = np.unique(rows.sides[:, ties], return_counts=True)[1]
        if complete and len(involved) <= teams // 2 and involved.max() > 1:
            rows.knockout[ties] = True
            log.note(rows.place[ties], "taken for play-offs, which stay out of the table, as the league was complete")


def report_gaps(rows: Rows, log: Log) -> None:
    if rows.dated.any():
        log.note(
            rows.place[rows.played & ~rows.dated], "a result with no date, which counts from the end of its season"
        )
    if not rows.played.any():
        log.say("No scores were found, so every match is read as a fixture.")
