"""One table, with its roles chosen, to a frame with a row for each match.

The frame has the columns of `Matches.from_frame`, the file's other columns behind `EXTRA`, and these: `place` (the
file and the line), `file`, `time` (of the kick-off, as written), `called_off` and `numbered` (see `stages`).
"""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..matches import MAX_GOALS
from ..names import fold
from ..types import Bools, Dates, Floats
from . import doubts, measures
from .answers import Answers
from .cells import number, numbered, per_value, reworded, tidy
from .dates import NO_YEAR, days_of, read_dates
from .limits import MAX_NAME
from .problems import LINES_PER_FILE, PART, Log, quoted
from .results import (
    KICK_OFF,
    WALKOVER_GOALS,
    Kind,
    Result,
    from_goals,
    from_score,
    meaning_of,
    with_periods,
    with_remark,
)
from .roles import GOALS, PERIODS
from .seasons import season_in, season_label, split_title
from .stages import FRIENDLY, Stage, stage_of
from .table import Table
from .vocabulary import SIDES, is_blank, key, says

EXTRA = "extra: "
_ALSO_EXTRAS = ("time", "status", "notes", "country")
_HIGH_SCORING = 10  # goals a side from which "20:15" may be a score
_NO_SEASON = 9000  # a year in which no date is valid
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_FOOTNOTE = re.compile(r"(?<=.)\[[a-z\d]\]$")
_CODE_AFTER, _CODE_BEFORE = re.compile(r" [a-z]{2,3}$"), re.compile(r"^[a-z]{2,3} ")
_FAULTS = {
    Kind.UNREADABLE: f"the score {{}} cannot be read: goals are whole numbers from 0 to {MAX_GOALS}",
    Kind.ONE_SIDED: "only one side has a score",
    Kind.SHOOT_OUT: "the score {} includes a shoot-out, and the score before it is missing",
}
_NOTES = {
    Kind.UNFINISHED: "marked as unfinished, so its score is not counted",
    Kind.AWARDED: "an awarded result, which counts in the table and not in the forecasts",
    Kind.WALKOVER: f"a walkover, which counts as {WALKOVER_GOALS}-0 in the table and not in the forecasts",
    Kind.DOUBLE_FORFEIT: "a double forfeit, which is a defeat for both teams",
    Kind.NO_WINNER: 'a walkover that names no winner, so it counts as unplayed. Write it like "3-0 w/o" to count it',
    Kind.CALLED_OFF: "postponed, cancelled or abandoned, so still to play",
    Kind.KICK_OFF: "a kick-off time in place of the score, so still to play",
}


def to_rows(table: Table, answers: Answers, log: Log) -> pd.DataFrame:
    """Parse every column, and reject the rows that cannot be matches."""
    meant = {key(word): meaning for word, meaning in answers.meanings}
    home, away = _teams(table)
    dates, undatable = _dates(table, answers.date_order, log)
    results = _results(table, dates, meant, log)
    kind = results.pop("kind")
    faults = _faults(table, home, away, kind, undatable)
    log.reject([(table.places[row], why) for row, why in faults.items()], answers.skip_bad_lines)
    _split_titles(table)
    stages = _stages(table, meant, kind == Kind.PLAYED, log)
    awarded = np.isin(kind, (Kind.AWARDED, Kind.WALKOVER, Kind.DOUBLE_FORFEIT))
    columns = {
        "place": table.places,
        "file": table.places // LINES_PER_FILE,
        "date": dates.astype("datetime64[s]"),
        "time": table["time"],
        "home": home,
        "away": away,
        "season": _seasons(table, dates),
        "competition": _competitions(table),
        "called_off": kind == Kind.CALLED_OFF,
        "double_forfeit": kind == Kind.DOUBLE_FORFEIT,
        "awarded": awarded | (_saying(table, "awarded", "yes") & (kind == Kind.PLAYED)),
        "neutral": _saying(table, "neutral", "yes") | _saying(table, "venue", "neutral"),
    }
    columns |= results | stages | measures.numbers(table, kind == Kind.PLAYED, log) | measures.odds(table, log)
    rows = pd.DataFrame(columns | _extras(table)).reset_index(drop=True)
    return rows.drop(index=list(faults)).reset_index(drop=True) if faults else rows


