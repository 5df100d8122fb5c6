"""One table, with its roles chosen, to a frame with a row for each match.

The frame has the columns of `Matches.from_frame`, the file's other columns behind `EXTRA`, and these: `place` (the
file and the line), `file`, `time` (of the kick-off, as written), `called_off`, `cup` and `numbered` (see `stages`).
It has no `time`, and none of a stage's columns but `knockout`, where the file says nothing of them.
"""

import re
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from ...basics import Bools, Dates, Ints, TouchlineError
from ...basics.text import fold, with_accents
from ...basics.vocabulary import SIDES, is_blank, key, mentions, says, spaced, words_of
from ...keys import SeasonLabel
from ..answers import Answers
from ..cells import number, numbered, per_row, per_value, tidy
from ..dates import NO_YEAR, days_of, read_dates
from ..limits import MAX_NAME, check_competitions
from ..merge import doubts
from ..merge.calendar import season_label, split_title
from ..problems import LINES_PER_FILE, PART, Log, quoted
from ..times import kick_off_in_date, kick_off_of
from . import measures
from .results import BECAME_DATE, KICK_OFF, Result, from_goals, from_score, meaning_of, with_periods, with_remark
from .roles import GOALS, PERIODS, side_of
from .stages import FRIENDLY, Stage, stage_of
from .table import HeadedTable

EXTRA = "extra: "
_ALSO_EXTRAS = ("time", "status", "notes", "country")
_REMARKS = ("is called_off", "status", "notes", "is extra_time", "is awarded")  # in the order in which they count
_HIGH_SCORING = 10  # goals a side from which "20:15" may be a score
_NO_SEASON = 9000  # a year in which no date is valid
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_FOOTNOTE = re.compile(r"(?<=.)\[[a-z\d]\]$")
_CODE = re.compile(r"^([a-z]{2,3})(?: |(?=[^a-z]))")  # a visitor's country, as in "fr Lyon" or "frLyon"

Arrays = dict[str, np.ndarray]


def to_rows(table: HeadedTable, answers: Answers, log: Log) -> pd.DataFrame:
    """Parse every column, and reject the rows that cannot be matches."""
    meant = {key(word): meaning for word, meaning in answers.meanings}
    teams, sides = _teams(table)
    dates, undatable = _dates(table, answers.date_order, log)
    columns = _results(table, dates, meant, log)
    played = ~np.isnan(columns["home_goals"]) & ~columns["awarded"]
    faults = _faults(table, teams, sides, columns.pop("fault"), undatable)
    log.reject([(table.places[row], why) for row, why in faults.items()], answers.skip_bad_lines)
    if table.has("status"):
        unknown = per_value(table["status"], lambda text: not is_blank(text) and not meaning_of(text, True), bool)
        doubts.about_words(table["status"], table.places, unknown, played, "status", log)
    _split_titles(table)
    columns |= {
        "place": table.places,
        "file": table.places // LINES_PER_FILE,
        "date": dates.astype("datetime64[s]"),
        "home": teams[sides[0]],
        "away": teams[sides[1]],
        "season": _seasons(table, dates),
        "neutral": _saying(table, "neutral", "yes") | _saying(table, "venue", "neutral"),
    }
    columns |= _times(table, dates, played, log) | _grounds(table)
    columns |= _competitions(table) | _stages(table, meant, played, log)
    columns |= measures.numbers(table, played, log) | measures.odds(table, log)
    rows = _as_frame(columns | table.present("time") | _extras(table))
    return rows.drop(index=list(faults)).reset_index(drop=True) if faults else rows


def _as_frame(columns: Arrays) -> pd.DataFrame:
    """Text stays as Python's strings, which pandas would otherwise convert on the way in and on every way out."""
    texts = {name: cells for name, cells in columns.items() if cells.dtype == object}
    others = {name: cells for name, cells in columns.items() if name not in texts}
    text = pd.DataFrame(np.stack([*texts.values()]).T, dtype=object, copy=False)
    rows = pd.concat([text, pd.DataFrame(others)], axis=1)
    return rows.set_axis(pd.Index([*texts, *others], object), axis=1)


def _saying(table: HeadedTable, role: str, word: str) -> Bools:
    if not table.has(role):
        return np.zeros(len(table), bool)
    return per_value(table[role], lambda text: says(text, word), bool)


