"""The menu of competitions that can be downloaded, from data/open-leagues.toml."""

import tomllib
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any

from ..basics import DATA
from ..keys import SeasonLabel
from ..snapshot import CutOff

FOOTBALL_JSON = "openfootball/football.json/master"
_SEASON_BEGINS = 7  # the month from which a winter season's fixtures may be out


@dataclass(frozen=True)
class OpenLeague:
    code: str
    title: str
    years: tuple[int, ...]  # in which the seasons known to be published began, oldest first
    summer: bool = False
    every: int = 1
    path: str = FOOTBALL_JSON + "/{season}/{code}.json"
    history: tuple[str, ...] = ()
    below: str = ""
    country: str = ""
    published_as: tuple[str, ...] = ()
    football_data: str = ""

    @property
    def name(self) -> str:
        return self.title.partition(": ")[2]

    def possible_years(self) -> range:
        """Every year whose season may be published by now, newest first."""
        today = CutOff().today
        this_season = today.year - (not self.summer and today.month < _SEASON_BEGINS)
        return range(self.years[0], max(this_season, self.years[-1]) + 1, self.every)[::-1]

    def has_day(self, year: int, day: date) -> bool:
        """Whether a season may be half over on this day. A tournament may be put off for a year."""
        month = 1 if self.summer else _SEASON_BEGINS
        return date(year, month, 1) <= day < date(year + min(self.every, 2), month, 1)

    def season_on(self, day: date) -> str:
        """The latest season to have begun by this day, or else the first."""
        begun = [
            year for year in self.possible_years() if date(year, 1 if self.summer else _SEASON_BEGINS + 1, 1) <= day
        ]
        return self.label(max(begun, default=self.years[0]))

    def label(self, year: int) -> str:
        return SeasonLabel(year, is_winter=not self.summer).years

    def path_of(self, year: int) -> str:
        return self.path.format(season=self.label(year).replace("/", "-"), code=self.code)


@cache
def leagues() -> dict[str, OpenLeague]:
    listed = tomllib.loads((DATA / "open-leagues.toml").read_text("utf-8"))
    return {code: _league(code, **entry) for code, entry in listed.items()}


def _league(code: str, years: str, every: int = 1, **others: Any) -> OpenLeague:
    spans = [span.split("-") for span in years.split()]
    published = [year for span in spans for year in range(int(span[0]), int(span[-1]) + 1, every)]
    lists: dict[str, Any] = {name: tuple(items) for name, items in others.items() if isinstance(items, list)}
    return OpenLeague(code, years=tuple(published), every=every, **others | lists)
