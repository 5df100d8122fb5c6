"""Line-ups, joined to the events' players and to ratings, as position slots that change through a match."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..columns import Columns
from ..errors import TouchlineError
from ..pre_match.squads.players import Editions, Roster
from ..pre_match.squads.ratings import lines_of
from ..reading import Source
from ..types import Floats, Ints
from .events import GOAL, MATCH_HEADERS, RED, SUB, YELLOW, Events, locate

SLOTS = (2, 9, 11, 7)  # for each line: 29 in all
_FIRST_SLOT = np.cumsum((0, *SLOTS)).tolist()
_MIDFIELD = 2
_UNRATED = 0.25  # an unrated player is mostly young or newly promoted, so takes this quantile of the oldest ratings
_NO_RATINGS = 70.0
_HEADERS = MATCH_HEADERS | {"position": ("pos", "line"), "starter": ("started", "starting", "is_starter")}
_STARTS = dict.fromkeys(("", "1", "true", "yes", "y", "starter", "start"), 1)
_STARTS |= dict.fromkeys(("0", "false", "no", "n", "sub", "substitute", "bench"), 0)
_SIDE = ["match", "side"]


@dataclass(frozen=True, eq=False)
class Lineups:
    events: pd.DataFrame  # the events' table, with players spelt as in the line-ups, and the `line` of each or -1
    players: (
        pd.DataFrame
    )  # match, side, player, starter, line, rating, person; `found` is exact, fuzzy or empty; `rated`

    @property
    def notices(self) -> tuple[str, ...]:
        starters = self.players[self.players.starter]
        lined_up = f"{starters.match.nunique():,} matches have line-ups."
        if not (starters.found != "").any():
            return (f"{lined_up} None of their players is in a file of player ratings, so all count alike.",)
        exact, fuzzy = ((starters.found == how).mean() for how in ("exact", "fuzzy"))
        return (
            f"{lined_up} {exact + fuzzy:.1%} of their starters were matched "
            f"to the ratings by name and club ({exact:.1%} exactly and {fuzzy:.1%} by a close spelling), and "
            f"{starters.rated.mean():.1%} had a rating from before the match.",
        )

    def slots(self, count: int, moments: Floats) -> Floats:
        """(matches, moments, 2, 29, 3): each slot's rating / 100, cards (a half for a yellow) and goals.

        Starters fill their line's slots, best first, and a substitute takes the next. Whoever leaves has a rating of 0.
        """
        changes = np.zeros((count, len(moments) + 1, 2, sum(SLOTS), 3), np.float32)
        players = self.players.sort_values(["line", "rating"], ascending=[True, False], kind="stable")
        about = {(match, side, name): rest for match, side, name, *rest in _tuples(players, "player", "line", "rating")}
        seats: dict[tuple[int, int], dict[int, str]] = {}
        playing: dict[tuple[int, int, str], int] = {}

        def enter(match: int, step: int, side: int, name: str, line: int, rating: float) -> None:
            taken = seats.setdefault((match, side), {})
            wanted = (slot % sum(SLOTS) for slot in range(_FIRST_SLOT[line], _FIRST_SLOT[line] + sum(SLOTS)))
            if (slot := next((slot for slot in wanted if slot not in taken), None)) is not None:
                taken[slot], playing[match, side, name] = name, slot
                changes[match, step, side, slot, 0] += rating / 100

        for match, side, *player in _tuples(players[players.starter], "player", "line", "rating"):
            enter(match, 0, side, *player)
        events = self.events.assign(step=np.searchsorted(moments, self.events.when))
        for match, side, step, kind, name, joining in _tuples(events, "step", "kind", "player", "player_in"):
            if name and (slot := playing.get((match, side, name))) is not None:
                history = changes[match, :, side, slot]
                history[step, 1:] += (kind == YELLOW) / 2 + (kind == RED), kind == GOAL
                if kind in (RED, SUB):
                    history[step, 0] -= history[:, 0].sum()
            if kind == SUB and (match, side, joining) in about and (match, side, joining) not in playing:
                enter(match, step, side, joining, *about[match, side, joining])
        return changes.cumsum(1)[:, :-1]


def read_lineups(source: Source, events: Events, ratings: pd.DataFrame | None = None) -> Lineups:
    """Read one player a row. A blank position takes the line in the ratings, or else midfield."""
    columns = Columns(source, "line-ups", _HEADERS)
    columns.require("side", "player")
    match, side = locate(columns, events.matches)
    starter = columns.codes("starter", _STARTS)
    columns.refuse(starter < 0, "starter", "is not 1 or 0")
    listed = pd.DataFrame({"match": match, "side": side, "player": columns.text("player"), "starter": starter == 1})
    listed = listed.assign(line=lines_of(columns.text("position")))[match >= 0]
    if listed.groupby(_SIDE).starter.sum().median() != 11:
        raise TouchlineError("Most line-ups do not have 11 starters. Add a starter column, with 0 for the substitutes.")
    table = events.table.assign(**{name: _respelt(name, listed, events) for name in ("player", "player_in")})
    joining = table[(table.kind == SUB) & (table.player_in != "") & table.match.isin(listed.match)]
    joining = joining[_SIDE].assign(player=joining.player_in, starter=False, line=-1)
    players = pd.concat([listed, joining], ignore_index=True)
    players = _rate(players[~players.duplicated([*_SIDE, "player"]) | (players.player == "")], events, ratings)
    lines = players.loc[players.player != "", [*_SIDE, "player", "line"]]
    table = table.merge(lines, how="left").fillna({"line": -1}).astype({"line": int})
    return Lineups(table, players)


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


def _tuples(table: pd.DataFrame, *columns: str) -> "zip[tuple]":
    return zip(*(table[name].tolist() for name in (*_SIDE, *columns)), strict=True)
