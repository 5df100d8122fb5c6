"""Matches that the user has typed or corrected, laid over those that were read."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..basics import Ints, TouchlineError
from ..keys import MatchKey
from ..matches import MAX_GOALS, Matches
from ..reading.limits import MAX_NAME
from ..reading.merge.repairs import NO_SCORES
from ..reading.times import kick_off_of

Score = tuple[int, int]

PLAYED, AWARDED, BOTH_LOSE = "played", "awarded", "double forfeit"
FIXTURE, POSTPONED, REMOVED = "fixture", "postponed", "removed"
WITH_SCORE = (PLAYED, AWARDED)
STATUSES = (*WITH_SCORE, BOTH_LOSE, FIXTURE, POSTPONED, REMOVED)
NOT_LISTED = -1
_BESIDE_THE_SCORE = ("shots", "on_target", "xg", "attendance")


class Entry(NamedTuple):
    """What the user says of one match, and what the files said of it at the time."""

    match: MatchKey
    goals: Score | None = None
    status: str = PLAYED
    date: datetime.date | None = None  # where it is not the files'
    shoot_out: int | None = None  # the side that won it: 0 for home, 1 for away
    tie: str | None = None  # for a match that the files lack: its round, if it is a cup tie or play-off
    neutral: bool = False  # likewise
    listed_on: datetime.date | None = None
    listed_goals: Score | None = None
    extra_time: bool = False  # the goals are those after it, or after overtime
    stage: str = ""  # for a match that the files lack, in a table after the first: that table's name
    kick_off: str | None = None  # as `Matches` has it, where it is not the files'
    ground: str | None = None  # likewise

    @property
    def ending(self) -> tuple[object, ...]:
        """All that the table takes from it."""
        return self.goals, self.status, self.shoot_out, self.extra_time

    def checked(self) -> Entry:
        name = f"{self.match.home} v {self.match.away}"
        if self.match.home == self.match.away:
            raise TouchlineError(f"{name}: a team cannot play itself.")
        if self.status not in STATUSES:
            raise TouchlineError(f"{name}: the status must be one of: {', '.join(STATUSES)}.")
        if (self.goals is not None) != (self.status in WITH_SCORE):
            raise TouchlineError(f"{name}: a match has a score if it was played or awarded, and not otherwise.")
        if not all(0 <= goals <= MAX_GOALS for goals in self.goals or ()):
            raise TouchlineError(f"{name}: goals must be whole numbers from 0 to {MAX_GOALS}.")
        if self.kick_off and kick_off_of(self.kick_off) != self.kick_off:
            raise TouchlineError(f"{name}: write the kick-off like 15:00.")
        if len(self.ground or "") > MAX_NAME:
            raise TouchlineError(f"{name}: the name of a ground can have at most {MAX_NAME} characters.")
        return self

    def gives_way_to(self, listed_goals: Score | None) -> bool:
        """A match that was only put off or moved takes the result that the files have gained since."""
        return self.status in (FIXTURE, POSTPONED) and listed_goals not in (None, self.listed_goals)


def score_of(matches: Matches, row: int) -> Score | None:
    """At the last whistle."""
    if row == NOT_LISTED or not matches.played[row]:
        return None
    home, away = (matches.goals if np.isnan(matches.after_extra_time[0, row]) else matches.after_extra_time)[:, row]
    return int(home), int(away)


def rows_by_key(matches: Matches, seasons: Collection[str]) -> dict[MatchKey, int]:
    """The row of each of a league's own matches in these seasons."""
    wanted = [index for index, season in enumerate(matches.seasons) if season in seasons]
    rows = np.flatnonzero(np.isin(matches.season, wanted) & ~matches.in_history)
    return dict(zip(matches[rows].match_keys(), rows.tolist(), strict=True))


def with_entries(matches: Matches, entries: Sequence[Entry]) -> Matches:
    """The matches with each entry in the place of its own, or added. Their competitions and seasons must be here."""
    if not entries:
        return matches
    matches = matches.with_teams(matches.teams, more=[team for entry in entries for team in sides_of(entry)])
    listed = rows_by_key(matches, {entry.match.season for entry in entries})
    unlisted = [entry for entry in entries if entry.match not in listed]
    listed |= {entry.match: len(matches) + place for place, entry in enumerate(unlisted)}
    matches = _with_fixtures(matches, unlisted) if unlisted else matches
    by_row = {listed[entry.match]: entry for entry in entries}
    in_force = {row: entry for row, entry in by_row.items() if not entry.gives_way_to(score_of(matches, row))}
    removed = [row for row, entry in in_force.items() if entry.status == REMOVED]
    matches = replace(matches, notices=tuple(notice for notice in matches.notices if notice != NO_SCORES))
    matches = _with_early_walkovers(_overwritten(matches, in_force), in_force)
    return _in_order(matches[~np.isin(np.arange(len(matches)), removed)])


def sides_of(entry: Entry) -> tuple[str, str]:
    return entry.match.home, entry.match.away