def _saying(table: Table, role: str, word: str) -> Bools:
    if not table.has(role):
        return np.zeros(len(table), bool)
    return per_value(table[role], lambda text: says(text, word), bool)


def _teams(table: Table) -> tuple[pd.Series, pd.Series]:
    """Without footnote marks, or the country codes that FBref puts after every home team and before every visitor."""
    home, away = (reworded(table[side], lambda name: _FOOTNOTE.sub("", tidy(name))) for side in SIDES)
    if all(map(_CODE_AFTER.search, home)) and all(map(_CODE_BEFORE.search, away)):
        return home.str.replace(_CODE_AFTER, "", regex=True), away.str.replace(_CODE_BEFORE, "", regex=True)
    return home, away


def _results(table: Table, dates: Dates, meant: dict[str, str], log: Log) -> dict[str, Any]:
    """The fields of `Result` for every row."""

    def result(status: str = "", notes: str = "", kick_off: bool = False, **scores: str) -> Result:
        found = from_score(scores["score"]) if "score" in scores else from_goals(*(scores.get(g, "") for g in GOALS))
        found = with_periods(Result(Kind.KICK_OFF) if kick_off else found, *(scores.get(p, "") for p in PERIODS))
        found = with_remark(found, meant.get(key(status), status), binding=True)
        return with_remark(found, notes, binding=False)

    cells = table.present("score", *GOALS, "status", "notes", *PERIODS)
    if table.has("score"):
        cells["kick_off"] = _kick_offs(table["score"], dates)
    if table.has("called_off"):  # its header says how: "IsCancelled"
        cells["status"] = table["status"].mask(_saying(table, "called_off", "yes"), table.roles["called_off"])
    for period in PERIODS:
        if table.has(home := f"home_{period}", away := f"away_{period}"):
            cells[period] = (table[home] + ":" + table[away]).str.replace(r"\.0\b|^:$", "", regex=True)
    results: dict[str, Any] = dict(zip(Result._fields, table.parse_rows(cells, result), strict=True))
    results |= {flag: results[flag] == 1 for flag in ("extra_time", "expunged")}
    _add_how_it_ended(table, results)
    kind = results["kind"]
    if (spoilt := np.flatnonzero(kind == Kind.DATE)).size:
        example = f"{quoted(table['score'].iloc[spoilt[0]])} on {log.line(table.places[spoilt[0]])}"
        raise TouchlineError(
            f"a spreadsheet has turned {len(spoilt):,} of the scores into dates, such as {example}. Which number was "
            "the home side's cannot be told. Export the file again without opening it in a spreadsheet, or format the "
            "score column as Text before entering the scores."
        )
    for noted, what in _NOTES.items():
        log.note(table.places[kind == noted], what)
    log.note(table.places[results["expunged"]], "expunged, so out of the table and not to be played again")
    if table.has("status"):
        unknown = per_value(table["status"], lambda text: not is_blank(text) and not meaning_of(text, True), bool)
        doubts.about_words(table["status"], unknown, kind == Kind.PLAYED, "status", log)
    return results


def _add_how_it_ended(table: Table, results: dict[str, Any]) -> None:
    """Read `extra_time` and `shoot_out` as `Matches.to_frame` writes them: true or false, and the side that won."""
    if table.has("extra_time"):
        results["extra_time"] |= (table["extra_time"].str.lower() == "true").to_numpy()
        for role in GOALS:
            unknown = results["extra_time"] & np.isnan(results[f"{role}_aet"])
            results[f"{role}_aet"][unknown] = results[role][unknown]
    if table.roles.get("penalties") == "shoot_out" and (table["penalties"] == "").any():
        winner = per_value(table["penalties"], number)
        results["shoot_out"] = np.where(np.isin(winner, (0, 1)), winner, results["shoot_out"])


