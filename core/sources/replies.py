"""Whether a reply is the league that was asked for. An error can read as a match, and a server can mix files up."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache

import numpy as np

from ..basics import TouchlineError
from ..clubs import aliases
from ..clubs.index import TeamIndex
from ..matches import Matches
from ..reading.answers import Answers
from ..reading.files import File
from ..reading.problems import Question
from ..reading.reader import examine
from ..reading.side import kind_of
from .menu import OpenLeague, leagues

_NO_MATCHES = "what came back is not a list of matches"
_ANOTHER_LEAGUE = "what came back is another league"
_FEWEST_TEAMS = 3  # "Error 502 - Bad gateway" has two


@dataclass(frozen=True)
class Contents:
    """What the reader finds in a file. It has no teams if it is of another kind, or waits on a question."""

    kind: str = "results"
    titles: tuple[str, ...] = ()
    teams: tuple[str, ...] = ()
    matches: int = 0
    results: int = 0
    first_day: date | None = None
    middle_day: date | None = None
    last_day: date | None = None

    @classmethod
    def of(cls, matches: Matches) -> Contents:
        days = np.sort(matches.date[~np.isnat(matches.date)])
        span = days[[0, len(days) // 2, -1]].tolist() if len(days) else []
        return cls("results", matches.competitions, matches.teams, len(matches), int(matches.played.sum()), *span)


@dataclass(frozen=True)
class Expected:
    """What is known of a file before it comes."""

    league: OpenLeague | None = None
    year: int | None = None  # in which its season began
    teams: tuple[str, ...] = ()
    answers: Answers | None = None  # how to read it, if it is the user's own

    def read(self, content: bytes) -> Contents | None:
        return _published(content) if self.answers is None else _users_own(content, self.answers)

    def objection(self, found: Contents | None, before: Contents | None = None) -> str:
        """Why a file with these contents is not the one, or cannot follow the copy `before` it. Otherwise ""."""
        if found is None or 0 < len(found.teams) < _FEWEST_TEAMS:
            return _NO_MATCHES
        if self.league and _is_another(found, self.league):
            return _ANOTHER_LEAGUE
        if self.teams and not _have_teams_in_common(found.teams, self.teams):
            return _ANOTHER_LEAGUE
        if self.league and self.year and not self.league.has_day(self.year, found.middle_day or date.min):
            return "what came back is another season"
        return _why_it_cannot_follow(found, before) if before else ""


@lru_cache(maxsize=64)
def _published(content: bytes) -> Contents | None:
    """A published list is dated, and has each team more than once."""
    try:
        found = Contents.of(examine(File("The download", content), skip_bad_lines=True).matches)
    except TouchlineError:
        return None
    return found if found.middle_day and found.matches >= len(found.teams) else None


def _users_own(content: bytes, answers: Answers) -> Contents | None:
    """It is not cached, since it may be large and private."""
    file = File("The download", content, answers)
    if b'"touchline-league"' in content[:100]:
        return Contents("league")
    if (kind := kind_of(file)) != "results":
        return Contents(kind)
    try:
        return Contents.of(examine(file, skip_bad_lines=True, date_order="day-first").matches)
    except Question:
        return Contents()
    except TouchlineError:
        return None


def _is_another(found: Contents, league: OpenLeague) -> bool:
    """A title or a club that we do not know says nothing, since the source renames both."""
    others = {title for other in leagues().values() if other != league for title in other.published_as}
    return not others.isdisjoint(found.titles) or aliases.country(found.teams) not in ("", league.country)


def _have_teams_in_common(teams: tuple[str, ...], others: tuple[str, ...]) -> bool:
    index = TeamIndex(others)
    return 2 * sum(bool(index.same(team)) for team in teams) >= min(len(teams), len(others))


def _why_it_cannot_follow(found: Contents, before: Contents) -> str:
    if before.kind != "results" and found.kind != before.kind:
        return "what came back is another kind of file"
    if before.teams and not found.teams:
        return "what came back can no longer be read as matches"
    if (before.results or not found.results) and not _have_teams_in_common(found.teams, before.teams):
        return _ANOTHER_LEAGUE
    is_next_season = (found.first_day or date.min) > (before.last_day or date.max)
    if found.results < before.results / 2 and not is_next_season:
        return "what came back has lost most of its results"
    return ""
