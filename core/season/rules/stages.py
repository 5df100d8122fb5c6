"""The stages of a competition, as data: tables and knockout rounds. docs/formats.md describes every field."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from ...basics import TouchlineError

TIE_BREAKS = {
    "fewest_played": "Fewest matches played",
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
    "head_to_head_again": "Head-to-head again among those still level",
    "rounding": "Points before rounding",
    "earlier_place": "Place before the split",
    "by_hand": "The order set by hand",
}
CARRIES = ("nothing", "all", "half rounded down", "half rounded up")
PER_MATCH, WITHOUT_THE_BOTTOM = COMPARISONS = ("per match", "without the bottom")
PAIRINGS = ("bracket", "seeded", "pots", "draw")
VENUES = ("first", "higher", "neutral")
DECIDERS = ("away goals", "extra time", "higher place")
PRIZES = ("", "title", "promotion", "relegation", "europe")
_ROUNDS = {1: "Final", 2: "Semi-final", 4: "Quarter-final"}

# Each limit is several times the most that a real competition uses.
MAX_MEETINGS = 24
MAX_GROUPS = 50
MAX_LEGS = 7
MAX_ENTRANTS = 512


def require(holds: bool, message: str) -> None:
    if not holds:
        raise TouchlineError(message)


def require_choice(value: str, choices: Collection[str], what: str) -> None:
    require(value in choices, f'"{value}" is not a {what}. Choose from: {", ".join(filter(None, choices))}.')


def require_tie_breaks(names: tuple[str, ...]) -> None:
    for name in names:
        require_choice(name, TIE_BREAKS, "tie-break")
    require(len(set(names)) == len(names), "A tie-break is listed twice.")


def require_meetings(meetings: int) -> None:
    require(0 <= meetings <= MAX_MEETINGS, f"Each pair can meet from 0 to {MAX_MEETINGS} times.")


@dataclass(frozen=True)
class Group:
    """A group, a conference, or one part of a league that has split."""

    name: str
    teams: tuple[str, ...] = ()  # in the first stage, some or all of its teams, for data that name no groups
    entrants: tuple[str, ...] = ()  # in a later stage, the placings that lead to it
    meetings: int = 1  # of each pair, in a later stage
    carry: str = "nothing"  # the points brought from the table before

    def __post_init__(self) -> None:
        require(bool(self.name.strip()), "A group needs a name.")
        require_meetings(self.meetings)
        require_choice(self.carry, CARRIES, "way to carry points")


@dataclass(frozen=True)
class Table:
    """A stage that is ranked by points, as one table or in groups."""

    name: str = "League"
    groups: tuple[Group, ...] = ()
    matches: int = 0  # how many each team plays, where that is no round-robin
    tie_breaks: tuple[str, ...] | None = None  # None for those of the rules
    unequal_groups: str = PER_MATCH  # how teams of groups that differ in size are compared
    kind: Literal["table"] = "table"

    def __post_init__(self) -> None:
        require(len(self.groups) <= MAX_GROUPS, f"A stage can have at most {MAX_GROUPS} groups.")
        require(len({group.name for group in self.groups}) == len(self.groups), "Two groups have the same name.")
        require(0 <= self.matches <= MAX_ENTRANTS, f"A team can play from 0 to {MAX_ENTRANTS} matches in a stage.")
        require_tie_breaks(self.tie_breaks or ())
        require_choice(self.unequal_groups, COMPARISONS, "way to compare unequal groups")

    @property
    def is_split(self) -> bool:
        """Whether it continues the table before it, with its groups one above another."""
        return any(group.carry != "nothing" for group in self.groups)


@dataclass(frozen=True)
class Gap:
    """The team in the `higher` place finishes more than `points` ahead of the one in the `lower`."""

    higher: int
    lower: int
    points: int

    def __post_init__(self) -> None:
        in_order = self.higher < self.lower and self.higher * self.lower > 0
        require(in_order, "A gap lies between a higher place and a lower one, both from the top or from the bottom.")
        require(0 <= self.points <= MAX_ENTRANTS, f"A gap can be from 0 to {MAX_ENTRANTS} points.")


@dataclass(frozen=True)
class Knockout:
    """One round of ties."""

    name: str
    entrants: tuple[str, ...] = ("winners",)
    teams: tuple[str, ...] = ()  # those that enter the competition here, by name
    pairing: str = "bracket"
    byes: int = 0
    legs: int = 1
    best_of: bool = False  # the legs are a series of matches, each with a winner
    venue: str = "first"  # who is at home in the last leg
    deciders: tuple[str, ...] = ("extra time",)  # of a level tie, in order, before penalties
    prize: str = ""  # what the winners get or, if it is relegation, the losers
    allocations: tuple[str, ...] = ()  # which group's team fills each pooled slot, for each set that may qualify
    called_off: Gap | None = None  # with this gap, the higher teams go through without playing
    hosts: tuple[str, ...] | None = None  # those still at home in this round; None for all of them
    kind: Literal["knockout"] = "knockout"

    def __post_init__(self) -> None:
        require_choice(self.pairing, PAIRINGS, "way to pair teams")
        require_choice(self.venue, VENUES, "venue")
        require_choice(self.prize, PRIZES, "prize")
        for decider in self.deciders:
            require_choice(decider, DECIDERS, "way to decide a level tie")
        require(self.deciders.count("extra time") < 2, "A tie can have extra time only once.")
        require(1 <= self.legs <= MAX_LEGS, f"A tie can have from 1 to {MAX_LEGS} legs.")
        require(not self.best_of or self.legs % 2 == 1, "A best-of series needs an odd number of matches.")
        require(0 <= self.byes <= MAX_ENTRANTS, f"A round can have from 0 to {MAX_ENTRANTS} byes.")
        require(len(self.entrants) <= MAX_ENTRANTS, f"A round can have at most {MAX_ENTRANTS} entrants.")

    @property
    def sure_legs(self) -> int:
        """How many matches a tie needs, however they end."""
        return self.legs // 2 + 1 if self.best_of else self.legs

    @property
    def is_for_losers(self) -> bool:
        """Whether it is a match for third place, or the like."""
        return bool(self.entrants) and all("loser" in entrant for entrant in self.entrants)


Stage = Table | Knockout


def round_name(ties: int) -> str:
    return _ROUNDS.get(ties, f"Round of {2 * ties}")
