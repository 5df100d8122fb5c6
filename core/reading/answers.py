"""What a user has told the reader."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from ..basics import TouchlineError

Pairs = tuple[tuple[str, str], ...]

DATE_ORDERS = ("day-first", "month-first", "year-first")
MEANINGS = ("unplayed", "awarded", "knockout")
PLAY_OFFS, SPLIT = EXTRA_MATCHES = ("play-offs", "split")
SPLIT_POINTS = {"kept": "all", "halved-up": "half rounded up", "halved-down": "half rounded down", "reset": "nothing"}
ANY_SEASON = ""

_PAIRS = ("columns", "merge", "meanings", "extra_matches", "split_points")
_GATHERED = ("drop", "settled", "same_season", "new_season")
_LISTS = ("sheet", *_GATHERED)


@dataclass(frozen=True)
class Answers:
    """Plain data, so that it can be saved. The first six are about a file, and each `File` may carry its own."""

    kind: str | None = None  # "results", "events", "lineups" or "ratings", where its headers do not tell
    columns: Pairs = ()  # a role and its header or number from 1, or "" if the role has no column
    sheet: tuple[str, ...] = ()
    encoding: str | None = None
    date_order: str | None = None  # for files that cannot settle it
    skip_bad_lines: bool = False
    merge: Pairs = ()  # a team's name, and the name to read it as
    meanings: Pairs = ()  # a status or stage that the vocabulary lacks, and one of `MEANINGS`
    drop: tuple[str, ...] = ()  # listings of a repeated match to leave out, as the doubt writes them
    same_season: tuple[str, ...] = ()  # days, as 2023-06-03, on which play resumes and no season begins
    new_season: tuple[str, ...] = ()  # undated lists of fixtures, by name, that are of the next season
    extra_matches: Pairs = ()  # a season's title, and which of `EXTRA_MATCHES` follow its schedule. `Analysis` uses it
    split_points: Pairs = ()  # a season's title, and one of `SPLIT_POINTS`. `Analysis` uses it
    competition: str | None = None  # of several leagues, the one that the dashboard opens on
    settled: tuple[str, ...] = ()  # the subjects of doubts on which the file is right
    as_written: bool = False  # it is right on all of them

    def __post_init__(self) -> None:
        if self.date_order not in (None, *DATE_ORDERS):
            raise TouchlineError(f"The date order must be one of: {', '.join(DATE_ORDERS)}.")
        if any(meaning not in MEANINGS for _, meaning in self.meanings):
            raise TouchlineError(f"A word's meaning must be one of: {', '.join(MEANINGS)}.")
        if any(kind not in EXTRA_MATCHES for _, kind in self.extra_matches):
            raise TouchlineError(f"Extra matches must be one of: {', '.join(EXTRA_MATCHES)}.")
        if any(points not in SPLIT_POINTS for _, points in self.split_points):
            raise TouchlineError(f"The points at a split must be one of: {', '.join(SPLIT_POINTS)}.")

    @classmethod
    def of(cls, **given: Any) -> Self:
        """From `read`'s keywords or from JSON, where pairs may be a mapping and a list may be one name."""
        for name, value in given.items():
            if name in _PAIRS:
                pairs = value.items() if isinstance(value, Mapping) else value or ()
                given[name] = tuple((str(left), str(right)) for left, right in pairs)
            elif name in _LISTS:
                given[name] = (value,) if isinstance(value, str) else tuple(value or ())
        return cls(**given)

    def __or__(self, more: Self) -> Self:
        """These answers and `more`, which prevails where they differ."""
        both = {field.name: getattr(more, field.name) or getattr(self, field.name) for field in fields(self)}
        both |= {name: dict(getattr(self, name) + getattr(more, name)) for name in _PAIRS}
        both |= {name: dict.fromkeys(getattr(self, name) + getattr(more, name)) for name in _GATHERED}
        return self.of(**both)

    def settles(self, subject: str) -> bool:
        """Whether the user has said that the file is right on the subject of a doubt."""
        return self.as_written or subject in self.settled


def for_season(answers: Pairs, title: str) -> str:
    """The answer about the season of this title, or "" if there is none. One for any season prevails."""
    by_title = dict(answers)
    return by_title.get(ANY_SEASON) or by_title.get(title, "")
