"""One table to rows of canonical columns. Columns that start with an underscore are the reader's own."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..matches import FLAGS, MAX_GOALS, NUMBERS
from ..names import fold
from ..types import Bools, Dates, Floats, Ints
from .cells import count, number, per_value, price, reworded, tidy, typed
from .columns import GOALS, MEASURES, ROLES, Table, odds_columns
from .dates import NO_YEAR, calendar, in_years, read_dates
from .limits import MAX_NAME
from .problems import Log, quoted
from .results import WALKOVER_GOALS, Kind, from_goals, from_scores, with_remarks
from .seasons import season_in, season_label
from .vocabulary import SIDES, is_blank, mentions, says

_BOOK = (0.9, 1.5)  # what the implied chances of real prices add up to; best prices dip a little below 1
_ALSO_EXTRAS = ("time", "status", "notes", "country")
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


def to_rows(table: Table, date_order: str | None, log: Log) -> pd.DataFrame:
    """Parse every column, and set aside or reject the rows that are not matches."""
    _fill_down(table, log)
    _keep_matches(table, log)
    home, away = _team_names(table)
    goals, kind = _results(table, log)
    dates, undatable = _dates(table, date_order, log)
    faults = _faults(table, home, away, kind, undatable)
    log.reject(faults.set_axis(table.cells.index[faults.index]))
    columns: dict[str, Any] = {"_place": table.cells.index, "date": dates.astype("datetime64[s]")}
    columns |= {"home": home, "away": away, **dict(zip(GOALS, goals, strict=True))}
    columns |= {"_called_off": kind == Kind.CALLED_OFF} | _labels(table) | _evidence(table, kind, log)
    columns["awarded"] = np.isin(kind, (Kind.AWARDED, Kind.WALKOVER)) | (columns["awarded"] & (kind == Kind.PLAYED))
    columns |= _extras(table)
    rows = pd.DataFrame({name: getattr(values, "array", values) for name, values in columns.items()}, copy=False)
    return rows.drop(faults.index).reset_index(drop=True) if len(faults) else rows


def _fill_down(table: Table, log: Log) -> None:
    """Where a date, round or season is written once above its matches, or in a merged cell, give it to each."""
    for role in ("date", "round", "season", "competition"):
        if table.has(role) and (blank := (table[role] == "").to_numpy()).mean() > 0.3:
            written = table[role][~blank]
            gaps = blank[: np.flatnonzero(~blank)[-1]].any() if len(written) else False
            if gaps and not (written.array[1:] == written.array[:-1]).any():
                table.cells = table.cells.assign(
                    **{table.roles[role]: table[role].mask(blank).ffill().fillna("").array}
                )
                log.say(f"{table.name}: rows with no {role} take the one above them.")


def _keep_matches(table: Table, log: Log) -> None:
    """Drop titles, repeated headers, headings, byes and totals."""
    cells, headers = table.cells, {re.sub(r" \(\d+\)$", "", header) for header in table.cells}

    def classify(text: str) -> tuple[bool, bool, bool, bool]:
        return not text, text in headers, says(text, "no_team"), says(text, "total")

    empty, header, bye, total = np.stack([per_value(table[side], classify, bool).T for side in SIDES], 1)
    repeated = header.all(0) & ~empty.any(0)
    _check_repeats(table, repeated, log)
    other = empty.all(0) | (total | empty).all(0)
    doubtful = np.flatnonzero(empty.any(0) | (table["home"] == table["away"]).to_numpy())
    for row, values in zip(doubtful, cells.iloc[doubtful].to_numpy().tolist(), strict=True):
        other[row] |= len(set(values) - {""}) == 1 or any(says(text, "total") for text in values)
    scores = [table[role] for role in ("score", *GOALS) if table.has(role)]
    if scores and empty.all(0).any():  # a dated score with no teams is a damaged match, and not a heading
        dated = table["date"].str.contains(r"\d").to_numpy() if table.has("date") else False
        other &= ~(empty.all(0) & dated & scores[0].str.contains(r"\d").to_numpy())
    log.note([*table.above.index, *cells.index[other]], "set aside, as it is a title, heading or note and not a match")
    log.note(cells.index[repeated], "set aside, as it repeats the header")
    log.note(cells.index[bye.any(0) & ~other], "set aside, as it is a bye or has a team still to be decided")
    dropped = other | repeated | bye.any(0)
    if dropped.all():
        raise TouchlineError("there are no matches under its header.")
    if dropped.any():
        table.cells = cells[~dropped]


def _check_repeats(table: Table, repeated: Bools, log: Log) -> None:
    """Files that were joined end to end must keep their columns in the same places."""
    headers = set(table.cells)
    for header in table.roles.values() if repeated.any() else ():
        again = table.cells[header][repeated]
        moved = again.index[again.isin(headers - {header, re.sub(r" \(\d+\)$", "", header)})]
        if len(moved):
            where = log.where(moved[:1]).lower()
            raise TouchlineError(f"{where} starts a table with other columns. Give each table a file of its own.")


def _team_names(table: Table) -> tuple[pd.Series, pd.Series]:
    """Without footnote marks, or the country codes that FBref puts after every home team and before every visitor."""
    home, away = (reworded(table[side], lambda name: re.sub(r"(?<=.)\[[a-z\d]\]$", "", tidy(name))) for side in SIDES)
    after, before = r" [a-z]{2,3}$", r"^[a-z]{2,3} "
    if re.search(after, home.iloc[0]) and home.str.contains(after).all() and away.str.contains(before).all():
        return home.str.replace(after, "", regex=True), away.str.replace(before, "", regex=True)
    return home, away


def _results(table: Table, log: Log) -> tuple[Floats, Ints]:
    places = table.cells.index
    if table.has("score"):
        goals, kind = from_scores(table["score"])
    elif table.has(*GOALS):
        goals, kind = from_goals(*(table[role] for role in GOALS))
    else:
        goals, kind = np.full((2, len(places)), np.nan), np.full(len(places), Kind.TO_PLAY)
    if (spoilt := kind == Kind.DATE).any():
        first = spoilt.argmax()
        raise TouchlineError(
            f"a spreadsheet has turned {spoilt.sum():,} of the scores into dates, such as {quoted(table['score'].iloc[first])} "
            f"on {log.where(places[[first]]).lower()}. Which number was the home side's cannot be told. Use the original "
            "file without saving it from a spreadsheet, or format the score column as Text and enter the scores again."
        )
    for role in ("status", "notes"):
        if table.has(role):
            kind = with_remarks(goals, kind, table[role], binding=role == "status")
    log.note(places[(kind == Kind.TO_PLAY) & (goals.sum(0) > 0)], "marked as unfinished, so its score is not counted")
    goals[:, kind > Kind.WALKOVER] = np.nan
    for noted, what in _NOTES.items():
        log.note(places[kind == noted], what)
    return goals, kind


def _dates(table: Table, order: str | None, log: Log) -> tuple[Dates, Bools]:
    """The dates, and the rows whose date cannot be read."""
    parts = [list(table.ranked(part)) for part in ("year", "month", "day")]
    if table.has("date"):
        cells = table["date"]
    elif all(parts):
        year, month, day = (table.cells[headers[0]] for headers in parts)
        cells = (year + "-" + month + "-" + day).mask(day == "", "")
    else:
        return np.full(len(table.cells), "NaT", "datetime64[D]"), np.zeros(len(table.cells), bool)
    weekdays = table.cells[named[0]] if (named := table.named("day")) else None
    dates, unreadable = read_dates(cells, weekdays, order, table.name, log)
    yearless = dates < np.datetime64(f"{NO_YEAR + 1}")
    if yearless.any():
        dates[yearless] = _with_years(table, dates, yearless)
        log.note(cells.index[yearless & np.isnat(dates)], "the date has no year, so the match is taken as undated")
    return dates, unreadable


def _with_years(table: Table, dates: Dates, yearless: Bools) -> Dates:
    """Dates such as "10 Aug" in the year of their season, which a column, a title or the file's name may give."""
    title = season_in(" ".join([*table.above.to_numpy().ravel(), table.name]))
    labels = reworded(table["season"], season_label)[yearless] if table.has("season") else pd.Series([title])
    start, split = per_value(labels, lambda text: (number(text[:4]), "/" in text)).T
    month = calendar(dates[yearless])[1]
    winter = (split == 1) | ({1, 12} <= set(month) and not {6, 7} <= set(month))
    return in_years(dates[yearless], np.nan_to_num(start + (winter & (month < 7)), nan=-9999).astype(int))


