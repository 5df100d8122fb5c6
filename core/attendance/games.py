"""The table of games that every crowd model takes. Apart from `crowd`, its inputs are all known before the day."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd

from ..basics import Bools, Ints, TouchlineError
from ..clubs.index import TeamIndex
from ..matches import Matches
from . import columns, parsing
from .columns import COLUMN
from .days import Period, calendar
from .grounds import reasons_to_set_aside
from .standing import standing

MIN_CROWDS = 10
MAX_CROWDS = 100_000
MAX_HOSTS = 500  # home teams with a crowd
MAX_INPUTS = 20  # of the file's own columns


@dataclass(frozen=True)
class Settings:
    country: str = ""  # whose weekend and public holidays to use, such as KR or GB-ENG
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

    @property
    def coming(self) -> pd.DataFrame:
        """The fixtures, without the postponed ones that still have their old dates."""
        return self.fixtures[self.fixtures.day >= self.table.day[self.table.played].max()]

    @cached_property
    def teams(self) -> list[str]:
        return sorted({*self.table.home.unique(), *self.table.away.unique()})

    def pairing(self, home: str, away: str, day: date | None = None) -> pd.DataFrame:
        """The one-row table for a game between two teams on a day, which by default follows the last crowd by a week.

        A game that the file lists keeps its venue and columns. Any other is at the home team's ground of the time.
        """
        home, away = map(TeamIndex(self.teams).resolve, (home, away))
        if home == away:
            raise TouchlineError("A team cannot play itself. Choose two different teams.")
        table = self.table
        day_number = self.counted.day.max() + 7 if day is None else np.datetime64(day, "D").astype(int)
        listed = table[(table.home == home) & (table.away == away) & (table.day == day_number)]
        if len(listed):
            return listed.head(1)
        game = _unlisted_game(table, home, away, day_number)
        earlier = table[(table.season == game.season.item()) & (table.day < day_number)]
        return _with_inputs(pd.concat([earlier, game], ignore_index=True), self.settings).tail(1)


def _unlisted_game(table: pd.DataFrame, home: str, away: str, day: int) -> pd.DataFrame:
    """One row of facts, with the venue and competition that are usual among the home team's nearest games."""
    hosted = table[table.home == home]
    if hosted.empty:
        raise TouchlineError(f"{home} have no home game in the data, so there is nothing to go on.")
    days_apart = abs(hosted.day.to_numpy() - day)
    nearest = hosted.iloc[np.argsort(days_apart, kind="stable")].head(MIN_CROWDS)
    games_alike = nearest.groupby(["venue", "competition"]).venue.transform("size")
    usual = nearest.iloc[[games_alike.argmax()]]

    latest_row = max(table.day.searchsorted(day, "right") - 1, 0)
    unknown = ["crowd", "margin", *(name for name in table if name.startswith(COLUMN))]
    return usual.drop(columns=unknown).assign(
        away=away,
        away_town=table.town[table.home == away].max(),
        day=day,
        date=usual.date.where(usual.date.isna(), pd.Timestamp(day, unit="D")),
        season=table.season.iloc[latest_row],
        played=False,
        knockout=False,
    )


def has_crowds(matches: Matches) -> bool:
    return bool((matches.attendance > 0).any())


def commonest_pairs(matches: Matches, most: int = 1_000) -> list[tuple[str, str]]:
    """The pairs of teams that meet most often, in order of name."""
    first, second = matches.names(np.sort(matches.sides, axis=0))
    meetings = pd.DataFrame({"first": first, "second": second}).value_counts()
    return sorted(meetings.index[:most])


def prepare(matches: Matches, settings: Settings | None = None) -> Games:
    """Work out each game's inputs, and set aside the crowds that would mislead a model."""
    settings = settings or Settings()
    if not has_crowds(matches):
        raise TouchlineError(
            "There are no crowds to learn from. Add a column called Attendance, or point at yours: under Columns on "
            "the Your data page, or with --column attendance=HEADER."
        )
    _check_size(matches, settings)
    if not matches.dated and (settings.country or settings.periods):
        raise TouchlineError("These games have no dates, so holidays and special periods cannot be used.")
    settings = replace(settings, derbies=tuple(_as_listed(pair, matches.teams) for pair in settings.derbies))
    table = _facts(matches)
    for name, values in columns.chosen(matches, settings.columns).items():
        table[COLUMN + name] = values
    reasons = reasons_to_set_aside(table)
    misleading = reasons != ""
    set_aside = table.assign(reason=reasons).loc[misleading, ["date", "home", "away", "crowd", "reason"]]
    table["crowd"] = table.crowd.mask(misleading)
    if (count := table.crowd.count()) < MIN_CROWDS:
        raise TouchlineError(f"Crowd forecasts need at least {MIN_CROWDS} games with a crowd, and there are {count}.")
    return Games(_with_inputs(table, settings), set_aside, settings)