def _kick_offs(scores: pd.Series, dates: Dates) -> pd.Series:
    """Which cells of a score column are times. "20:15" may be handball, and a spreadsheet writes 10:0 as 10:00."""
    clock = per_value(scores, KICK_OFF.fullmatch, bool)
    if clock.any():
        conceded = per_value(scores, lambda text: from_score(text).away_goals)
        sure = ~clock & ~np.isnan(conceded)
        if sure.any() and np.median(conceded[sure]) >= _HIGH_SCORING:
            clock[:] = False
        elif sure.any() and scores[sure].str.match(r"\d\d?:0\d").all():
            when = np.arange(len(dates)) if np.isnat(dates).any() else dates
            clock &= (when > when[sure].max()) | ~(conceded < _HIGH_SCORING)
    return pd.Series(clock)


def _stages(table: Table, meant: dict[str, str], scored: Bools, log: Log) -> dict[str, Any]:
    """The fields of `Stage` for every row."""

    def stage(stage: str = "", round: str = "", group: str = "", knockout: str = "", **remarks: str) -> Stage:
        if round.isdecimal() and says(knockout, "no"):  # a split's "Playoffs" are then league matches
            round = f"Matchday {round}"
        found = stage_of(FRIENDLY if any(says(text, "friendly") for text in remarks.values()) else stage, round, group)
        return found._replace(knockout=True) if meant.get(key(found.stage)) == "knockout" else found

    parsed = table.parse_rows(table.present("stage", "round", "group", "knockout", "status", "notes"), stage, object)
    stages: dict[str, Any] = {
        name: pd.Series(values, table.cells.index, object) if kind is str else values.astype(kind)
        for (name, kind), values in zip(Stage.__annotations__.items(), parsed, strict=True)
    }
    doubts.about_words(stages["stage"], stages.pop("unknown"), scored, "stage", log)
    stages["knockout"] |= _saying(table, "knockout", "yes")
    if table.has("leg"):
        stages["leg"] = per_value(table["leg"], lambda text: number(text[:1]))
    return stages


def _dates(table: Table, order: str | None, log: Log) -> tuple[Dates, Bools]:
    """The dates, and the rows whose date cannot be read."""
    if not table.has("date") and all(parts := [list(table.ranked(part)) for part in ("year", "month", "day")]):
        year, month, day = (table.cells[headers[0]] for headers in parts)
        table.add("date", f"{parts[2][0]}{PART}date", (year + "-" + month + "-" + day).where(day != "", "").to_numpy())
    weekdays = table.cells[named[0]] if (named := table.named("day")) else table["date"]
    dates, unreadable, swapped = read_dates(table["date"], weekdays, order, table.name)
    log.note(table.places[swapped], "a spreadsheet swapped the day and the month, and they are swapped back")
    if (yearless := dates < np.datetime64(f"{NO_YEAR + 1}-01-01")).any():
        dates = np.where(yearless, _with_years(table, pd.DatetimeIndex(dates), yearless, weekdays), dates)
        log.note(table.places[yearless & np.isnat(dates)], "the date has no year, so the match is taken as undated")
    return dates, unreadable


def _with_years(table: Table, dates: pd.DatetimeIndex, yearless: Bools, weekdays: pd.Series) -> Dates:
    """Dates such as "10 Aug" in the year of their season, or else of the last full date above them.

    A column, a title or the file's name may give the season. An English weekday settles which of its years is meant.
    """
    title = season_in(" ".join([*table.titles.to_numpy().ravel(), table.name]))
    labels = reworded(table["season"], lambda label: season_in(label) or title)
    start, split = per_value(labels, lambda label: (int(label[:4] or 0), "/" in label), int)
    month, day = (part.fillna(0).to_numpy(int) for part in (dates.month, dates.day))
    winter = (split == 1) | ({1, 12} <= set(month) and not {6, 7} <= set(month))
    above = pd.Series(dates.where(~yearless)).ffill().dt
    second_year = np.where(start > 0, winter & (month < 7), month < above.month - 6)
    start = np.where(start > 0, start, above.year.fillna(_NO_SEASON).astype(int))
    usual, other = (days_of(start + later, month, day) for later in (second_year, ~second_year))
    named = per_value(weekdays, lambda text: _WEEKDAYS.index(word) if (word := key(text)[:3]) in _WEEKDAYS else -1)
    return np.where(pd.DatetimeIndex(other).day_of_week == named, other, usual)


