"""The table of games that every crowd model takes. Apart from `crowd`, its inputs are all known before the day."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..matches import Matches
from ..names import find
from . import columns
from .grounds import reasons_to_set_aside
from .standing import standing

MIN_CROWDS = 10
HOLIDAY = "Public holiday"
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
PERIOD, COLUMN = "period:", "column:"  # how the user's own inputs begin in the table


class Period(NamedTuple):
    """Days that are out of the ordinary, such as an epidemic. Periods with the same name share one effect."""

    name: str
    first: date
    last: date


@dataclass(frozen=True)
class Settings:
    country: str | None = None  # whose public holidays to use: a code such as KR, or GB-ENG for a region
    periods: tuple[Period, ...] = ()
    derbies: tuple[tuple[str, str], ...] = ()  # beyond the teams that share a ground or a city
    columns: tuple[str, ...] = ()  # the file's own columns to learn from


@dataclass(frozen=True, eq=False)
class Games:
    table: pd.DataFrame  # one row a game, in date order; `crowd` is NaN where there is none to learn from
    set_aside: pd.DataFrame  # date, home, away, crowd, reason
    settings: Settings

    @property
    def counted(self) -> pd.DataFrame:
        return self.table[self.table.crowd.notna()]

    @property
    def fixtures(self) -> pd.DataFrame:
        return self.table[~self.table.played]

    def pairing(self, home: str, away: str, day: date | None = None) -> pd.DataFrame:
        """The one-row table for a game between two teams on a day, which by default follows the last crowd by a week.

        A game that the file lists keeps its venue and columns. Any other is at the home team's ground of the time.
        """
        table = self.table
        teams = sorted({*table.home.unique(), *table.away.unique()})
        home, away = (teams[find(name, teams, "team")] for name in (home, away))
        if home == away:
            raise TouchlineError("A team cannot play itself. Choose two different teams.")
        number = self.counted.day.max() + 7 if day is None else np.datetime64(day, "D").astype(int)
        hosted = table[table.home == home]
        listed = hosted[(hosted.away == away) & (hosted.day == number)]
        if len(listed):
            return listed[:1]
        if hosted.empty:
            raise TouchlineError(f"{home} have no home game in the data, so there is nothing to go on.")
        season = table.season.iloc[max(table.day.searchsorted(number, "right") - 1, 0)]
        nearby = hosted.iloc[np.argsort(abs(hosted.day.to_numpy() - number), kind="stable")[:MIN_CROWDS]]
        usual = nearby.groupby(["venue", "competition"]).venue.transform("size").argmax()
        game = nearby.iloc[[usual]].assign(away=away, day=number, season=season, played=False, knockout=False)
        game["date"] = game.date.where(game.date.isna(), pd.Timestamp(number, unit="D"))
        game["derby"] = table.derby[(table.home == home) & (table.away == away)].any() or _marked(game, self.settings)
        game = game.drop(columns=["crowd", "margin", *(name for name in game if name.startswith(COLUMN))])
        before = table[(table.season == season) & (table.day < number)]
        return _with_inputs(pd.concat([before, game], ignore_index=True), self.settings)[-1:]


def has_crowds(matches: Matches) -> bool:
    return bool((matches.attendance > 0).any())


def prepare(matches: Matches, settings: Settings | None = None) -> Games:
    """Work out each game's inputs, and set aside the crowds that would mislead a model."""
    settings = settings or Settings()
    if not has_crowds(matches):
        raise TouchlineError("There are no crowds to learn from. Add a column called Attendance.")
    if not matches.dated and (settings.country or settings.periods):
        raise TouchlineError("These games have no dates, so holidays and special periods cannot be used.")
    table = _facts(matches)
    table["derby"] |= _marked(table, settings, matches.teams)
    for name, values in columns.chosen(matches, settings.columns).items():
        table[COLUMN + name] = values
    reasons = reasons_to_set_aside(table)
    set_aside = table[["date", "home", "away", "crowd"]].assign(reason=reasons)[reasons != ""]
    table["crowd"] = table.crowd.where(reasons == "")
    if (count := table.crowd.count()) < MIN_CROWDS:
        raise TouchlineError(f"Crowd forecasts need at least {MIN_CROWDS} games with a crowd, and there are {count}.")
    return Games(_with_inputs(table, settings), set_aside, settings)


