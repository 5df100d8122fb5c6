"""A competition's rules, as data. docs/league-rules.md describes every field."""

import datetime
from dataclasses import dataclass, replace
from typing import Self

from ...basics.text import NUMBER_WORDS
from ...matches import MAX_GOALS
from .sources import read_sources
from .stages import Knockout, Stage, Table, require, require_choice, require_meetings, require_tie_breaks

ZONE_KINDS = ("title", "europe", "promotion", "play-off", "relegation play-off", "relegation", "other")
EUROPE = "Europe"  # the zone of every European place, which a play-off for Europe adds its winner to
INFERRED = "Inferred"  # the name of rules whose stages were worked out from the data

# Each limit is several times the most that a real league uses.
MAX_POINTS = 10
MAX_ZONES = 12
MAX_STAGES = 24
MAX_DEDUCTION = 200
MAX_PLACE = 1_000_000  # people write a large place to mean the bottom


@dataclass(frozen=True)
class Zone:
    """Finishing places from `first` to `last`. A negative place counts from the bottom, so -1 is last."""

    name: str
    first: int
    last: int
    kind: str = "other"
    note: str = ""  # for a help tip: what else its places depend on

    def __post_init__(self) -> None:
        require(bool(self.name.strip()), "A zone needs a name.")
        require_choice(self.kind, ZONE_KINDS, "kind of zone")
        require(self.first * self.last != 0, f'The zone "{self.name}" has a place 0. The top is 1 and the bottom -1.')
        require(max(abs(self.first), abs(self.last)) <= MAX_PLACE, f'The zone "{self.name}" lies beyond any table.')
        in_order = self.first <= self.last if self.first * self.last > 0 else self.first > 0
        require(in_order, f'The zone "{self.name}" ends above its first place.')

    def places(self, teams: int) -> range:
        """The zone's rows in a table of `teams`, counted from 0."""
        first, last = (place - 1 if place > 0 else teams + place for place in (self.first, self.last))
        return range(max(first, 0), min(last + 1, teams))

    def or_beyond(self, teams: int) -> Zone:
        """A mid-table zone with all the places above it, or below it if it is one to avoid.

        The chance of the zone alone misleads, since a team leaves it both by winning and by losing.
        """
        places = self.places(teams)
        if places.start == 0 or places.stop == teams:
            return self
        if "relegation" in self.kind:
            return Zone(f"{self.name} or worse", places.start + 1, -1, self.kind, self.note)
        return Zone(f"{self.name} or better", 1, places.stop, self.kind, self.note)


@dataclass(frozen=True)
class Deduction:
    """Points taken from a team, or given back if negative. It counts from `date` on."""

    team: str
    points: int
    season: str = ""  # empty for whichever season is on show
    date: datetime.date | None = None
    after_split: bool = False  # so never halved. One that is dated after the regular season need not say it

    def __post_init__(self) -> None:
        require(abs(self.points) <= MAX_DEDUCTION, f"A deduction can be at most {MAX_DEDUCTION} points.")


@dataclass(frozen=True)
class Award:
    """A result set by the league, such as a walkover. `date` picks the match where the pairing has several."""

    home: str
    away: str
    home_goals: int
    away_goals: int
    season: str = ""
    date: datetime.date | None = None
    double_forfeit: bool = False  # a defeat for both, whatever the goals

    def __post_init__(self) -> None:
        valid = all(0 <= goals <= MAX_GOALS for goals in (self.home_goals, self.away_goals))
        require(valid, f"An awarded score must be from 0 to {MAX_GOALS} goals.")


@dataclass(frozen=True)
class Withdrawal:
    """A team that has left the league. Its results are struck out, unless they stand."""

    team: str
    results_stand: bool = False
    goals: int = 0  # where they stand, its other matches are lost by this many to nil; with 0 they are not played
    season: str = ""
    date: datetime.date | None = None

    def __post_init__(self) -> None:
        require(0 <= self.goals <= MAX_GOALS, f"An awarded score must be from 0 to {MAX_GOALS} goals.")


@dataclass(frozen=True)
class Host:
    """A team that is at home in a tournament on neutral grounds."""

    team: str
    grounds: tuple[str, ...] = ()  # where there are several hosts, words from the names of this one's


