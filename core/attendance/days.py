"""What kind of day a game falls on."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd
lazy import holidays
lazy from holidays.registry import COUNTRIES

from ..basics import TouchlineError

HOLIDAY = "Public holiday"  # takes the place of a working day's name
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
PERIOD = "period:"  # how a period's name begins in the table of games


class Period(NamedTuple):
    """Days that are out of the ordinary, such as an epidemic. Periods with the same name share one effect."""

    name: str
    first: date
    last: date


def countries() -> dict[str, str]:
    """The code of each country whose public holidays are known, by its name."""
    return {name.replace("_", " ").title(): code for name, (_, code, *_) in COUNTRIES.items()}


def regions(country: str) -> dict[str, str]:
    """The full code of each region of a country that has holidays of its own, by its name."""
    known = holidays.country_holidays(country)
    names = {code: name for name, code in reversed(known.subdivisions_aliases.items())}
    return {names.get(code, code): f"{country}-{code}" for code in known.subdivisions}


def calendar(dates: pd.Series, country: str, periods: Sequence[Period]) -> dict[str, pd.Series]:
    """The inputs that follow from each date. With no country, the weekend is Saturday and Sunday."""
    next_days = dates + pd.Timedelta(days=1)
    days = pd.DatetimeIndex(pd.concat([dates, next_days]).dropna().unique())
    weekends, days_off = _days_off(days, country)
    day_off = dates.isin(days_off)
    holiday = day_off & ~dates.isin(weekends)
    weekday = dates.dt.day_of_week.map(dict(enumerate(WEEKDAYS)))
    inputs = {
        "weekday": weekday.mask(holiday, HOLIDAY).fillna("").astype(str),
        "day_off": day_off,
        "eve": next_days.isin(days_off),
        "day_of_year": dates.dt.day_of_year,
        "month": dates.dt.month_name().astype(str),
        "summer": dates.dt.month.isin([7, 8]),
    }
    for name, first, last in periods:
        if last < first:
            raise TouchlineError(f'The period "{name}" ends before it begins.')
        within = dates.between(pd.Timestamp(first), pd.Timestamp(last))
        inputs[PERIOD + name] = within | inputs.get(PERIOD + name, False)
    return inputs


def _days_off(days: pd.DatetimeIndex, country: str) -> tuple[pd.DatetimeIndex, pd.DatetimeIndex]:
    """Those of the days that fall on a weekend, and those that fall on a weekend or a public holiday."""
    if not country:
        weekends = days[days.day_of_week >= WEEKDAYS.index("Saturday")]
        return weekends, weekends
    code, _, region = country.partition("-")
    try:
        known = holidays.country_holidays(code.upper(), region or None)
    except NotImplementedError:
        raise TouchlineError(f'No holidays are known for "{country}". Use a code such as KR, JP or GB-ENG.') from None
    is_weekend = np.array([known.is_weekend(day) for day in days.date], bool)
    is_holiday = np.array([day in known for day in days.date], bool)
    return days[is_weekend], days[is_weekend | is_holiday]
