"""A season's matches as lines to type scores on: what the files list, what was typed, and what is still to come."""

import datetime
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ..keys import MatchKey, meeting_meant
from ..matches import Matches
from ..season.infer.rounds import INFERRED, rounds_of
from ..snapshot import CutOff
from .entries import AWARDED, BOTH_LOSE, FIXTURE, PLAYED, POSTPONED, REMOVED, Entry, Score, score_of

_LIVE = datetime.timedelta(75)  # a season with a result this recent is being played now


class Line(NamedTuple):
    listed: Entry | None  # the match as the files have it
    typed: Entry | None
    blank: Entry  # the match with nothing known of it

    @property
    def match(self) -> MatchKey:
        return self.blank.match

    @property
    def listed_goals(self) -> Score | None:
        return self.listed.goals if self.listed else None

    @property
    def now(self) -> Entry:
        """What counts, with its date, time and ground."""
        typed, blank = self.typed, self.blank
        if not typed or typed.gives_way_to(self.listed_goals):
            return self.listed or blank
        return typed._replace(
            date=typed.date or (None if typed.status == POSTPONED else blank.date),
            kick_off=blank.kick_off if typed.kick_off is None else typed.kick_off,
            ground=blank.ground if typed.ground is None else typed.ground,
        )

    @property
    def is_to_play(self) -> bool:
        return self.now.status in (FIXTURE, POSTPONED)

    @property
    def is_disputed(self) -> bool:
        """Whether the files have a result that differs, and that the user had not seen when typing."""
        if not self.typed or self.typed.gives_way_to(self.listed_goals):
            return False
        return self.listed_goals not in (None, self.typed.goals, self.typed.listed_goals)

    def entry(
        self,
        goals: Score | None,
        status: str,
        date: datetime.date | None = None,
        shoot_out: int | None = None,
        extra_time: bool = False,
    ) -> Entry:
        """What to keep when the user says this of the match."""
        listed_on = self.listed.date if self.listed else None
        moved_to = None if date == listed_on else date
        entry = self.blank._replace(
            goals=goals, status=status, date=moved_to, shoot_out=shoot_out, extra_time=extra_time
        )
        entry = entry._replace(listed_on=listed_on, listed_goals=self.listed_goals)
        return self.held_at(entry, self.now.kick_off or "", self.now.ground or "")

    def held_at(self, entry: Entry, kick_off: str, ground: str) -> Entry:
        """One of its entries with this time and ground, which it keeps only where they are not the files'."""
        listed = self.listed or Entry(self.match)
        return entry._replace(
            kick_off=None if kick_off == (listed.kick_off or "") else kick_off,
            ground=None if ground == (listed.ground or "") else ground,
        ).checked()


@dataclass(frozen=True, eq=False)
class Listing:
    """One season as the files have it, which no typed score changes."""

    matches: dict[MatchKey, Entry]
    rounds: dict[str, list[MatchKey]]  # by label, in order of play
    dated: bool
    with_byes: Sequence[str] = ()

    @classmethod
    def of(cls, season: Matches, with_byes: Sequence[str] = ()) -> Self:
        names = season.match_keys()
        fixtures = season.hide(np.ones(len(season), bool))
        rounds = rounds_of(fixtures[:0], fixtures, np.zeros(len(season), bool))
        by_round = {one.label: [names[row] for row in one.rows] for one in (*rounds.coming, *rounds.unscheduled)}
        labelled = {label.replace("Coming round", "Round"): names for label, names in by_round.items()}
        return cls(
            {name: as_entry(season, row, name) for row, name in enumerate(names)}, labelled, season.dated, with_byes
        )


class LaterStage(NamedTuple):
    """A knockout round with its ties' matches, or a table after the first with those that the files lack."""

    name: str
    matches: list[MatchKey]
    finished: bool


