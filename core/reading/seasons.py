"""Naming seasons, and finding them from the gaps in the calendar where no column names them."""

import re
from itertools import pairwise

import numpy as np
import pandas as pd

from ..types import Dates, Ints
from .cells import plain_digits
from .dates import calendar

# All in days. A break is longer than an international fortnight. Winter breaks reach about 120 days, and play resumes
# after them within about 250 days of the season's start.
_BREAK = 21
_OFF_SEASON = 45
_SUMMER = 70
_SURELY_OVER = 150
_NEXT_START = 290
_LONGEST_SEASON = 350
_ALL_YEAR = 550
_PAUSE = np.array(["2020-02-15", "2020-04-01", "2020-08-01"], "datetime64[D]").astype(int)  # begun between; ended by

_TWO_YEARS = re.compile(r"(?<!\d)((?:18|19|20)?\d\d)\s?[-–/_]\s?((?:18|19|20)?\d\d)(?![-/]?\d)")


def winter_label(year: int) -> str:
    return f"{year}/{(year + 1) % 100:02}"


def season_in(text: str) -> str:
    """The season or year that a title or a file's name mentions, if any."""
    for first, second in _TWO_YEARS.findall(text):
        if (int(first) + 1 - int(second)) % 100 == 0:
            return winter_label(int(first) + (0 if len(first) == 4 else 2000 if int(first) < 50 else 1900))
    return found[0] if (found := re.search(r"(?<!\d)(18|19|20)\d\d(?!\d)", text)) else ""


def season_label(text: str) -> str:
    """ "2019/20" from 2019-2020, 19/20 and the like, and "2019" from 2019.0. Other labels stay as they are."""
    digits = plain_digits(text)
    if _TWO_YEARS.fullmatch(digits) and "/" in season_in(digits):
        return season_in(digits)
    if found := re.fullmatch(r"(\d{4})(\.0|年度?|년|시즌)?", digits):
        return found[1]
    return text


def span_years(labels: pd.Series, dates: pd.Series) -> dict[str, str]:
    """ "2018/19" for the 2018, or the 2019, by which one competition names seasons that run through the winter."""
    spans = dates.groupby(labels).agg(["min", "max"]).dropna()
    spans = spans[spans.index.str.fullmatch(r"\d{4}")]
    years, first, last = spans.index.astype(int), spans["min"].dt.year, spans["max"].dt.year
    if (years == first % 100 * 100 + (first + 1) % 100).all():  # 1819, 1920, 2021
        return {label: winter_label(year) for label, year in first.items()}
    for offset, crossing in ((-1, first == years - 1), (0, (last == years + 1) & (spans["max"].dt.month > 2))):
        if crossing.any() and crossing.mean() >= 0.5:
            return {label: winter_label(year + offset) for label, year in zip(spans.index, years, strict=True)}
    return {}


def by_calendar(dates: Dates, sides: Ints) -> tuple[Ints, list[str]]:
    """The season of each match of one competition, as an index into the labels."""
    order = np.argsort(dates, kind="stable")
    days, sides = dates[order].astype(int), sides[:, order]
    edges = np.array([0, *np.flatnonzero(np.diff(days) >= _BREAK) + 1, len(days)])
    unbroken = days[edges[1:] - 1] - days[edges[:-1]] > _ALL_YEAR
    if np.diff(edges)[unbroken].sum() * 2 > len(days):  # play never stops, as with national teams
        index, years = pd.factorize(dates.astype("datetime64[Y]").astype(int))
        return index, [str(year + 1970) for year in years]
    starts = [0]
    for begin, end in pairwise(edges[1:]):
        if _opens_season(days, sides, starts[-1], begin, end):
            starts.append(begin)
    year, month = calendar(dates[order[starts]])
    last_year = calendar(dates[order[np.array([*starts[1:], len(days)]) - 1]])[0]
    winter = np.mean((last_year > year) | (month >= 7)) >= 0.5
    labels = [
        winter_label(y - (m < 6 and y == z)) if winter else str(y)
        for y, m, z in zip(year, month, last_year, strict=True)
    ]
    index = np.empty(len(days), int)
    index[order] = np.searchsorted(starts, np.arange(len(days)), "right") - 1
    return index, labels


def _opens_season(days: Ints, sides: Ints, start: int, begin: int, end: int) -> bool:
    """Whether the matches from `begin` to `end`, which follow a break, are not of the season that began at `start`."""
    stopped, resumed = days[begin - 1], days[begin]
    gap, before, after = resumed - stopped, sides[:, start:begin], sides[:, begin:end]
    old, new = set(before.ravel().tolist()), set(after.ravel().tolist())
    if gap >= _SURELY_OVER or (new - old and old - new and begin - start >= len(old) and (gap >= _OFF_SEASON)):
        return True
    if _PAUSE[0] <= stopped < _PAUSE[1] and resumed < _PAUSE[2]:
        return False
    if days[end - 1] - days[start] > _LONGEST_SEASON or (
        resumed - days[start] >= _NEXT_START and (gap >= _OFF_SEASON or bool(new - old))
    ):
        return True
    if gap < _SUMMER or calendar(np.array(stopped, "datetime64[D]"))[1] not in (4, 5, 6):
        return False
    played = set(zip(*before.tolist(), strict=True))
    return (
        np.mean([pair in played for pair in zip(*after.tolist(), strict=True)]) > 0.2 and len(played) == begin - start
    )