def _faults(table: Table, home: pd.Series, away: pd.Series, kind: Floats, undatable: Bools) -> dict[int, str]:
    """What is wrong with each row that cannot be read."""

    def shown(row: int, *roles: str) -> str:
        return " and ".join(quoted(table[role].iloc[row]) for role in roles)

    scores = ("score",) if table.has("score") else GOALS
    sides, names = pd.factorize(np.concatenate([home, away]))
    sides = sides.reshape(2, -1)
    lengths = np.array([len(name) for name in names])[sides]
    team = pd.factorize(np.array([fold(name) for name in names]))[0][sides]
    checks: list[tuple[Bools, Callable[[int], str]]] = [
        (lengths.min(0) == 0, lambda _: "a team has no name"),
        (lengths.max(0) > MAX_NAME, lambda _: f"a name is over the limit of {MAX_NAME} characters"),
        (team[0] == team[1], lambda row: f"a team plays itself ({shown(row, 'home')})"),
        (kind >= Kind.UNREADABLE, lambda row: _FAULTS[kind[row]].format(shown(row, *scores))),
        (undatable, lambda row: f"the date {shown(row, 'date')} is not a day, or is written unlike the others"),
    ]
    return {row: why(row) for failed, why in checks[::-1] for row in np.flatnonzero(failed).tolist()}


def _label(text: str) -> str:
    return "" if is_blank(text) else tidy(text)


def _split_titles(table: Table) -> None:
    """A league that is named anew each year, as "Orchard League 2024/25", is one competition."""
    if table.has("competition") and not table.has("season"):
        titles = table["competition"].unique()
        if len({split_title(title)[0] for title in titles}) < len(titles):
            header, parts = table.roles["competition"], per_value(table["competition"], split_title, object)
            for role, texts in zip(("competition", "season"), parts, strict=True):
                table.add(role, f"{header}{PART}{role}", texts)


def _seasons(table: Table, dates: Dates) -> pd.Series:
    """A column called "Year" that only repeats the year of the date would cut a winter season in two."""
    if not table.has("season"):
        return table["season"]
    labels, dated = reworded(table["season"], lambda text: season_label(_label(text))), ~np.isnat(dates)
    just_years = table.roles.get("season") in table.ranked("year") and dated.any()
    if just_years and (per_value(labels, number) == pd.DatetimeIndex(dates).year)[dated].all():
        return reworded(labels, lambda _: "")
    return labels


def _competitions(table: Table) -> pd.Series:
    """Where teams keep to one country and leagues of one name are in several, the country is part of the name."""
    names, country = reworded(table["competition"], _label), table["country"]

    def keeps_to_one_country(column: pd.Series) -> bool:
        return numbered(column.to_numpy(), country.to_numpy()).max() + 1 == column.nunique()

    if table.has("competition", "country") and keeps_to_one_country(table["home"]) and not keeps_to_one_country(names):
        return country + " " + names
    return names


def _extras(table: Table) -> dict[str, pd.Series]:
    """The venue, and every column that was not used up."""
    used = {header for role, header in table.roles.items() if role not in _ALSO_EXTRAS}
    extras = {EXTRA + header: table.cells[header] for header in table.cells.columns.tolist() if header not in used}
    return ({f"{EXTRA}venue": table["venue"]} if table.has("venue") else {}) | extras
