"""The one validated match table that every model, table and chart takes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from .basics import Bools, Dates, Floats, Ints, Texts, TouchlineError
from .keys import MatchKey, oldest_first

MAX_TEAMS = 2_000
MAX_GOALS = 200

# Each field of numbers, and the columns of a canonical frame that fill its rows.
NUMBERS = {
    "goals": ("home_goals", "away_goals"),
    "after_extra_time": ("home_goals_aet", "away_goals_aet"),
    "shots": ("home_shots", "away_shots"),
    "on_target": ("home_shots_on_target", "away_shots_on_target"),
    "xg": ("home_xg", "away_xg"),
    "odds": ("odds_home", "odds_draw", "odds_away"),
}
COUNTS = ("round", "leg", "shoot_out", "attendance")
FLAGS = ("neutral", "awarded", "knockout", "extra_time", "double_forfeit", "expunged", "in_history")
LABELS = ("season", "competition", "stage", "group")
TEXTS = ("kick_off", "ground")
COLUMNS = frozenset({"date", "home", "away", *LABELS, *TEXTS, *sum(NUMBERS.values(), ()), *COUNTS, *FLAGS})
_PLACES = ("country", "city", "venue")
_PER_MATCH = ("sides", "date", "place", "row", "meeting", *LABELS, *TEXTS, *NUMBERS, *COUNTS, *FLAGS)
_NUMBERS_AFTER_KICK_OFF = ("goals", "after_extra_time", "shoot_out", "shots", "on_target", "xg", "attendance")
_FLAGS_AFTER_KICK_OFF = ("awarded", "extra_time", "double_forfeit")


class Bye(NamedTuple):
    """A team that goes through a round of a cup without a tie. It may be in no match yet."""

    team: str
    competition: str
    season: str
    stage: str


@dataclass(frozen=True, eq=False, repr=False)
class Matches:
    """Results and fixtures, ordered by date and then home team, or by row where there are no dates.

    The last axis of every array runs over the matches, so `home, away = matches.sides`. NaN and NaT mean unknown.
    A selection, `matches[rows]`, keeps the name tuples, so an index means the same team in all of them.
    """

    teams: tuple[str, ...]
    seasons: tuple[str, ...]  # oldest first; ("",) where nothing names them
    competitions: tuple[str, ...]
    stages: tuple[str, ...]  # as the file names them, less any matchday, group or leg: "Finals, Round of 16"
    groups: tuple[str, ...]  # "Group A"
    places: tuple[str, ...]  # the country played in or, failing that, the town or the ground
    sides: Ints  # (2, n), into `teams`
    goals: Floats  # (2, n), after 90 minutes wherever the file gives that score; NaN for a fixture
    date: Dates  # in days
    kick_off: Texts  # "15:00" in local time, "13:00-06:00" where the source gives a zone, or ""
    ground: Texts
    season: Ints
    competition: Ints
    stage: Ints
    group: Ints
    place: Ints
    round: Floats
    leg: Floats
    neutral: Bools
    awarded: Bools  # a walkover or awarded result: it counts in the table and not in the fit
    knockout: Bools  # a cup tie or play-off: it counts in the fit and not in the table
    extra_time: Bools  # it went to extra time or overtime
    after_extra_time: Floats  # (2, n), the score at the end of extra time
    shoot_out: Floats  # the side that won it: 0 for home, 1 for away
    double_forfeit: Bools  # a defeat for both; also awarded, at 0-0
    expunged: Bools  # struck from the table, and never to be played again
    in_history: Bools  # only the models learn from it: it is in no table, list of fixtures or test
    shots: Floats  # (2, n)
    on_target: Floats  # (2, n)
    xg: Floats  # (2, n)
    odds: Floats  # (3, n), decimal: home, draw, away
    attendance: Floats
    meeting: Ints  # its number in its `MatchKey`, or 0 until a league lists it
    row: Ints  # into `other`
    other: pd.DataFrame  # the source's remaining columns; read them through `extras`
    notices: tuple[str, ...] = ()  # what the reader changed or set aside
    byes: tuple[Bye, ...] = ()

    @classmethod
    def from_frame(cls, frame: pd.DataFrame | Mapping[str, Any], notices: Sequence[str] = ()) -> Self:
        """Validate a frame or dict with the columns of `to_frame`. Only `home` and `away` are required."""
        if isinstance(frame, pd.DataFrame):
            frame = frame.reset_index(drop=True)
        n = len(frame["home"])
        if n == 0:
            raise TouchlineError("There are no matches.")

        def labels(name: str) -> tuple[Ints, Any]:
            return _numbered(np.asarray(frame[name])) if name in frame else (np.zeros(n, int), np.array([""], object))

        sides, teams = _numbered(np.concatenate([frame["home"], frame["away"]]))
        date = np.asarray(frame["date"], "datetime64[D]") if "date" in frame else np.full(n, "NaT", "datetime64[D]")
        season, seasons = _oldest_first(*labels("season"), date)
        competition, competitions = labels("competition")
        stage, stages = labels("stage")
        group, groups = labels("group")
        place, places = labels(
            next((name for place in _PLACES for name in frame if str(name).lower() == place), "venue")
        )
        by_home = np.where(np.isnat(date), len(teams), sides[:n])
        order = np.argsort((_days(date, season) * len(seasons) + season) * (len(teams) + 1) + by_home, kind="stable")

        def numbers(*names: str) -> Floats:
            if not any(name in frame for name in names):
                return np.broadcast_to(np.nan, (len(names), n))  # takes no memory
            return np.array([np.asarray(frame.get(name, np.full(n, np.nan)), float) for name in names]).take(order, 1)

        def texts(name: str) -> Texts:
            if name not in frame:
                return np.broadcast_to(np.array("", object), n)
            codes, distinct = labels(name)
            return distinct.take(codes.take(order))

        fields: dict[str, Any] = {name: numbers(*columns) for name, columns in NUMBERS.items()}
        fields |= {name: texts(name) for name in TEXTS}
        fields |= {name: numbers(name)[0] == 1 for name in FLAGS}
        fields |= {name: numbers(name)[0] for name in COUNTS}
        matches = cls(
            teams=tuple(teams),
            seasons=tuple(seasons),
            competitions=tuple(competitions),
            stages=tuple(stages),
            groups=tuple(groups),
            places=tuple(places),
            sides=sides.reshape(2, n).take(order, 1),
            date=date.take(order),
            season=season.take(order),
            competition=competition.take(order),
            stage=stage.take(order),
            group=group.take(order),
            place=place.take(order),
            meeting=np.zeros(n, int),
            row=order,
            other=pd.DataFrame({name: frame[name] for name in frame if name not in COLUMNS}, range(n), copy=False),
            notices=tuple(notices),
            **fields,
        )
        _validate(matches)
        return matches

    def __len__(self) -> int:
        return len(self.date)

    def __repr__(self) -> str:
        return f"<Matches: {self.played.sum()} played, {(~self.played).sum()} to play, {len(self.present)} teams>"

    def __getitem__(self, rows: Bools | Ints | slice) -> Self:
        if isinstance(rows, slice):
            return replace(self, **{name: getattr(self, name)[..., rows] for name in _PER_MATCH})
        if rows.dtype == bool and rows.all():
            return self
        index = np.flatnonzero(rows) if rows.dtype == bool else rows
        return replace(self, **{name: getattr(self, name).take(index, axis=-1) for name in _PER_MATCH})

    @cached_property
    def played(self) -> Bools:
        return ~np.isnan(self.goals[0])

    @property
    def took_place(self) -> Bools:
        """Has a score or a crowd. A list of crowds need not give scores."""
        return self.played | (self.attendance > 0)

    @property
    def results(self) -> Self:
        """The matches that a model may learn from: played, and decided on the pitch."""
        keep = self.played & ~self.awarded
        return self if keep.all() else self[keep]

    @property
    def own(self) -> Self:
        """The matches of the competition on show, without its history."""
        return self[~self.in_history] if self.in_history.any() else self

    @property
    def fixtures(self) -> Self:
        return self[~self.played]

    @property
    def outcome(self) -> Ints:
        """0 for a home win, 1 for a draw, 2 for an away win, and -1 for a fixture."""
        return np.where(self.played, 1 - np.sign(self.goals[0] - self.goals[1]), -1).astype(int)

    @property
    def final_goals(self) -> Floats:
        """The score at the last whistle, (2, n): with extra time and without a shoot-out."""
        return np.where(np.isnan(self.after_extra_time), self.goals, self.after_extra_time)

    @cached_property
    def present(self) -> Ints:
        """The teams that appear in these matches, as sorted indices."""
        return np.flatnonzero(np.bincount(self.sides.ravel(), minlength=len(self.teams)))

    @cached_property
    def dated(self) -> bool:
        return not np.isnat(self.date).all()

    @cached_property
    def day(self) -> Ints:
        """Days since 1970. An undated match takes its season's last day, so that it is never learnt from early."""
        return _days(self.date, self.season)

    @cached_property
    def latest_day(self) -> Any:
        """The date of the latest result, as a NumPy day, or NaT."""
        return np.fmax.reduce(self.date[self.played], initial=np.datetime64("NaT", "D"))

    @property
    def week(self) -> Ints:
        """A number that rises each Monday. Without dates it rises each round: a match for every two teams."""
        if self.dated:
            return (self.day + 3) // 7
        week = np.zeros(len(self), int)
        for season in np.unique(self.season):
            rows = np.flatnonzero(self.season == season)
            a_round = len(self[rows].present) // 2
            week[rows] = rows[0] + np.arange(len(rows)) // a_round
        return week

    @property
    def extras(self) -> pd.DataFrame:
        """The source's other columns, such as venue or weather, with one row for each match."""
        return self.other.iloc[self.row].reset_index(drop=True)

    def names(self, teams: Ints) -> Any:
        """The names of the given team indices, as an array of the same shape."""
        return np.array(self.teams, object)[teams]

    def with_teams(self, names: Sequence[str], more: Collection[str] = ()) -> Self:
        """The matches with these `names` for their teams, and room for `more`. Two that share a name become one."""
        teams = tuple(sorted({*names, *more}))
        _check_teams(teams)
        index, renamed = {team: place for place, team in enumerate(teams)}, dict(zip(self.teams, names, strict=True))
        byes = tuple(bye._replace(team=renamed[bye.team]) for bye in self.byes)
        return replace(self, teams=teams, sides=np.array([index[name] for name in names])[self.sides], byes=byes)

    def with_byes(self, byes: Sequence[Bye]) -> Self:
        return replace(self.with_teams(self.teams, [bye.team for bye in byes]), byes=tuple(byes)) if byes else self

    def with_meetings_numbered(self) -> Self:
        """The matches as a league's listing, in which each has a key."""
        pairing = pd.DataFrame(np.c_[self.in_history, self.competition, self.season, self.sides.T])
        return replace(self, meeting=pairing.groupby(list(pairing)).cumcount().to_numpy() + 1)

    def match_keys(self) -> list[MatchKey]:
        """The key of each match. One that no league lists has the meeting 0."""
        competitions = np.array(self.competitions, object)[self.competition]
        seasons = np.array(self.seasons, object)[self.season]
        return list(map(MatchKey, competitions, seasons, *self.names(self.sides), self.meeting.tolist(), strict=True))

    def award(self, rows: Bools, goals: Floats, both_lose: bool = False) -> Self:
        """Give these matches a score that was not played for. `goals` broadcasts to (2, n)."""
        blank = self.hide(rows)
        forfeited = blank.double_forfeit | (rows & both_lose)
        goals = np.where(rows, 0 if both_lose else goals, blank.goals)
        return replace(blank, goals=goals, awarded=blank.awarded | rows, double_forfeit=forfeited)

    def hide(self, rows: Bools) -> Self:
        """Turn the given matches into fixtures. Their odds stay, since those are known before kick-off."""
        hidden: dict[str, Any] = {name: getattr(self, name) & ~rows for name in _FLAGS_AFTER_KICK_OFF}
        hidden |= {name: np.where(rows, np.nan, getattr(self, name)) for name in _NUMBERS_AFTER_KICK_OFF}
        return replace(self, **hidden)

    def between(self, sides: Ints, neutral: bool = False) -> Self:
        """New undated fixtures between `sides`, (2, n), in the season and competition of the last match here.

        They also take its stage, group and place, so select the matches that they belong with first.
        """
        n = sides.shape[1]
        blank = self[np.full(n, -1)].hide(np.ones(n, bool))
        return replace(
            blank,
            sides=sides,
            date=np.full(n, "NaT", "datetime64[D]"),
            kick_off=np.full(n, "", object),
            ground=np.full(n, "", object),
            round=np.full(n, np.nan),
            leg=np.full(n, np.nan),
            odds=np.full((3, n), np.nan),
            neutral=np.full(n, neutral),
            knockout=np.zeros(n, bool),
            in_history=np.zeros(n, bool),
            expunged=np.zeros(n, bool),
            meeting=np.zeros(n, int),
            other=pd.DataFrame(index=self.other.index),
        )

    def __add__(self, more: Self) -> Self:
        """These matches followed by `more`, which must come from the same source."""
        joined: dict[str, Any] = {n: np.concatenate([getattr(self, n), getattr(more, n)], -1) for n in _PER_MATCH}
        return replace(self, **joined)

    def to_frame(self) -> pd.DataFrame:
        """One row a match: date, teams and goals, then every other canonical column that holds something."""
        home, away = self.names(self.sides)
        columns: dict[str, Any] = {"date": self.date, "home": home, "away": away}
        columns |= {name: pd.array(row, "Int64") for name, row in zip(NUMBERS["goals"], self.goals, strict=True)}
        for name, labels in zip(LABELS, (self.seasons, self.competitions, self.stages, self.groups), strict=True):
            if any(labels):
                columns[name] = np.array(labels, object)[getattr(self, name)]
        columns |= {name: getattr(self, name) for name in TEXTS if any(getattr(self, name))}
        numbers = {name: getattr(self, name) for name in COUNTS}
        for field in ("after_extra_time", "shots", "on_target", "xg", "odds"):
            numbers |= dict(zip(NUMBERS[field], getattr(self, field), strict=True))
        columns |= {name: pd.Series(row).convert_dtypes() for name, row in numbers.items() if not np.isnan(row).all()}
        columns |= {name: getattr(self, name) for name in FLAGS if getattr(self, name).any()}
        if any(self.stages):  # a stage's name does not say it: "Playoffs" may be a league's second phase
            columns["knockout"] = self.knockout
        return pd.DataFrame(columns)


