"""All that a user has told us about one league, as one value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Self

from .adjustments import Adjustments
from .betting import Prices
from .reading import Answers, File, opened
from .samples import PREMIER_LEAGUE
from .season import Rules


@dataclass(frozen=True)
class League:
    """It holds plain data, and nothing that can be worked out from it. A change makes a new one."""

    name: str  # may be the user's text
    files: tuple[File, ...]
    answers: Answers = field(default_factory=Answers)
    code: str = ""  # openfootball's, such as en.1; empty for the user's own results
    notices: tuple[str, ...] = ()  # about where the files came from
    history: tuple[File, ...] = ()  # results that only the models learn from
    rules: Mapping[tuple[str | None, str], Rules] = field(default_factory=dict, hash=False)  # by competition and season
    adjustments: Adjustments = ()
    prices: Prices = ()  # the odds typed in for fixtures
    events: File | None = None
    lineups: File | None = None
    ratings: File | None = None

    @property
    def every_file(self) -> tuple[File, ...]:
        return (*self.files, *self.history, *filter(None, (self.events, self.lineups, self.ratings)))

    def with_files(self, change: Callable[[File], File]) -> Self:
        """The league with each of its files, of whatever kind, passed through `change`."""
        events, lineups, ratings = (file and change(file) for file in (self.events, self.lineups, self.ratings))
        files, history = tuple(map(change, self.files)), tuple(map(change, self.history))
        return replace(self, files=files, history=history, events=events, lineups=lineups, ratings=ratings)

    @property
    def is_sample(self) -> bool:
        return self.files == sample_league().files


@cache
def sample_league() -> League:
    return League("Premier League", (opened(PREMIER_LEAGUE),), code="en.1")
