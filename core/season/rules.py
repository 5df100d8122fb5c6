"""A league's rules, as data. docs/league-rules.md describes every field."""

import datetime
from dataclasses import dataclass
from typing import Self

from ..errors import TouchlineError
from ..matches import MAX_GOALS

TIE_BREAKS = {
    "goal_difference": "Goal difference",
    "goals_for": "Goals scored",
    "goals_against": "Fewest goals conceded",
    "wins": "Wins",
    "away_wins": "Away wins",
    "away_goals": "Away goals",
    "head_to_head_points": "Head-to-head points",
    "head_to_head_goal_difference": "Head-to-head goal difference",
    "head_to_head_goals_for": "Head-to-head goals",
    "head_to_head_away_goals": "Head-to-head away goals",
}
ZONE_KINDS = ("title", "europe", "promotion", "play-off", "relegation play-off", "relegation", "other")

# Each limit is several times the most that a real league uses.
MAX_POINTS = 10
MAX_MEETINGS = 24
MAX_ZONES = 12
MAX_DEDUCTION = 200
MAX_PLACE = 1_000_000  # people write a large place to mean the bottom


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise TouchlineError(message)


@dataclass(frozen=True)
class Zone:
    """Finishing places from `first` to `last`. A negative place counts from the bottom, so -1 is last."""

    name: str
    first: int
    last: int
    kind: str = "other"

    def __post_init__(self) -> None:
        _require(bool(self.name.strip()), "A zone needs a name.")
        _require(self.kind in ZONE_KINDS, f'"{self.kind}" is not a kind of zone. Choose from: {", ".join(ZONE_KINDS)}.')
        _require(self.first * self.last != 0, f'The zone "{self.name}" has a place 0. The top is 1 and the bottom -1.')
        _require(max(abs(self.first), abs(self.last)) <= MAX_PLACE, f'The zone "{self.name}" lies beyond any table.')
        in_order = self.first <= self.last if self.first * self.last > 0 else self.first > 0
        _require(in_order, f'The zone "{self.name}" ends above its first place.')

    def places(self, teams: int) -> range:
        """The zone's rows in a table of `teams`, counted from 0."""
        first, last = (place - 1 if place > 0 else teams + place for place in (self.first, self.last))
        return range(max(first, 0), min(last + 1, teams))

    def or_beyond(self, teams: int) -> "Zone":
        """A mid-table zone with all the places above it, or below it if it is one to avoid.

        The chance of the zone alone misleads, since a team leaves it both by winning and by losing.
        """
        places = self.places(teams)
        if places.start == 0 or places.stop == teams:
            return self
        if "relegation" in self.kind:
            return Zone(f"{self.name} or worse", places.start + 1, -1, self.kind)
        return Zone(f"{self.name} or better", 1, places.stop, self.kind)


@dataclass(frozen=True)
class Deduction:
    """Points taken from a team, or given back if negative. It counts from `date` on."""

    team: str
    points: int
    season: str = ""  # empty for whichever season is on show
    date: datetime.date | None = None

    def __post_init__(self) -> None:
        _require(abs(self.points) <= MAX_DEDUCTION, f"A deduction can be at most {MAX_DEDUCTION} points.")


@dataclass(frozen=True)
class Award:
    """A result set by the league, such as a walkover. `date` picks the match where the pairing has several."""

    home: str
    away: str
    home_goals: int
    away_goals: int
    season: str = ""
    date: datetime.date | None = None

    def __post_init__(self) -> None:
        valid = all(0 <= goals <= MAX_GOALS for goals in (self.home_goals, self.away_goals))
        _require(valid, f"An awarded score must be from 0 to {MAX_GOALS} goals.")


@dataclass(frozen=True)
class Rules:
    name: str = "Standard"
    win: int = 3
    draw: int = 1
    loss: int = 0
    tie_breaks: tuple[str, ...] = ("goal_difference", "goals_for", "head_to_head_points")
    head_to_head_waits: bool = False  # until the level teams have played all their matches against each other
    meetings: int | None = None  # of each pair, before any split; 0 for the listed matches only, None to infer
    split: int = 0  # the size of the upper half, where the table splits and each half meets once more
    play_off_legs: int = 2  # in the semi-finals
    zones: tuple[Zone, ...] = (Zone("Title", 1, 1, "title"),)
    deductions: tuple[Deduction, ...] = ()
    awards: tuple[Award, ...] = ()

    def __post_init__(self) -> None:
        _require(
            0 <= self.loss <= self.draw <= self.win <= MAX_POINTS and self.loss < self.win,
            f"Points must be from 0 to {MAX_POINTS}, with most for a win and fewest for a loss.",
        )
        for name in self.tie_breaks:
            _require(name in TIE_BREAKS, f'"{name}" is not a tie-break. Choose from: {", ".join(TIE_BREAKS)}.')
        _require(len(set(self.tie_breaks)) == len(self.tie_breaks), "A tie-break is listed twice.")
        _require(0 <= (self.meetings or 0) <= MAX_MEETINGS, f"Each pair can meet from 0 to {MAX_MEETINGS} times.")
        _require(self.split >= 0, "The upper half of a split cannot have a negative number of teams.")
        _require(self.split <= MAX_PLACE, "The split lies beyond any table.")
        _require(not self.split or bool(self.meetings), "A split needs the number of times that pairs meet before it.")
        _require(self.play_off_legs in (1, 2), "Play-off semi-finals have 1 or 2 legs.")
        _require(0 < len(self.zones) <= MAX_ZONES, f"There must be from 1 to {MAX_ZONES} zones.")
        _require(len({zone.name for zone in self.zones}) == len(self.zones), "Two zones have the same name.")
        _require(sum(zone.kind == "play-off" for zone in self.zones) < 2, "Only one zone can be the play-offs.")

    @classmethod
    def standard(cls, teams: int) -> Self:
        """The commonest rules, with zones in proportion to the league."""
        top = [Zone("Top four", 1, 4)] if teams >= 8 else []
        down = 3 if teams >= 16 else 2 if teams >= 8 else 1
        return cls(zones=(*cls.zones, *top, Zone("Relegation", -down, -1, "relegation")))
