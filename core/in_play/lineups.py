"""Line-ups, joined to the events' players and to ratings."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..basics import Ints, TouchlineError
from ..basics.text import counted
from ..pre_match.squads.players import Editions, Roster
from ..pre_match.squads.ratings import lines_of
from ..reading.files import Source
from ..reading.side import Columns
from .events import SUB, Events, locate

_MIDFIELD = 2
_UNRATED = 0.25  # an unrated player is mostly young or newly promoted, so takes this quantile of the oldest ratings
_NO_RATINGS = 70.0
_SIDE = ["match", "side"]


@dataclass(frozen=True, eq=False)
class Lineups:
    events: pd.DataFrame  # the events' table, with players spelt as in the line-ups, and the `line` of each or -1
    # match, side, player, starter, line, rating, person, rated; and `found`, which is exact, fuzzy or empty
    players: pd.DataFrame
    left_out: tuple[str, ...] = ()  # notices of bad lines, in this file or in the ratings

    @property
    def notices(self) -> tuple[str, ...]:
        starters = self.players[self.players.starter]
        lined_up = f"There are line-ups for {counted(starters.match.nunique(), 'match', 'matches')}."
        if not (starters.found != "").any():
            return (
                f"{lined_up} None of their players is in a file of player ratings, so all count alike.",
                *self.left_out,
            )
        exact, fuzzy = ((starters.found == how).mean() for how in ("exact", "fuzzy"))
        return (
            f"{lined_up} {exact + fuzzy:.1%} of their starters were matched "
            f"to the ratings by name and club ({exact:.1%} exactly and {fuzzy:.1%} by a close spelling), and "
            f"{starters.rated.mean():.1%} had a rating from before the match.",
            *self.left_out,
        )


def read_lineups(source: Source, events: Events, ratings: pd.DataFrame | None = None) -> Lineups:
    """Read one player a row. A blank position takes the line in the ratings, or else midfield."""
    columns = Columns(source, "lineups")
    match, side = locate(columns, events.matches)
    starter = columns.codes("starter", "starts", "bench", "starter")
    columns.refuse(starter < 0, "starter", "is not 1 or 0")
    listed = pd.DataFrame({"match": match, "side": side, "player": columns.text("player"), "starter": starter == 1})
    listed = listed.assign(line=lines_of(columns.text("position")))[(match >= 0) & ~columns.skipped]
    if listed.groupby(_SIDE).starter.sum().median() != 11:
        raise TouchlineError("Most line-ups do not have 11 starters. Add a starter column, with 0 for the substitutes.")
    table = events.table.assign(**{name: _respelt(name, listed, events) for name in ("player", "player_in")})
    joining = table[(table.kind == SUB) & (table.player_in != "") & table.match.isin(listed.match)]
    joining = joining[_SIDE].assign(player=joining.player_in, starter=False, line=-1)
    players = pd.concat([listed, joining], ignore_index=True)
    players = _rate(players[~players.duplicated([*_SIDE, "player"]) | (players.player == "")], events, ratings)
    lines = players.loc[players.player != "", [*_SIDE, "player", "line"]]
    table = table.merge(lines, how="left").fillna({"line": -1}).astype({"line": int})
    return Lineups(table, players, columns.notices + (() if ratings is None else ratings.attrs.get("notices", ())))


def _respelt(column: str, listed: pd.DataFrame, events: Events) -> pd.Series:
    """The events' names as their side's line-ups spell them that season. Others stay as they are."""
    squads = listed.player.groupby(_squad(listed, events)).unique()
    names = events.table[column].to_numpy(object, copy=True)
    for squad, rows in events.table.groupby(_squad(events.table, events)).indices.items():
        if squad in squads.index:
            roster = Roster((name, name) for name in squads[squad])
            spelt = {name: roster.exactly(name) or roster.fuzzily(name) or name for name in set(names[rows])}
            names[rows] = [spelt[name] for name in names[rows]]
    return pd.Series(names, events.table.index, str)


def _rate(players: pd.DataFrame, events: Events, ratings: pd.DataFrame | None) -> pd.DataFrame:
    """Give each player the latest rating from before the match."""
    matches = events.matches
    players = players.assign(day=matches.day[players.match]).sort_values("day", kind="stable", ignore_index=True)
    if ratings is None or (ratings.player == "").all():
        return players.assign(
            line=players.line.replace(-1, _MIDFIELD), rating=_NO_RATINGS, person="", found="", rated=False
        )
    names, starter = players.player.to_numpy(object), players.starter.to_numpy()
    found, editions = np.full((len(players), 2), "", object), {}
    for squad, rows in players.groupby(_squad(players, events)).indices.items():
        season, team = divmod(squad, len(matches.teams))
        if season not in editions:
            editions[season] = Editions(ratings, *matches.day[matches.season == season][[0, -1]])
        starters, others = (sorted(set(names[rows[part]])) for part in (starter[rows], ~starter[rows]))
        people = editions[season].identify(matches.teams[team], starters, others)
        found[rows] = [people.get(name, ("", "")) for name in names[rows]]
    players = players.assign(person=pd.array(found[:, 0], "str"), found=found[:, 1])
    rated = ratings[ratings.player != ""]
    latest = pd.merge_asof(players[["day", "person"]], rated, left_on="day", right_on="known", by="person")
    line = players.line.where(players.line >= 0, latest.line.where(latest.line >= 0, _MIDFIELD)).astype(int)
    usual = rated.rating[rated.known == rated.known.min()].quantile(_UNRATED)
    return players.assign(line=line, rating=latest.rating.fillna(usual), rated=latest.rating.notna())


def _squad(table: pd.DataFrame, events: Events) -> Ints:
    """A number for each row's season and team."""
    matches = events.matches
    return matches.season[table.match] * len(matches.teams) + matches.sides[table.side, table.match]