def _facts(matches: Matches) -> pd.DataFrame:
    """Who plays whom, when and where. Undated games are taken to come in weekly rounds, in the order of the file."""
    home, away = matches.names(matches.sides)
    extras = matches.extras
    rounds = np.arange(len(matches)) // max(len(matches.present) // 2, 1)
    table = pd.DataFrame(
        {
            "date": matches.date,
            "day": matches.day if matches.dated else 7 * rounds,
            "season": matches.season,
            "competition": matches.competition,
            "knockout": matches.knockout,
            "home": home,
            "away": away,
            "played": matches.played | (matches.attendance > 0),
            "margin": matches.goals[0] - matches.goals[1],
            "crowd": matches.attendance,
            "stated": columns.numbers(extras["capacity"]).where(lambda n: n > 0) if "capacity" in extras else np.nan,
        }
    )
    # A game with no venue is at the ground that its home team last named.
    venue = columns.text(extras, "venue").mask(lambda named: named.isna() & matches.neutral, "Neutral ground")
    last_named = venue.mask(matches.neutral).groupby(table.home).ffill()
    table["venue"] = venue.fillna(last_named).fillna(table.home.map(_usual(venue, table.home))).fillna(table.home)
    table["stated"] = table.stated.groupby(table.venue).ffill()
    table["ground"] = table.home.map(_usual(table.venue.mask(matches.neutral), table.home)).fillna(table.home)
    table["league"] = table.ground.map(_usual(table.competition, table.ground))
    table["derby"] = False
    for place in (table.venue, columns.text(extras, "city")):
        where = _usual(place.mask(matches.neutral), table.home)
        table["derby"] |= table.home.map(where).eq(table.away.map(where))
    return table


def _usual(values: pd.Series, by: pd.Series) -> pd.Series:
    """The commonest of the known `values` for each of `by`."""
    pairs = pd.DataFrame({"by": by, "value": values}).value_counts().reset_index()
    return pairs.drop_duplicates("by").set_index("by").value


def _marked(table: pd.DataFrame, settings: Settings, teams: tuple[str, ...] = ()) -> pd.Series:
    marked = pd.Series(False, table.index)
    for pair in settings.derbies:
        names = [teams[find(name, teams, "team")] for name in pair] if teams else pair
        marked |= table.home.isin(names) & table.away.isin(names)
    return marked


def _with_inputs(table: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    first = table.home < table.away
    pair = [table.season, table.home.where(first, table.away), table.away.where(first, table.home)]
    return table.assign(
        meeting=table.groupby(pair).cumcount() + 1,
        opener=table.groupby(["season", "home"]).cumcount() == 0,
        **_calendar(table.date, settings),
        **standing(table),
    )


def _calendar(dates: pd.Series, settings: Settings) -> dict[str, pd.Series]:
    holidays = _holidays(settings.country, dates.dt.year.dropna().unique().astype(int).tolist())
    weekday = dates.dt.day_of_week
    holiday = dates.isin(holidays) & (weekday < 5)
    inputs = {
        "weekday": weekday.map(dict(enumerate(WEEKDAYS))).mask(holiday, HOLIDAY).fillna("").astype(str),
        "day_off": holiday | (weekday >= 5),
        "eve": weekday.isin([4, 5]) | (dates + pd.Timedelta(days=1)).isin(holidays),
        "day_of_year": dates.dt.day_of_year,
        "summer": dates.dt.month.isin([7, 8]),
    }
    for name, first, last in settings.periods:
        if last < first:
            raise TouchlineError(f'The period "{name}" ends before it begins.')
        inputs[PERIOD + name] = dates.between(pd.Timestamp(first), pd.Timestamp(last)) | inputs.get(
            PERIOD + name, False
        )
    return inputs


def _holidays(country: str | None, years: list[int]) -> pd.DatetimeIndex:
    if not country:
        return pd.DatetimeIndex([])
    import holidays

    code, _, region = country.upper().partition("-")
    try:
        return pd.DatetimeIndex(list(holidays.country_holidays(code, region or None, years)))
    except NotImplementedError:
        raise TouchlineError(f'No holidays are known for "{country}". Use a code such as KR, JP or GB-ENG.') from None