@dataclass(frozen=True, eq=False)
class Scorebook:
    competition: str  # of a match that is added
    season: str
    listing: Listing
    lines: Mapping[MatchKey, Line]
    stages: Sequence[LaterStage] = ()

    @classmethod
    def of(
        cls,
        campaign: tuple[str, str],
        listing: Listing,
        entries: Iterable[Entry],
        to_come: Iterable[Entry],
        stages: Sequence[LaterStage] = (),
    ) -> Self:
        """`to_come` are the fixtures that the format calls for and nothing lists."""
        typed = {entry.match: entry for entry in entries}
        lines = {name: Line(listed, typed.get(name), _blank(listed)) for name, listed in listing.matches.items()}
        for name, entry in typed.items():
            lines.setdefault(name, Line(None, entry, _blank(entry)._replace(date=None)))
        for fixture in to_come:
            lines[fixture.match] = Line(None, None, fixture)
        return cls(*campaign, listing, lines, stages)

    @cached_property
    def rounds(self) -> dict[str, list[Line]]:
        """No line changes its round or its place when a score is typed on it."""
        staged = {name for stage in self.stages for name in stage.matches}
        unlisted = sorted(self.lines.keys() - self.listing.matches.keys())
        rounds = {
            label: [name for name in names if name not in staged]
            for label, names in (self.listing.rounds | {INFERRED: unlisted}).items()
        }
        for stage in self.stages:
            rounds[stage.name] = [*rounds.pop(stage.name, []), *stage.matches]
        return {label: [self.lines[name] for name in names] for label, names in rounds.items() if names}

    @property
    def round_in_hand(self) -> str:
        """The first with a fixture, from that of the latest result on. Failing that, the last."""
        labels, over = list(self.rounds), {stage.name for stage in self.stages if stage.finished}
        statuses = {label: Counter(line.now.status for line in lines) for label, lines in self.rounds.items()}
        begun = [label for label, seen in statuses.items() if seen[PLAYED] > seen[FIXTURE] and label != INFERRED]
        from_latest = labels[labels.index(begun[-1]) :] if begun else labels
        return next((label for label in from_latest if statuses[label][FIXTURE] and label not in over), labels[-1])

    def round_of(self, match: MatchKey) -> str:
        return next(label for label, lines in self.rounds.items() if any(line.match == match for line in lines))

    @cached_property
    def teams(self) -> list[str]:
        return sorted({*self.listing.with_byes, *(team for name in self.lines for team in (name.home, name.away))})

    @property
    def disputed(self) -> list[Line]:
        return [line for line in self.lines.values() if line.is_disputed]

    @property
    def usual_date(self) -> datetime.date | None:
        """For a result of a match that has none: today, if the season is dated and is being played now."""
        days = [line.now.date for line in self.lines.values() if line.now.goals and line.now.date]
        today = CutOff().today
        return today if days and max(days) <= today <= max(days) + _LIVE else None

    def of_pairing(self, home: str, away: str) -> list[Line]:
        lines = (line for name, line in self.lines.items() if (name.home, name.away) == (home, away))
        return [line for line in lines if line.now.status != REMOVED]

    def another(self, home: str, away: str, beside: Sequence[MatchKey] = ()) -> Line:
        """A line for one more meeting of these teams."""
        name = MatchKey(self.competition, self.season, home, away).first_free({*self.lines, *beside})
        return Line(None, None, Entry(name, None, FIXTURE))

    def line_for(self, home: str, away: str, date: datetime.date | None) -> Line:
        """The pairing's match of that day, or else its next. Failing those, its latest or, given a date, one more."""
        lines = self.of_pairing(home, away)
        meant = meeting_meant([line.now.date for line in lines], [line.is_to_play for line in lines], date)
        if meant is not None:
            return lines[meant]
        return lines[-1] if lines and not date else self.another(home, away)

    def to_keep(self, line: Line, entry: Entry) -> Entry | None:
        """What the league keeps when this is typed on a line: nothing, if it says only what the files do."""
        if entry.goals and line.is_to_play and not (entry.date or line.now.date):
            entry = entry._replace(date=self.usual_date)
        is_same = line.listed is not None and entry.ending == line.listed.ending
        is_moved = (entry.date, entry.kick_off, entry.ground) != (None, None, None)
        is_unlisted = not line.listed and entry.status == REMOVED
        return None if is_unlisted or (is_same and not is_moved) else entry


def as_entry(matches: Matches, row: int, name: MatchKey) -> Entry:
    """One of the matches, as if it had been typed."""
    goals = score_of(matches, row)
    status = BOTH_LOSE if matches.double_forfeit[row] else AWARDED if matches.awarded[row] else PLAYED
    shoot_out = matches.shoot_out[row]
    return Entry(
        name,
        None if status == BOTH_LOSE else goals,
        status if goals else FIXTURE,
        matches.date[row].item(),
        None if np.isnan(shoot_out) else int(shoot_out),
        matches.stages[matches.stage[row]] if matches.knockout[row] else None,
        bool(matches.neutral[row]),
        extra_time=bool(matches.extra_time[row]),
        kick_off=matches.kick_off[row] or None,
        ground=matches.ground[row] or None,
    )


def _blank(entry: Entry) -> Entry:
    return entry._replace(
        goals=None, status=FIXTURE, shoot_out=None, extra_time=False, listed_on=None, listed_goals=None
    )