def _with_fixtures(matches: Matches, entries: Sequence[Entry]) -> Matches:
    """The matches, followed by a fixture for each entry. A league's takes its home team's stage and group."""
    team_index = {team: place for place, team in enumerate(matches.teams)}
    sides = np.array([[team_index[team] for team in sides_of(entry)] for entry in entries]).T
    models = [_model_row(matches, entry, home) for entry, home in zip(entries, sides[0].tolist(), strict=True)]
    like = matches[np.array(models)]
    is_tie = np.array([entry.tie is not None for entry in entries])
    is_later = is_tie | [bool(entry.stage) for entry in entries]
    labels = np.where(is_later, [entry.tie or entry.stage for entry in entries], np.array(matches.stages)[like.stage])
    stages = tuple(dict.fromkeys([*matches.stages, *labels.tolist()]))
    groups = tuple(dict.fromkeys([*matches.groups, ""])) if is_later.any() else matches.groups
    added = replace(
        matches.between(sides),
        competition=like.competition,
        season=like.season,
        stage=np.array([stages.index(label) for label in labels]),
        group=np.where(is_later, groups.index("") if "" in groups else 0, like.group),
        place=like.place,
        knockout=is_tie,
        neutral=np.array([entry.neutral for entry in entries]),
        meeting=np.array([entry.match.meeting for entry in entries]),
        row=len(matches.other) + np.arange(len(entries)),
    )
    other = matches.other.reindex(range(len(matches.other) + len(entries)))
    return replace(matches + added, stages=stages, groups=groups, other=other)


def _model_row(matches: Matches, entry: Entry, home: int) -> int:
    """The home team's latest league match of the entry's season or, failing that, the season's latest match."""
    in_competition = matches.competition == matches.competitions.index(entry.match.competition)
    in_season = matches.season == matches.seasons.index(entry.match.season)
    rows = np.flatnonzero(in_competition & in_season & ~matches.in_history)
    own = rows[(matches.sides[:, rows] == home).any(0) & ~matches.knockout[rows]]
    return int((own if len(own) else rows)[-1])


def _overwritten(matches: Matches, entries: dict[int, Entry]) -> Matches:
    """Where an entry agrees with the files, their score after 90 minutes and their other figures stay."""
    differs = np.zeros(len(matches), bool)
    differs[[row for row, entry in entries.items() if entry.goals != score_of(matches, row)]] = True
    was_played = np.zeros(len(matches), bool)
    was_played[[row for row, entry in entries.items() if entry.status == PLAYED]] = True
    blank = matches.hide(differs)
    corrected = differs & was_played & matches.played  # a slip in the score does not undo the match's other figures
    kept: dict[str, Any] = {
        name: np.where(corrected, getattr(matches, name), getattr(blank, name)) for name in _BESIDE_THE_SCORE
    }
    goals, date, shoot_out = blank.goals.copy(), blank.date.copy(), blank.shoot_out.copy()
    awarded, both_lose = blank.awarded.copy(), blank.double_forfeit.copy()
    extra_time, kick_off, ground = blank.extra_time.copy(), blank.kick_off.copy(), blank.ground.copy()
    for row, entry in entries.items():
        if entry.status == BOTH_LOSE:
            goals[:, row] = 0
        elif entry.goals and differs[row]:
            goals[:, row] = entry.goals
        if entry.shoot_out is not None:
            shoot_out[row] = entry.shoot_out
        extra_time[row] = entry.extra_time
        if entry.kick_off is not None:
            kick_off[row] = entry.kick_off
        if entry.ground is not None:
            ground[row] = entry.ground
        if entry.date:
            date[row] = entry.date
        elif entry.status == POSTPONED:
            date[row] = "NaT"
        awarded[row], both_lose[row] = entry.status in (AWARDED, BOTH_LOSE), entry.status == BOTH_LOSE
    blank = replace(blank, goals=goals, date=date, shoot_out=shoot_out, extra_time=extra_time)
    return replace(blank, awarded=awarded, double_forfeit=both_lose, kick_off=kick_off, ground=ground, **kept)


def _with_early_walkovers(matches: Matches, entries: dict[int, Entry]) -> Matches:
    """A match that is awarded before its turn counts from the latest result, so that the season does not skip to it."""
    date = matches.date.copy()
    for row in (row for row in entries if matches.awarded[row]):
        same = (matches.season == matches.season[row]) & (matches.competition == matches.competition[row])
        season = matches[same & ~matches.in_history]
        latest = season.results.latest_day
        skipped = season.date[~season.played & ~(season.date <= latest) & (season.date < date[row])]
        if len(skipped):
            date[row] = skipped.min() if np.isnat(latest) else latest
    return replace(matches, date=date)


def _in_order(matches: Matches) -> Matches:
    """As `Matches` promises: by date and then home team, or season by season where there are no dates."""
    if not len(matches):
        raise TouchlineError("Every match has been removed.")
    if not matches.dated:
        return matches[np.argsort(matches.season, kind="stable")]
    by_home: Ints = np.where(np.isnat(matches.date), len(matches.teams), matches.sides[0])
    return matches[np.lexsort((by_home, matches.season, matches.day))]