def _teams(table: HeadedTable) -> tuple[np.ndarray, Ints]:
    """The names, without footnote marks or FBref's country codes, and which of them each row's two teams are."""
    codes, written = pd.factorize(np.concatenate([table[side] for side in SIDES]))
    names, sides = [_FOOTNOTE.sub("", tidy(name)) for name in written], codes.reshape(2, -1)
    if all(_CODE.match(names[team]) for team in sides[1]):  # a host has its code at the other end
        countries = "|".join({found[1] for found in map(_CODE.match, names) if found})
        ending, hosts = re.compile(rf"( [a-z]{{2,3}}|{countries})$"), set(sides[0])
        if all(ending.search(names[team]) for team in hosts):
            names = [(ending if team in hosts else _CODE).sub("", name) for team, name in enumerate(names)]
    return np.array(names, object), sides


def _results(table: HeadedTable, dates: Dates, meant: dict[str, str], log: Log) -> Arrays:
    """The fields of `Result` for every row."""

    def result(**cells: str) -> Result:
        found = from_score(cells["score"]) if "score" in cells else from_goals(*(cells.get(g, "") for g in GOALS))
        found = with_periods(found, *(cells.get(period, "") for period in PERIODS))
        for role in filter(cells.get, _REMARKS):
            remark = meant.get(key(cells[role]), cells[role]) if role == "status" else cells[role]
            found = with_remark(found, remark, binding=role != "notes")
        return found

    cells = table.present(*GOALS, "status", "notes", *PERIODS)
    if table.has("score"):
        kick_off = _kick_offs(table["score"], dates)
        log.note(table.places[kick_off], "a kick-off time in place of the score, so still to play")
        cells["score"] = np.where(kick_off, "", table["score"])
    for flag in filter(table.has, ("extra_time", "awarded", "called_off")):  # "yes" stands for the column's own name
        remark = table.roles[flag] if flag == "called_off" else flag
        cells[f"is {flag}"] = np.where(_saying(table, flag, "yes"), remark, "").astype(object)
    for period in PERIODS:
        if table.has(home := f"home_{period}", away := f"away_{period}"):
            both = table[home] + ":" + table[away]
            cells[period] = per_value(both, partial(re.sub, r"\.0\b|^:$", ""), object)
    results = per_row(cells or {"score": table["score"]}, result)
    if table.roles.get("penalties") == "shoot_out" and not table["penalties"].all():  # as `Matches.to_frame` writes it
        winner = per_value(table["penalties"], number)
        results["shoot_out"] = np.where(np.isin(winner, (0, 1)), winner, results["shoot_out"])
    notes = results.pop("note")
    for note in sorted(filter(None, set(notes))):
        log.note(table.places[notes == note], note)
    log.note(table.places[results["expunged"]], "expunged, so out of the table and not to be played again")
    if BECAME_DATE.fault in set(results["fault"]):
        spoilt = np.flatnonzero(results["fault"] == BECAME_DATE.fault)
        example = f"{quoted(table['score'][spoilt[0]])} on {log.line(table.places[spoilt[0]])}"
        raise TouchlineError(
            f"a spreadsheet has turned {len(spoilt):,} of the scores into dates, such as {example}. Which number was "
            "the home side's cannot be told. Export the file again without opening it in a spreadsheet, or format the "
            "score column as Text before entering the scores."
        )
    return results


def _kick_offs(scores: np.ndarray, dates: Dates) -> Bools:
    """Which cells of a score column are times. "20:15" may be handball, and a spreadsheet writes 10:0 as 10:00."""
    clock = per_value(scores, KICK_OFF.fullmatch, bool)
    if clock.any():
        conceded = per_value(scores, lambda text: from_score(text).away_goals)
        sure = ~clock & ~np.isnan(conceded)
        if sure.any() and np.median(conceded[sure]) >= _HIGH_SCORING:
            clock[:] = False
        elif sure.any() and all(re.match(r"\d\d?:0\d", score) for score in scores[sure]):
            when = np.arange(len(dates)) if np.isnat(dates).any() else dates
            clock &= (when > when[sure].max()) | ~(conceded < _HIGH_SCORING)
    return clock


