"""The league file, field by field. docs/keeping.md describes it, and how its versions differ.

Users have these files, so nothing here may change its meaning. A new field needs a new version, with a migration from
the last. That is why these records repeat the classes of the program and do not borrow them.
"""

import base64
import datetime
import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any, Literal, Self

import pandas as pd
from pydantic import BaseModel, ConfigDict, FailFast, Field, model_validator

from ..betting.prices import Price
from ..keys import MatchKey
from ..matches import MAX_GOALS, MAX_TEAMS
from ..models.adjustments import MAX_ADJUSTMENT, DatedAdjustment
from ..reading import Answers, File
from ..reading.limits import MAX_NAME
from ..season import from_settings, to_settings
from ..sources.addresses import MAX_ADDRESS
from .entries import Entry
from .value import League, WhatIf, sample_league

MAX_FILES = 500
MAX_TYPED = 20_000  # of each kind of record about a match; a season of 60 teams has 3,540 matches

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Goals = Annotated[int, Field(ge=0, le=MAX_GOALS)]
type Several[Item] = Annotated[tuple[Item, ...], FailFast()]  # or a million bad items make a million errors
Pairs = Several[tuple[str, str]]
_SIDES: tuple[Literal["home", "away"], ...] = ("home", "away")


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)


class SavedAnswers(Strict):
    kind: Literal["results", "events", "lineups", "ratings"] | None = None
    columns: Pairs = ()
    sheet: Several[str] = ()
    encoding: str | None = None
    date_order: Literal["day-first", "month-first", "year-first"] | None = None
    skip_bad_lines: bool = False
    merge: Pairs = ()
    meanings: Pairs = ()
    drop: Several[str] = ()
    same_season: Several[str] = ()
    new_season: Several[str] = ()
    extra_matches: Pairs = ()
    split_points: Pairs = ()
    competition: str | None = None
    settled: Several[str] = ()
    as_written: bool = False

    @classmethod
    def of(cls, answers: Answers) -> Self:
        return cls(**vars(answers))

    def opened(self) -> Answers:
        return Answers(**dict(self))


class SavedFile(Strict):
    """The bytes that were given: as `text` where they are UTF-8, and otherwise in `base64`."""

    name: str
    answers: SavedAnswers = SavedAnswers()
    text: str | None = None
    base64: str | None = None
    address: Annotated[str, Field(max_length=MAX_ADDRESS)] = ""  # from which they came, and are fetched again

    @model_validator(mode="after")
    def _has_one_content(self) -> Self:
        if (self.text is None) == (self.base64 is None):
            raise ValueError('it needs either "text" or "base64"')
        return self

    @classmethod
    def of(cls, file: File) -> Self:
        content = file.content
        if isinstance(content, pd.DataFrame):
            content = content.to_csv(index=False).encode("utf-8-sig")
        answers = SavedAnswers.of(file.answers)
        with suppress(UnicodeDecodeError):
            return cls(name=file.name, answers=answers, address=file.address, text=content.decode("utf-8"))
        return cls(name=file.name, answers=answers, address=file.address, base64=base64.b64encode(content).decode())

    def opened(self) -> File:
        content = base64.b64decode(self.base64 or "", validate=True) if self.text is None else self.text.encode()
        return File(self.name, content, self.answers.opened(), self.address)


Files = Annotated[Several[SavedFile], Field(max_length=MAX_FILES)]


class FromFiles(Strict):
    kind: Literal["files"]
    results: Files
    history: Files = ()


class FromOpenLeague(Strict):
    kind: Literal["open league"]
    code: Name
    season: Name | None = None
    results: Files = ()  # the user's own, on top


class FromSample(Strict):
    kind: Literal["sample"]


class AboutMatch(Strict):
    competition: str = ""
    season: str = ""
    home: Name
    away: Name
    meeting: Annotated[int, Field(ge=1, le=MAX_TYPED)] = 1
    listed_on: datetime.date | None = None

    @property
    def match(self) -> MatchKey:
        return MatchKey(self.competition, self.season, self.home, self.away, self.meeting)


class SavedEntry(AboutMatch):
    status: Literal["played", "awarded", "double forfeit", "fixture", "postponed", "removed"] = "played"
    goals: tuple[Goals, Goals] | None = None
    date: datetime.date | None = None
    shoot_out: Literal["home", "away"] | None = None
    extra_time: bool = False
    tie: str | None = None
    neutral: bool = False
    listed_goals: tuple[Goals, Goals] | None = None
    stage: str = ""
    kick_off: str | None = None
    ground: str | None = None

    @classmethod
    def of(cls, entry: Entry) -> Self:
        own = entry._asdict()
        own["shoot_out"] = None if entry.shoot_out is None else _SIDES[entry.shoot_out]
        return cls(**own.pop("match")._asdict(), **own)

    def opened(self) -> Entry:
        own = {name: getattr(self, name) for name in Entry._fields}
        own["shoot_out"] = _SIDES.index(self.shoot_out) if self.shoot_out else None
        return Entry(**own).checked()


class SavedWhatIf(AboutMatch):
    goals: tuple[Goals, Goals]