def _check_size(matches: Matches, settings: Settings) -> None:
    hosts = matches.sides[0, matches.attendance > 0]
    fewer_games = "Choose one competition, or leave out the older seasons."
    sizes = {
        "games with a crowd": (len(hosts), MAX_CROWDS, fewer_games),
        "home teams": (len(np.unique(hosts)), MAX_HOSTS, fewer_games),
        "of the file's columns": (len(settings.columns), MAX_INPUTS, "Keep those that matter most."),
    }
    for what, (size, limit, remedy) in sizes.items():
        if size > limit:
            raise TouchlineError(f"Crowd forecasts take up to {limit:,} {what}, and there are {size:,}. {remedy}")


def _as_listed(pair: tuple[str, str], teams: tuple[str, ...]) -> tuple[str, str]:
    one, other = map(TeamIndex(teams).resolve, pair)
    return one, other


def _facts(matches: Matches) -> pd.DataFrame:
    """Who plays whom, when and where. Undated games are taken to come in weekly rounds, in the order of the file."""
    home, away = matches.names(matches.sides)
    _, rounds = np.unique(matches.week, return_inverse=True)
    day = matches.day if matches.dated else 7 * rounds
    table = pd.DataFrame(
        {
            "date": matches.date,
            "day": day,
            "season": matches.season,
            "competition": matches.competition,
            "knockout": matches.knockout,
            "home": home,
            "away": away,
            "played": _played(matches, day),
            "margin": matches.goals[0] - matches.goals[1],
            "crowd": matches.attendance,
        }
    )
    return table.assign(**_places(table, matches.extras, matches.neutral))


def _played(matches: Matches, day: Ints) -> Bools:
    """Whether each game is no longer to be played. Where a season gives no scores, an earlier day's game is past."""
    season_has_scores = np.isin(matches.season, matches.season[matches.played])
    is_past = day < day[matches.took_place].max()
    return matches.took_place | matches.expunged | (is_past & ~season_has_scores)


def _places(table: pd.DataFrame, extras: pd.DataFrame, neutral: Bools) -> dict[str, pd.Series]:
    """Each game's venue and stated capacity, and the usual ground, league and town of its teams."""
    named_venue = parsing.text(extras, "venue")
    home_venue = named_venue.mask(neutral).groupby(table.home).ffill()
    home_venue = home_venue.groupby(table.home).bfill().fillna(table.home)
    venue = named_venue.fillna(home_venue.mask(neutral, "Neutral ground"))
    ground = _usual(home_venue, table.home)
    city = parsing.text(extras, "city").mask(neutral)
    town = _usual(city, table.home).fillna(ground)
    capacity = parsing.numbers(parsing.text(extras, "capacity"))
    return {
        "venue": venue,
        "stated_capacity": capacity.where(capacity > 0).groupby(venue).ffill(),
        "ground": ground,
        "league": _usual(table.competition, ground),
        "town": town,
        "away_town": table.away.map(town.groupby(table.home).first()),
    }


def _usual(values: pd.Series, by: pd.Series) -> pd.Series:
    """For each row, the commonest of the known `values` among the rows that share its `by`."""
    commonest_first = pd.DataFrame({"by": by, "value": values}).value_counts().reset_index()
    commonest = commonest_first.drop_duplicates("by").set_index("by").value
    return by.map(commonest).astype(values.dtype)


def _with_inputs(table: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """The facts, with the inputs that follow from them."""
    in_order = table.home < table.away
    first_team = table.home.where(in_order, table.away)
    second_team = table.away.where(in_order, table.home)
    derby = table.town == table.away_town
    for rivals in settings.derbies:
        derby |= table.home.isin(rivals) & table.away.isin(rivals)
    return table.assign(
        derby=derby,
        meeting=table.groupby([table.season, first_team, second_team]).cumcount() + 1,
        opener=table.groupby(["season", "home"]).cumcount() == 0,
        **calendar(table.date, settings.country, settings.periods),
        **standing(table),
    )
