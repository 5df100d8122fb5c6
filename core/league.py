"""All that a user has told us about one league, as one value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Self

from .adjustments import Adjustments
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
    events: File | None = None
    lineups: File | None = None
    ratings: File | None = None

    def with_files(self, change: Callable[[File], File]) -> Self:
        """The league with each of its files, of whatever kind, passed through `change`."""

        def changed(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(changed, value))
            return change(value) if isinstance(value, File) else value

        held = {each.name: getattr(self, each.name) for each in fields(self) if "File" in str(each.type)}
        return replace(self, **{name: changed(value) for name, value in held.items()})

    @property
    def is_sample(self) -> bool:
        return self.files == sample_league().files


@cache
def sample_league() -> League:
    return League("Premier League", (opened(PREMIER_LEAGUE),), code="en.1")