def _faults(table: Table, home: pd.Series, away: pd.Series, kind: Ints, undatable: Bools) -> pd.Series:
    """What is wrong with each row that cannot be read, by its position."""
    codes, names = pd.factorize(pd.concat([home, away]))
    folded = pd.factorize(np.array([fold(name) for name in names.tolist()], object))[0][codes].reshape(2, -1)
    lengths = names.str.len().to_numpy()[codes].reshape(2, -1)

    def shown(row: int, *roles: str) -> str:
        return " and ".join(quoted(table[role].iloc[row]) for role in roles if table.has(role))

    scores = ("score",) if table.has("score") else GOALS
    checks: list[tuple[Bools, Callable[[int], str]]] = [
        ((lengths == 0).any(0), lambda _: "a team has no name"),
        ((lengths > MAX_NAME).any(0), lambda _: f"a team's name is over the limit of {MAX_NAME} characters"),
        (folded[0] == folded[1], lambda row: f"a team plays itself ({shown(row, 'home')})"),
        (kind >= Kind.UNREADABLE, lambda row: _FAULTS[kind[row]].format(shown(row, *scores))),
        (undatable, lambda row: f"the date {shown(row, 'date')} is not a day, or is written unlike the others"),
    ]
    rows = np.flatnonzero(np.any([failed for failed, _ in checks], 0))
    reasons = [next(why(row) for failed, why in checks if failed[row]) for row in rows]
    return pd.Series(reasons, rows, dtype=object)