def _times(table: HeadedTable, dates: Dates, played: Bools, log: Log) -> Arrays:
    """Each kick-off from its own column, or else from beside the date, or from where a fixture's score will go."""
    times = np.full(len(table), "", object)
    for role in filter(table.has, ("time", "date", "score")):
        cells = table[role]
        if role == "score":
            cells = np.where(~played & per_value(cells, KICK_OFF.fullmatch, bool), cells, "")
        is_utc = not {"utc", "gmt"}.isdisjoint(words_of(spaced(table.roles[role])))
        read = partial(kick_off_in_date if role == "date" else kick_off_of, is_utc=is_utc)
        times = np.where(times == "", per_value(cells, read, object), times)
    file = table.places[0] // LINES_PER_FILE
    titles = (text for place, text in log.headings.items() if place // LINES_PER_FILE == file)
    if any(title.startswith("= ") for title in titles):  # Football.TXT writes each of a day's times once
        times = pd.Series(times, dtype=object).where(times != "").groupby(dates).ffill().fillna("").to_numpy(object)
    return {"kick_off": times} if any(times) else {}


def _grounds(table: HeadedTable) -> Arrays:
    """A venue of "Home" or "Neutral" names no ground."""
    if not table.has("venue"):
        return {}
    return {"ground": per_value(table["venue"], lambda text: "" if side_of(text) else _label(text)[:MAX_NAME], object)}


def _stages(table: HeadedTable, meant: dict[str, str], played: Bools, log: Log) -> Arrays:
    """The fields of `Stage` for every row, or only `knockout` if no column has a word on them."""

    def stage(stage: str = "", round: str = "", group: str = "", knockout: str = "", **remarks: str) -> Stage:
        if round.isdecimal() and knockout:  # the file says which rounds are ties, so their names need not
            round = f"Matchday {round}"
        found = stage_of(FRIENDLY if any(says(text, "friendly") for text in remarks.values()) else stage, round, group)
        if says(knockout, "yes") or meant.get(key(found.stage)) == "knockout":
            return found._replace(stage=found.stage or found.numbered, knockout=True, unknown=False)
        return found

    if not (cells := table.present("stage", "round", "group", "knockout", "leg", "status", "notes")):
        return {"knockout": np.zeros(len(table), bool)}
    stages = per_row(cells, stage)
    doubts.about_words(stages["stage"], table.places, stages.pop("unknown"), played, "stage", log)
    if table.has("leg"):
        stages["leg"] = per_value(table["leg"], lambda text: number(text[:1]))
    return stages


def _dates(table: HeadedTable, order: str | None, log: Log) -> tuple[Dates, Bools]:
    """The dates, and the rows whose date cannot be read."""
    if not table.has("date") and all(parts := [table.ranked(part) for part in ("year", "month", "day")]):
        year, month, day = (table.cells[headers[0]] for headers in parts)
        table.add("date", f"{parts[2][0]}{PART}date", (year + "-" + month + "-" + day).where(day != "", "").to_numpy())
    weekdays = table.cells[named[0]].to_numpy() if (named := table.named("day")) else table["date"]
    dates, unreadable, swapped = read_dates(table["date"], weekdays, order, table.name)
    log.note(table.places[swapped], "a spreadsheet swapped the day and the month, and they are swapped back")
    if (yearless := dates < np.datetime64(f"{NO_YEAR + 1}-01-01")).any():
        dates = np.where(yearless, _with_years(table, pd.DatetimeIndex(dates), yearless, weekdays), dates)
        log.note(table.places[yearless & np.isnat(dates)], "the date has no year, so the match is taken as undated")
    return dates, unreadable


def _with_years(table: HeadedTable, dates: pd.DatetimeIndex, yearless: Bools, weekdays: np.ndarray) -> Dates:
    """Dates such as "10 Aug" in the year of their season, or else of the last full date above them.

    A column, a title or the file's name may give the season. An English weekday settles which of its years is meant.
    """
    of_title = SeasonLabel.parse(" ".join([*table.titles.to_numpy().ravel(), table.name]))

    def years(text: str) -> tuple[int, bool]:
        label = own if (own := SeasonLabel.parse(text)).year else of_title
        return label.year or 0, label.is_winter

    start, split = per_value(table["season"], years, int)
    month, day = (part.fillna(0).to_numpy(int) for part in (dates.month, dates.day))
    winter = (split == 1) | ({1, 12} <= set(month) and not {6, 7} <= set(month))
    above = pd.Series(dates.where(~yearless)).ffill().dt
    second_year = np.where(start > 0, winter & (month < 7), month < above.month - 6)
    start = np.where(start > 0, start, above.year.fillna(_NO_SEASON).astype(int))
    usual, other = (days_of(start + later, month, day) for later in (second_year, ~second_year))
    named = per_value(weekdays, lambda text: _WEEKDAYS.index(word) if (word := key(text)[:3]) in _WEEKDAYS else -1)
    return np.where(pd.DatetimeIndex(other).day_of_week == named, other, usual)


def _faults(table: HeadedTable, teams: np.ndarray, sides: Ints, score: np.ndarray, undatable: Bools) -> dict[int, str]:
    """What is wrong with each row that cannot be read. `score` has the faults of the scores."""

    def shown(row: int, *roles: str) -> str:
        return " and ".join(quoted(table[role][row]) for role in roles)

    scores = ("score",) if table.has("score") else GOALS
    lengths, team = per_value(teams, len)[sides], numbered(per_value(teams, fold, object))[sides]
    spelling = numbered(per_value(teams, with_accents, object))[sides]
    are_regulars = (np.bincount(spelling.ravel())[spelling] > 1).all(0)
    differ_by_accent = (spelling[0] != spelling[1]) & are_regulars  # León may meet Leon, but not for a single slip
    checks: list[tuple[Bools, Callable[[int], str]]] = [
        (lengths.min(0) == 0, lambda _: "a team has no name"),
        (lengths.max(0) > MAX_NAME, lambda _: f"a name is over the limit of {MAX_NAME} characters"),
        ((team[0] == team[1]) & ~differ_by_accent, lambda row: f"a team plays itself ({shown(row, 'home')})"),
        (score.astype(bool), lambda row: score[row].format(shown(row, *scores))),
        (undatable, lambda row: f"the date {shown(row, 'date')} is not a day, or is written unlike the others"),
    ]
    return {row: why(row) for failed, why in checks[::-1] for row in np.flatnonzero(failed).tolist()}


def _label(text: str) -> str:
    return "" if is_blank(text) else tidy(text)


def _split_titles(table: HeadedTable) -> None:
    """A league that is named anew each year, as "Orchard League 2024/25", is one competition."""
    if table.has("competition") and not table.has("season"):
        titles = set(table["competition"])
        if len({split_title(title)[0] for title in titles}) < len(titles):
            header, parts = table.roles["competition"], per_value(table["competition"], split_title, object)
            for role, texts in zip(("competition", "season"), parts, strict=True):
                table.add(role, f"{header}{PART}{role}", texts)


def _seasons(table: HeadedTable, dates: Dates) -> np.ndarray:
    """A column called "Year" that only repeats the year of the date would cut a winter season in two."""
    if not table.has("season"):
        return table["season"]
    labels, dated = per_value(table["season"], lambda text: season_label(_label(text)), object), ~np.isnat(dates)
    just_years = table.roles["season"] in table.ranked("year") and dated.any()
    if just_years and (per_value(labels, number) == pd.DatetimeIndex(dates).year)[dated].all():
        labels[:] = ""
    return labels


def _competitions(table: HeadedTable) -> Arrays:
    """Where teams keep to one country and leagues of one name are in several, the country is part of the name."""
    (codes, written), country = pd.factorize(table["competition"]), table["country"]
    check_competitions(len(written))
    cup = np.array([mentions(name, "stages", "cup", "friendly", "knockout") for name in written])[codes]
    names = per_value(written, _label, object)[codes]

    def keeps_to_one_country(column: np.ndarray) -> bool:
        countries: dict[str, str] = {}
        return all(countries.setdefault(name, land) == land for name, land in zip(column, country, strict=True))

    if table.has("competition", "country") and keeps_to_one_country(table["home"]) and not keeps_to_one_country(names):
        names = country + " " + names
    return {"competition": names, "cup": cup}


def _extras(table: HeadedTable) -> Arrays:
    """The venue, and every column that was not used up."""
    used = {header for role, header in table.roles.items() if role not in _ALSO_EXTRAS}
    columns = zip(table.cells.columns, table.cells.to_numpy().T, strict=True)
    extras = {header: cells for header, cells in columns if header not in used}
    return {EXTRA + header: cells for header, cells in (table.present("venue") | extras).items()}
