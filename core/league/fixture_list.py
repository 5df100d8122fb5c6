"""Drawing up a season's fixtures from a list of teams."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from ..basics import TouchlineError
from ..basics.text import fold, listed
from ..keys import winter_label
from ..reading import File, examine
from ..season import Rules, Season
from ..season.rules.stages import MAX_ENTRANTS, MAX_MEETINGS, Knockout, Stage, Table
from ..snapshot import snapshot
from .draws import BY_LOT, Draw, Pair, first_ties, into_groups
from .value import League, checked_name

MAX_LISTED_TEAMS = 60  # of a league, or of groups
FILE_NAME = "Fixture list"
_AUTUMN = 7  # the month from which a season is taken to run into the next year

type Row = dict[str, object]


class Schedule(NamedTuple):
    meetings: int = 2  # of each pair, in a table
    start: datetime.date | None = None  # of the first round; None for a list without dates
    days_apart: int = 7
    free_days: tuple[datetime.date, ...] = ()  # a round that would fall on one moves to the next usual day

    def days(self, rounds: int) -> list[datetime.date]:
        """The dates of the first so many rounds."""
        if not self.start:
            return []
        usual = (
            self.start + datetime.timedelta(turn * self.days_apart) for turn in range(rounds + len(self.free_days))
        )
        return [day for day in usual if day not in self.free_days][:rounds]


def league_of_teams(
    name: str,
    teams: Sequence[str],
    season: str,
    schedule: Schedule = Schedule(),  # noqa: B008
    rules: Rules | None = None,
    draw: Draw = BY_LOT,
) -> League:
    """A new league, with every fixture of its first stage and no result. Without `rules` it is one table."""
    first = rules.stages[0] if rules else Table()
    names = checked_teams(teams, MAX_ENTRANTS if isinstance(first, Knockout) else MAX_LISTED_TEAMS)
    rows = _first_round(names, first, draw) if isinstance(first, Knockout) else _rounds(names, first, schedule, draw)
    file = _fixture_list(rows, checked_name(season, "season"), schedule)
    matches = examine(file, skip_bad_lines=True).matches
    if misread := sorted(set(names) - set(matches.teams)):
        raise TouchlineError(f"{listed(misread)} would not be read as the name of a team. Add a word to it.")
    league = League(checked_name(name, "league"), (file,))
    if not rules and schedule.meetings > 1:  # a single round-robin would be taken for half of a season
        return league
    rules = replace(rules or Rules.standard(len(names)), meetings=schedule.meetings if first.kind == "table" else None)
    Season.of(snapshot(matches), rules)
    return replace(league, rules={(None, matches.seasons[0]): rules})


def rounds_needed(teams: int, first: Stage, meetings: int) -> int:
    """How many days the fixtures of a first stage take."""
    if isinstance(first, Knockout):
        return first.legs
    largest = -(-teams // _groups_in(first))
    return meetings * (largest - 1 + largest % 2)


def fits_fixtures(rules: Rules, season: Season) -> bool:
    """Whether the fixtures that were drawn up for a season can also be the first stage of these rules."""
    first, drawn_for = rules.stages[0], season.stages[0].stage
    if isinstance(first, Knockout):
        return isinstance(drawn_for, Knockout) and first.legs == drawn_for.legs
    has_room = rules.meetings is None or rules.meetings >= season.meetings
    return isinstance(drawn_for, Table) and _groups_in(first) == _groups_in(drawn_for) and has_room


def season_from(start: datetime.date) -> str:
    """The usual name of a season that begins on this day."""
    return winter_label(start.year) if start.month >= _AUTUMN else str(start.year)


def is_one_table(stage: Stage) -> bool:
    """Whether a first stage is drawn up as one round-robin, with no draw to make."""
    return isinstance(stage, Table) and _groups_in(stage) == 1


def _groups_in(stage: Table) -> int:
    """How many round-robins a table is drawn up as. Conferences, whose teams meet each other's, are one."""
    return len(stage.groups) if stage.groups and not stage.matches else 1


def _rounds(teams: Sequence[str], stage: Table, schedule: Schedule, draw: Draw) -> list[Row]:
    if not 1 <= schedule.meetings <= MAX_MEETINGS:
        raise TouchlineError(f"Each pair must meet from 1 to {MAX_MEETINGS} times.")
    groups = {"": list(teams)}
    if (count := _groups_in(stage)) > 1:
        groups = dict(zip((group.name for group in stage.groups), into_groups(teams, count, draw), strict=True))
    return [
        {"Day": number, "Round": number, "Group": group or None, "Home team": own[home], "Away team": own[away]}
        for group, own in groups.items()
        for number, pairs in enumerate(round_robin(len(own), schedule.meetings), 1)
        for home, away in pairs
    ]


def _first_round(teams: Sequence[str], stage: Knockout, draw: Draw) -> list[Row]:
    if stage.byes >= len(teams) or (len(teams) - stage.byes) % 2:
        raise TouchlineError(f"{len(teams)} teams, with {stage.byes} byes, cannot be paired.")
    ties = first_ties(teams, stage.byes, draw)
    playing = {team for tie in ties for team in tie}
    matches = [(day, sides) for tie in ties for day, sides in enumerate(legs_of(tie, stage), 1)]
    byes = [(1, (team, "Bye")) for team in teams if team not in playing]
    about = {"Stage": stage.name, "Knockout": "yes", "Neutral": "yes" if stage.venue == "neutral" else None}
    return [{"Day": day, **about, "Home team": home, "Away team": away} for day, (home, away) in matches + byes]


def legs_of(tie: Pair, stage: Knockout) -> list[Pair]:
    """The home and away teams of each match that a tie is sure to need."""
    return [(tie[leg % 2], tie[1 - leg % 2]) for leg in range(stage.sure_legs)]


def _fixture_list(rows: list[Row], season: str, schedule: Schedule) -> File:
    frame = pd.DataFrame(rows).dropna(axis=1, how="all").sort_values("Day", kind="stable")
    frame.insert(0, "Season", season)
    day = frame.pop("Day")
    if days := schedule.days(day.max()):
        frame.insert(2, "Date", [days[number - 1] for number in day])
    return File(FILE_NAME, frame.to_csv(index=False).encode("utf-8-sig"))


def round_robin(teams: int, meetings: int) -> list[list[tuple[int, int]]]:
    """Each round's home and away sides, by de Werra's canonical schedule. With an odd number, one team rests.

    Within each series of meetings a team is at home and away by turns but for one break at most, which is the fewest
    possible. The next series has the same rounds with the venues swapped. It starts from the second round, so that
    nobody is at home, or away, three times running.
    """
    circle = teams - 1 + teams % 2  # the others turn about the last team, which is a rest where the number is odd
    series = []
    for turn in range(circle):
        pairs = [(turn, circle) if turn % 2 else (circle, turn)] if circle < teams else []
        for step in range(1, circle // 2 + 1):
            ahead, behind = (turn + step) % circle, (turn - step) % circle
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        series.append(pairs)
    swapped = [[(away, home) for home, away in pairs] for pairs in series[1:] + series[:1]]
    return [pairs for number in range(meetings) for pairs in (swapped if number % 2 else series)]


def checked_teams(teams: Sequence[str], most: int = MAX_ENTRANTS) -> list[str]:
    names = [checked_name(team, "team") for team in teams if team.strip()]
    if not 2 <= len(names) <= most:
        raise TouchlineError(f"List from 2 to {most} teams, one on each line.")
    uses = Counter(map(fold, names))
    if twice := [name for name in names if uses[fold(name)] > 1]:
        raise TouchlineError(f"{twice[0]} is listed twice.")
    return names
