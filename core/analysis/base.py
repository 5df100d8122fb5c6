"""The league as read, stopped at the cut-off and fitted; and how every answer is cached."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, wraps
from threading import RLock
from typing import Any, Self, TypeVar, cast

import pandas as pd

from ..adjustments import Adjustments, adjust, describe, with_adjustment
from ..cache import Cache
from ..connections import connected_to
from ..errors import TouchlineError
from ..jobs import Job, Jobs
from ..league import League
from ..league.entries import with_entries
from ..league.placing import placed
from ..league.teams import in_force, strays, with_renames
from ..matches import Matches
from ..models import DEFAULT, Forecaster, Options, ScoreModel, fit, fit_forecaster, model_named
from ..models.dynamic import found
from ..names import find, listed
from ..open_leagues import examine_downloads
from ..pre_match import read_ratings
from ..reading import Answers, File, Reading, examine
from ..reading.background import examine_with_history
from ..reading.seasons import season_in
from ..reading.summary import by_season
from ..snapshot import Snapshot, for_competition, seasons_of, snapshot, usual_competition, with_tournaments_apart
from ..types import Progress, quietly

Method = TypeVar("Method", bound=Callable[..., Any])
Working = Callable[[str], AbstractContextManager[Progress]]
"""Entered, with a few words for the user, around any work that may take long."""

# What an answer can depend on, as attributes of the analysis.
LISTED = ("_sources", "_renames")
DATA = (*LISTED, "_typed")
SNAPSHOT = (*DATA, "cut_off")
FIT = (*SNAPSHOT, "_model_settings")
ADJUSTED = (*FIT, "adjustments")  # whatever uses `model`

# Work on more than this can take a gigabyte, so one visitor has it done at a time.
MANY_TEAMS, MANY_MATCHES = 400, 100_000
_LARGE_WORK = RLock()


def remembered(*inputs: str) -> Callable[[Method], Method]:
    """Cache a method on its arguments, which are positional and hashable, and on the attributes named in `inputs`."""

    def decorate(method: Method) -> Method:
        def key(analysis: "Base", *arguments: Hashable) -> Hashable:
            return method.__qualname__, *(getattr(analysis, name) for name in inputs), *arguments

        @wraps(method)
        def ask(analysis: "Base", *arguments: Hashable) -> Any:
            turn = analysis._turn if "_renames" in inputs else nullcontext  # whatever comes after reading
            return analysis.cache.get(key(analysis, *arguments), lambda: method(analysis, *arguments), turn)

        vars(ask)["key"] = key
        return cast(Method, ask)

    return decorate


@dataclass(frozen=True)
class CutOff:
    """Which season to stop, and where. `snapshot` describes each choice."""

    competition: str | None = None
    season: str | None = None
    until: date | str | None = None
    first: int | None = None


def _silently(_what: str) -> AbstractContextManager[Progress]:
    return nullcontext(quietly)


def _changed(reading: Reading, change: Callable[[Matches], Matches]) -> Reading:
    with_history = reading.with_history and change(reading.with_history)
    return replace(reading, matches=change(reading.matches), with_history=with_history)


@dataclass(frozen=True, eq=False)
class Base:
    league: League
    cut_off: CutOff = field(default_factory=CutOff)
    model_name: str = DEFAULT
    options: Options = field(default_factory=Options)  # without ratings, which come from the league
    cache: Cache = field(default_factory=Cache)
    jobs: Jobs = field(default_factory=Jobs)
    working: Working = _silently

    def at(self, **cut_off: Any) -> Self:
        """The same analysis with some parts of the cut-off changed."""
        return replace(self, cut_off=replace(self.cut_off, **cut_off))

    def has(self, question: Callable[..., Any], *arguments: Hashable) -> bool:
        """Whether the answer to one of this analysis's `remembered` methods is ready."""
        return self._key(question, arguments) in self.cache

    def start(self, question: Callable[..., Any], *arguments: Hashable) -> Job:
        """Work out that answer in the background."""

        def work(job: Job) -> None:
            reporting = replace(self, working=job.working)
            getattr(reporting, question.__name__)(*arguments)

        return self.jobs.start(self._key(question, arguments), work)

    def job(self, question: Callable[..., Any], *arguments: Hashable) -> Job | None:
        """The background work on that answer, whoever started it."""
        return self.jobs.find(self._key(question, arguments))

    def _key(self, question: Callable[..., Any], arguments: tuple[Hashable, ...]) -> Hashable:
        return vars(question)["key"](self, *arguments)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Wait until no other large league is being worked on. A small one never waits."""
        matches = self._as_read.with_history or self._as_read.matches
        if len(matches.teams) <= MANY_TEAMS and len(matches) <= MANY_MATCHES:
            yield
            return
        while not _LARGE_WORK.acquire(timeout=0.1):
            with self.working("Waiting for other work on a large file"), _LARGE_WORK:
                pass
        try:
            yield
        finally:
            _LARGE_WORK.release()

    @property
    def _sources(self) -> Hashable:
        return self.league.files, self.league.history, self.league.answers, self.league.code, self.league.notices

    @property
    def _renames(self) -> Hashable:
        return self.league.renames

    @property
    def _typed(self) -> Hashable:
        return self.league.typed_text

    @property
    def _model_settings(self) -> Hashable:
        if model_named(self.model_name).scores:  # only the networks are random, or read ratings
            return self.model_name, self.options.evidence, self.options.half_life
        return self.model_name, self.options, self.league.ratings

    @property
    @remembered(*DATA)
    def reading(self) -> Reading:
        """The files, with all that the user has typed over them."""
        listed, league = self.as_listed, self.placed
        entries = in_force(league, listed.matches)
        return _changed(listed, lambda matches: with_entries(matches, entries)) if entries else listed

    @property
    @remembered(*LISTED)
    def as_listed(self) -> Reading:
        """The files alone, with the teams under their names on show."""
        return _changed(self._as_read, lambda read: with_renames(with_tournaments_apart(read), self.league.renames))

    @cached_property
    def placed(self) -> League:
        """The league, with its seasons and matches under the names that the files give them now."""
        return placed(self.league, self.as_listed.matches)

    @property
    def strays(self) -> list[str]:
        """The teams that the user has typed a result or made a ruling for, and that the files no longer have."""
        return strays(self.placed, self.as_listed.matches)

    @property
    @remembered("_sources")
    def _as_read(self) -> Reading:
        league = self.league

        def examine_own(answers: Answers) -> Reading:
            if league.is_open:
                return examine_downloads(league.files, answers, league.notices)
            return examine(*league.files, answers=answers)

        with self.working("Reading the results"):
            return examine_with_history(examine_own, league.history, league.answers)

    @remembered(*DATA)
    def seasons_read(self) -> pd.DataFrame:
        return by_season(self.reading.matches)

    @remembered(*DATA)
    def matches_read(self) -> pd.DataFrame:
        return self.reading.matches.to_frame()

    @remembered(*DATA)
    def lines_noted(self) -> pd.DataFrame:
        return self.reading.log.rows()

    @property
    @remembered(*DATA)
    def usual_competition(self) -> str | None:
        return usual_competition(self.reading.matches)

    @property
    def matches(self) -> Matches:
        """Every season of the chosen competition, with no cut-off."""
        return self._own(self.cut_off.competition)

    @remembered(*DATA)
    def _own(self, competition: str | None) -> Matches:
        return self._with_history(competition).own

    @remembered(*DATA)
    def _with_history(self, competition: str | None) -> Matches:
        """The competition's matches, and all others that say something about its teams."""
        matches = for_competition(self.reading.with_history or self.reading.matches, competition)
        return connected_to(matches, matches.own.present) if matches.in_history.any() else matches

    @property
    @remembered(*SNAPSHOT)
    def seasons(self) -> list[str]:
        return seasons_of(self.matches)

    @property
    @remembered(*SNAPSHOT)
    def snapshot(self) -> Snapshot:
        cut_off = self.cut_off
        matches = self._with_history(cut_off.competition)
        return snapshot(matches, season=cut_off.season, until=cut_off.until, first=cut_off.first)

    @property
    def known(self) -> Matches:
        """The competition's matches at the cut-off or, without one, all of them: later seasons' fixtures too."""
        return self.matches if self.cut_off == CutOff(self.cut_off.competition) else self.snapshot.known.own

    @property
    def title(self) -> str:
        """The league and season. It may hold the user's text."""
        name, season = self.cut_off.competition or self.league_name, self.snapshot.label
        return name if season in (season_in(name), "") or name.endswith(season) else f"{name} {season}"

    @property
    def league_name(self) -> str:
        return self.league.name

    @property
    @remembered(*SNAPSHOT)
    def evidence(self) -> tuple[str, ...]:
        """The kinds of evidence that the results come with."""
        return found(self.snapshot.known)

    @property
    def fit_options(self) -> Options:
        """The options, with the league's ratings."""
        if not self.league.ratings:
            return self.options
        return replace(self.options, ratings=self._ratings(self.league.under_names_on_show(self.league.ratings)))

    @remembered()
    def _ratings(self, file: File) -> pd.DataFrame:
        return read_ratings(file)

    @property
    @remembered(*FIT)
    def fitted(self) -> ScoreModel:
        """The model as the results alone have it."""
        with self.working("Fitting the model"):
            return fit(self.snapshot.known, self.model_name, self.options)

    @property
    def model(self) -> ScoreModel:
        """The model that forecasts: the fit, with the user's adjustments."""
        return adjust(self.fitted, self.adjustments)

    @property
    def adjustments(self) -> Adjustments:
        """Those in force: the league's, less any whose team is no longer in the data."""
        return tuple(one for one in self.league.adjustments if one.team in self.reading.matches.teams)

    def with_adjustment(self, team: str, goals: float) -> Self:
        """The analysis with a team so many goals a match better than its results say. 0 removes its adjustment."""
        adjustments, teams = self.league.adjustments, self.reading.matches.teams
        if team not in dict(adjustments):
            team = teams[find(team, teams, "team")]
        return replace(self, league=replace(self.league, adjustments=with_adjustment(adjustments, team, goals)))

    @property
    def adjustments_note(self) -> str:
        """What to say beside every forecast, or nothing if no team is adjusted. It holds the user's text."""
        note = describe(self.adjustments)
        if unused := [one.team for one in self.league.adjustments if one not in self.adjustments]:
            note += f" The adjustment of {listed(unused)} is not used, since the results have no such name."
        return note.strip()

    @property
    @remembered(*ADJUSTED)
    def forecaster(self) -> Forecaster:
        """The fitted model, even if it forecasts only wins, draws and losses."""
        if model_named(self.model_name).scores:
            return self.model
        if self.adjustments:
            raise TouchlineError(f'"{self.model_name}" does not forecast goals, so its teams cannot be adjusted.')
        return fit_forecaster(self.snapshot.known, self.model_name, self.fit_options)
