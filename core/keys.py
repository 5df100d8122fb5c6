"""What a season and a match are known by. No other code parses, compares or orders their names."""

import datetime
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from .basics.text import find, fold

TOURNAMENTS = ("Apertura", "Clausura")  # the two championships of one season, in Latin America
FIRST_UNNAMED = "Season 1"  # what the reader calls the season "" once another follows it
_TWO_YEARS = re.compile(r"(?<!\d)((?:18|19|20)?\d\d)\s?[-–/_]\s?((?:18|19|20)?\d\d)(?![-/]?\d)")
_YEAR = re.compile(r"(?<!\d)(?:18|19|20)\d\d(?!\d)")
_PIVOT = 50  # two-digit years from here on are in the 1900s


@dataclass(frozen=True)
class SeasonLabel:
    """A season's name, taken apart. "2024-2025 apertura" equals "2024/25 Apertura"."""

    year: int | None = None  # in which it began
    is_winter: bool = False  # whether it runs into the next year
    words: tuple[str, ...] = ()  # the rest of the name, without case or accents

    @classmethod
    def parse(cls, text: str) -> Self:
        def words_beside(years: re.Match[str]) -> tuple[str, ...]:
            return _words(f"{text[: years.start()]} {text[years.end() :]}")

        for years in _TWO_YEARS.finditer(text):
            first, second = int(years[1]), int(years[2])
            if (first + 1 - second) % 100 == 0:
                century = 0 if len(years[1]) == 4 else 2000 if first < _PIVOT else 1900
                return cls(century + first, True, words_beside(years))
        year = _YEAR.search(text)
        return cls(int(year[0]), False, words_beside(year)) if year else cls(words=_words(text))

    @property
    def years(self) -> str:
        """The years as we write them: "2024/25", "2025", or "" if the name has none."""
        if self.year is None:
            return ""
        return f"{self.year}/{(self.year + 1) % 100:02}" if self.is_winter else str(self.year)

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        """What orders seasons that have no dates: the year, and then any other number, such as the 9 of "Season 9"."""
        return self.year or 0, *(int(word[:18]) for word in self.words if word.isdecimal())

    def describes(self, season: Self) -> bool:
        """Whether this name, which may leave out the year or the words, says nothing that is untrue of `season`."""
        year = season.year
        if year and season.is_winter and not self.is_winter and "clausura" in self.words:
            year += 1  # the Clausura of 2024/25 is played in 2025
        if not season.words:
            return self.year is not None and self.year == year
        return self.year in (None, year) and set(self.words) <= set(season.words)

    def overlaps(self, other: Self) -> bool:
        """Whether one is a bare year, and the other a winter that has a part of it."""
        year, winter = (other, self) if self.is_winter else (self, other)
        if year.is_winter or year.words or not winter.is_winter:
            return False
        return winter.year is not None and year.year in (winter.year, winter.year + 1)


def _words(text: str) -> tuple[str, ...]:
    return tuple(map(fold, re.findall(r"\d+|[^\W\d_]+", text)))


def winter_label(year: int) -> str:
    return SeasonLabel(year, is_winter=True).years


def following_label(text: str) -> str:
    label = SeasonLabel.parse(text)
    if label.year and label.is_winter:
        return winter_label(label.year + 1)
    stem, _, last = text.rpartition(" ")
    return f"{stem} {int(last) + 1}".strip() if last.isdecimal() else f"{text} 2"


def seasons_named(name: str, seasons: Sequence[str]) -> list[str]:
    """Those of `seasons` that a user means by a name: the one that has it or, failing that, all that it describes."""
    if name in seasons:
        return [name]
    label, parsed = SeasonLabel.parse(name), {season: SeasonLabel.parse(season) for season in seasons}
    equal = [season for season in seasons if parsed[season] == label]
    return equal or [season for season in seasons if label.describes(parsed[season])]


def applies_to(name: str, season: str, seasons: Sequence[str]) -> bool:
    """Whether a ruling for the season of this name is for `season`. With no name it is for whichever is on show."""
    return not (name and season) or season in seasons_named(name, seasons)


def find_season(name: str, seasons: Sequence[str]) -> str:
    """The one season of a name. "Clausura" alone is the latest. The error offers the nearest names."""
    named = seasons_named(name, seasons)
    if len(named) == 1 or (named and fold(name) in map(fold, TOURNAMENTS)):
        return named[-1]
    return seasons[find(name, seasons, "season")]


def oldest_first(seasons: Sequence[str], first_days: Sequence[float]) -> list[int]:
    """The order of seasons: by their first days or, where one has none (infinity), by the numbers in their names.

    Seasons that neither parts, such as an undated "Spring 2025" and "Autumn 2025", stay in the order given.
    """
    are_dated = max(first_days, default=0) < float("inf")
    numbers = [() if are_dated else SeasonLabel.parse(season).numbers for season in seasons]
    return sorted(range(len(seasons)), key=lambda index: (numbers[index], first_days[index]))


def latest_before(season: str, among: Collection[str], in_order: Sequence[str]) -> str | None:
    """The last of `among` that comes before `season`. The data's seasons are `in_order`, and others go by numbers."""
    gone = [other for other in among if other not in in_order]
    numbers = SeasonLabel.parse(season).numbers
    earlier = [other for other in gone if SeasonLabel.parse(other).numbers <= numbers]
    listed = [other for other in in_order[: in_order.index(season)] if other in among]
    return max([*listed[-1:], *earlier], key=lambda other: SeasonLabel.parse(other).numbers, default=None)


def traced_seasons(labels: Collection[str], seasons: Sequence[str]) -> dict[str, str]:
    """The present name of each of `labels` that `seasons` no longer have, where it can be traced.

    The reader names seasons from what it is given. Undated results are in the season "" until a fixture list dates
    them or another season follows, and results from February are in "2025" until the autumn's make it "2024/25".
    """
    gone = {label: SeasonLabel.parse(label) for label in sorted(labels) if label not in seasons}
    if gone and tuple(seasons) == ("",):
        return {max(reversed(gone), key=lambda label: gone[label].numbers): ""}
    traced = {}
    for text, label in gone.items():
        found = [season for season in seasons if (other := SeasonLabel.parse(season)) == label or label.overlaps(other)]
        if not text:
            found = [FIRST_UNNAMED] if FIRST_UNNAMED in seasons else list(seasons)
        if found:
            traced[text] = found[-1]
    return traced


class MatchKey(NamedTuple):
    """The name of a match. It is given once, over the whole listing, so no result and no typed date changes it."""

    competition: str
    season: str
    home: str
    away: str
    meeting: int = 1  # of this home side with this visitor, in the order in which the files list them

    @property
    def pairing(self) -> tuple[str, str, str, str]:
        """What a pairing's meetings have in common."""
        return self.competition, self.season, self.home, self.away

    def first_free(self, taken: Collection[MatchKey]) -> MatchKey:
        """The key of one more meeting of these teams."""
        key = self._replace(meeting=1)
        while key in taken:
            key = key._replace(meeting=key.meeting + 1)
        return key


def meeting_meant(
    days: Sequence[datetime.date | None], to_play: Sequence[bool], day: datetime.date | None, slack: int = 0
) -> int | None:
    """Which of a pairing's meetings a result is for: one within `slack` days of it, or else the next to play."""
    on_its_day = [index for index, own in enumerate(days) if day and own and abs(own - day).days <= slack]
    unplayed = [index for index, is_to_play in enumerate(to_play) if is_to_play]
    return next(iter(on_its_day + unplayed), None)
