"""A column of dates. The order of day and month is decided once, for the whole column."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

import numpy as np
import pandas as pd

from ..basics import Bools, Dates, Ints
from ..basics.vocabulary import key, months
from .cells import per_value, plain_digits
from .problems import AmbiguousDates, quoted

NO_YEAR = 1804  # stands in for a year that is not written: a leap year, and before any football
_ORDERS = {"day-first": (2, 1, 0), "month-first": (2, 0, 1), "year-first": (0, 1, 2)}  # where year, month and day are
_YEARS = range(1850, 2101)
_PIVOT = 50  # two-digit years from here on are in the 1900s
_SERIALS = range(10_000, 73_000)  # a spreadsheet's day numbers for 1927 to 2099

_PLAIN = re.compile(r"([0-9]{1,4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,4})(?:[ T]\d.*)?")
_TIME = re.compile(r"T?(?<!\d)\d\d?[:h]\d\d(:\d\d(\.\d+)?)?(\s*[ap]m)?(\s*[+-]\d\d:?\d\d|Z)?|\d\d?\s*[ap]m", re.I)
_THREE = re.compile(r"(?<!\d)(\d{1,4})(?:[-/.年년] ?| )(\d\d?)(?:[-/.月월] ?| )(\d{1,4})(?![-/.]?\d)")
_FORMATION = re.compile(r"\d(?:-\d){2,}(?!\d)")  # "4-4-2": a year has at least two digits
_FILLER = re.compile(r"(?<=\d)(st|nd|rd|th|er|º)\b|\b(of|de)\b", re.I)
_LONGEST = 60  # characters
_NOTHING = (0, 0, 0)


def is_date(text: str, with_year: bool = False) -> bool:
    """Whether a cell could be a date. Bare pairs such as 2-1 could be scores, and do not count."""
    parts = _parts(text)
    if with_year and NO_YEAR in parts:
        return False
    if parts[2] == NO_YEAR and not re.search(r"[^\W\d]|\d\d[./]\d\d|\d/\d|\d\.\d\d?\.", text):
        return False
    return any(_is_day(parts[year], parts[month], parts[day]) for year, month, day in _ORDERS.values())


def read_dates(cells: np.ndarray, weekdays: np.ndarray, order: str | None, name: str) -> tuple[Dates, Bools, Bools]:
    """Each cell's date, which cells have digits and are no date, and which had their day and month swapped back.

    `weekdays` may name the day of the week, in any language. `order` only settles what the cells cannot.
    """
    codes, texts = pd.factorize(cells)
    parts = np.fromiter(map(_parts, texts), (int, 3)).T
    written = np.array(parts.any(0))
    written[~written] = [bool(re.search(r"\d", text)) for text in texts[~written]]
    fixed = parts[0] > 31  # the year comes first
    either_way = written & ~fixed
    orders = list(_ORDERS) if either_way.any() else ["year-first"]
    readings = {option: days_of(*np.where(fixed, parts, parts[list(_ORDERS[option])])) for option in orders}
    options = _fewest(orders, lambda option: int(np.isnat(readings[option]).sum()))
    if len(options) > 1:
        options = _narrow({option: readings[option][codes] for option in options}, weekdays, texts[either_way])
    dates, other = readings[order if order in options else options[0]], readings[options[-1]]
    if order not in options and (differ := np.flatnonzero((dates < other) | (dates > other))).size:
        either = " or ".join(f"{day.day} {day:%B}" for day in (dates[differ[0]].item(), other[differ[0]].item()))
        example = quoted(texts[differ[0]])
        raise AmbiguousDates(f"{name}: the dates could be day-first or month-first. {example} is {either}.")
    swapped = fixed & _half_converted(dates, fixed, either_way)
    dates[swapped] = days_of(*parts[[0, 2, 1]][:, swapped])
    return dates[codes], (written & np.isnat(dates))[codes], swapped[codes]


def _half_converted(dates: Dates, converted: Bools, left: Bools) -> bool:
    """A spreadsheet set to the other order converts 05/10 wrongly, and leaves 19/10 as text."""
    if min(converted.sum(), left.sum()) < 2 or np.isnat(dates[converted | left]).any():
        return False
    wrong, right = pd.DatetimeIndex(dates[converted]), pd.DatetimeIndex(dates[left])
    if (wrong.day > 12).any() or (right.day <= 12).any():
        return False
    swapped = np.concatenate([days_of(wrong.year, wrong.day, wrong.month), dates[left]])
    return np.ptp(swapped) < np.ptp(dates[converted | left])


def _fewest(options: list[str], faults: Callable[[str], int]) -> list[str]:
    counts = [faults(option) for option in options]
    return [option for option, found in zip(options, counts, strict=True) if found == min(counts)]


def _narrow(readings: dict[str, Dates], weekdays: np.ndarray, texts: np.ndarray) -> list[str]:
    """Drop the orders that the file argues against."""
    words = per_value(weekdays, lambda text: key(re.sub(r"\d", "", _TIME.sub("", text))), object)

    def weekday_clashes(option: str) -> int:  # one word must mean one day of the week
        days = pd.DatetimeIndex(readings[option])
        known = (words != "") & (days.year > NO_YEAR)
        return len(set(zip(words[known], days.day_of_week[known], strict=True)))

    def years(option: str) -> int:  # 18/08/10, 18/08/11 and 18/08/12 are not three years apart
        return pd.DatetimeIndex(readings[option]).year.nunique()

    options = _fewest(_fewest(list(readings), weekday_clashes), years)
    if "day-first" in options and all(re.search(r"\d\.\s?\d\d?\.", text) for text in texts):
        return ["day-first"]  # nobody who writes 10.08.2018 means October
    return [option for option in options if option != "year-first"] or options


def _parts(text: str) -> tuple[int, int, int]:
    """A date's three numbers: year first and in full where the order is certain, and otherwise as written."""
    if _FORMATION.match(text):
        return _NOTHING
    if found := _PLAIN.fullmatch(text):
        return int(found[1]), int(found[2]), int(found[3])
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
    years = [number for number in numbers if number in _YEARS]
    day_first = 0 < numbers[at - 1] <= 31 and not (years and 0 < numbers[at + 1] <= 31)
    later = [number for number in numbers[at + (1 if day_first else 2) :] if number >= 0]
    year = years[0] if years else _full_year(later[0]) if len(later) == 1 and later[0] < 100 else NO_YEAR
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


def _full_year(year: Any) -> Any:
    return year + np.where(year < _PIVOT, 2000, np.where(year < 100, 1900, 0))


def _is_day(year: int, month: int, day: int) -> bool:
    return 1 <= month <= 12 and 1 <= day <= 31 and (year < 100 or year == NO_YEAR or year in _YEARS)


def days_of(years: Ints, months: Ints, days: Ints) -> Dates:
    """NaT where there is no such day."""
    years, months, days = _full_year(np.asarray(years)), np.asarray(months), np.asarray(days)
    month = np.datetime64("1970-01") + ((years - 1970) * 12 + months - 1).astype("timedelta64[M]")
    dates = month + (days - 1).astype("timedelta64[D]")
    likely = (years == NO_YEAR) | ((years >= _YEARS.start) & (years < _YEARS.stop))
    exists = (months >= 1) & (months <= 12) & (dates.astype("datetime64[M]") == month)
    return np.where(likely & exists, dates, np.datetime64("NaT", "D"))
