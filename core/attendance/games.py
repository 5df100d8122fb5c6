"""The table of games that every crowd model takes. Apart from `crowd`, its inputs are all known before the day."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..matches import Matches
from ..names import find
from ..types import Bools
from . import columns
from .columns import COLUMN
from .days import Period, calendar, country_of
from .grounds import reasons_to_set_aside
from .standing import standing

MIN_CROWDS = 10


@dataclass(frozen=True)
class Settings:
    country: str | None = None  # whose holidays to use, such as KR or GB-ENG; "" for none, None to go by the script
    periods: tuple[Period, ...] = ()
    derbies: tuple[tuple[str, str], ...] = ()  # beyond the teams that share a ground or a city
    columns: tuple[str, ...] = ()  # the file's own columns to learn from


@dataclass(frozen=True, eq=False)
class Games:
    table: pd.DataFrame  # one row a game, in date order; `crowd` is NaN where there is none to learn from
    set_aside: pd.DataFrame  # date, home, away, crowd, reason
    settings: Settings

    @cached_property
    def counted(self) -> pd.DataFrame:
        return self.table[self.table.crowd.notna()]

    @property
    def fixtures(self) -> pd.DataFrame:
        return self.table[~self.table.played]

    @cached_property
    def teams(self) -> list[str]:
        return sorted({*self.table.home.unique(), *self.table.away.unique()})

    def pairing(self, home: str, away: str, day: date | None = None) -> pd.DataFrame:
        """The one-row table for a game between two teams on a day, which by default follows the last crowd by a week.

        A game that the file lists keeps its venue and columns. Any other is at the home team's ground of the time.
        """
        table = self.table
        home, away = (self.teams[find(name, self.teams, "team")] for name in (home, away))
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
        game = game.drop(columns=["crowd", "margin", *(name for name in game if name.startswith(COLUMN))])
        game["away_town"] = table.town[table.home == away].max()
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
    if settings.country is None and matches.dated:
        settings = replace(settings, country=country_of(matches))
    rivals = [[matches.teams[find(name, matches.teams, "team")] for name in pair] for pair in settings.derbies]
    settings = replace(settings, derbies=tuple((one, other) for one, other in rivals))
    table = _facts(matches)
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
        }
    )
    return table.assign(**_places(table, extras, matches.neutral))


def _places(table: pd.DataFrame, extras: pd.DataFrame, neutral: Bools) -> dict[str, pd.Series]:
    """Each game's venue and stated capacity, and the usual ground, league and town of its teams."""
    named = columns.text(extras, "venue")
    own = named.mask(neutral).groupby(table.home).ffill().groupby(table.home).bfill().fillna(table.home)
    venue = named.fillna(own.mask(neutral, "Neutral ground"))
    ground = _usual(own, table.home)
    town = _usual(columns.text(extras, "city").mask(neutral), table.home).fillna(ground)
    stated = columns.numbers(columns.text(extras, "capacity"))
    return {
        "venue": venue,
        "stated": stated.where(stated > 0).groupby(venue).ffill(),
        "ground": ground,
        "league": _usual(table.competition, ground),
        "town": town,
        "away_town": table.away.map(town.groupby(table.home).first()),
    }


def _usual(values: pd.Series, by: pd.Series) -> pd.Series:
    """For each row, the commonest of the known `values` among the rows that share its `by`."""
    pairs = pd.DataFrame({"by": by, "value": values}).value_counts().reset_index()
    return by.map(pairs.drop_duplicates("by").set_index("by").value).astype(values.dtype)


def _with_inputs(table: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    first = table.home < table.away
    pair = [table.season, table.home.where(first, table.away), table.away.where(first, table.home)]
    derby = table.town == table.away_town
    for rivals in settings.derbies:
        derby |= table.home.isin(rivals) & table.away.isin(rivals)
    return table.assign(
        derby=derby,
        meeting=table.groupby(pair).cumcount() + 1,
        opener=table.groupby(["season", "home"]).cumcount() == 0,
        **calendar(table.date, settings.country, settings.periods),
        **standing(table),
    )
