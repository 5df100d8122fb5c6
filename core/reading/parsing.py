"""One table, with its roles chosen, to `Rows`."""

import re
from collections.abc import Callable
from math import nan

import numpy as np

from ..errors import TouchlineError
from ..matches import COUNTS, LABELS, MAX_GOALS, NUMBERS
from ..names import fold
from ..types import Bools, Dates, Floats, Ints
from .cells import count, number, price, tidy
from .column import Column, joined
from .dates import NO_YEAR, calendar, in_years, read_dates
from .limits import MAX_NAME
from .problems import PART, Log, quoted
from .results import WALKOVER_GOALS, Kind, from_goals, from_scores, with_remarks
from .roles import GOALS, MEASURES, ROLES, odds_columns
from .rows import FLAGS, Rows
from .seasons import season_in, season_label
from .table import Table
from .vocabulary import SIDES, is_blank, mentions, says

_BOOK = (0.9, 1.5)  # what the implied chances of real prices add up to; best prices dip a little below 1
_ALSO_EXTRAS = ("time", "status", "notes", "country")
_NO_SEASON = 9999  # a year in which no date is valid
_FOOTNOTE = re.compile(r"(?<=.)\[[a-z\d]\]$")
_CODE_AFTER, _CODE_BEFORE = re.compile(r" [a-z]{2,3}$"), re.compile(r"^[a-z]{2,3} ")
_FAULTS = {
    Kind.UNREADABLE: f"the score {{}} cannot be read: goals are whole numbers from 0 to {MAX_GOALS}",
    Kind.ONE_SIDED: "only one side has a score",
    Kind.SHOOT_OUT: "the score {} includes a shoot-out, and the score before it is missing",
}
_NOTES = {
    Kind.AWARDED: "an awarded result, which counts in the table and not in the forecasts",
    Kind.WALKOVER: f"a walkover, which counts as {WALKOVER_GOALS}-0 in the table and not in the forecasts",
    Kind.NO_WINNER: 'a walkover that names no winner, so it counts as unplayed. Write it like "3-0 w/o" to count it',
    Kind.CALLED_OFF: "postponed, cancelled or abandoned, so still to play",
    Kind.KICK_OFF: "a kick-off time in place of the score, so still to play",
}


def to_rows(table: Table, date_order: str | None, log: Log) -> Rows:
    """Parse every column, and reject the rows that cannot be matches."""
    teams = _teams(table)
    goals, kind = _results(table, log)
    dates, undatable = _dates(table, date_order, log)
    faults = _faults(table, teams, kind, undatable)
    log.reject([(table.places[row], why) for row, why in faults.items()])
    flags = {flag: table.optional(flag).map(lambda text: says(text, "yes"), bool) for flag in FLAGS}
    flags["awarded"] = (flags["awarded"] & (kind == Kind.PLAYED)) | (kind == Kind.AWARDED) | (kind == Kind.WALKOVER)
    for header in {*table.ranked("round"), table.roles.get("round", "")} - {"", table.roles.get("date")}:
        flags["knockout"] |= table.columns[header].map(_is_knockout, bool)
    if table.has("venue"):
        flags["neutral"] |= table["venue"].map(lambda text: says(text, "neutral"), bool)
    rows = Rows(
        place=table.places,
        date=dates,
        teams=teams,
        goals=goals,
        season=_seasons(table, dates),
        competition=_competitions(table),
        time=table.optional("time"),
        round=np.where(flags["knockout"], nan, table.optional("round").map(_round)),
        called_off=kind == Kind.CALLED_OFF,
        numbers=_evidence(table, kind, log) | _odds(table, log),
        extras=_extras(table),
        **flags,
    )
    return rows[np.delete(np.arange(len(rows)), list(faults))] if faults else rows


