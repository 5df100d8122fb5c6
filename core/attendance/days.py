"""What kind of day a game falls on."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import pandas as pd

from ..errors import TouchlineError
from ..matches import Matches

HOLIDAY = "Public holiday"  # takes the place of a working day's name
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
PERIOD = "period:"  # how a period's name begins in the table of games
_SCRIPTS = {"KR": "[가-힣]", "JP": "[ぁ-ヺ]"}


class Period(NamedTuple):
    """Days that are out of the ordinary, such as an epidemic. Periods with the same name share one effect."""

    name: str
    first: date
    last: date


def countries() -> dict[str, str]:
    """The code of each country whose public holidays are known, by its name."""
    from holidays.registry import COUNTRIES

    return {name.replace("_", " ").title(): code for name, (_, code, *_) in COUNTRIES.items()}


def country_of(matches: Matches) -> str:
    """The country that the file's script points to, which only Korean and Japanese do, or ""."""
    text = " ".join([*matches.teams, *matches.other.columns, *map(str, matches.other.head(50).to_numpy().ravel())])
    return next((code for code, letters in _SCRIPTS.items() if re.search(letters, text)), "")


def regions(country: str) -> dict[str, str]:
    """The full code of each region of a country that has holidays of its own, by its name."""
    import holidays

    known = holidays.country_holidays(country)
    names = {code: name for name, code in reversed(known.subdivisions_aliases.items())}
    return {names.get(code, code): f"{country}-{code}" for code in known.subdivisions}


def calendar(dates: pd.Series, country: str | None, periods: Sequence[Period]) -> dict[str, pd.Series]:
    holidays = _holidays(country, dates.dt.year.dropna().unique().astype(int).tolist())
    weekday = dates.dt.day_of_week
    holiday = dates.isin(holidays) & (weekday < 5)
    inputs = {
        "weekday": weekday.map(dict(enumerate(WEEKDAYS))).mask(holiday, HOLIDAY).fillna("").astype(str),
        "day_off": holiday | (weekday >= 5),
        "eve": weekday.isin([4, 5]) | (dates + pd.Timedelta(days=1)).isin(holidays),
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


def _holidays(country: str | None, years: list[int]) -> pd.DatetimeIndex:
    if not country:
        return pd.DatetimeIndex([])
    import holidays

    code, _, region = country.partition("-")
    try:
        return pd.DatetimeIndex(list(holidays.country_holidays(code.upper(), region or None, years)))
    except NotImplementedError:
        raise TouchlineError(f'No holidays are known for "{country}". Use a code such as KR, JP or GB-ENG.') from None