def _days(date: Dates, season: Ints) -> Ints:
    undated = np.isnat(date)
    if not undated.any():
        return date.view(np.int64)
    last = pd.Series(date).groupby(season).max().ffill().bfill().fillna(pd.Timestamp(0))
    return np.where(undated, last.loc[season].to_numpy("datetime64[D]"), date).view(np.int64)


def _numbered(column: Any) -> tuple[Ints, Any]:
    """Each cell's index among the column's distinct texts, and those texts in order. An empty cell reads ""."""
    codes, distinct = pd.factorize(column)
    empty = [""] if (codes < 0).any() else []  # last, where the code -1 points
    texts, ranks = np.unique([*map(str, distinct.tolist()), *empty], return_inverse=True)
    return ranks.take(codes), texts.astype(object)


def _oldest_first(codes: Ints, labels: Any, date: Dates) -> tuple[Ints, Any]:
    """Renumber the seasons, oldest first."""
    first_days = np.full(len(labels), np.inf)
    np.minimum.at(first_days, codes, np.where(np.isnat(date), np.inf, date.view(np.int64)))
    as_listed = pd.unique(codes)
    order = as_listed[oldest_first(labels[as_listed], first_days[as_listed].tolist())]
    return np.argsort(order)[codes], labels[order]


def _check_teams(teams: Sequence[str]) -> None:
    if len(teams) > MAX_TEAMS:
        raise TouchlineError(f"There are {len(teams):,} teams, and the limit is {MAX_TEAMS:,}.")


def _validate(matches: Matches) -> None:
    _check_teams(matches.teams)
    goals, blank = matches.goals, np.isnan(matches.goals)
    faults = {
        "a team has no name": (matches.sides == 0).any(0) & (matches.teams[0] == ""),
        "a team plays itself": matches.sides[0] == matches.sides[1],
        "only one side has a score": blank[0] != blank[1],
        f"goals must be whole numbers from 0 to {MAX_GOALS}": (
            (goals < 0) | (goals > MAX_GOALS) | (goals > np.floor(goals))
        ).any(0),
    }
    for cause, rows in faults.items():
        if rows.any():
            raise TouchlineError(f"Match {matches.row[rows].min() + 1}: {cause}.")