def _teams(table: Table) -> Column:
    """Without footnote marks, or the country codes that FBref puts after every home team and before every visitor."""
    home, away = (table[side].reword(lambda name: _FOOTNOTE.sub("", tidy(name))) for side in SIDES)
    if all(map(_CODE_AFTER.search, home.values)) and all(map(_CODE_BEFORE.search, away.values)):
        home, away = (
            home.reword(lambda name: _CODE_AFTER.sub("", name)),
            away.reword(lambda name: _CODE_BEFORE.sub("", name)),
        )
    return Column.join([home, away], np.stack)


def _results(table: Table, log: Log) -> tuple[Floats, Ints]:
    if table.has(*GOALS) and not table.has("score"):
        goals, kind = from_goals(*(table[role] for role in GOALS))
    else:
        goals, kind = from_scores(table.optional("score"))
    if (spoilt := np.flatnonzero(kind == Kind.DATE)).size:
        example = f"{quoted(table['score'].text(spoilt[0]))} on {log.line(table.places[spoilt[0]])}"
        raise TouchlineError(
            f"a spreadsheet has turned {len(spoilt):,} of the scores into dates, such as {example}. Which number was "
            "the home side's cannot be told. Export the file again without opening it in a spreadsheet, or format the "
            "score column as Text before entering the scores."
        )
    for role in ("status", "notes"):
        if table.has(role):
            kind = with_remarks(goals, kind, table[role], binding=role == "status")
    if kind.any():
        unfinished = (kind == Kind.TO_PLAY) & (goals.sum(0) > 0)
        log.note(table.places[unfinished], "marked as unfinished, so its score is not counted")
        goals[:, kind > Kind.WALKOVER] = nan
        for noted, what in _NOTES.items():
            log.note(table.places[kind == noted], what)
    return goals, kind


def _dates(table: Table, order: str | None, log: Log) -> tuple[Dates, Bools]:
    """The dates, and the rows whose date cannot be read."""
    if not table.has("date") and all(parts := [list(table.ranked(part)) for part in ("year", "month", "day")]):
        year, month, day = (table.columns[headers[0]] for headers in parts)
        table.add("date", f"{parts[2][0]}{PART}date", joined([year, month, day], "-").replace(~day.filled, ""))
    weekdays = table.columns[named[0]] if (named := table.named("day")) else None
    dates, unreadable, swapped = read_dates(table.optional("date"), weekdays, order, table.name)
    log.note(table.places[swapped], "a spreadsheet swapped the day and the month, and they are swapped back")
    if (yearless := dates < np.datetime64(f"{NO_YEAR + 1}-01-01")).any():
        dates[yearless] = _with_years(table, dates, yearless)
        log.note(table.places[yearless & np.isnat(dates)], "the date has no year, so the match is taken as undated")
    return dates, unreadable


def _with_years(table: Table, dates: Dates, yearless: Bools) -> Dates:
    """Dates such as "10 Aug" in the year of their season, which a column, a title or the file's name may give."""
    title = season_in(f"{table.title} {table.name}")
    labels = table.optional("season")[yearless].reword(lambda label: season_in(label) or title)
    start, split = labels.map(lambda label: (int(label[:4] or _NO_SEASON), "/" in label), int)
    month = calendar(dates[yearless])[1]
    winter = (split == 1) | ({1, 12} <= set(month) and not {6, 7} <= set(month))
    return in_years(dates[yearless], start + (winter & (month < 7)))


def _faults(table: Table, teams: Column, kind: Ints, undatable: Bools) -> dict[int, str]:
    """What is wrong with each row that cannot be read."""

    def shown(row: int, *roles: str) -> str:
        return " and ".join(quoted(table[role].text(row)) for role in roles)

    def either(test: Callable[[str], bool]) -> Bools:
        return np.logical_or(*teams.map(test, bool))

    scores = ("score",) if table.has("score") else GOALS
    home, away = teams.reword(fold).codes
    checks: list[tuple[Bools, Callable[[int], str]]] = [
        (either(lambda name: not name), lambda _: "a team has no name"),
        (either(lambda name: len(name) > MAX_NAME), lambda _: f"a name is over the limit of {MAX_NAME} characters"),
        (home == away, lambda row: f"a team plays itself ({shown(row, 'home')})"),
        (kind >= Kind.UNREADABLE, lambda row: _FAULTS[kind[row]].format(shown(row, *scores))),
        (undatable, lambda row: f"the date {shown(row, 'date')} is not a day, or is written unlike the others"),
    ]
    return {row: why(row) for failed, why in checks[::-1] for row in np.flatnonzero(failed).tolist()}


