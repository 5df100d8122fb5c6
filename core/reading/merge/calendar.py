"""Naming seasons, and finding them from the gaps in the calendar where no column names them."""

import re
from collections.abc import Callable
from itertools import pairwise

import numpy as np
import pandas as pd

from ...basics import Dates, Ints
from ...keys import SeasonLabel, winter_label
from ..cells import plain_digits

# All in days. A break is longer than an international fortnight. Winter breaks reach about 120 days, and play resumes
# after them within about 250 days of the season's start.
_BREAK = 21
_OFF_SEASON = 45
_SUMMER = 70
_SURELY_OVER = 150
_NEXT_START = 290
_LONGEST_SEASON = 350
_LONGEST_PAUSED = 430
_ALL_YEAR = 550
_PAUSE = np.array(["2020-02-15", "2020-04-01", "2020-08-01"], "datetime64[D]").astype(int)  # begun between; ended by

_SEASON_OF_TITLE = re.compile(r"(?<!\d)(?:19|20)\d\d(?:[-/_]\d\d(?:\d\d)?)?(?!\d)")


def season_label(text: str) -> str:
    """A cell's season: "2019/20" from 2019-2020 and the like, and "2019" from 2019.0. Other labels stay as they are."""
    digits = plain_digits(text)
    if found := re.fullmatch(r"(\d{4})(\.0|年度?|년|시즌)?", digits):
        return found[1]
    label = SeasonLabel.parse(digits)
    return label.years if label.is_winter and not label.words else text


def split_title(title: str) -> tuple[str, str]:
    """The competition and the season of "Orchard League 2024/25" or "orchard-2024-2025-playoff"."""
    seasons = [found[0] for found in _SEASON_OF_TITLE.finditer(title)]
    if not seasons:
        return title, ""
    before, _, after = title.rpartition(seasons[-1])
    return (before.rstrip("-_ (") + after.lstrip(")")).strip("-_ "), season_label(seasons[-1])


def span_years(seasons: pd.Series, dates: pd.Series) -> dict[str, str]:
    """Full labels, where a competition calls a season through the winter 2018, 2019 or 1819."""
    spans = {
        label: (dates.iloc[rows].min(), dates.iloc[rows].max())
        for label, rows in seasons.groupby(seasons).indices.items()
        if re.fullmatch(r"[0-9]{4}", label)
    }
    if not spans:
        return {}
    labels, years = list(spans), np.array(list(spans), int)
    first, last, last_month = np.array([(start.year, end.year, end.month) for start, end in spans.values()]).T
    clues = (
        (first, years == first % 100 * 100 + (first + 1) % 100),
        (years - 1, first == years - 1),
        (years, (last == years + 1) & (last_month > 2)),  # a summer season may overrun, as Brazil's did in 2020
    )
    for starts, clue in clues:
        if clue.mean() >= 0.5:
            return dict(zip(labels, map(winter_label, starts.tolist()), strict=True))
    return {}


def by_calendar(dates: Dates, sides: Ints, goes_on: Callable[[Ints, Ints], bool]) -> tuple[Ints, list[str]]:
    """The season of each match of one competition, as an index into the labels.

    `goes_on` is given the matches before and after what seems a season's start, and says if that was only a pause.
    """
    order = np.argsort(dates.view(np.int64), kind="stable")
    ordered, sides = dates[order], sides.take(order, axis=1)
    days = ordered.view(np.int64)
    edges = np.array([0, *np.flatnonzero(np.diff(days) >= _BREAK) + 1, len(days)])
    unbroken = days[edges[1:] - 1] - days[edges[:-1]] > _ALL_YEAR
    if np.diff(edges)[unbroken].sum() * 2 > len(days):  # play never stops, as with national teams
        years = np.arange(*ordered[[0, -1]].astype("datetime64[Y]") + np.array([0, 1], "timedelta64[Y]"))
        starts, labels = np.searchsorted(ordered, years).tolist(), years.astype(str).tolist()
    else:
        starts = [0]
        for begin, end in pairwise(edges[1:].tolist()):
            if _opens_season(days, sides, starts[-1], begin, end):
                starts.append(begin)
        starts = _without_pauses(starts, order, goes_on)
        labels = _labels(ordered[starts], ordered[np.array([*starts[1:], len(days)]) - 1])
    index = np.empty(len(days), int)
    index[order] = np.repeat(np.arange(len(starts)), np.diff([*starts, len(days)]))
    return index, labels


def _without_pauses(starts: list[int], order: Ints, goes_on: Callable[[Ints, Ints], bool]) -> list[int]:
    kept = [0]
    for begin, end in pairwise([*starts[1:], len(order)]):
        if not goes_on(order[kept[-1] : begin], order[begin:end]):
            kept.append(begin)
    return kept


def _labels(first: Dates, last: Dates) -> list[str]:
    """Labels for seasons with these first and last days. A league plays through the winter or does not."""
    spans = zip(first.tolist(), last.tolist(), strict=True)
    year, month, last_year, last_month = np.array([(a.year, a.month, b.year, b.month) for a, b in spans]).T
    through_summer = (last_year == year) & (month < 5) & (last_month > 9)
    if np.mean((last_year > year) | (month >= 7)) < 0.5 or through_summer.mean() >= 0.5:
        return year.astype(str).tolist()
    return [winter_label(start) for start in (year - ((month < 6) & (year == last_year))).tolist()]


def _opens_season(days: Ints, sides: Ints, start: int, begin: int, end: int) -> bool:
    """Whether the matches from `begin` to `end`, which follow a break, are not of the season that began at `start`."""
    began, stopped, resumed, ended = days[[start, begin - 1, begin, end - 1]].tolist()
    gap, before, after = resumed - stopped, sides[:, start:begin], sides[:, begin:end]
    paused = _PAUSE[0] <= stopped < _PAUSE[1] and resumed < _PAUSE[2]
    if gap >= _SURELY_OVER or ended - began > (_LONGEST_PAUSED if paused else _LONGEST_SEASON):
        return True
    old, new = set(before.ravel().tolist()), set(after.ravel().tolist())
    if gap >= _OFF_SEASON and new - old and old - new and begin - start >= len(old):  # promotion and relegation
        return True
    if paused:
        return False
    if resumed - began >= _NEXT_START and (gap >= _OFF_SEASON or new - old):
        return True
    if gap < _SUMMER or pd.Timestamp(stopped, unit="D").month not in (4, 5, 6):
        return False
    met = set(zip(*before.tolist(), strict=True))  # after a summer, the pairings of a double round-robin start again
    again = sum(pair in met for pair in zip(*after.tolist(), strict=True))
    return len(met) == begin - start and again > 0.2 * (end - begin)
