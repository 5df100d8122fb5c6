"""Ratings of players or whole teams, and the day from which each may be used."""

import re

import numpy as np
import pandas as pd

from ...basics import DATA, Floats, Ints, TouchlineError
from ...basics.vocabulary import key
from ...clubs.index import TeamIndex
from ...keys import SeasonLabel
from ...reading.cells import per_value
from ...reading.files import Source
from ...reading.side import Columns

TEAM_RATINGS = DATA / "premier-league-ratings.csv"
LINES = ("Goalkeeper", "Defence", "Midfield", "Attack")

# A position's first match here is its line. Wingers count as attackers, and wing-backs as defenders.
_POSITIONS = (
    r"g|keeper",
    r"d(?!m|efensivemid)|[lrc]+w?b$|sw|.*back",
    r"[lrc]*[adw]?m|.*mid",
    r"[afsw]|[lrc][fsw]|.*(ward|wing)",
)
# A season's ratings may have been taken at its end, and 2019/20 ran until 2 August.
_SEASON_OVER = "08-03"


def read_ratings(source: Source) -> pd.DataFrame:
    """One row a rating: `known`, `club`, `player`, `full_name`, `person`, `line`, `rating` and `best`.

    `known` is the first day, counted from 1970, on which it may be used. `player` is empty for a whole team's rating.
    `attrs["notices"]` tells of any lines that were left out.
    """
    columns = Columns(source, "ratings")
    player, full_name = columns.text("player"), columns.text("full_name")
    player = player.where(player != "", full_name)
    parts = ["rating"] if "player" in columns else ["rating", "attack", "midfield", "defence"]
    ratings = pd.DataFrame(
        {
            "known": _known_from(columns),
            "club": columns.text("club"),
            "player": player,
            "full_name": full_name.where(full_name != "", player),
            "person": columns.text("id"),
            "line": lines_of(columns.text("position")),
            "rating": columns.numbers("rating"),
            "best": np.fmax.reduce([columns.numbers(part) for part in parts]),
        }
    )
    ratings["person"] = ratings.person.where(ratings.person != "", ratings.full_name)
    ratings = ratings[~columns.skipped]
    ratings.attrs["notices"] = columns.notices
    if ratings.rating.isna().all():
        raise TouchlineError("Every rating in the ratings file is blank.")
    return ratings.dropna(subset="rating").sort_values("known", kind="stable", ignore_index=True)


def lines_of(positions: pd.Series) -> Ints:
    """Each position's index in `LINES`, or -1. Of several positions, the first counts."""

    def line(text: str) -> int:
        first = key(re.split(r"[,/;]", text)[0])
        return next((index for index, pattern in enumerate(_POSITIONS) if re.match(pattern, first)), -1)

    return per_value(positions, line, int)


def squad_ratings(ratings: pd.DataFrame, teams: tuple[str, ...]) -> tuple[Ints, Floats]:
    """The days on which ratings change, and (days + 1, teams, 2): each squad's mean and best, before and from each.

    Both are measured from the average club of their edition, as editions differ in scale. NaN means never yet rated.
    """
    squads = ratings.groupby(["known", "club"]).agg(
        mean=("rating", "mean"), best=("best", "max"), size=("best", "size")
    )
    # A player or two out on loan do not make a squad.
    squads = squads[squads["size"] >= squads["size"].groupby("known").transform("max") / 4].drop(columns="size")
    days = squads.index.unique("known").to_numpy()
    values = np.full((len(days) + 1, len(teams), 2), np.nan)
    latest = squads.iloc[:0].droplevel("known")
    for index, day in enumerate(days, 1):
        edition = squads.loc[day]
        latest = edition if len(edition) > len(latest) / 2 else edition.combine_first(latest)
        values[index] = values[index - 1]
        clubs = TeamIndex(latest.index).pair_off(teams)
        values[index, [teams.index(team) for team in clubs]] = (latest - latest.mean()).loc[list(clubs.values())]
    return days, values


def _known_from(columns: Columns) -> Ints:
    if "date" in columns:
        return columns.days("date") + 1
    name = "season_end_year" if "season_end_year" in columns else "season"
    columns.require(name, cause="needs a season or a date column, so that no match is forecast from later ratings")
    year = per_value(columns.text(name), lambda text: SeasonLabel.parse(text).year)
    columns.refuse(np.isnan(year), name, "is not a season like 2019/20")
    # A season called only "2019" may be 2019/20, so it is taken to end in the next year.
    end = pd.Series(year).fillna(1970).astype(int) + (name == "season")
    return (end.astype(str) + f"-{_SEASON_OVER}").to_numpy(str).astype("datetime64[D]").astype(int)