def _label(text: str) -> str:
    return "" if is_blank(text) else tidy(text)


def _seasons(table: Table, dates: Dates) -> Column:
    """A column called "Year" that only repeats the year of the date would cut a winter season in two."""
    labels, dated = table.optional("season").reword(_label).reword(season_label), ~np.isnat(dates)
    just_years = table.roles.get("season") in table.ranked("year") and dated.any()
    if just_years and (labels.map(number) == calendar(dates)[0])[dated].all():
        return Column.blank(len(table))
    return labels


def _competitions(table: Table) -> Column:
    """Where teams keep to one country and leagues of one name are in several, the country is part of the name."""
    names = table.optional("competition").reword(_label)
    if table.has("competition", "country"):
        country = table["country"]
        if table["home"].decides(country) and not names.decides(country):
            return joined([country, names], " ")
    return names


def _round(text: str) -> float:
    return float(found[0]) if (found := re.search(r"\d{1,3}", text)) else nan


def _is_knockout(stage: str) -> bool:
    """A league that has split still has matchdays: "Playoffs, Matchday 3"."""
    cup_tie = mentions(stage, "stages", "knockout") or says(stage, "cup_tie")
    return cup_tie and not mentions(stage, "stages", "league_round")


def _evidence(table: Table, kind: Ints, log: Log) -> dict[str, Floats]:
    """Shots, xG and crowds. Negative numbers, which some files write for "not known", are left empty."""
    measures = [f"{side}_{measure}" for measure in MEASURES for side in SIDES]
    found = {}
    for role in filter(table.has, ("attendance", "capacity", *measures)):
        values = found[role] = table[role].map(number if role in measures else count)
        if (unread := np.isnan(values)).any():
            wrong = table.places[unread][~table[role][unread].map(is_blank, bool)]
            log.note(wrong, f"{quoted(table.roles[role])} is not a number, and is left empty")
        values[(values < 0) | ((kind != Kind.PLAYED) & (role in measures))] = nan
    return found


def _odds(table: Table, log: Log) -> dict[str, Floats]:
    """Each match's prices from the first source that has all three."""
    odds, missing, offered = np.zeros((3, 0)), np.ones(len(table), bool), np.zeros(len(table), bool)
    for headers in odds_columns(table):
        prices = np.array(
            [table.columns[header].map(lambda text: odd if (odd := price(text)) > 1 else nan) for header in headers]
        )
        book = (1 / prices).sum(0)
        offered |= ~np.isnan(book)
        if (usable := missing & (book > _BOOK[0]) & (book < _BOOK[1])).any():
            odds, missing = np.where(usable, prices, odds if odds.size else nan), missing & ~usable
            table.roles = dict(zip(NUMBERS["odds"], headers, strict=True)) | table.roles
        if not missing.any():
            break
    if not odds.size:
        return {}
    log.note(table.places[offered & missing], "the odds do not add up, and are left empty")
    return dict(zip(NUMBERS["odds"], odds, strict=True))


def _extras(table: Table) -> dict[str, Column]:
    """Every column that was not used up, under a name that `Matches` does not take for its own."""
    used = {header for role, header in table.roles.items() if role not in _ALSO_EXTRAS}
    reserved = {*ROLES, *NUMBERS, *COUNTS, *LABELS} - set(_ALSO_EXTRAS)
    others = {
        f"other {name}" if name in reserved else name: cells
        for name, cells in table.columns.items()
        if name not in used
    }
    return ({"venue": table["venue"]} if table.has("venue") else {}) | others
