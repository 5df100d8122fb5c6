"""A column of dates. The order of day and month is decided once, for the whole column."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from itertools import compress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..types import Bools, Dates, Ints
from .cells import plain_digits
from .column import Column
from .problems import AmbiguousDates, quoted
from .vocabulary import key, months

ORDERS = {"day-first": (2, 1, 0), "month-first": (2, 0, 1), "year-first": (0, 1, 2)}  # where year, month and day are
NO_YEAR = 1804  # stands in for a year that is not written: a leap year, and before any football
_FIRST_YEAR, _LAST_YEAR = 1850, 2100
_MONTHS = np.arange(f"{NO_YEAR}-01", f"{_LAST_YEAR + 2}-01", dtype="datetime64[M]").astype("datetime64[D]")
_PIVOT = 50  # two-digit years from here on are in the 1900s
_SERIALS = range(10_000, 73_000)  # a spreadsheet's day numbers for 1927 to 2099

_NUMERIC = r"^(?P<a>\d{1,4})[-/.](?P<b>\d{1,2})[-/.](?P<c>\d{1,4})(?:[ T]\d.*)?$"
_TIME = re.compile(r"T?(?<!\d)\d\d?[:h]\d\d(:\d\d(\.\d+)?)?(\s*[ap]m)?(\s*[+-]\d\d:?\d\d|Z)?|\d\d?\s*[ap]m", re.I)
_THREE = re.compile(r"(?<!\d)(\d{1,4})(?:[-/.年년] ?| )(\d\d?)(?:[-/.月월] ?| )(\d{1,4})(?![-/.]?\d)")
_FILLER = re.compile(r"(?<=\d)(st|nd|rd|th|er|º)\b|\b(of|de)\b", re.I)
_LONGEST = 60  # characters
_NOTHING = (0, 0, 0)


def is_date(text: str) -> bool:
    """Whether a cell could be a date. Bare pairs such as 2-1 could be scores, and do not count."""
    parts = _parts(text)
    if parts[2] == NO_YEAR and not re.search(r"[^\W\d]|\d\d[./]\d\d", text):
        return False
    return any(_is_day(*(parts[place] for place in order)) for order in ORDERS.values())


def _is_day(year: int, month: int, day: int) -> bool:
    return 1 <= month <= 12 and 1 <= day <= 31 and (year < 100 or year == NO_YEAR or _FIRST_YEAR <= year <= _LAST_YEAR)


def read_dates(
    texts: Column | pd.Series, weekdays: Column | None, order: str | None, name: str
) -> tuple[Dates, Bools, Bools]:
    """Each cell's date, which cells have digits and are no date, and which had their day and month swapped back.

    `weekdays` names the day of the week, if the cells do not. `order` only settles what the cells cannot.
    """
    cells = texts if isinstance(texts, Column) else Column.from_series(texts)
    parts, written = _all_parts(cells.values)
    fixed = parts[0] > 31  # the year comes first
    open_ended = written & ~fixed
    orders = ORDERS if open_ended.any() else {"year-first": ORDERS["year-first"]}
    readings = {option: _dates(*np.where(fixed, parts, parts[list(places)])) for option, places in orders.items()}
    options = _fewest(list(readings), lambda option: np.isnat(readings[option]).sum())
    if len(options) > 1:
        options = _narrow(options, readings, cells, weekdays or cells, list(compress(cells.values, open_ended)))
    dates, other = readings[order if order in options else options[0]], readings[options[-1]]
    if order not in options and (differ := np.flatnonzero((dates < other) | (dates > other))).size:
        either = " or ".join(f"{day.day} {day:%B}" for day in (dates[differ[0]].item(), other[differ[0]].item()))
        example = quoted(cells.values[differ[0]])
        raise AmbiguousDates(f"{name}: the dates could be day-first or month-first. {example} is {either}.")
    swapped = fixed & _half_converted(dates, fixed, open_ended)
    dates[swapped] = _dates(*parts[[0, 2, 1]][:, swapped])
    return dates.take(cells.codes), (written & np.isnat(dates)).take(cells.codes), swapped.take(cells.codes)


def _half_converted(dates: Dates, converted: Bools, left: Bools) -> bool:
    """A spreadsheet set to the other order converts 05/10 wrongly, and leaves 19/10 as text."""
    if min(converted.sum(), left.sum()) < 2 or np.isnat(dates[converted | left]).any():
        return False
    (year, month), day = calendar(dates), _day_of_month(dates)
    if (day[converted] > 12).any() or (day[left] <= 12).any():
        return False
    swapped = np.concatenate([_dates(year, day, month)[converted], dates[left]])
    return np.ptp(swapped) < np.ptp(dates[converted | left])


def _fewest(options: list[str], faults: Callable[[str], int]) -> list[str]:
    counts = [faults(option) for option in options]
    return [option for option, found in zip(options, counts, strict=True) if found == min(counts)]


def _narrow(
    options: list[str], readings: dict[str, Dates], cells: Column, weekdays: Column, texts: list[str]
) -> list[str]:
    """Drop the orders that the file argues against."""
    words = weekdays.reword(lambda text: key(re.sub(r"\d", "", _TIME.sub("", text))))

    def weekday_clashes(option: str) -> int:  # in any language, one word must mean one day of the week
        days = readings[option][cells.codes]
        known = words.filled & (days > np.datetime64(f"{_FIRST_YEAR}"))
        return len(np.unique(words.codes[known] * 7 + days[known].astype(int) % 7))

    def years(option: str) -> int:  # 18/08/10, 18/08/11 and 18/08/12 are not three years apart
        return len(np.unique(readings[option].astype("datetime64[Y]")))

    options = _fewest(_fewest(options, weekday_clashes), years)
    if "day-first" in options and all(re.search(r"\d\.\s?\d\d?\.", text) for text in texts):
        return ["day-first"]  # nobody who writes 10.08.2018 means October
    return [option for option in options if option != "year-first"] or options


def _all_parts(values: list[str]) -> tuple[Ints, Bools]:
    """Three numbers for each value, (3, n), and which values have digits. Arrow takes the usual forms at once."""
    found = pc.extract_regex(pa.array(values, pa.string()), _NUMERIC)
    parts = np.array([pc.struct_field(found, name).cast(pa.int64()).fill_null(0).to_numpy() for name in "abc"])
    written = np.ones(len(values), bool)
    rest = np.flatnonzero(found.is_null().to_numpy(zero_copy_only=False))
    for index in rest.tolist():
        parts[:, index], written[index] = _parts(values[index]), any(map(str.isdigit, values[index]))
    return parts, written


def _parts(text: str) -> tuple[int, int, int]:
    """A date's three numbers: year first and in full where the order is certain, and otherwise as written."""
    text = plain_digits(text[:_LONGEST])
    if bare := re.fullmatch(r"(\d{5,13})([.,]\d+)?", text):
        return _from_number(int(bare[1]))
    text = _TIME.sub(" ", text)
    if found := _THREE.search(text):
        return int(found[1]), int(found[2]), int(found[3])
    words = re.findall(r"\d+|[^\W\d]+|,", _FILLER.sub(" ", text))
    if named := [place for place, word in enumerate(words) if key(word) in months()]:
        return _around_month(words, named[-1])  # the last, since "mar." is also Tuesday
    if found := re.search(r"(?<!\d)(\d\d?)([-/.月월]) ?(\d\d?)(?!\d)", text):
        one, other = int(found[1]), int(found[3])
        return (NO_YEAR, one, other) if found[2].isalpha() else (one, other, NO_YEAR)
    return _NOTHING


