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
from ..season import Rules
from ..season.rules.stages import MAX_MEETINGS
from .value import League, checked_name

MAX_LISTED_TEAMS = 60
_AUTUMN = 7  # the month from which a season is taken to run into the next year


class Schedule(NamedTuple):
    meetings: int = 2  # of each pair
    start: datetime.date | None = None  # of the first round; None for a list without dates
    days_apart: int = 7


def league_of_teams(name: str, teams: Sequence[str], season: str, schedule: Schedule = Schedule()) -> League:  # noqa: B008
    """A new league, with every fixture of its first season and no result."""
    names = _checked_teams(teams)
    file = _fixture_list(names, checked_name(season, "season"), schedule)
    matches = examine(file, skip_bad_lines=True).matches
    if misread := sorted(set(names) - set(matches.teams)):
        raise TouchlineError(f"{listed(misread)} would not be read as the name of a team. Add a word to it.")
    league = League(checked_name(name, "league"), (file,))
    if schedule.meetings > 1:
        return league
    once = replace(Rules.standard(len(names)), meetings=1)  # or it would be taken for half of a season
    return replace(league, rules={(None, matches.seasons[0]): once})


def season_from(start: datetime.date) -> str:
    """The usual name of a season that begins on this day."""
    return winter_label(start.year) if start.month >= _AUTUMN else str(start.year)


def _fixture_list(teams: Sequence[str], season: str, schedule: Schedule) -> File:
    if not 1 <= schedule.meetings <= MAX_MEETINGS:
        raise TouchlineError(f"Each pair must meet from 1 to {MAX_MEETINGS} times.")
    rows = [
        (season, number, teams[home], teams[away])
        for number, pairs in enumerate(round_robin(len(teams), schedule.meetings), 1)
        for home, away in pairs
    ]
    frame = pd.DataFrame(rows, columns=["Season", "Round", "Home team", "Away team"])
    if schedule.start:
        days = pd.to_timedelta((frame["Round"] - 1) * schedule.days_apart, "D")
        frame.insert(2, "Date", pd.Timestamp(schedule.start) + days)
    return File("Fixture list", frame.to_csv(index=False).encode("utf-8-sig"))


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


def _checked_teams(teams: Sequence[str]) -> list[str]:
    names = [checked_name(team, "team") for team in teams if team.strip()]
    if not 2 <= len(names) <= MAX_LISTED_TEAMS:
        raise TouchlineError(f"List from 2 to {MAX_LISTED_TEAMS} teams, one on each line.")
    uses = Counter(map(fold, names))
    if twice := [name for name in names if uses[fold(name)] > 1]:
        raise TouchlineError(f"{twice[0]} is listed twice.")
    return names