def _labels(table: Table) -> dict[str, Any]:
    """Season, competition, round and the yes-or-no columns."""

    def label(text: str) -> str:
        return "" if is_blank(text) else tidy(text)

    columns: dict[str, Any] = {
        name: reworded(table[name], label) for name in ("season", "competition") if table.has(name)
    }
    if table.has("competition", "country") and (table["country"].groupby(table["home"].array).nunique() == 1).all():
        if (table["country"].groupby(columns["competition"].array).nunique() > 1).any():  # noqa: SIM102
            columns["competition"] = table["country"] + " " + columns["competition"]
    for flag in FLAGS:
        said = per_value(table[flag], lambda text: says(text, "yes"), bool) if table.has(flag) else False
        columns[flag] = np.zeros(len(table.cells), bool) | said
    for header in {*table.ranked("round"), table.roles.get("round")} - {None, table.roles.get("date")}:
        columns["knockout"] |= per_value(table.cells[header], _is_knockout, bool)
    if table.has("round"):
        rounds = per_value(
            table["round"], lambda text: number(found[0]) if (found := re.search(r"\d+", text)) else None
        )
        columns["round"] = np.where(columns["knockout"], np.nan, rounds)
    if table.has("time"):
        columns["_time"] = table["time"]
    return columns


def _is_knockout(stage: str) -> bool:
    """ "Playoffs, Matchday 3" and "Championship round" are rounds of a league that has split."""
    cup_tie = mentions(stage, "stages", "knockout") or says(stage, "cup_tie")
    return cup_tie and not mentions(stage, "stages", "league_round")


def _evidence(table: Table, kind: Ints, log: Log) -> dict[str, Floats]:
    """Shots, xG, crowds and odds. A value that cannot be right is left empty."""

    def numbers(role: str, parse: Callable[[str], float]) -> Floats:
        values = per_value(table[role], parse)
        unread = table[role][np.isnan(values)]
        wrong = unread.index[~per_value(unread, is_blank, bool)]
        log.note(wrong, f"{quoted(table.roles[role])} is not a number, and is left empty")
        return np.where(values >= 0, values, np.nan)

    columns = {role: numbers(role, count) for role in ("attendance", "capacity") if table.has(role)}
    for role in (f"{side}_{measure}" for measure in MEASURES for side in SIDES):
        if table.has(role):
            columns[role] = np.where(kind == Kind.PLAYED, numbers(role, number), np.nan)
    odds, offered = np.full((3, len(kind)), np.nan), np.zeros(len(kind), bool)
    for headers in odds_columns(table):
        missing = np.isnan(odds[0])
        if not missing.any():
            break
        prices = np.array([per_value(table.cells[header], price) for header in headers])
        book = (1 / np.where(prices > 1, prices, np.nan)).sum(0)
        usable = missing & (book > _BOOK[0]) & (book < _BOOK[1])
        odds[:, usable], offered = prices[:, usable], offered | (prices > 1).any(0)
        if usable.any():
            table.roles = dict(zip(NUMBERS["odds"], headers, strict=True)) | table.roles
    if table.has(*NUMBERS["odds"]):
        log.note(table.cells.index[offered & np.isnan(odds[0])], "the odds do not add up, and are left empty")
        columns |= dict(zip(NUMBERS["odds"], odds, strict=True))
    return columns


def _extras(table: Table) -> dict[str, pd.Series]:
    """Every column that was not used up, as numbers where it is."""
    used = {header for role, header in table.roles.items() if role not in _ALSO_EXTRAS}
    reserved = {*ROLES, *NUMBERS} - set(_ALSO_EXTRAS)
    extras = {"venue": table["venue"].mask(table["venue"] == "")} if table.has("venue") else {}
    for header in table.cells:
        if header not in used:
            clashes = header in reserved or header.startswith("_")
            extras[f"other {header}" if clashes else header] = typed(table.cells[header])
    return extras