def _around_month(words: list[str], at: int) -> tuple[int, int, int]:
    """The day stands next to the month's name, and the year follows them. Other numbers may be a round or a time."""
    numbers = [int(word) if word.isdecimal() else -1 for word in [*words, "", ""]]
    years = [number for number in numbers if _FIRST_YEAR <= number <= _LAST_YEAR]
    day_first = 0 < numbers[at - 1] <= 31 and not (years and 0 < numbers[at + 1] <= 31)
    later = [number for number in numbers[at + 2 - day_first :] if number >= 0]
    year = years[0] if years else int(_full_year(later[0])) if len(later) == 1 and later[0] < 100 else NO_YEAR
    day = numbers[at - 1 if day_first else at + 1]
    return (year, months()[key(words[at])], day) if 0 < day <= 31 else _NOTHING


def _from_number(value: int) -> tuple[int, int, int]:
    """A spreadsheet's serial number, 20180810, or Unix time in seconds or milliseconds."""
    if value in _SERIALS:
        day = date(1899, 12, 30) + timedelta(value)
    elif value < 10**8:
        return (value // 10_000, value // 100 % 100, value % 100) if value > 10**7 else _NOTHING
    else:
        day = date(1970, 1, 1) + timedelta(seconds=value if value < 10**11 else value // 1000)
    return day.year, day.month, day.day


def _full_year(year: Ints | int) -> Ints:
    return np.where(year < _PIVOT, year + 2000, np.where(year < 100, year + 1900, year))


def _dates(year: Ints, month: Ints, day: Ints) -> Dates:
    """NaT where there is no such day."""
    year = _full_year(year)
    first, following = (_MONTHS.take((year - NO_YEAR) * 12 + month - back, mode="clip") for back in (1, 0))
    dates = first + (day - 1).astype("timedelta64[D]")
    likely = (year == NO_YEAR) | ((year >= _FIRST_YEAR) & (year <= _LAST_YEAR))
    dates[~(likely & (month >= 1) & (month <= 12) & (day >= 1) & (dates < following))] = "NaT"
    return dates


def calendar(dates: Dates) -> tuple[Ints, Ints]:
    """The year and the month of each date."""
    years, month = np.divmod(dates.astype("datetime64[M]").astype(int), 12)
    return years + 1970, month + 1


def in_years(dates: Dates, years: Ints) -> Dates:
    """The same days and months in other years."""
    return _dates(years, calendar(dates)[1], _day_of_month(dates))


def _day_of_month(dates: Dates) -> Ints:
    return (dates - dates.astype("datetime64[M]")).astype(int) + 1
