"""All that a user has told us about one league, as one value."""

import datetime
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple, Self

from ..basics import DATA, TouchlineError
from ..betting.prices import Prices
from ..keys import MatchKey
from ..models.adjustments import DatedAdjustments
from ..reading import Answers, File, opened
from ..reading.answers import Pairs
from ..reading.limits import MAX_NAME
from ..reading.side import kind_of
from ..season import Rules
from ..sources.downloads import Download
from .entries import Entry, Score

PREMIER_LEAGUE = DATA / "premier-league.csv"  # the sample, which opens on the day that a season was suspended
SUSPENDED_SEASON, SUSPENDED_ON = "2019/20", datetime.date(2020, 3, 13)
UNNAMED = "Your results"
SIDE_KINDS = ("events", "lineups", "ratings")

Scope = tuple[str | None, str]
"""The competition that was chosen, if there was a choice, and a season."""


class WhatIf(NamedTuple):
    match: MatchKey
    goals: Score
    listed_on: datetime.date | None = None  # the match's date in the files, by which it is found again


@dataclass(frozen=True)
class League:
    """It holds plain data, and nothing that can be worked out from it. A change makes a new one.

    `answers` know a team by its name in the files. Everything else knows it by the name on show, after `renames`.
    """

    name: str  # may be the user's text
    files: tuple[File, ...]  # of an open league, these and `history` are the download, and are never saved
    answers: Answers = field(default_factory=Answers)
    code: str = ""  # openfootball's, such as en.1; empty for the user's own results
    notices: tuple[str, ...] = ()  # about where the files came from
    history: tuple[File, ...] = ()  # results that only the models learn from
    rules: Mapping[Scope, Rules] = field(default_factory=dict, hash=False)
    adjustments: DatedAdjustments = ()
    prices: Prices = ()  # the odds typed in for fixtures
    events: File | None = None
    lineups: File | None = None
    ratings: File | None = None
    up_to: str = ""  # the season of an open league; empty for the latest
    entries: tuple[Entry, ...] = ()  # typed and corrected matches, which prevail over the files
    renames: Pairs = ()  # a team's name in the files, and its name on show
    added_teams: tuple[str, ...] = ()  # those that only the entries have
    what_ifs: tuple[WhatIf, ...] = ()
    results_first: bool = False  # its odds and what-ifs still have the numbers of version 1: see `analysis.migration`
    predates_checks: bool = False  # it was first saved at version 1, so no new kind of question may stop it
    on_top: tuple[File, ...] = ()  # the user's own results, laid over an open league's
    newer_results: File | None = None  # the part of a download that is football-data.org's
    outdated: tuple[str, ...] = ()  # why a source's newest results may be missing. It is never saved

    @property
    def is_sample(self) -> bool:
        return self.files == sample_league().files

    @property
    def is_named(self) -> bool:
        """Whether it has a name of its own, and not one that it was given for want of one."""
        return self.name not in (UNNAMED, *(Path(file.name).stem for file in self.own_files))

    @property
    def is_open(self) -> bool:
        """Whether its results are downloaded."""
        return bool(self.code) and not self.is_sample

    @property
    def own_files(self) -> tuple[File, ...]:
        """Those that the user gave, of every kind."""
        results = () if self.code else (*self.files, *self.history)
        return (*results, *self.on_top, *filter(None, (self.events, self.lineups, self.ratings)))

    @property
    def linked_files(self) -> tuple[File, ...]:
        return tuple(file for file in self.own_files if file.address)

    @property
    def sources(self) -> Hashable:
        """All that the reader is given."""
        files = self.files, self.history, self.on_top, self.newer_results
        return files, self.answers, self.code, self.notices, self.predates_checks

    @cached_property
    def typed_text(self) -> str:
        """The entries as one value, which is far quicker to compare and to weigh than hundreds of records."""
        return repr((self.entries, self.added_teams))

    def with_files(self, change: Callable[[File], File | None]) -> Self:
        """The league with each of its files, of whatever kind, passed through `change`. None removes one."""
        events, lineups, ratings = (file and change(file) for file in (self.events, self.lineups, self.ratings))
        files, history, top = (tuple(filter(None, map(change, own))) for own in (self.files, self.history, self.on_top))
        return replace(self, files=files, history=history, on_top=top, events=events, lineups=lineups, ratings=ratings)

    def with_file(self, file: File) -> Self:
        """The league with more results, or with this file in place of its events, line-ups or ratings."""
        kind = kind_of(file)
        if kind in SIDE_KINDS:
            return replace(self, **{kind: file})  # type: ignore[arg-type]
        if self.is_sample:
            raise TouchlineError("Results go on top of the sample by being typed or pasted, and not as a file.")
        if self.code:
            return replace(self, on_top=(*self.on_top, file))
        return replace(self, files=(*self.files, file))

    def replacing(self, old: File, new: File | None) -> Self:
        return self.with_files(lambda file: new if file == old else file)

    @property
    def former_names(self) -> dict[str, str]:
        """The name on show of each team that has been merged or renamed."""
        renames = dict(self.renames)
        return renames | {old: renames.get(new, new) for old, new in self.answers.merge}

    def under_names_on_show(self, side_file: File) -> File:
        """Events, line-ups or ratings, to be read with the teams that have been merged or renamed."""
        names = self.former_names
        return replace(side_file, answers=side_file.answers | Answers.of(merge=names)) if names else side_file

    def with_download(self, download: Download | League) -> Self:
        parts = ("files", "history", "notices", "newer_results", "outdated")
        return replace(self, **{name: getattr(download, name) for name in parts})

    def without_download(self) -> Self:
        """What there is to keep: an open league's files can be fetched again."""
        return self.with_download(League("", ())) if self.is_open else replace(self, notices=(), outdated=())


@cache
def sample_league() -> League:
    return League("Premier League", (opened(PREMIER_LEAGUE),), code="en.1")


def checked_name(text: str, of: str) -> str:
    """A typed name of a team or a league, on one line."""
    name = " ".join(text.split())
    if not 0 < len(name) <= MAX_NAME:
        raise TouchlineError(f"The name of a {of} must have from 1 to {MAX_NAME} characters.")
    return name