@dataclass(frozen=True)
class Rules:
    name: str = "Standard"
    win: int = 3
    draw: int = 1
    loss: int = 0
    overtime_win: int | None = None  # with these two, no match is drawn: it goes to overtime or a shoot-out
    overtime_loss: int | None = None
    tie_breaks: tuple[str, ...] = ("goal_difference", "goals_for", "head_to_head_points")
    head_to_head_waits: bool = False  # until the level teams have played all their matches against each other
    order: tuple[str, ...] = ()  # set by hand, for teams that stay level
    meetings: int | None = None  # of each pair in the first stage; 0 for the listed matches only, None to infer
    stages: tuple[Stage, ...] = (Table(),)
    zones: tuple[Zone, ...] = (Zone("Title", 1, 1, "title"),)  # of the league's final table, or of each group
    neutral: bool = False  # whether only the hosts are ever at home
    hosts: tuple[Host, ...] = ()
    deductions: tuple[Deduction, ...] = ()
    awards: tuple[Award, ...] = ()
    withdrawals: tuple[Withdrawal, ...] = ()
    preset: str = ""  # which real competition this is, whatever it is called
    play_off_if_level: tuple[int, ...] = ()  # places whose team plays off with the next, if they end level on points

    def __post_init__(self) -> None:
        require(
            0 <= self.loss <= self.draw <= self.win <= MAX_POINTS and self.loss < self.win,
            f"Points must be from 0 to {MAX_POINTS}, with most for a win and fewest for a loss.",
        )
        if self.overtime_win is None or self.overtime_loss is None:
            require(self.overtime_win == self.overtime_loss, "Give the points for both a win and a loss in overtime.")
        else:
            in_order = self.loss <= self.overtime_loss <= self.overtime_win <= self.win
            require(in_order, "Points for overtime must lie between those for a loss and for a win.")
        require_tie_breaks(self.tie_breaks)
        has_next = all(place not in (0, -1) and abs(place) <= MAX_PLACE for place in self.play_off_if_level)
        require(has_next, "A play-off between level teams needs a place with another below it.")
        require(len(self.play_off_if_level) <= MAX_ZONES, f"At most {MAX_ZONES} places can be played off.")
        require_meetings(self.meetings or 0)
        require(len(self.zones) <= MAX_ZONES, f"There can be at most {MAX_ZONES} zones.")
        require(len({zone.name for zone in self.zones}) == len(self.zones), "Two zones have the same name.")
        self._check_stages()

    def _check_stages(self) -> None:
        stages = self.stages
        require(0 < len(stages) <= MAX_STAGES, f"There must be from 1 to {MAX_STAGES} stages.")
        require(all(stage.name.strip() for stage in stages), "A stage needs a name.")
        require(len({stage.name for stage in stages}) == len(stages), "Two stages have the same name.")
        titles = [stage for stage in stages if isinstance(stage, Knockout) and stage.prize == "title"]
        by_place = any(zone.kind == "title" for zone in self.zones)
        require(len(titles) + by_place < 2, "The title can be won in only one way: by a place, or in one final.")
        for index, stage in enumerate(stages):
            if isinstance(stage, Knockout):
                read_sources(stage.entrants, stages[:index])
            elif index == 0:
                require(not stage.is_split, "The first stage has no points to carry.")
            else:
                has_entrants = bool(stage.groups) and all(group.entrants for group in stage.groups)
                require(has_entrants, f"{stage.name} needs groups, each with its entrants.")
                read_sources([text for group in stage.groups for text in group.entrants], stages[:index])
                if stage.is_split:
                    require(isinstance(stages[index - 1], Table), "A split must follow a table.")
                    require(bool(self.meetings), "A split needs the number of times that pairs meet before it.")

    def without_rulings(self) -> Self:
        """The rules without what is about one season's teams and matches."""
        return replace(self, deductions=(), awards=(), withdrawals=(), order=())

    @property
    def has_overtime(self) -> bool:
        return self.overtime_win is not None

    @property
    def results(self) -> list[tuple[int, int]]:
        """The points of both sides, for each way in which a match can end."""
        if self.overtime_win is None or self.overtime_loss is None:
            level = [(self.draw, self.draw)]
        else:
            level = [(self.overtime_win, self.overtime_loss), (self.overtime_loss, self.overtime_win)]
        return [(self.win, self.loss), *level, (self.loss, self.win)]

    @classmethod
    def standard(cls, teams: int) -> Self:
        """The commonest points and ties. The format is not known, so the zones claim no title and no relegation."""
        top = [Zone("Top four", 1, 4)] if teams >= 8 else []
        low = 3 if teams >= 16 else 2 if teams >= 8 else 1
        bottom = Zone(f"Bottom {NUMBER_WORDS[low]}" if low > 1 else "Last", -low, -1)
        return cls(zones=(Zone("First", 1, 1), *top, bottom))