Odd = Annotated[float, Field(gt=1)]


class SavedOdds(AboutMatch):
    odds: tuple[Odd, Odd, Odd]


class SavedRules(Strict):
    competition: str | None = None
    season: str
    settings: dict[str, Any]  # a whole settings file, which has a version and migrations of its own


class SavedAdjustment(Strict):
    team: Name
    goals: Annotated[float, Field(ge=-MAX_ADJUSTMENT, le=MAX_ADJUSTMENT)]
    since: datetime.date | None = None
    played: Annotated[int, Field(ge=0)] | None = None


class SavedLeague(Strict):
    format: Literal["touchline-league"]
    version: Literal[1, 2]
    name: Annotated[str, Field(min_length=1, max_length=1000)]
    answers: SavedAnswers = SavedAnswers()
    renames: Annotated[Several[tuple[Name, Name]], Field(max_length=MAX_TYPED)] = ()
    added_teams: Annotated[Several[Name], Field(max_length=MAX_TEAMS)] = ()
    matches: Annotated[Several[SavedEntry], Field(max_length=MAX_TYPED)] = ()
    rules: Annotated[Several[SavedRules], Field(max_length=MAX_FILES)] = ()
    adjustments: Annotated[Several[SavedAdjustment], Field(max_length=MAX_TEAMS)] = ()
    what_ifs: Annotated[Several[SavedWhatIf], Field(max_length=MAX_TYPED)] = ()
    odds: Annotated[Several[SavedOdds], Field(max_length=MAX_TYPED)] = ()
    results_first: bool = False
    predates_checks: bool = False
    source: Annotated[FromFiles | FromOpenLeague | FromSample, Field(discriminator="kind")]
    events: SavedFile | None = None
    lineups: SavedFile | None = None
    ratings: SavedFile | None = None

    @classmethod
    def of(cls, league: League) -> Self:
        events, lineups, ratings = (
            SavedFile.of(file) if file else None for file in (league.events, league.lineups, league.ratings)
        )
        return cls(
            format="touchline-league",
            version=2,
            name=league.name,
            answers=SavedAnswers.of(league.answers),
            renames=league.renames,
            added_teams=league.added_teams,
            matches=tuple(map(SavedEntry.of, league.entries)),
            rules=tuple(
                SavedRules(competition=competition, season=season, settings=json.loads(to_settings(rules)))
                for (competition, season), rules in league.rules.items()
            ),
            adjustments=tuple(SavedAdjustment(**one._asdict()) for one in league.adjustments),
            what_ifs=tuple(
                SavedWhatIf(**match._asdict(), goals=goals, listed_on=day) for match, goals, day in league.what_ifs
            ),
            odds=tuple(SavedOdds(**match._asdict(), odds=odds, listed_on=day) for match, odds, day in league.prices),
            results_first=league.results_first,
            predates_checks=league.predates_checks,
            source=_source_of(league),
            events=events,
            lineups=lineups,
            ratings=ratings,
        )

    def opened(self) -> League:
        events, lineups, ratings = (
            file.opened() if file else None for file in (self.events, self.lineups, self.ratings)
        )
        return League(
            name=self.name,
            answers=self.answers.opened(),
            renames=self.renames,
            added_teams=self.added_teams,
            entries=tuple(entry.opened() for entry in self.matches),
            rules={(one.competition, one.season): from_settings(json.dumps(one.settings)) for one in self.rules},
            adjustments=tuple(DatedAdjustment(one.team, one.goals, one.since, one.played) for one in self.adjustments),
            what_ifs=tuple(WhatIf(one.match, one.goals, one.listed_on) for one in self.what_ifs),
            prices=tuple(Price(one.match, one.odds, one.listed_on) for one in self.odds),
            results_first=bool(self.what_ifs or self.odds) and (self.results_first or self.version == 1),
            predates_checks=self.predates_checks or self.version == 1,
            events=events,
            lineups=lineups,
            ratings=ratings,
            **_opened_source(self.source),
        )


def _source_of(league: League) -> FromFiles | FromOpenLeague | FromSample:
    if league.is_open:
        return FromOpenLeague(
            kind="open league", code=league.code, season=league.up_to or None, results=_saved(league.on_top)
        )
    if league.code:
        return FromSample(kind="sample")
    return FromFiles(kind="files", results=_saved(league.files), history=_saved(league.history))


def _saved(files: Iterable[File]) -> tuple[SavedFile, ...]:
    return tuple(map(SavedFile.of, files))


def _opened_source(source: FromFiles | FromOpenLeague | FromSample) -> dict[str, Any]:
    """The fields of `League` that say where its results come from."""
    match source:
        case FromFiles(results=results, history=history):
            return {"files": tuple(map(SavedFile.opened, results)), "history": tuple(map(SavedFile.opened, history))}
        case FromOpenLeague(code=code, season=season, results=results):
            return {"files": (), "code": code, "up_to": season or "", "on_top": tuple(map(SavedFile.opened, results))}
        case _:
            return {"files": sample_league().files, "code": sample_league().code}
